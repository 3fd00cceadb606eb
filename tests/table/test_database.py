import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM
from hotfoot.table.sqlite import Sqlite
from hotfoot.table.table import open_table
from tests.table.story import MEI, RUN, SOL, YARD, prevent, refused


def collide(tables, monkeypatch, calls):
    """Make both calls judge the same head before either may write. Gives each one's step or refusal code."""
    barrier, waited = threading.Barrier(2, timeout=20), set()
    append = type(tables[0].store).append

    def held(store, *arguments):
        if threading.get_ident() not in waited:
            waited.add(threading.get_ident())
            barrier.wait()
        append(store, *arguments)

    def attempt(table, call):
        try:
            return table.do(*call).step
        except Refusal as refusal:
            return refusal.code

    monkeypatch.setattr(type(tables[0].store), "append", held)
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(attempt, tables, calls))


@pytest.fixture(params=["one table", "two tables"])
def tables(request, table):
    other = table if request.param == "one table" else open_table()
    yield table, other
    other.close()


@pytest.mark.parametrize("swerves", [(9, -9), (9, 9), (-9, -9)])
def test_of_two_simultaneous_preventions_exactly_one_counts(table, tables, monkeypatch, swerves):
    id_ = table.create(YARD).encounter
    table.do(id_, MEI, RUN)
    calls = [(id_, GM, prevent("foe", swerves[0])), (id_, SOL, prevent("sol", swerves[1]))]
    results = collide(tables, monkeypatch, calls)
    winner = 1 - results.index("no_escape")
    head = table.head(id_)
    assert (head.step, head.step.seq) == (results[winner], 3)
    assert (head.state.find("foe").shot, head.state.find("sol").shot) == [(8, 10), (11, 7)][winner]
    assert head.state.find("mei").status == ([] if swerves[winner] > 0 else ["cheesed_it"])


def test_a_simultaneous_double_tap_acts_once(table, tables, monkeypatch):
    id_ = table.create(YARD).encounter
    first, second = collide(tables, monkeypatch, [(id_, MEI, {"type": "wait", "actor": "mei", "shots": 1}, "tap")] * 2)
    assert first == second == table.head(id_).step
    assert first.seq == 2


def test_several_programs_may_create_the_database_at_once(tmp_path):
    def mode(path):
        barrier.wait()
        database = Sqlite(path)
        found = database.run("PRAGMA journal_mode") + database.run("PRAGMA synchronous")
        database.close()
        return found

    barrier = threading.Barrier(4, timeout=20)
    with ThreadPoolExecutor(4) as pool:
        for attempt in range(5):
            assert list(pool.map(mode, [tmp_path / f"{attempt}.sqlite3"] * 4)) == [[("wal",), (2,)]] * 4


def test_a_finished_thread_does_not_keep_its_connection(table):
    connections = []
    for _ in range(2):
        thread = threading.Thread(target=lambda: connections.append(table.store.database._connection()))
        thread.start()
        thread.join()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connections[0].execute("SELECT 1")


def test_a_newer_or_foreign_file_is_refused_and_left_alone(table, home):
    table.store.database.run("PRAGMA user_version = 2")
    table.close()
    path = home / "hotfoot.sqlite3"
    for content, code in ((path.read_bytes(), "newer_format"), (b"not a database" * 99, "database_damaged")):
        path.write_bytes(content)
        assert refused(open_table) == code
        assert path.read_bytes() == content


def test_a_locked_database_is_a_refusal_that_loses_nothing(home, monkeypatch):
    monkeypatch.setattr("hotfoot.table.database.LOCK_WAIT_SECONDS", 0.05)
    table, other = open_table(), open_table()
    id_ = table.create(YARD).encounter
    with other.store.database.transaction():
        assert refused(table.do, id_, MEI, RUN) == "database_locked"
    assert table.do(id_, MEI, RUN).step.seq == 2
    table.close()
    other.close()
