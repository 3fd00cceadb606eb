"""The checks that a hero owes: none is dropped, and none is made twice."""

import pytest

from hotfoot.core.seat import AI, GM
from hotfoot.games.fight.game import GAME as FIGHT
from hotfoot.mcp.replies import board
from hotfoot.table.log.verify import verify_encounter
from hotfoot.web.screens import screen
from hotfoot.web.updates import latest_update
from tests.games.fight.bout import Bout, one, scenario
from tests.table.story import CANCEL, MEI, SOL, UNDO, answer, refused

PASS, FAIL = [5, 1], [1, 5]
ASK = {"type": "end", "ask_players": True}


def test_no_death_check_comes_while_a_hidden_foe_is_still_to_come():
    bout = Bout(one("mei", "pc", 9, wounds=35), one("lo", "boss", hidden=True))
    bout.do("up_check", "mei", swerve=0)
    assert "death_check" not in bout.offered("mei") + bout.offered("gm")
    bout.refuses("fight_not_over", "death_check", "mei", by="mei")


def test_a_death_check_is_made_once_a_fight_whatever_happens_after_it():
    bout = Bout(one("mei", "pc", 9, wounds=35))
    bout.do("up_check", "mei", swerve=0)
    assert "Fortune 2" in bout.do("death_check", "mei", swerve=-2, fortune=2)
    bout.do("remove", "mei")
    bout.do("add", combatant=one("mei", "pc", 9, wounds=35, marks=1))
    bout.do("up_check", "mei", swerve=0)
    bout.refuses("no_death_check", "death_check", "mei")
    assert bout.end() == ""


def test_ending_the_fight_makes_the_up_check_that_is_owed_and_then_the_death_check():
    bout = Bout(one("mei", "pc", 9, wounds=35))
    words = bout.end(PASS + FAIL)
    assert words.index("stays up") < words.index("mei dies")


@pytest.mark.parametrize("dice", [PASS, FAIL])
@pytest.mark.parametrize("how", ["finish_escape", "prevent_escape", "next_sequence", "end", "edit"])
def test_a_runner_makes_the_up_check_that_they_owe_before_they_get_away(how, dice):
    bout = Bout(one("mei", "pc", 12, wounds=35), one("foe", "featured_foe", 11), initiative="typed")
    bout.do("cheese_it", "mei")
    words = {
        "finish_escape": lambda: bout.do(how, runner="mei", dice=dice),
        "prevent_escape": lambda: bout.do(how, "foe", runner="mei", swerve=-9, dice=dice),
        "next_sequence": lambda: bout.do(how, dice=dice),
        "end": lambda: bout.end(dice + PASS),
        "edit": lambda: bout.do(how, "mei", escaped=True, dice=dice),
    }[how]()
    assert (bout["mei"].marks, bout["mei"].status) == (1, ["cheesed_it" if dice == PASS else "out_of_fight"])
    assert any(gone in words for gone in ("gets away", "escapes from", "leave the fight")) == (dice == PASS)


@pytest.mark.parametrize(
    ("marks", "checked"), [([3], True), ([3, 2], False), ([1], False), ([0, 2], False), ([0, 3], True)]
)
def test_marks_entered_by_hand_call_for_a_check_if_they_end_up_higher(marks, checked):
    bout = Bout(one("mei", "pc", 9, marks=2))
    for entered in marks:
        bout.do("edit", "mei", marks=entered)
    assert ("death check" in bout.end(PASS * checked)) == checked


def test_a_mark_taken_after_the_old_ones_were_cleared_still_counts():
    bout = Bout(one("mei", "pc", 9, marks=2, wounds=35))
    bout.do("edit", "mei", marks=0)
    bout.do("up_check", "mei", swerve=0)
    assert "(Base 4 + Marks 1)" in bout.end(PASS)


def test_a_hero_who_was_removed_still_makes_their_checks():
    bout = Bout(one("mei", "pc", 9, wounds=35), one("sol", "pc", 8))
    bout.do("remove", "mei")
    assert "mei dies" in bout.end(PASS + FAIL)
    assert FIGHT.party.members(bout.state)["mei"]["dead"]


def test_ending_can_ask_each_player_for_their_rolls(table):
    table.create(scenario(one("mei", "pc", 9, wounds=35), one("sol", "pc", 8, fortune=0)), id_="yard")
    table.do("yard", GM, {"type": "edit", "actor": "sol", "marks": 1})
    assert refused(table.do, "yard", AI, ASK) == "no_typed_dice"
    table.do("yard", GM, ASK)
    assert not table.do("yard", GM, CANCEL).step.ended

    def say(seat, value):
        view = table.head("yard").view(seat)
        assert (view["ended"], view["dice"]["secret"]) == (False, None)
        return view["prompt"], table.do("yard", seat, answer(view["prompt"]["id"], value))

    table.do("yard", GM, ASK)
    assert "owes an Up Check" in say(MEI, "typed")[0]["text"]
    say(MEI, 0)
    assert refused(say, SOL, "roll") == "not_your_prompt"
    assert (
        "Up Check passed. Death check for mei, with 1 Mark: Toughness 6 against 5"
        in say(MEI, "typed_fortune")[0]["text"]
    )
    say(MEI, -3), say(MEI, 2)
    assert [option["value"] for option in say(SOL, "typed")[0]["options"]] == ["roll", "typed"]
    ended = say(GM, -2)[1]
    mei, sol = ended.state.combatants
    assert (ended.step.ended, mei.dead, mei.marks, mei.fortune, sol.dead) == (True, False, 1, 5, True)
    assert verify_encounter(table, "yard")["findings"] == []
    reopened = table.do("yard", GM, UNDO)
    assert (reopened.step.pending, reopened.state.find("mei").marks, reopened.state.find("sol").dead) == (
        None,
        0,
        False,
    )
    assert reopened.step.secret != ended.step.secret


@pytest.mark.parametrize(
    ("out", "beaten"), [([], None), (["razor"], None), (["razor", "lurker"], "foe"), (["mei"], "hero")]
)
def test_a_fight_is_decided_once_a_side_has_nobody_left_not_even_in_hiding(table, out, beaten):
    cast = one("mei", "pc"), one("razor", "featured_foe"), one("lurker", "boss", hidden=True)
    now = table.create(scenario(*cast))
    for actor in out:
        now = table.do(now.encounter, GM, {"type": "correct", "actor": actor, "out": True})
    assert (now.state.beaten, FIGHT.decided(now.state)) == (beaten, beaten is not None)
    assert (f"No {beaten} is left standing" in screen(latest_update(table, now.encounter), GM)) == bool(beaten)
    assert (board(now, [])["moves"][0]["command"] == {"type": "end"}) == bool(beaten)
