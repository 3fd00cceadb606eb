"""Each refusal names its cause, rolls no dice, and leaves the snapshot as it was."""

import pytest

from hotfoot.chase import ChaseSession, Refusal, generate_location_chain, get_vehicle_stats
from tests.games.chase.scenes import ADVANCE, by_car, empty, pedal, refused, road


def hazard(**keys):
    return [road({3: {"hazard": keys}})]


CALLS = [
    ("add_participant", ["ann", "quarry", 8, 50], {}, "already"),
    ("add_participant", ["cy", "hunter", 8, 50], {}, "hunter"),
    ("add_participant", ["cy", "quarry", -1, 50], {}, "mov"),
    ("add_participant", ["cy", "quarry", 8.5, 50], {}, "mov"),
    ("add_participant", ["cy", "quarry", True, 50], {}, "mov"),
    ("add_participant", ["cy", "quarry"], {}, "mov"),
    ("add_participant", ["", "quarry", 8, 50], {}, "actor_id"),
    ("add_participant", ["cy", "quarry", 8, 50], {"conn": 50}, "conn"),
    ("add_participant", ["cy", "quarry", 8, 50], {"hp": -1}, "hp"),
    ("add_participant", ["cy", "quarry", 8, 50], {"hp": 12, "hp_max": 10}, "hp_max"),
    ("add_participant", ["cy", "quarry", 8, 50], {"weapon": "a big stick"}, "not dice"),
    ("add_participant", ["cy", "quarry", 8, 50], {"current_position": 10}, "location 10"),
    ("add_participant", ["cy", "quarry"], {"vehicle_key": "car_standrad"}, "car_standard"),
    ("add_passenger", ["cy", "zed", 50], {}, "zed"),
    ("establish", [], {}, "round 1"),
    ("cut_to_the_chase", [], {}, "round 1"),
    ("set_location_chain", [[]], {}, "locations"),
    ("set_location_chain", [road(length=2)], {}, "location 2"),
    ("set_location_chain", hazard(difficulty="tricky"), {}, "tricky"),
    ("set_location_chain", hazard(collision_severity="fatal"), {}, "fatal"),
    ("set_location_chain", hazard(damage_dice="1D0"), {}, "1D0"),
    ("set_location_chain", hazard(damage_dice="1D6+"), {}, "1D6+"),
    ("set_location_chain", hazard(target=-5), {}, "target"),
    ("edit_location", [10], {"label": "pier"}, "location 10"),
    ("move_participant", ["zed", [ADVANCE]], {}, "zed"),
    ("move_participant", [None, [ADVANCE]], {}, "actor_id"),
    ("move_participant", ["ann", "advance"], {}, "actions"),
    ("move_participant", ["ann", [{}]], {}, "type"),
    ("move_participant", ["ann", [ADVANCE, ADVANCE]], {}, "1 left"),
    ("move_participant", ["ann", [ADVANCE | {"cautious": 1}]], {}, "cautious"),
    ("move_participant", ["ann", [ADVANCE | {"cautious_bonus_actions": 3}]], {}, "cautious_bonus_actions"),
    ("move_participant", ["ann", [ADVANCE | {"cautious_bonus_actions": -1}]], {}, "cautious_bonus_actions"),
    ("move_participant", ["ann", [pedal(1)]], {}, "locations"),
    ("move_participant", ["ann", [pedal(6)]], {}, "locations"),
    ("move_participant", ["ann", [{"type": "break_barrier"}]], {}, "no barrier"),
    ("initiate_melee_conflict", ["bob", "ann"], {}, "vehicle"),
    ("initiate_melee_conflict", ["bob", "ann", "combat"], {}, "CombatSession"),
    ("vehicle_conflict", ["bob", "ann", "swerve"], {}, "swerve"),
    ("vehicle_conflict", ["bob", "nav"], {}, "not driving"),
    ("apply_vehicle_collision", ["nav"], {}, "not driving"),
    ("passenger_action", ["nav", {"type": "sing"}], {}, "sing"),
    ("passenger_action", ["nav", None], {}, "None"),
    ("passenger_action", ["nav", {"type": "fire"}], {}, "target_id"),
    ("passenger_action", ["nav", {"type": "assist_driver", "skill": "Spot Hiden"}], {}, "Spot Hidden"),
    ("fire_while_moving", ["bob", "bob"], {}, "themselves"),
    ("fire_while_moving", ["bob", "ann", -1], {}, "target"),
    ("fire_while_moving", ["bob", "ann", 50, "maybe"], {}, "moving"),
    ("fire_while_moving", ["nav", "ann"], {"at": "tyre"}, "riding"),
    ("choose_route", ["ann", []], {}, "locations"),
    ("choose_route", ["ann", road(length=1000)], {}, "1000"),
    ("sudden_hazard", ["nobody", 50], {}, "nobody"),
    ("sudden_hazard", ["keeper", -1], {}, "luck_target"),
    ("sudden_hazard", ["keeper", 50], {"hazard": {"difficulty": "hard"}}, "Regular"),
    ("roll_random_hazard", ["stormy"], {}, "stormy"),
    ("roll_random_hazard", [], {"position": 10}, "location 10"),
    ("change_mode", ["ann", "zeppelin"], {}, "zeppelin"),
    ("change_mode", ["ann"], {"vehicle_id": "bob"}, "own side"),
    ("spend_luck", ["ann", -1], {}, "spend_luck"),
    ("conclude", ["draw"], {}, "draw"),
]


@pytest.mark.parametrize(("method", "args", "keywords", "cause"), CALLS, ids=[f"{c[0]}-{c[3]}" for c in CALLS])
def test_in_mid_chase(method, args, keywords, cause):
    chase, _ = by_car(riders={"nav": "ann"}, together=True)
    refusal = refused(chase, getattr(chase, method), *args, **keywords)
    assert isinstance(refusal, ValueError)
    assert refusal.code
    assert cause in str(refusal)


def test_steps_taken_too_early():
    chase, _ = empty()
    chase.add_participant("ann", "quarry", 8, 50, con=50)
    assert "pursuer" in str(refused(chase, chase.establish))
    chase.add_participant("bob", "pursuer", 8, 50)
    assert refused(chase, chase.begin_round).code == "no_locations"
    assert refused(chase, chase.cut_to_the_chase, location_count=3).code == "too_short"
    assert "gap" in str(refused(chase, chase.cut_to_the_chase, gap=0))
    chase.cut_to_the_chase()
    assert refused(chase, chase.move_participant, "ann", [ADVANCE]).code == "no_round"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ChaseSession("x", rng=7), "rng"),
        (lambda: ChaseSession("x", options={"debt": "never"}), "never"),
        (lambda: ChaseSession("x", options={"placment": "staggered"}), "placement"),
        (lambda: generate_location_chain(10**9), "1000"),
        (lambda: get_vehicle_stats("hovercraft"), "hovercraft"),
        (lambda: get_vehicle_stats("tram", {"tram": {"mov": 9}}), "build"),
    ],
)
def test_outside_a_session(call, cause):
    with pytest.raises(Refusal, match=cause):
        call()
