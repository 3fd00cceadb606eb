import json
import random

import pytest

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import AI, GM, Seat
from hotfoot.games.combat.game import GAME
from hotfoot.table.commands import command_shape
from tests.games.combat import pilot
from tests.games.combat.seated import ADA, BO, GHOUL, act, combat, fire, said

LURKER = {"id": "zq", "name": "Zqlurker", "dex": 99, "hidden": True}


def order(fight):
    return [who["id"] for who in fight.view()["participants"]]


def bite(target="ada", **more):
    return act("melee", "ghoul", target, **{"defense_kind": "none", **more})


def test_dex_40_with_a_readied_gun_acts_before_dex_80_but_only_to_use_it(table):
    fight = combat(table, GHOUL | {"dex": 80}, ADA | {"dex": 40, "readied": True})
    assert (order(fight), fight.view()["up"]) == (["ada", "ghoul"], "ada")
    assert fight.refused(act("flee"), "ada").code == "gun_readied"
    lower = next(action for action in fight.view("ada")["actions"] if action["label"] == "Lower the gun")
    assert fight.do(lower["command"], "ada")["up"] == "ghoul"


def test_a_tie_goes_to_the_higher_combat_skill(table):
    assert order(combat(table, BO | {"dex": 40}, GHOUL)) == ["ghoul", "bo"]


def test_whoever_delays_may_step_in_and_otherwise_acts_last(table):
    fight = combat(table, ADA, BO, GHOUL)
    assert fight.refused(act("end_turn", "bo"), "bo").code == "not_your_turn"
    assert (fight.do(act("delay"), "ada")["up"], order(fight)) == ("bo", ["bo", "ghoul", "ada"])
    assert fight.refused(act("delay"), "ada").code == "already_delayed"
    assert "Ada: Bars the door" in said(fight.do(act("end_turn", note="Bars the door"), "ada"))
    assert (fight.refused(act("end_turn")).code, fight.who("ada")["status"]) == ("already_acted", [])
    fight.do(act("end_turn", "bo"))
    assert (fight.do(act("end_turn", "ghoul"))["round"], order(fight)) == (2, ["ada", "bo", "ghoul"])


def test_several_attacks_make_one_turn_and_put_off_being_outnumbered(table):
    fight = combat(table, ADA, BO, BO | {"id": "cy"}, GHOUL | {"attacks_per_round": 2})
    blows = [fight.told(act("melee", who, "ghoul"), "dodge", 90, 90) for who in ("ada", "bo", "cy")]
    assert [blow["events"][1]["bonus"] for blow in blows] == [0, 0, 1]
    assert fight.told(bite(), 90)["up"] == "ghoul"
    assert fight.refused(bite(maneuver="grab")).code == "already_acted"
    assert fight.told(bite("bo"), 90)["round"] == 2


@pytest.mark.parametrize(
    ("damage", "dice"),
    [("1D6", "1D6+1D4"), ("1d6 + DB", "1D6+1D4"), ("1D6+½DB", "1D6+1D2"), ("1D6+DB/2", "1D6+1D2"), ("DB", "0+1D4")],
)
def test_a_weapon_adds_the_damage_bonus_or_half_of_it(table, damage, dice):
    fight = combat(table, ADA, GHOUL | {"build": 1, "weapons": damage})
    assert f"Deals {dice}" in table.odds(fight.id, GM, bite())["lines"]


def test_a_defender_chooses_the_weapon_to_fight_back_with(table):
    weapons = [{"name": "Cane", "damage": "1D4"}, {"name": "Sword", "damage": "2D8", "chance": 80}]
    fight = combat(table, ADA | {"weapons": weapons}, GHOUL)
    prompt = fight.do(act("melee", "ghoul", "ada"))["prompt"]
    assert [option["label"].partition(":")[0] for option in prompt["options"]] == [
        "Dodge",
        "Fight back (Cane)",
        "Fight back (Sword)",
    ]
    for value in ("fight_back_2", 90, 70, 16):
        fight.answer(value)
    assert fight.who("ghoul")["hp"] == 44


def test_the_one_held_cannot_flee_until_they_break_free(table):
    fight = combat(table, ADA, GHOUL | {"dex": 90})
    fight.told(bite(maneuver="grab"), 40)
    assert (fight.who("ada", "ada")["held_by"], fight.refused(act("flee"), "ada").code) == ("ghoul", "held")
    assert "Ada breaks free of Ghoul" in said(
        fight.told(act("melee", "ada", "ghoul", maneuver="break free"), "dodge", 40, 90)
    )
    fight.do(act("end_turn", "ghoul"))
    assert fight.do(act("flee"), "ada")["outcome"] == "fled"


def test_a_hold_ends_when_the_holder_falls(table):
    fight = combat(table, ADA | {"held_by": "ghoul"}, GHOUL | {"hp": 2})
    result = fight.told(fire(), 40, 9)
    assert (result["outcome"], fight.who("ada")["held_by"], result["up"]) == ("investigators", None, None)
    assert fight.refused(act("end_turn")).code == "combat_over"


def test_a_trip_gives_a_bonus_die_and_a_disarmed_gun_must_be_picked_up(table):
    fight = combat(table, ADA | {"dex": 10}, GHOUL, GHOUL | {"id": "pup"})
    fight.told(bite(maneuver="trip"), 40)
    assert fight.told(act("melee", "pup", "ada", maneuver="disarm", defense_kind="none"), 40)["events"][1]["bonus"] == 1
    assert fight.refused(fire()).code == "disarmed"
    fight.do(act("pick_up"))
    assert fight.who("ada")["status"] == []


def dying(table):
    """Ada falls in round 1, which the ghoul's blow ends."""
    fight = combat(table, ADA, BO | {"skills": {"Medicine": 60}}, GHOUL | {"weapons": "1D12"})
    fight.do(act("end_turn"))
    fight.do(act("end_turn", "bo"))
    assert fight.told(bite(), 40, 12)["round"] == 2
    assert "dying" in fight.who("ada")["status"]
    return fight


def test_the_dying_roll_con_at_the_end_of_each_later_round(table):
    fight = dying(table)
    for roll in (50, 51):
        fight.told(act("first_aid", "bo", "ada"), 90)
        result = fight.told(act("end_turn", "ghoul"), roll)
    assert "Ada dies" in said(result)
    assert table.campaigns.roster(fight.id).members["ada"].sheet["dead"] is True


@pytest.mark.parametrize(("skill", "rolls", "hp"), [("first aid", [30], 1), ("Medicine", [60, 3], 3)])
def test_aid_steadies_the_dying_and_works_once_for_each_wound(table, skill, rolls, hp):
    fight = dying(table)
    fight.told(act("first_aid", "bo", "ada", skill=skill), *rolls, seat="bo")
    assert (fight.who("ada")["hp"], fight.who("ada")["status"]) == (hp, ["major_wound"])
    fight.told(act("end_turn", "ghoul"))
    assert fight.refused(act("first_aid", "bo", "ada", skill=skill)).code == "already_treated"


def test_rounds_go_on_after_the_last_foe_falls_while_a_friend_is_dying(table):
    fight = dying(table)
    view = fight.do(act("correct", "ghoul", hp=0))
    assert (view["outcome"], view["up"], view["actions"][0]["label"]) == ("investigators", "bo", "First Aid for Ada")
    assert fight.told(view["actions"][0]["command"], 1)["up"] is None


def test_a_hidden_foe_is_unknown_to_the_players_until_it_attacks(table):
    fight = combat(table, ADA, GHOUL, LURKER, real_dice="nobody")
    refusals = [fight.refused(act("melee", "ada", name), "ada").message for name in ("zq", "zx")]
    fight.do(act("delay", "zq"))
    fight.do(act("end_turn"))
    assert fight.refused(act("melee", "ada", "zq"), "ada").code == "already_acted"
    fight.do(act("melee", "zq", "ada"))
    assert fight.view("ada")["prompt"]["text"].startswith("Something tries to strike Ada")
    assert "zq" not in json.dumps([fight.view("ada"), table.log(fight.id, Seat("ada")), refusals]).lower()
    assert "Zqlurker comes into view" in said(fight.answer("dodge", "ada"))
    fight.do({"type": "undo"})
    assert "zq" not in json.dumps([fight.view("ada"), table.log(fight.id, Seat("ada"))]).lower()


def test_somebody_on_the_way_arrives_in_their_round_or_stays_away(table):
    fight = combat(table, ADA, BO | {"arrives_in": 1}, BO | {"id": "cy", "arrives_in": 1}, GHOUL)
    assert fight.refused(bite("bo")).code == "not_here"
    fight.do(fight.view("cy")["actions"][0]["command"], "cy")
    fight.do(act("end_turn"))
    assert said(fight.do(act("end_turn", "ghoul")))[1:] == ["Round 2 begins", "Bo arrives"]


@pytest.mark.parametrize(
    ("people", "cause"),
    [
        ([ADA, BO], "nobody among the foes"),
        ([ADA | {"hidden": True}, GHOUL], "participants[0].hidden"),
        ([ADA | {"held_by": "goul"}, GHOUL], "Did you mean 'ghoul'"),
        ([ADA, GHOUL | {"sanity_loss": "1D6"}], "such as 0/1D6"),
        ([ADA, GHOUL | {"armor": 500}], "from 0 to 99, or dice"),
        ([ADA, GHOUL | {"armor": "thick"}], "is not dice"),
        ([ADA, GHOUL | {"weapons": "1D6/2"}], "dice for each range"),
        ([ADA, GHOUL | {"resists": {"fire": "half"}}], "Did you mean 'firearms'"),
        (
            [ADA, GHOUL | {"weapons": {"name": "Colt", "damage": "1D6", "ammo": 7, "ammo_max": 6}}],
            "'Colt' has 7 loaded",
        ),
        ([ADA, GHOUL | {"weapons": {"damage": "1D6", "amo": 7}}], "Did you mean 'ammo'"),
        ([ADA, GHOUL | {"side": "pursuer"}], "participants[1].side"),
    ],
)
def test_a_bad_scenario_names_its_fault(table, people, cause):
    with pytest.raises(Refusal) as caught:
        combat(table, *people)
    assert cause in caught.value.message


def test_an_ai_cannot_bring_real_dice_or_choose_a_players_defence(table):
    with pytest.raises(Refusal, match="cannot supply dice"):
        table.create({"kind": "combat", "participants": [ADA, GHOUL], "real_dice": True}, AI)
    assert combat(table, ADA, GHOUL | {"dex": 90}).refused(bite(), "ai").code == "not_your_character"


@pytest.mark.parametrize("seed", range(60))
def test_a_combat_ends_when_everybody_takes_their_first_move(seed):
    rng = random.Random(seed)
    play, written = Play(rng), pilot.scenario(rng) | {"real_dice": "nobody"}
    state = GAME.start(GAME.scenario.read(written), play)
    for _ in range(2000):
        if state.over:
            break
        GAME.rule(state, command_shape("combat").read(GAME.board(state, GM)["actions"][0]["command"]), play)
        pilot.invariants(state)
    assert state.over
