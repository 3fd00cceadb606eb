import json

import pytest

from hotfoot.core.dice import fingerprint
from hotfoot.core.seat import AI, GM, SPECTATOR
from hotfoot.table.log.export import export
from hotfoot.table.table import open_table
from tests.table.store.tampering import tamper
from tests.table.story import ASK, ATTACK, CANCEL, END, MEI, RUN, SOL, UNDO, YARD, answer, play_story, prevent, refused

pytestmark = pytest.mark.usefixtures("either_database")


@pytest.fixture
def id_(table):
    return table.create(YARD).encounter


def test_undo_walks_back_and_strikes_through_but_never_rewinds_the_dice(table, id_):
    states = [table.head(id_).step.state, table.do(id_, MEI, RUN).step.state]
    rolled = table.do(id_, GM, ATTACK).step
    assert [table.do(id_, GM, UNDO).step.state for _ in states] == states[::-1]
    assert refused(table.do, id_, GM, UNDO) == "nothing_to_undo"
    assert table.do(id_, GM, ATTACK).step.first_die == rolled.next_die > 0
    log = table.log(id_, GM)
    assert [entry["undone"] for entry in log] == [False, True, True, False, False, False]
    assert table.log(id_, GM, before=4, limit=2) == log[1:3]


def test_a_prompt_is_for_one_player_and_survives_a_restart(table, id_):
    asked = table.do(id_, GM, ASK)
    assert asked.view(MEI)["prompt"]["high"] == 6
    assert asked.view(SOL)["prompt"] == {"id": "p2", "for": "mei", "name": "mei"}
    for seat, command, code in [
        (MEI, RUN, "waiting"),
        (SOL, answer("p2", 3), "not_your_prompt"),
        (AI, answer("p2", 3), "no_typed_dice"),
        (MEI, answer("p1", 3), "wrong_prompt"),
        (MEI, answer("p2", 7), "bad_answer"),
        (MEI, CANCEL, "gm_only"),
        (AI, END, "waiting"),
    ]:
        assert refused(table.do, id_, seat, command) == code
    table.do(id_, MEI, answer("p2", 3))
    table.close()
    restarted = open_table()
    view = restarted.do(id_, GM, answer("p3", 6)).view(GM)
    restarted.close()
    shots = {c["id"]: c["shot"] for c in view["combatants"]}
    assert (view["prompt"], view["sequence"], shots["mei"], shots["sol"]) == (None, 2, 10, 13)


@pytest.mark.parametrize(
    "then", [[UNDO], [CANCEL], [END, UNDO], [answer("p3", 1), UNDO], [answer("p3", 1), answer("p4", 1), UNDO]]
)
def test_a_command_and_its_prompts_go_as_one(table, id_, then):
    first, waited = table.head(id_).step, table.do(id_, MEI, {"type": "wait", "actor": "mei", "shots": 1}).step
    for command in (ASK, *then):
        step = table.do(id_, GM, command).step
    assert (step.state, step.pending) == (waited.state, None)
    assert table.do(id_, GM, UNDO).step.state == first.state


def test_ending_completes_escapes_and_reveals_the_secret_and_reopening_takes_a_new_one(table, id_):
    live = table.do(id_, MEI, RUN)
    assert live.step.secret not in json.dumps([live.view(GM), export(table, id_, GM), table.log(id_, GM)])
    view = table.do(id_, GM, END).view(SPECTATOR)
    assert {c["id"]: c["status"] for c in view["combatants"]}["mei"] == ["cheesed_it"]
    assert fingerprint(view["dice"]["secret"]) == live.view(MEI)["dice"]["fingerprint"]
    assert [refused(table.do, id_, GM, command) for command in (ATTACK, END)] == ["ended", "ended"]
    reopened = table.do(id_, GM, UNDO).step
    assert reopened.state == live.step.state
    assert reopened.secret != live.step.secret
    assert [step["secret"] for step in export(table, id_, GM)["steps"]] == [live.step.secret] * 3 + [None]


def test_what_is_kept_for_the_game_master(table, id_):
    table.do(id_, MEI, RUN)
    for seat in (MEI, AI):
        assert refused(table.do, id_, seat, UNDO) == refused(export, table, id_, seat) == "gm_only"
    assert refused(table.do, id_, MEI, END) == "gm_only"
    assert refused(table.do, id_, SPECTATOR, prevent("foe", 0)) == "spectator"


def test_an_undone_reveal_leaves_the_players_log(table, id_):
    table.do(id_, GM, {"type": "reveal", "actor": "lurker"})
    assert "lurker" in json.dumps(table.log(id_, MEI))
    table.do(id_, GM, UNDO)
    assert "lurker" not in json.dumps([table.log(id_, MEI), table.log(id_, MEI, before=3)])
    assert "lurker" in json.dumps(table.log(id_, GM))


def test_a_repeated_request_returns_its_first_result_even_when_stale(table, id_):
    first = table.do(id_, MEI, RUN, "tap", expected_seq=1).result(MEI)
    assert table.do(id_, GM, ATTACK, "tap").step.seq == 3  # each seat has its own request ids
    assert table.do(id_, MEI, RUN, "tap", expected_seq=1).result(MEI) == first
    assert refused(table.do, id_, GM, UNDO, "other", expected_seq=2) == "stale"
    assert table.do(id_, GM, UNDO, "other", expected_seq=3).step.seq == 4


@pytest.mark.parametrize("scenario", [None, [], "fight", {}, {"kind": ["fight"]}, {"kind": "fight"}])
def test_a_bad_scenario_creates_nothing(table, scenario):
    assert refused(table.create, scenario) in ("bad_value", "missing_key")
    assert table.listing() == []


@pytest.mark.parametrize(
    ("change", "code"),
    [("format = 2", "newer_format"), ("body = '{'", "step_damaged"), ("state = '{}'", "step_damaged")],
)
def test_an_unreadable_step_is_refused_and_spares_other_encounters(table, id_, change, code):
    play_story(table)
    tamper(table.store.database, f"UPDATE steps SET {change} WHERE encounter = ?", (id_,))
    assert refused(lambda: table.head(id_).view(GM)) == refused(table.do, id_, MEI, RUN) == code
    assert {row["id"] for row in table.listing()} == {id_, "yard"}
