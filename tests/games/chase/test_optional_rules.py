"""Part 5, and shooting at tyres."""

import pytest

from tests.games.chase.scenes import ADVANCE, BEND, FENCE, MUD, act, by_car, of, on_foot, pedal, pick, refused
from tests.games.cthulhu.loaded import tens

ASSIST = {"type": "assist_driver", "skill": "Spot Hidden", "target": 70}
RIVER = [{"label": "river", "hazard": {"skill": "Swim"}, "barrier": None}, {"label": "escape"}]


@pytest.mark.parametrize(("locations", "penalty"), [(2, 1), (3, 1), (4, 2), (5, 2)])
def test_pedal_to_the_metal(locations, penalty):
    chase, dice = by_car({3: BEND}, riders={"nav": "ann"})
    with dice.show(10, *[tens(60)] * penalty):
        taken = act(chase, "ann", pedal(locations, skill="Drive Auto", target=60))
    assert pick(taken, "passed penalty locations_moved actions_spent") == (True, penalty, locations, 1)
    assert of(chase, "ann", "position") == of(chase, "nav", "position") == 2 + locations


def test_pedal_stops_on_a_failed_hazard():
    chase, dice = by_car({4: BEND, 5: BEND})
    with dice.show(10, tens(90), 1, 1, 1, 2):
        assert pick(act(chase, "ann", pedal(5)), "passed locations_moved movement_debt") == (False, 2, 2)


def test_pedal_stops_at_a_barrier_and_needs_a_vehicle():
    chase, _ = by_car({5: FENCE})
    assert pick(act(chase, "ann", pedal(5)), "result position") == ("blocked_by_barrier", 4)
    chase, _ = on_foot()
    assert refused(chase, act, chase, "ann", pedal(2)).code == "not_a_vehicle"


@pytest.mark.parametrize(("roll", "help_"), [(70, 1), (71, 0)])
def test_an_assist_takes_a_penalty_die_off_the_next_pedal(roll, help_):
    chase, dice = by_car({3: BEND}, riders={"nav": "ann"})
    with dice.show(roll):
        chase.passenger_action("nav", ASSIST)
    assert of(chase, "ann", "assist_penalty_reduction") == help_
    with dice.show(10, *[tens(10)] * (2 - help_)):
        assert act(chase, "ann", pedal(4))["penalty"] == 2 - help_
    assert of(chase, "ann", "assist_penalty_reduction") == 0


def test_a_passenger_acts_once_a_round_and_never_moves():
    chase, dice = by_car(riders={"nav": "ann"})
    with dice.show(40, tens(40), 5):
        chase.passenger_action("nav", {"type": "fire", "target_id": "bob", "firearms_target": 50})
    assert of(chase, "bob", "hp") == 7
    assert refused(chase, chase.passenger_action, "nav", ASSIST).code == "already_acted"
    assert refused(chase, chase.passenger_action, "ann", ASSIST).code == "not_a_passenger"
    assert refused(chase, act, chase, "nav", ADVANCE).code == "passenger"
    chase.begin_round()
    with dice.show(10):
        assert chase.passenger_action("nav", ASSIST)["passed"]


def test_firing_on_the_move_is_free_once_a_round_for_a_penalty_die():
    chase, dice = on_foot()
    with dice.show(40, tens(60)):
        shot = chase.fire_while_moving("bob", "ann", firearms_target=50, moving=True)
    assert pick(shot, "passed penalty actions_spent") == (False, 1, 0)
    assert refused(chase, chase.fire_while_moving, "bob", "ann").code == "already_acted"
    assert act(chase, "bob", ADVANCE)["position"] == 1


@pytest.mark.parametrize(("weapon", "sides"), [(None, 10), ("1D8", 8)])
def test_stopping_to_fire_costs_an_action(weapon, sides):
    chase, dice = on_foot(bob={"weapon": weapon})
    with dice.show(20, 4):
        assert pick(chase.fire_while_moving("bob", "ann", moving=False), "penalty damage") == (0, 4)
    assert dice.sides == [100, sides]
    assert of(chase, "bob", "position movement_actions_remaining") == (0, 0)


@pytest.mark.parametrize("victim", ["ann", "nav"])
def test_occupants_have_the_vehicles_armour(victim):
    chase, dice = by_car(riders={"nav": "ann"})
    with dice.show(50, 6):
        chase.fire_while_moving("bob", victim, 50, False)
    assert (of(chase, victim, "hp"), of(chase, "ann", "build")) == (6, 5)


def test_a_passenger_who_was_left_behind_gets_no_cover_from_the_drivers_next_vehicle():
    chase, dice = by_car(riders={"nav": "ann"}, ann={"vehicle_key": "motorcycle"})
    with dice.show(40):
        chase.change_mode("ann", "car_standard")
    assert refused(chase, chase.fire_while_moving, "bob", "nav", at="tyre").code == "not_a_vehicle"
    with dice.show(50, tens(50), 4):
        assert chase.fire_while_moving("bob", "nav", 50)["damage"] == 4


@pytest.mark.parametrize(("reach", "roll", "hit"), [("long", 25, True), ("long", 26, False), ("very_long", 11, False)])
def test_range_sets_the_difficulty(reach, roll, hit):
    chase, dice = on_foot()
    with dice.show(roll, *[1] * hit):
        assert chase.fire_while_moving("bob", "ann", 50, False, range=reach)["passed"] is hit


def test_an_extreme_shot_impales():
    chase, dice = on_foot(ann={"hp": 40})
    with dice.show(10, 3):
        assert chase.fire_while_moving("bob", "ann", 50, False)["damage"] == 13


@pytest.mark.parametrize(("damage", "build"), [(4, 5), (5, 4), (10, 4)])
def test_a_tyre_has_armour_3_and_bursts_at_2(damage, build):
    chase, dice = by_car()
    with dice.show(40, tens(30), tens(20), damage):
        assert chase.fire_while_moving("bob", "ann", 100, at="tyre")["penalty"] == 2
    assert of(chase, "ann", "build hp") == (build, 10)


@pytest.mark.parametrize(("damage", "build"), [(9, 5), (10, 4)])
def test_a_vehicle_loses_a_build_for_each_full_ten(damage, build):
    chase, dice = by_car()
    with dice.show(40, damage):
        chase.fire_while_moving("bob", "ann", 50, False, at="vehicle")
    assert of(chase, "ann", "build") == build


@pytest.mark.parametrize(("faces", "build"), [([25], 5), ([26, 2, 1, 1], 3)])
def test_a_drivers_major_wound_forces_a_hard_hazard(faces, build):
    chase, dice = by_car(ann={"con": 50})
    with dice.show(40, 7, 50, *faces):
        chase.fire_while_moving("bob", "ann", 50, False)
    assert of(chase, "ann", "build") == build


def test_choosing_a_route_replaces_only_the_road_ahead():
    chase, _ = on_foot({1: MUD, 3: FENCE})
    behind = chase.location_chain[:3]
    assert refused(chase, chase.choose_route, "bob", RIVER).code == "not_a_quarry"
    chase.choose_route("ann", alternate_locations=RIVER)
    assert chase.location_chain[:3] == behind
    assert [place["label"] for place in chase.location_chain[3:]] == ["river", "escape"]


def test_a_route_chosen_further_back_does_not_free_a_wrecked_quarry():
    chase, dice = by_car(others={"cy": "quarry"})
    act(chase, "ann", pedal(4))
    with dice.show(6, 1, 1):
        chase.apply_vehicle_collision("ann")
    assert refused(chase, chase.choose_route, "cy", RIVER).code == "not_in_the_lead"


@pytest.mark.parametrize(
    ("caller", "roll", "placer", "position"),
    [
        ("players", 50, "players", 1),
        ("players", 51, "keeper", 3),
        ("keeper", 50, "keeper", 3),
        ("keeper", 51, "players", 1),
    ],
)
def test_luck_decides_who_places_a_sudden_hazard(caller, roll, placer, position):
    chase, dice = on_foot()
    with dice.show(roll):
        assert pick(chase.sudden_hazard(caller=caller, luck_target=50), "placer position") == (placer, position)
    assert chase.location_chain[position]["hazard"]["difficulty"] == "regular"
    assert refused(chase, chase.sudden_hazard, caller, 50).code == "must_alternate"
    with dice.show(50):
        assert chase.sudden_hazard("keeper" if caller == "players" else "players", 50)["passed"]


def test_the_random_hazard_table():
    chase, dice = on_foot()
    with dice.show(*range(1, 101)):
        rolled = [pick(chase.roll_random_hazard(), "kind difficulty") for _ in range(100)]
    hazards = ["regular"] * 25 + ["hard"] * 11 + ["extreme"] * 5
    assert rolled == [("clear", None)] * 59 + [("hazard_or_barrier", difficulty) for difficulty in hazards]


@pytest.mark.parametrize(("environment", "roll"), [("hazardous", 87), ("safe", 27)])
def test_the_ground_adds_a_die_to_a_random_hazard(environment, roll):
    chase, dice = on_foot()
    with dice.show(27, tens(80)):
        assert chase.roll_random_hazard(environment=environment, position=4)["roll"] == roll
    assert bool(chase.location_chain[4]["hazard"]) is (roll >= 60)
