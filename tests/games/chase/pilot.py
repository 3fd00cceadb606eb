"""How to play a chase at random, at the table."""

from hotfoot.chase import ChaseSession
from hotfoot.core.seat import SPECTATOR
from hotfoot.games.chase.rules.fog import in_sight
from tests.table.random_play import Pilot

_FAR = 30  # nobody gets this far, and what lies here is planted
_GUN = {"name": "Revolver", "damage": "1D10", "ammo": 1, "ammo_max": 2}
_AMBUSHER = {"actor_id": "zqlurker", "name": "Zqlurker", "side": "pursuer", "mov": 9, "dex": 99, "con": 50}
_PLANTED = {
    "label": "Zq Crypt",
    "hazard": {"hazard_id": "Xanthe's pit", "skill": "Zymurgy", "damage_dice": "7D7"},
    "barrier": {"barrier_id": "Qoph gate", "hp": 7777},
}


def _location(rng):
    skill = rng.choice(["Jump", "Drive Auto", "Drive Auto", "Occult"])
    hazard = {"skill": skill, "difficulty": rng.choice(["regular", "hard"])}
    barrier = {"skill": skill, "hp": rng.choice([None, 5, 40])}
    return {"hazard": hazard if rng.random() < 0.4 else None, "barrier": barrier if rng.random() < 0.15 else None}


def _scenario(rng):
    def person(id_, **more):
        numbers = {"dex": rng.randint(30, 80), "con": 50, "hp": rng.choice([4, 14]), "luck": rng.choice([None, 70])}
        return {"id": id_, **numbers, "skills": {"Handgun": 50, "Drive Auto": 50}, "san": 40, "weapons": _GUN, **more}

    car = rng.random() < 0.6
    ada = person("ada", side="quarry", player=True, mov=rng.choice([8, 11]), vehicle="car_standard" if car else None)
    bo = person("bo", side="quarry", player=True, rides_with="ada" if car else None)
    hunter = person("hunter", side="pursuer", vehicle=rng.choice(["car_economy", "car_deluxe"]) if car else None)
    return {
        "kind": "chase",
        "participants": [ada, bo, hunter, person("hound", side="pursuer")],
        "locations": [*(_location(rng) for _ in range(_FAR)), _PLANTED, {}],
        "gap": 1,
        "sight": rng.choice([1, 3]),
        "options": {
            "debt": rng.choice(["next_round", "immediate"]),
            "placement": rng.choice(["level", "staggered"]),
            "attacks": rng.choice(["per_action", "per_round"]),
        },
    }


def _commands(rng, view):
    ids = [who["id"] for who in view["participants"]]
    actor = {"actor_id": rng.choice([view["up"] or "ada", rng.choice(ids)])}
    target = {"target_id": rng.choice(ids)}
    near = rng.randint(0, 5)
    move = rng.choice([{"type": type_} for type_ in ("advance", "barrier", "break_barrier", "hide")])
    numbers = rng.choice([{"position": near}, {"hp": rng.randint(0, 4)}, {"build": rng.randint(0, 3)}, {"back": True}])
    stretch = rng.choice([{"locations": [_location(rng), {}]}, {"terrain": "docks", "length": 3}])
    if view["outran"]:
        return [{"type": "run_anyway"}]
    return [
        {"type": "move", **actor, "actions": [move] * rng.randint(1, 2)},
        {"type": "move", **actor, "actions": [{"type": "pedal_to_the_metal", "locations": rng.randint(2, 5)}]},
        {"type": "melee", **actor, **target, "maneuver": rng.choice([None, "trip", "grab"])},
        {"type": "vehicle_conflict", **actor, **target},
        {"type": "vehicle_conflict", "actor_id": "hunter", "target_id": "ada"},
        {"type": "correct", "actor_id": "hunter", "position": view["participants"][ids.index("ada")]["position"]},
        {"type": "fire", **actor, **target, "at": rng.choice(["person", "tyre", "vehicle"])},
        {"type": "assist_driver", "actor_id": "bo"},
        {"type": "collision", **actor, "severity": "minor"},
        {"type": "change_mode", **actor, "vehicle_key": rng.choice([None, "truck"])},
        {"type": "set_habits", **actor, "real_dice": rng.random() < 0.7},
        {"type": "wound", **actor, "amount": rng.choice([1, 4, 9]), "heal": rng.random() < 0.5},
        {"type": "correct", **actor, **numbers},
        {"type": "add_participant", "actor_id": f"late{near}", "side": "pursuer", "mov": 9, "dex": 50, "con": 50},
        {"type": "add_passenger", "actor_id": f"rider{near}", "vehicle_id": rng.choice(ids), "dex": 50},
        {"type": "edit_location", "position": near, "location": _location(rng)},
        {"type": "extend_road", **stretch},
        {"type": "conceal", "sight": rng.choice([None, 1, 2, 4])},
        {"type": "conceal", "sight": None if view["sight"] else 2},
        {"type": "sudden_hazard", "caller": rng.choice(["players", "keeper"])},
        {"type": "random_hazard", "position": rng.choice([None, near])},
        {"type": "begin_round"},
        {"type": "add_participant", **_AMBUSHER, "current_position": rng.choice([near, 12, _FAR - 1])},
        {"type": "reload", **actor},
        {"type": "check", "actor_ids": rng.sample(ids, 2), "skill": "Listen"},
        {"type": "sanity", "actor_ids": rng.sample(ids, 2), "loss": "1/2D6"},
        rng.choice([{"type": "new_day"}, {"type": "set_dice", "real_dice": rng.choice(["nobody", "everyone"])}]),
        rng.choice(
            [
                {"type": "choose_route", **actor, **stretch},
                {"type": "set_location_chain", "locations": [*(_location(rng) for _ in range(_FAR)), _PLANTED]},
                {"type": "set_location_chain", "locations": [_location(rng) for _ in range(12)]},
                {"type": "give_up", **actor},
                {"type": "conclude", "outcome": "captured"},
            ]
        ),
    ]


def _unstarted(rng):
    """A chase that a program saved before the speed roll."""
    chase = ChaseSession("saved")
    chase.add_participant("ada", "quarry", rng.choice([8, 12]), con=50, player=True)
    chase.add_participant("hunter", "pursuer", 8, con=50)
    return {"kind": "chase", "saved": chase.snapshot() | {"rng": None}}


def _planted(chase):
    unseen = chase.location_chain[in_sight(chase, SPECTATOR) :]
    road = any(location.label == _PLANTED["label"] for location in unseen)
    ambush = any(who.hidden and who.actor_id == "zqlurker" for who in chase.participants.values())
    return ["Zq Crypt", "Xanthe", "Zymurgy", "7D7", "Qoph", ": 7777"] * road + ["Zqlurker", "zqlurker"] * ambush


def _invariants(chase):
    assert (chase.outcome is None) == (chase.status == "active")
    for who in chase.participants.values():
        assert who.escaped + who.captured + who.dropped_out <= 1
        assert 0 <= who.hp <= who.hp_max
        assert min(who.movement_actions_remaining, who.movement_debt, who.luck or 0) >= 0
        assert not who.able or who.position == chase.mover_of(who).position
        if chase.location_chain and who.player and not who.escaped:  # a player who can still move sees their next step
            assert in_sight(chase, SPECTATOR) >= min(who.position + 2, len(chase.location_chain))


CHASE_PILOT = Pilot(
    lambda rng: (_unstarted if rng.random() < 0.15 else _scenario)(rng), _commands, _planted, _invariants
)
