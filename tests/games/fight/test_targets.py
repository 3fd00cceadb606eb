"""Several targets, mooks, weapons, stunts and dodges."""

from fractions import Fraction
from itertools import product

import pytest

from hotfoot.core.seat import AI, GM, SPECTATOR, Seat
from hotfoot.games.fight.swerve import chance
from tests.games.fight.bout import Bout, one, scenario
from tests.table.story import answer, refused

UZI = {"name": "Machine pistol", "damage": 10, "mook_bonus": 1}


@pytest.mark.parametrize(("dodge", "stunt", "wounds"), [("no", False, 8), ("yes", False, 5), ("yes", True, 0)])
def test_worked_example_2(dodge, stunt, wounds):
    bout = Bout(one("mei", "pc", 12, attack=14, damage=10), one("foe", "featured_foe", 5))
    words = bout.do("attack", "mei", targets=["foe"], swerve=3, stunt=stunt, dodge={"foe": dodge})
    assert (bout["foe"].wounds, bout["foe"].shot) == (wounds, 5 if dodge == "no" else 4)
    assert ("= 17 < 18 (Defense 13 + Dodge 3 + Stunt 2)" in words) == stunt


def test_worked_example_3():
    foes = one("a", "featured_foe", 5, toughness=5), one("b", "featured_foe", 5, defense=14, toughness=7)
    bout = Bout(one("mei", "pc", 12, attack=14, damage=10), *foes)
    assert "18 ≥ 16 (Defense 14 + Targets 2)" in bout.do("attack", "mei", targets=["a", "b"], swerve=4)
    assert (bout["a"].wounds, bout["b"].wounds, bout["mei"].shot) == (7, 5, 9)


@pytest.mark.parametrize(("declared", "left"), [(1, 7), (3, 5), (4, 8)])
def test_worked_example_4(declared, left):
    bout = Bout(one("mei", "pc", 12, weapons=[UZI]), one("thugs", "mook", 5, count=8))
    bout.do("attack", "mei", targets=["thugs"], mooks={"thugs": declared}, weapon="machine PISTOL", swerve=2, by="mei")
    assert bout["thugs"].count == left
    assert bout.view("mei")["combatants"][1]["condition"] == ("unhurt" if left == 8 else "hurt")


def test_worked_example_5_with_typed_dice():
    bout = Bout(one("thugs", "mook", 9, count=3, damage=9), one("mei", "pc", 5))
    bout.refuses("wrong_swerves", "attack", "thugs", targets=["mei"], swerves=[5, 7])
    bout.refuses("no_typed_dice", "attack", "thugs", targets=["mei"], swerves=[5, 7, -1], by="ai")
    bout.do("attack", "thugs", targets=["mei"], swerves=[5, 7, -1])
    assert bout["mei"].wounds == 8


def test_a_mook_bonus_needs_every_target_to_be_a_mook_and_too_many_may_be_declared():
    bout = Bout(one("mei", "pc", 12, weapons=[UZI]), one("thugs", "mook", 5, count=3), one("foe", "featured_foe", 5))
    words = bout.do("attack", "mei", targets=["thugs", "foe"], mooks={"thugs": 2}, weapon=UZI["name"], swerve=3)
    assert "Attack 13 + Swerve 3 [typed] = 16 ≥ 16 (Defense 13 + Targets 3)" in words
    assert (bout["thugs"].count, bout["foe"].wounds) == (1, 4)
    assert "1 down" in bout.do("attack", "mei", targets=["thugs"], mooks={"thugs": 5}, swerve=5, by="mei")


@pytest.mark.parametrize(("weapon", "wounds"), [(None, 3), ("Machine pistol", 4), ("unarmed", 1)])
def test_the_weapon_gives_the_damage(weapon, wounds):
    bout = Bout(one("mei", "pc", 12, weapons=[UZI]), one("foe", "featured_foe", 5))
    bout.do("attack", "mei", targets=["foe"], weapon=weapon, swerve=0)
    assert bout["foe"].wounds == wounds


@pytest.mark.parametrize(("mooks", "wounds"), [(None, [6, 4]), ({"sol": 4}, [2, 8]), ({"mei": 1, "sol": 1}, [2, 2])])
def test_mooks_pay_once_and_split_up_at_no_penalty(mooks, wounds):
    bout = Bout(one("thugs", "mook", 9, count=5), one("mei", "pc", 5), one("sol", "pc", 5))
    bout.do("attack", "thugs", targets=["mei", "sol"], mooks=mooks, swerve=5)
    assert ([bout["mei"].wounds, bout["sol"].wounds], bout["thugs"].shot) == (wounds, 6)


@pytest.mark.parametrize(
    ("code", "actor", "fields"),
    [
        ("no_target", "mei", {"targets": []}),
        ("repeated_target", "mei", {"targets": ["foe", "foe"]}),
        ("unknown_weapon", "mei", {"targets": ["foe"], "weapon": "Spoon"}),
        ("not_mooks", "mei", {"targets": ["foe"], "mooks": {"foe": 2}}),
        ("bad_value", "mei", {"targets": ["foe"], "mooks": {"thugs": 2}}),
        ("bad_value", "mei", {"targets": ["foe"], "swerves": [1]}),
        ("too_few_mooks", "thugs", {"targets": ["mei", "foe"], "mooks": {"mei": 2}}),
        ("mooks_cannot_dodge", "mei", {"targets": ["thugs"], "dodge": {"thugs": "yes"}}),
        ("no_fortune", "mei", {"targets": ["foe"], "dodge": {"foe": "fortune"}}),
        ("not_your_character", "mei", {"targets": ["foe"], "dodge": {"foe": "no"}, "by": "mei"}),
        ("gm_only", "mei", {"targets": ["foe"], "dodge_cost": 9, "by": "ai"}),
    ],
)
def test_a_bad_attack_changes_nothing(code, actor, fields):
    bout = Bout(one("mei", "pc", 12), one("foe", "featured_foe", 5), one("thugs", "mook", 5, count=2))
    bout.refuses(code, "attack", actor, **fields)


def test_the_odds_with_fortune_dice_on_both_sides_match_every_case_counted():
    bout = Bout(one("al", "pc", 12), one("mei", "pc", 5, defense=12), one("sol", "pc", 5, defense=10))
    dodge = {"mei": "fortune", "sol": "fortune"}
    odds = bout.odds("attack", "al", targets=["mei", "sol"], dodge=dodge, fortune="roll")
    cases = [chance(max(12 + a, 10 + b) + 3 + 2 - 13 - c) for a, b, c in product(range(1, 7), repeat=3)]
    assert odds.chance == sum(cases, Fraction(0)) / 216


def ambush(table, **settings):
    cast = one("foe", "boss", 12, attack=13), one("mei", "pc", 11), one("sol", "pc", 9, fortune=0)
    return table.create(scenario(*cast, **settings)).encounter


def strike(actor, *targets, **fields):
    return {"type": "attack", "actor": actor, "targets": list(targets), **fields}


def test_each_player_who_is_attacked_is_asked_before_any_die_is_rolled(table):
    id_, mei = ambush(table), Seat("mei")
    assert "mei may dodge, which leaves 22.4%" in table.odds(id_, GM, strike("foe", "mei"))["lines"]
    asked = table.do(id_, GM, strike("foe", "mei", "sol", swerve=9))
    prompt = asked.view(mei)["prompt"]
    assert prompt["text"] == "foe attacks mei: 31.4% to hit, 11.4% if dodged. Dodge for 1 shot?"
    assert [option["value"] for option in prompt["options"]] == ["no", "yes", "fortune", "typed"]
    assert (asked.step.dice, "text" in asked.view(SPECTATOR)["prompt"]) == ([], False)
    assert refused(table.do, id_, Seat("sol"), answer("p2", "no")) == "not_your_prompt"
    table.do(id_, mei, answer("p2", "typed"))
    prompt = table.do(id_, mei, answer("p3", 2)).view(GM)["prompt"]
    assert (prompt["for"], len(prompt["options"])) == ("sol", 2)
    fight = table.do(id_, GM, answer("p4", "no")).state
    assert [(c.wounds, c.shot, c.fortune) for c in fight.combatants] == [(0, 10, 0), (6, 10, 5), (6, 9, 0)]


@pytest.mark.parametrize(
    ("ask_dodge", "seat", "command", "asked"),
    [
        ("players", GM, strike("mei", "foe"), None),
        ("players", Seat("mei"), strike("mei", "foe"), None),
        ("players", GM, strike("foe", "mei", dodge={"mei": 6}), None),
        ("nobody", GM, strike("foe", "mei"), None),
        ("everyone", GM, strike("mei", "foe"), None),
        ("everyone", Seat("mei"), strike("mei", "foe"), "foe"),
        ("players", Seat("mei"), strike("mei", "sol"), "sol"),
    ],
)
def test_who_is_asked(table, ask_dodge, seat, command, asked):
    id_ = ambush(table, ask_dodge=ask_dodge)
    table.do(id_, GM, {"type": "wait", "actor": "foe", "shots": 5})
    assert (table.do(id_, seat, command).view(GM)["prompt"] or {}).get("for") == asked


def test_an_ai_answers_for_a_player_and_is_never_left_needing_to_type(table):
    id_ = ambush(table)
    assert refused(table.do, id_, AI, strike("foe", "mei", dodge={"mei": 6})) == "no_typed_dice"
    prompt = table.do(id_, AI, strike("foe", "mei")).view(AI)["prompt"]
    assert [option["value"] for option in prompt["options"]] == ["no", "yes", "fortune"]
    assert table.do(id_, AI, answer("p2", "fortune")).state.find("mei").fortune == 5


def test_a_runner_may_dodge_at_a_cost_that_the_game_master_sets():
    bout = Bout(one("mei", "pc", 12), one("foe", "featured_foe", 11))
    bout.do("cheese_it", "mei")
    words = bout.do("attack", "foe", targets=["mei"], swerve=2, dodge={"mei": "yes"}, dodge_cost=2)
    assert (bout["mei"].wounds, bout["mei"].shot, bout["mei"].status) == (0, 7, ["cheesing_it"])
    assert "9 → 7, the game master changed the cost from 1" in words


def test_the_game_master_may_type_the_boss_roll_but_an_ai_is_not_asked(table):
    cast = one("mei", "pc", 12, attack=90), one("lo", "boss", 5, wounds=49), one("fu", "boss", 5, wounds=49)
    assert refused(table.create, scenario(one("lo", "boss"), ask_boss_roll=True), AI) == "no_typed_dice"
    id_ = table.create(scenario(*cast, ask_boss_roll=True)).encounter
    assert table.do(id_, Seat("mei"), strike("mei", "lo", swerve=0)).view(GM)["prompt"]["for"] == "lo"
    assert "Die 4 [typed]" in str(table.do(id_, GM, answer("p2", 4)).result(GM)["events"])
    assert "boss_rolled" in [event["type"] for event in table.do(id_, AI, strike("mei", "fu")).step.events]
