import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks.crowd import big_fight
from hotfoot.core.seat import GM
from hotfoot.table.store import sqlite
from hotfoot.table.store.sqlite import Sqlite
from hotfoot.table.table import open_table
from tests.table.story import MEI, RUN, YARD, refused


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
    table.store.database.run("PRAGMA user_version = 5")
    table.close()
    path = home / "hotfoot.sqlite3"
    for content, code in ((path.read_bytes(), "newer_format"), (b"not a database" * 99, "database_damaged")):
        path.write_bytes(content)
        assert refused(open_table) == code
        assert path.read_bytes() == content


def test_a_full_disk_refuses_the_step_and_play_goes_on_once_there_is_room(table):
    database = table.store.database
    corrections = [{"type": "correct", "actor": "mei", "wounds": n % 9 + 1} for n in range(50)]
    for id_ in ("yard", "other"):
        table.create(YARD, id_=id_)
    database.run("PRAGMA max_page_count = 1")  # SQLite's own quota, which it meets as it does a full disk
    assert refused(table.create, big_fight(200)) == "disk_full"
    saved = []
    assert refused(lambda: [saved.append(table.do("yard", GM, c).step) for c in corrections]) == "disk_full"
    assert (table.head("yard").step.seq, table.head("other").step.seq) == (len(saved) + 1, 1)
    assert len(table.campaigns.all()) == len(table.listing()) == 2
    database.run("PRAGMA max_page_count = 1000000")
    assert table.do("yard", MEI, RUN).step.seq == len(saved) + 2


def test_connections_are_made_as_python_3_15_and_macos_need(home, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda database, **keywords: connect(database, **keywords))
    with closing(open_table()) as table:
        assert table.store.database.run("PRAGMA fullfsync") == [(1,)]


def test_no_write_can_come_while_the_log_is_checkpointed_and_the_log_stays_short(home, monkeypatch):
    def can_write():
        with closing(sqlite3.connect(home / "hotfoot.sqlite3", timeout=0, isolation_level=None)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return False
            return True

    monkeypatch.setattr(sqlite, "WAL_BYTES", 100_000)
    with closing(open_table()) as table:
        database, writable = table.store.database, []
        assert (database.run("PRAGMA wal_autocheckpoint"), can_write()) == ([(0,)], True)
        database._connection().set_trace_callback(lambda sql: "checkpoint" in sql and writable.append(can_write()))
        table.create(YARD, id_="yard")
        for wounds in range(1, 100):
            table.do("yard", GM, {"type": "correct", "actor": "foe", "wounds": wounds})
        assert set(writable) == {False}
        assert (home / "hotfoot.sqlite3-wal").stat().st_size < 200_000
