"""Chases in their first round. Ann flees from location 2 and is up first; Bob follows from 0."""

import pytest

from hotfoot.chase import ChaseSession, Refusal, generate_location_chain
from tests.games.cthulhu.loaded import Loaded

ADVANCE, CLIMB, SMASH, HIDE = ({"type": kind} for kind in ("advance", "barrier", "break_barrier", "hide"))
MUD = {"hazard": {"hazard_id": "mud", "skill": "Jump", "target": 50}}
BEND = {"hazard": {"hazard_id": "bend", "skill": "Drive Auto"}}
FENCE = {"barrier": {"barrier_id": "fence", "hp": 5, "skill": "Climb", "target": 50}}


def pedal(locations, **more):
    return {"type": "pedal_to_the_metal", "locations": locations, **more}


def road(obstacles=None, length=10):
    return [place | (obstacles or {}).get(at, {}) for at, place in enumerate(generate_location_chain(length))]


def empty(**settings):
    dice = Loaded()
    return ChaseSession("test", dice, **settings), dice


def _begun(usual, obstacles=None, *, ann=(), bob=(), riders=(), others=(), length=10, together=False, **settings):
    chase, dice = empty(**settings)
    chase.add_participant("ann", "quarry", **{"dex": 70, **usual, **dict(ann)})
    chase.add_participant("bob", "pursuer", **{"dex": 50, **usual, **dict(bob)})
    for actor_id, driver in dict(riders).items():
        chase.add_passenger(actor_id, driver, dex=40)
    for actor_id, side in dict(others).items():
        chase.add_participant(actor_id, side, dex=30, **usual)
    chase.cut_to_the_chase(locations=road(obstacles, length))
    for actor_id, numbers in chase.participants.items():
        if together and numbers["position"] == 0 and not numbers["vehicle_id"]:
            chase.correct(actor_id, position=2)
    chase.begin_round()
    chase.drain_pending()
    chase.drain_events()
    return chase, dice


def on_foot(obstacles=None, **scene):
    return _begun({"mov": 8, "fight": 50, "dodge": 50}, obstacles, **scene)


def by_car(obstacles=None, **scene):
    """Standard cars: MOV 14, Build 5, armour 2."""
    return _begun({"vehicle_key": "car_standard", "drive_auto": 50}, obstacles, **scene)


def act(chase, actor_id, action):
    (taken,) = chase.move_participant(actor_id, [action])["actions_taken"]
    return taken


def pick(numbers, keys):
    """The values of some space-separated keys."""
    return tuple(numbers[key] for key in keys.split())


def of(chase, actor_id, keys):
    values = pick(chase.participants[actor_id], keys)
    return values if len(values) > 1 else values[0]


def refused(chase, call, *args, **keywords):
    """The refusal that a call meets, having checked that it changed nothing."""
    before = chase.snapshot()
    with pytest.raises(Refusal) as caught:
        call(*args, **keywords)
    assert chase.snapshot() == before
    return caught.value
