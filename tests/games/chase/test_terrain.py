import random
from collections import Counter

import pytest

from hotfoot.chase import ChaseSession, Refusal
from hotfoot.games.chase.road.terrain import TERRAINS, lay_out


def die(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


def obstacle_of(location):
    return location["hazard"] or location["barrier"]


@pytest.mark.parametrize("by_vehicle", [False, True])
@pytest.mark.parametrize("terrain", TERRAINS)
def test_anyone_can_attempt_every_obstacle(terrain, by_vehicle):
    chain = lay_out(terrain, 400, die(1), by_vehicle=by_vehicle)
    obstacles = {location["label"]: location for location in chain if obstacle_of(location)}
    assert len(obstacles) >= 12
    for location in obstacles.values():
        assert (obstacle_of(location)["skill"] == "Drive Auto") == by_vehicle
        assert obstacle_of(location).get("damage_dice") or obstacle_of(location)["hp"]
        chase = ChaseSession("trial", random.Random(1))
        for name, side in (("ada", "quarry"), ("bo", "pursuer")):
            chase.add_participant(name, side, dex=50, **({"vehicle_key": "car_standard"} if by_vehicle else {"mov": 8}))
        chase.set_location_chain([chain[0], location, chain[-1]])
        assert chase.location_chain[1] == location
        chase.begin_round()
        moved = chase.move_participant("ada", [{"type": "barrier" if location["barrier"] else "advance"}])
        assert moved["actions_taken"][0]["passed"] in (True, False)


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_short_course_has_clear_ends_an_obstacle_and_no_repeats(terrain):
    for seed in range(60):
        chain = lay_out(terrain, length := 3 + seed % 8, die(seed), by_vehicle=bool(seed % 3))
        assert len({location["label"] for location in chain}) == len(chain) == length
        assert not obstacle_of(chain[0])
        assert not obstacle_of(chain[-1])
        assert any(map(obstacle_of, chain))


def test_difficulties_follow_the_random_hazard_table():
    def shares(terrain):
        chain = [location for seed in range(5) for location in lay_out(terrain, 1000, die(seed), by_vehicle=False)]
        counts = Counter((obstacle_of(location) or {}).get("difficulty") for location in chain)
        return [counts[difficulty] / len(chain) for difficulty in (None, "regular", "hard", "extreme")]

    assert shares("woods") == pytest.approx([0.59, 0.25, 0.11, 0.05], abs=0.02)
    assert shares("rooftops")[0] == pytest.approx(0.35, abs=0.02)  # hazardous ground takes a penalty die


def test_the_dice_alone_decide():
    first, again, other = (lay_out("City Streets", 12, die(seed), by_vehicle=True) for seed in (4, 4, 5))
    assert first == again != other


@pytest.mark.parametrize(
    ("terrain", "length", "said"), [("dock", 8, "'docks'"), ("docks", 0, "1"), ("docks", 1001, "1000")]
)
def test_bad_input_is_refused(terrain, length, said):
    with pytest.raises(Refusal, match=said):
        lay_out(terrain, length, die(1), by_vehicle=False)
