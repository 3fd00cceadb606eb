"""Heal, Boost, effects, and the death check."""

import pytest

from hotfoot.games.fight.swerve import chance
from tests.games.fight.bout import Bout, one


def ward(**patient):
    return Bout(one("sol", "pc", 12, skills={"medicine": 11}), one("mei", "pc", 5, **patient), one("foe", "boss", 4))


def test_worked_example_9():
    bout = ward(wounds=31)
    assert bout.odds("heal", "sol", target="mei").chance == chance(31 - 24 - 11)
    assert "Medicine 11 − Swerve 2 [typed] = 9" in bout.do("heal", "sol", target="mei", swerve=-2, by="sol")
    assert (bout["mei"].wounds, bout["mei"].impairment, bout["sol"].shot) == (22, 0, 7)
    assert ("now 22" in bout.told("sol"), "now 22" in bout.told("mei")) == (False, True)


def test_a_healer_learns_no_wound_count_from_the_odds():
    light, heavy = (ward(wounds=wounds).odds("heal", "sol", target="mei", by="sol") for wounds in (3, 33))
    assert light == heavy


@pytest.mark.parametrize(("swerve", "wounds"), [(-9, 36), (-4, 35), (-3, 34), (60, 0)])
def test_untrained_and_impaired_healing_stays_in_bounds_and_may_cancel_an_up_check(swerve, wounds):
    bout = ward(wounds=36)
    bout.do("heal", "mei", target="mei", swerve=swerve)
    assert (bout["mei"].wounds, bool(bout["mei"].status)) == (wounds, wounds >= 35)


def test_whom_healing_cannot_help():
    ward().refuses("no_wounds", "heal", "sol", target="mei")
    ward(wounds=40, dead=True).refuses("dead", "heal", "sol", target="mei")
    bout = ward(wounds=35)
    bout.do("up_check", "mei", swerve=-9)
    bout.do("heal", "sol", target="mei", swerve=0)
    assert (bout["mei"].wounds, bout["mei"].status) == (24, ["out_of_fight"])


@pytest.mark.parametrize(
    ("to", "fortune", "bonus"), [("attack", False, 1), ("attack", True, 2), ("defense", False, 3), ("defense", True, 5)]
)
def test_a_boost_counts_once(to, fortune, bonus):
    bout = ward()
    bout.do("boost", "sol", target="mei", to=to, fortune=fortune, by="sol")
    assert (bout["sol"].shot, bout["sol"].fortune) == (9, 6 - fortune)
    using, other = [("mei", "foe"), ("foe", "mei")][:: 1 if to == "attack" else -1]
    assert "Boost" not in bout.do("attack", other[0], targets=[other[1]], swerve=-20)
    assert f"{to.title()} 13 + Boost {bonus}" in bout.do("attack", using[0], targets=[using[1]], swerve=-20)
    assert "Boost" not in bout.do("attack", using[0], targets=[using[1]], swerve=-20)


def test_boosts_go_to_allies_and_do_not_stack():
    bout = ward()
    bout.refuses("own_target", "boost", "sol", target="sol")
    bout.refuses("not_an_ally", "boost", "sol", target="foe")
    bout.do("boost", "sol", target="mei")
    bout.refuses("already_boosted", "boost", "sol", target="mei")
    bout.do("boost", "sol", target="mei", fortune=True)
    assert bout["mei"].boosts == {"attack": 2}


@pytest.mark.parametrize(
    ("who", "changes", "wounds"),
    [("sol", "attack", 5), ("sol", "damage", 5), ("foe", "defense", 1), ("foe", "toughness", 1), ("foe", "speed", 3)],
)
def test_an_effect_changes_its_number(who, changes, wounds):
    bout = ward()
    bout.do("effect", who, name="Chi", changes=changes, amount=2)
    bout.do("attack", "sol", targets=["foe"], swerve=4)
    assert bout["foe"].wounds == wounds


def test_speed_effects_count_in_an_escape_and_never_go_below_0():
    bout = Bout(one("lo", "boss", 12), one("mei", "pc", 11))
    bout.do("effect", "lo", name="Mud", changes="speed", amount=-20)
    bout.do("cheese_it", "lo")
    assert "= 0 ≥ 0 (Speed 7 − Mud 20 + minimum 13)" in bout.do("prevent_escape", "mei", runner="lo", swerve=-7)


def test_an_effect_ends_on_the_same_shot_of_the_next_sequence():
    bout = Bout(one("mei", "pc", 9))
    assert "+2 Speed, until shot 9 of sequence 2" in bout.do("effect", "mei", name="Fleet", changes="speed", amount=2)
    bout.do("wait", "mei", shots=9)
    assert "Speed 7 + Fleet 2 + die 2" in bout.do("next_sequence", dice=[2])
    assert "wears off" not in bout.do("wait", "mei", shots=1)
    assert "mei: Fleet wears off" in bout.do("wait", "mei", shots=1)
    assert bout["mei"].effects == []


def test_an_effect_that_ends_with_a_sequence_cut_short_does_not_touch_initiative():
    bout = Bout(one("mei", "pc", 9))
    bout.refuses("time_passed", "effect", "mei", name="Late", sequence=1, shot=9)
    assert "shot 4 of sequence 1" in bout.do("effect", "mei", name="Fleet", changes="speed", amount=2, shot=4)
    assert "Speed 7 + die 2" in bout.do("next_sequence", dice=[2])


def test_a_foes_effects_are_private_and_an_ai_leaves_only_notes():
    bout = ward()
    bout.refuses("gm_only", "effect", "sol", name="Lucky", by="sol")
    bout.refuses("gm_only", "effect", "foe", name="Rage", changes="attack", amount=9, by="ai")
    bout.refuses("bad_value", "effect", "foe", name="Rage", changes="attack")
    bout.do("effect", "foe", name="Traitor", by="ai")
    assert "Traitor" not in bout.told("sol") + str(bout.view("sol"))
    bout.refuses("repeated_effect", "effect", "foe", name="traitor")
    bout.do("effect", "foe", name="Rage", changes="attack", amount=1)
    bout.refuses("gm_only", "end_effect", "foe", name="Rage", by="ai")
    bout.refuses("unknown_effect", "end_effect", "foe", name="Calm")
    bout.do("end_effect", "foe", name="rage")
    assert [effect.name for effect in bout["foe"].effects] == ["Traitor"]


@pytest.mark.parametrize(("dice", "dead"), [([2, 1], False), ([1, 1], True)])
def test_ending_the_fight_rolls_a_death_check_against_all_marks(dice, dead):
    bout = ward(wounds=35, marks=2)
    bout.do("up_check", "mei", swerve=0)
    assert "7 (Base 4 + Marks 3)" in bout.end(dice)
    assert (bout["mei"].dead, bout["mei"].status) == (dead, ["out_of_fight"] * dead)


def test_old_marks_alone_call_for_no_death_check():
    assert ward(marks=5).end() == ""


def test_a_death_check_can_be_typed_once_the_foes_are_gone():
    bout = ward(wounds=35)
    bout.do("up_check", "mei", swerve=0)
    bout.refuses("fight_not_over", "death_check", "mei", by="mei")
    bout.do("correct", "foe", out=True)
    assert "death_check" in bout.offered("mei")
    bout.refuses("no_typed_dice", "death_check", "mei", swerve=9, by="ai")
    assert "mei dies" in bout.do("death_check", "mei", swerve=-2, by="mei")
    bout.refuses("no_death_check", "death_check", "mei")
    assert bout.end() == ""
    bout.do("correct", "mei", wounds=0)
    assert bout["mei"].dead
    bout.do("correct", "mei", out=False)
    assert (bout["mei"].dead, bout["mei"].status) == (False, [])
