"""What SQLite and PostgreSQL must both do, beyond test_steps.py and test_campaigns.py."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM
from hotfoot.table.store.database import Taken
from hotfoot.table.table import open_table
from tests.table.story import MEI, RUN, SOL, YARD, prevent, refused

pytestmark = pytest.mark.usefixtures("either_database")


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


def test_a_locked_database_is_a_refusal_that_loses_nothing(home, monkeypatch):
    monkeypatch.setattr("hotfoot.table.store.database.LOCK_WAIT_SECONDS", 0.05)
    table, other = open_table(), open_table()
    id_ = table.create(YARD).encounter
    with other.store.database.alone():
        assert refused(table.do, id_, MEI, RUN) == "database_locked"
        assert table.head(id_).step.seq == 1
    assert table.do(id_, MEI, RUN).step.seq == 2
    table.close()
    other.close()


def test_changes_to_a_campaign_are_made_one_at_a_time(table, tables):
    def wound(table):
        with table.campaigns.changing("yard") as roster:
            roster.change("mei", {"wounds": roster.find("mei").sheet["wounds"] + 1})

    table.create(YARD, id_="yard")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(wound, tables * 12))
    assert table.campaigns.roster("yard").find("mei").sheet["wounds"] == 24


def test_programs_that_start_together_make_one_database_and_one_demo():
    def start(_):
        barrier.wait()
        with closing(open_table()) as table:
            return table.seats(table.create(YARD, id_="yard"))["gm"], table.host_token()

    barrier = threading.Barrier(4, timeout=20)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, range(4)))) == 1


def test_an_inner_transaction_fails_alone_but_counts_only_with_the_outer(table):
    database = table.store.database
    with database.transaction():
        table.campaigns.add("kept", "Kept")
        with suppress(Taken), database.transaction():
            table.campaigns.add("half", "Half")
            table.campaigns.add("kept", "Twin")
    with suppress(LookupError), database.transaction():
        table.campaigns.create("Undone")
        raise LookupError
    assert [campaign.name for campaign in table.campaigns.all()] == ["Kept"]


@pytest.mark.parametrize("text", ["\0", "a\ud800", "%s ? %", "'; DROP TABLE steps; --", "YARD"])
def test_odd_text_finds_nothing(table, text):
    table.create(YARD, id_="yard")
    assert refused(table.head, text) == "unknown_encounter"
    assert refused(table.campaigns.get, text) == "unknown_campaign"
    assert (table.store.grants([text]), table.store.heads([]), table.head("yard").step.seq) == ([], {}, 1)


def test_a_write_that_cannot_be_stored_is_not_passed_over(table):
    assert refused(table.campaigns.add, "a\ud800", "Name") == "bad_value"


def test_the_news_names_a_step_of_any_size_and_a_changed_campaign(table):
    crowd = [{"id": f"c{n}", "type": "pc", "shot": 9} for n in range(40)]
    table.create({"kind": "fight", "combatants": crowd}, id_="crowd")
    stop = threading.Event()
    watchdog = threading.Timer(20, stop.set)
    watchdog.start()
    with closing(table.store.database.news(stop)) as news:
        assert next(news).anywhere
        assert len(table.do("crowd", GM, {"type": "wait", "actor": "c0", "shots": 1}).step.state) > 8000
        assert next(news).steps == {"crowd": 2}
        table.campaigns.release("crowd", "c0")
        changed = next(news)
        assert changed.anywhere or changed.campaigns == {"crowd"}
    watchdog.cancel()
