"""Real dice for a whole chase, and what its players are asked."""

import json
from dataclasses import replace

import pytest

from hotfoot.core.dice import SealedDice, sealed_die
from hotfoot.core.play import Option, Question
from hotfoot.core.runner import Answer
from hotfoot.core.seat import GM, Seat
from hotfoot.table.referee import next_step
from hotfoot.table.step import Pending
from tests.games.chase.seated import ADA, HOUND, Seated, move, scenario

FIT = {"con": 50}
CAR = {"vehicle": "car_standard"}
CALL = {"type": "sudden_hazard", "caller": "players"}


def labels(view):
    return [action["label"] for action in view["actions"]]


def test_go_waits_for_the_speed_rolls_and_then_begins_the_chase(table):
    chase = Seated(table, scenario(ADA | FIT, HOUND | FIT, speed_roll=True, real_dice=True))
    assert (table.head(chase.id).step.dice, labels(chase.view())) == ([], ["Make the speed rolls", "Cut to the chase"])
    result = chase.told({"type": "establish"}, 50, 10)
    assert (result["round"], [(who["mov_adjusted"], who["position"]) for who in result["participants"]]) == (
        1,
        [(8, 2), (9, 0)],
    )


@pytest.mark.parametrize(("rollers", "typed"), [("nobody", 0), ("players", 1), ("everyone", 3)])
def test_a_late_joiner_and_a_random_hazard_follow_the_tables_setting(table, rollers, typed):
    chase, asked = Seated(table, scenario(real_dice=rollers)), 0
    join = {"type": "add_participant", "side": "quarry", "mov": 8, "dex": 50, "con": 50}
    for command in (join | {"actor_id": "bo", "player": True}, join | {"actor_id": "cy"}, {"type": "random_hazard"}):
        if chase.do(command)["prompt"]:
            asked += (
                any(event.get("roll") == 100 for event in chase.answer("00")["events"]) or "random" in command["type"]
            )
    assert asked == typed


def test_the_players_roll_for_a_sudden_hazard_and_place_and_name_it(table):
    chase = Seated(table, scenario(ADA | {"luck": 40}, HOUND, real_dice="players"))
    assert "roll Luck 40" in chase.do(CALL, "ada")["prompt"]["text"]
    places = chase.answer(40, "ada")["prompt"]["options"]
    assert [place["label"] for place in places[1:3]] == [
        "2 · open ground: ahead of Hound",
        "3 · open ground: ahead of everyone",
    ]
    chase.answer("2", "ada")
    chase.answer("Jump", "ada")
    assert (
        chase.refused({"type": "answer", "prompt": chase.view()["prompt"]["id"], "value": "a\nb"}).code == "bad_answer"
    )
    hazard = chase.answer(" Toppled crates ", "ada")["locations"][2]["hazard"]
    assert (hazard["hazard_id"], hazard["skill"], hazard["difficulty"]) == ("Toppled crates", "Jump", "regular")


def test_the_keeper_places_a_sudden_hazard_that_the_players_lose_even_out_of_their_sight(table):
    chase = Seated(table, scenario(ADA, HOUND, real_dice="players", sight=1))
    chase.do(CALL, "ada")
    assert chase.answer(99, "ada")["prompt"] | {"id": ""} == {"id": "", "for": "gm", "name": None}
    for value in ("6", "DEX", "Zzpit"):
        chase.answer(value)
    assert "Zzpit" not in json.dumps([chase.view("ada"), table.log(chase.id, Seat("ada"))])


def test_an_ai_cannot_place_a_hazard_that_the_players_won(table):
    chase = Seated(table, scenario(ADA | {"luck": 99}, HOUND, real_dice="players"))
    chase.do(CALL | {"position": 3}, "ai")
    assert chase.answer(5, "ada")["prompt"]["text"].endswith("Where?")


def test_a_luck_question_in_an_opposed_roll_says_what_to_beat_and_what_it_buys(table):
    chase = Seated(table, scenario(ADA | {"luck": 50, "skills": {"Dodge": 60}}, HOUND, real_dice="everyone"))
    chase.do({"type": "correct", "actor_id": "hound", "position": 2})
    chase.do({"type": "melee", "actor_id": "hound", "target_id": "ada"})
    prompt = [chase.answer(value) for value in ("dodge", 12, 45)][-1]["prompt"]
    assert prompt["text"] == (
        "Ada rolled 45 on Dodge. The other side has a Hard success on Brawl, so it takes a Hard success (30)"
        " to dodge it. Spend Luck?"
    )
    assert prompt["options"][1]["label"] == "Spend 15 of 50 Luck to dodge it"


def test_an_ambusher_uncovers_no_road_and_is_unknown_until_seen(table):
    road = [{}] * 6 + [{"label": "Zzcrypt"}, {"hazard": {"skill": "Swim"}}, {}, {}]
    chase = Seated(table, scenario(ADA, HOUND, locations=road, sight=1))
    ambusher = {
        "actor_id": "zzthug",
        "side": "pursuer",
        "mov": 8,
        "dex": 99,
        "con": 50,
        "hp": 99,
        "current_position": 6,
    }
    chase.do({"type": "add_participant", **ambusher})
    chase.do({"type": "begin_round"})
    refusal = chase.refused(move("ada"), "ada").message
    chase.do(move("zzthug"))
    shown = json.dumps([chase.view("ada"), table.log(chase.id, Seat("ada")), refusal]).lower()
    assert ("zz" in shown, "swim" in shown, len(chase.view("ada")["locations"])) == (False, False, 4)
    chase.do({"type": "correct", "actor_id": "ada", "position": 6})
    assert chase.who("zzthug", "ada")["position"] == 7


def test_somebody_moved_down_a_concealed_road_uncovers_none_of_it(table):
    chase = Seated(table, scenario(sight=1))
    chase.do({"type": "correct", "actor_id": "hound", "position": 6})
    assert (chase.who("hound", "ada")["position"], len(chase.view("ada")["locations"])) == (None, 4)


def test_raising_a_hazards_difficulty_raises_its_usual_damage_but_not_the_keepers_own(table):
    usual = {"damage_dice": "1D3", "collision_severity": "minor"}
    for harm, dice in ((usual, "1D10"), ({"damage_dice": "1D3"}, "1D3")):
        chase = Seated(table, scenario(locations=[{}, {}, {}, {"hazard": harm}, {}]))
        chase.do({"type": "edit_location", "position": 3, "location": {"hazard": harm | {"difficulty": "extreme"}}})
        assert f"Failing means {dice} damage" in table.odds(chase.id, GM, move("ada"))["lines"][0]


@pytest.mark.parametrize(
    ("ahead", "why"), [({"barrier": {}}, "A barrier stops them"), ({"label": "Escape"}, "They reach the escape")]
)
def test_a_pedal_that_stops_short_says_why(table, ahead, why):
    chase = Seated(table, scenario(ADA | CAR, HOUND | CAR, locations=[{}] * 4 + [ahead] + [{}] * 5))
    pedal = move("ada", "pedal_to_the_metal", locations=5)
    assert table.odds(chase.id, GM, pedal)["lines"][0].startswith(why)
    assert next(event["math"] for event in chase.do(pedal)["events"] if "stopped_by" in event).endswith(why)


def test_a_smash_that_can_only_wreck_the_car_is_not_offered(table):
    chase = Seated(table, scenario(ADA | CAR, HOUND | CAR, locations=[{}] * 3 + [{"barrier": {"hp": 51}}, {}]))
    assert [action["label"] for action in chase.view()["actions"] if action["command"]["type"] == "move"] == [
        "Get past",
        "Hide",
    ]


def test_a_second_gun_is_offered_and_a_shotgun_neither_impales_nor_rolls_handgun(table):
    guns = [{"name": "Revolver", "damage": "1D10"}, {"name": "Shotgun", "damage": "4D6/2D6", "ammo": 1}]
    chase = Seated(table, scenario(ADA | {"weapons": guns, "mov": 10}, HOUND | {"hp": 99}, real_dice="players"))
    shot = next(action for action in chase.view("ada")["actions"] if action["label"] == "Fire at Hound with Shotgun")
    assert shot["lines"][0].startswith("Rifle/Shotgun 25")
    chase.told(shot["command"] | {"moving": False}, 1)
    assert chase.who("hound")["hp"] == 99 - 24
    assert chase.refused({"type": "fire", "actor_id": "ada", "target_id": "hound"}).code == "already_acted"
    chase.do({"type": "reload", "actor_id": "ada"}, "ada")
    assert (chase.who("ada")["weapons"][1]["ammo"], chase.who("ada")["movement_actions_remaining"]) == (1, 1)


def test_the_option_that_holds_everybody_to_their_attacks_per_round(table):
    people = ADA, HOUND | {"mov": 12, "attacks_per_round": 2}
    chase = Seated(table, scenario(*people, options={"attacks": "per round"}, real_dice="everyone"))
    chase.do({"type": "correct", "actor_id": "hound", "position": 2})
    bite = {"type": "melee", "actor_id": "hound", "target_id": "ada", "defense_kind": "none"}
    chase.told(bite, 90)
    chase.told(bite, 90)
    assert chase.refused(bite).code == "no_attacks"


def test_luck_is_not_spent_on_a_roll_that_changed_with_the_rules(table):
    """The last rules rolled Handgun for a shotgun, and may have left its Luck question waiting."""
    ada = ADA | {"luck": 99, "weapons": {"name": "Shotgun", "damage": "4D6"}, "skills": {"Rifle/Shotgun": 5}}
    head = table.head(Seated(table, scenario(ada, HOUND)).id).step
    fire = {"type": "fire", "actor_id": "ada", "target_id": "hound", "moving": False}
    question = Question("luck:ada", "ada", "Spend Luck?", options=[Option("keep", "Keep"), Option("spend", "Spend 1")])
    old = replace(
        head, rules=2, pending=Pending("p1", "ada", fire, question), answers=[Answer("Handgun:ada", "d100", 21)]
    )
    dice = SealedDice(next(str(n) for n in range(99) if 20 < sealed_die(str(n), 0, 100) < 90))
    step = next_step(old, Seat("ada"), {"type": "answer", "prompt": "p1", "value": "spend"}, dice, None, None)
    assert f"rolled {dice.drawn[0][1]} on Rifle/Shotgun" in step.pending.question.text
