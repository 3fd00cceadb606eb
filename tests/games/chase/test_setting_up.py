"""Parts 1 and 2, and Table V."""

import pytest

from hotfoot.chase import generate_location_chain, get_vehicle_stats
from tests.games.chase.scenes import MUD, by_car, empty, of, on_foot, pick, refused, road


def field(pursuers, quarries, **settings):
    chase, dice = empty(**settings)
    for side, movs in (("pursuer", pursuers), ("quarry", quarries)):
        for mov in movs:
            chase.add_participant(f"{side[0]}{mov}", side, mov, 50)
    return chase, dice


@pytest.mark.parametrize(("roll", "mov"), [(1, 9), (10, 9), (11, 8), (50, 8), (51, 7), (100, 7)])
@pytest.mark.parametrize("sheet", [{"con": 50}, {"is_vehicle": True, "drive_auto": 50, "build": 4, "con": 5}])
def test_the_speed_roll_adjusts_mov(roll, mov, sheet):
    chase, dice = field([9], [])
    chase.add_participant("ann", "quarry", 8, 50, **sheet)
    with dice.show(roll):
        established = chase.establish()
    assert established["chase_proceeds"]
    assert list(established["speed_rolls"]) == ["ann"]
    assert of(chase, "ann", "mov_base mov_adjusted") == (8, mov)
    assert refused(chase, chase.establish).code == "already_established"


@pytest.mark.parametrize(("quarries", "proceeds"), [([9, 10], False), ([8, 10], True), ([7], True)])
def test_there_is_no_chase_if_every_quarry_is_faster_than_every_pursuer(quarries, proceeds):
    chase, _ = field([6, 8], quarries)
    assert chase.establish()["chase_proceeds"] is proceeds
    assert (chase.status, chase.outcome) == (("active", None) if proceeds else ("concluded", "escaped"))
    assert chase.conclude("escaped") == "escaped"


def test_the_keeper_may_overrule_the_speed_roll():
    chase, _ = field([8], [9])
    chase.establish()
    assert "run_anyway" in str(refused(chase, chase.cut_to_the_chase))
    chase.run_anyway()
    chase.cut_to_the_chase()
    assert chase.begin_round()["movement_actions"] == {"p8": 1, "q9": 2}


def test_a_passenger_has_no_speed_roll_and_no_movement_actions():
    chase, dice = field([20], [])
    chase.add_participant("ann", "quarry", dex=50, vehicle_key="sports_car", drive_auto=50)
    chase.add_passenger("nav", "ann", dex=90, con=50)
    assert refused(chase, chase.add_passenger, "cy", "ann").code == "vehicle_full"
    assert refused(chase, chase.add_passenger, "cy", "p20").code == "not_a_vehicle"
    with dice.show(40):
        chase.establish()
    chase.cut_to_the_chase()
    assert chase.begin_round()["movement_actions"] == {"nav": 0, "p20": 5, "ann": 1}
    assert of(chase, "nav", "side position") == ("quarry", 2)


@pytest.mark.parametrize(("given", "gap", "count"), [({}, 2, 8), ({"gap": 1, "location_count": 5}, 1, 5)])
def test_cutting_to_the_chase(given, gap, count):
    chase, _ = field([7, 10], [8, 9], options={"placement": "level"})
    assert chase.cut_to_the_chase(**given)["positions"] == {"p7": 0, "p10": 0, "q8": gap, "q9": gap}
    assert chase.location_chain == generate_location_chain(count)
    assert of(chase, "q8", "position hp build") == (gap, 10, 0)


def test_a_generated_chain_is_empty_and_ends_in_the_escape():
    chain = generate_location_chain(4)
    assert [pick(place, "hazard barrier") for place in chain] == [(None, None)] * 4
    assert chain[-1]["label"] == "escape"


def test_a_chain_that_was_set_is_kept_and_not_shared():
    chase, _ = field([8], [8])
    chain = road({3: {"hazard": dict(MUD["hazard"])}})
    chase.set_location_chain(chain)
    chain[3]["hazard"]["target"] = 1
    chase.cut_to_the_chase()
    assert pick(chase.location_chain[3]["hazard"], "hazard_id target") == ("mud", 50)


@pytest.mark.parametrize("rolled", [True, False])
def test_staggered_placement(rolled):
    chase, _ = field([7, 8, 10], [8, 9, 11], options={"placement": "staggered"})
    if rolled:
        assert chase.establish()["chase_proceeds"]
    assert chase.cut_to_the_chase(location_count=9)["positions"] == {"p8": 0, "p10": 2, "q8": 4, "q9": 5}
    assert of(chase, "q11", "escaped")
    assert chase.begin_round()["movement_actions"] == {"p8": 1, "p10": 3, "q8": 1, "q9": 2}


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        ("car_economy", (13, 4, 1, 4)),
        ("car_standard", (14, 5, 2, 4)),
        ("car_deluxe", (15, 6, 2, 4)),
        ("sports_car", (16, 5, 2, 1)),
        ("pickup_truck", (14, 6, 2, 2)),
        ("truck_6_ton", (13, 7, 2, 2)),
        ("truck", (13, 7, 2, 2)),
        ("motorcycle_light", (13, 1, 0, 1)),
        ("motorcycle", (13, 1, 0, 1)),
        ("motorcycle_heavy", (16, 3, 0, 1)),
        ("18-wheeler", (13, 9, 2, 3)),
        ("Horse", (11, 4, 0, 1)),
        ("carriage", (10, 3, 0, 6)),
        ("motorboat", (14, 3, 0, 6)),
        ("rowing boat", (4, 2, 0, 3)),
    ],
)
def test_table_v(key, numbers):
    assert pick(get_vehicle_stats(key), "mov build armor passengers") == numbers


def test_table_v_numbers_can_be_passed_straight_in():
    chase, _ = empty()
    added = chase.add_participant("ann", "quarry", dex=50, is_vehicle=True, **get_vehicle_stats("car_economy"))
    assert pick(added, "mov_base build armor") == (13, 4, 1)


def test_users_add_their_own_vehicles():
    garage = {"Tram": {"mov": 9, "build": 8, "armor": 1, "passengers": 30}}
    assert get_vehicle_stats("tram", garage) == garage["Tram"]
    chase, _ = by_car(ann={"vehicle_key": "tram"}, options={"vehicles": garage})
    assert of(chase, "ann", "mov_base build armor") == (9, 8, 1)


def test_joining_late_takes_a_speed_roll_and_waits_for_the_next_round():
    chase, dice = on_foot()
    with dice.show(90):
        chase.add_participant("cy", "pursuer", 8, 99, con=50, current_position=1)
    assert of(chase, "cy", "mov_adjusted position movement_actions_remaining") == (7, 1, 0)
    assert list(chase.begin_round()["movement_actions"].items()) == [("cy", 1), ("ann", 2), ("bob", 2)]


def test_changing_mode_takes_a_new_speed_roll():
    chase, dice = on_foot(ann={"con": 50, "drive_auto": 60, "build": 1})
    with dice.show(12):
        chase.change_mode("ann", "car_standard")
    assert of(chase, "ann", "is_vehicle mov_adjusted build armor movement_actions_remaining") == (True, 15, 5, 2, 0)
    chase.begin_round()
    with dice.show(55):
        chase.change_mode("ann")
    assert of(chase, "ann", "is_vehicle mov_adjusted build armor") == (False, 7, 1, 0)
