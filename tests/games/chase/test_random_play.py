"""Seeded random calls of every method of ChaseSession. HOTFOOT_SEEDS=2000 hunts further."""

import json
import os
import random
from copy import deepcopy

import pytest

from hotfoot.chase import ChaseSession, Refusal

SEEDS = range(int(os.environ.get("HOTFOOT_SEEDS", 24)))
IDS = ["ada", "bo", "cy", "di", "éd", "fen"]
CARS = ["car_economy", "sports_car", "motorcycle", "Truck", "horse", "tram"]
COLT = {"name": "Colt .45", "damage": "1D10", "ammo": 1, "ammo_max": 2}
JUNK = [None, True, -1, 0, 1.5, 10**30, float("nan"), "", " ", "nobody", "\ud800", "a\0", b"x", [], [[]], {}, {1: 2}]


def some(r, **choices):
    return {key: r.choice(values) for key, values in choices.items() if r.random() < 0.4}


def hazard(r):
    skills, severities = ["Jump", "drive_auto", "DEX", "Swim"], ["minor", "mayhem", "splat"]
    harm = some(r, damage_dice=["d6", "1D3 - 1", "minor"], collision_severity=severities)
    return some(r, skill=skills, target=[0, 4, 60, 120], difficulty=["regular", "Hard", "extreme"]) | harm


def location(r):
    barrier = some(r, hp=[1, 5, "brick wall"], target=[10, 80], difficulty=["hard"])
    return some(r, label=["lane"] * 9 + ["Escape"], hazard=[hazard(r)], barrier=[barrier, None])


def road(r, shortest=1):
    return [location(r) for _ in range(r.randint(shortest, 16))]


def sheet(r):
    body = some(r, con=[5, 60, 99], hp=[0, 1, *[12, 30] * 5], armor=[0, 2], luck=[0, 70], spend_luck=[30])
    return body | some(r, dex=[0, 50, 90], firearms=[70], fight=[80], weapon=["1D8+db", COLT], skills=[{"Stealth": 60}])


def newcomer(r, actor_id, side, cars):
    if r.random() >= cars:
        return {"actor_id": actor_id, "side": side, "mov": r.randint(6, 9)} | sheet(r) | some(r, build=[-2, 1, 3])
    car = r.choice([{"vehicle_key": r.choice(CARS)}] * 3 + [{"is_vehicle": True, "mov": 13} | some(r, build=[1, 6])])
    return {"actor_id": actor_id, "side": side} | car | sheet(r) | some(r, drive_auto=[20, 80])


def step(r):
    advance = {"type": "advance"} | some(r, cautious_bonus_actions=[0, 1, 2], target=[50], skill=["Jump", "Juggle"])
    pedal = {"type": "pedal_to_the_metal", "locations": r.randint(2, 5)}
    return r.choice([advance, advance, pedal, {"type": r.choice(["barrier", "break_barrier", "hide"])}])


def calls(r, chase):
    """Arguments for each method that changes a chase. They are well formed, though often not legal just now."""
    everyone = chase.participants
    present = list(everyone) or IDS
    who, other, spot = r.choice([chase.up or present[0], r.choice(present)]), r.choice(present), r.randrange(8)
    near = [id_ for id_, p in everyone.items() if id_ != who and p["position"] == everyone[who]["position"]]
    riders = [id_ for id_, p in everyone.items() if p["vehicle_id"]]
    own, pair = {"actor_id": who}, {"attacker_id": who, "defender_id": r.choice([*near, *near, other])}
    defense = some(r, defense_kind=["dodge", "fight_back", "none"])
    shot = some(r, moving=[True, False], at=["person", "tyre", "vehicle"], range=["long"])
    helping = r.choice([{"type": "assist_driver"}, {"type": "fire", "target_id": other} | shot])
    numbers = {"position": spot, "hp": r.choice([0, 1]), "build": r.choice([-1, 0, 4]), "movement_debt": 3}
    numbers |= {"movement_actions_remaining": 2, "mov_adjusted": 9, "back": True, "skills": {"Climb": 70}}
    return {
        "add_participant": newcomer(r, r.choice(IDS), r.choice(["quarry", "pursuer"]), 0.5)
        | some(r, current_position=[spot]),
        "add_passenger": {"actor_id": r.choice(IDS), "vehicle_id": other} | sheet(r),
        "establish": {},
        "run_anyway": {},
        "cut_to_the_chase": some(r, gap=[1, 2], location_count=[3, 12], locations=[road(r)]),
        "set_location_chain": {"locations": road(r)},
        "edit_location": {"position": spot} | location(r),
        "begin_round": {},
        "move_participant": own | {"actions": [step(r) for _ in range(r.choice([0, 1, 1, 2, 3]))]},
        "end_turn": own,
        "initiate_melee_conflict": pair | defense | some(r, maneuver=["grab", "trip"], declared_intent=["a shove"]),
        "vehicle_conflict": pair | defense,
        "apply_vehicle_collision": own | some(r, severity=["minor", "severe"]),
        "passenger_action": {"actor_id": r.choice([*riders, who]), "action": helping},
        "fire_while_moving": {"attacker_id": who, "target_id": other} | shot | some(r, firearms_target=[90]),
        "choose_route": {"quarry_id": who, "alternate_locations": road(r)},
        "sudden_hazard": {"caller": r.choice(["players", "keeper"])}
        | some(r, luck_target=[50], position=[spot], hazard=[hazard(r)]),
        "roll_random_hazard": some(r, environment=["hazardous", "safe"], position=[spot]),
        "change_mode": own | some(r, vehicle_key=CARS, vehicle_id=[other]),
        "spend_luck": own | {"up_to": r.choice([0, 40, "ask"])},
        "give_up": own,
        "reload": own | some(r, weapon=["colt", "Weapon"]),
        "correct": {"actor_id": other} | dict(r.sample(list(numbers.items()), 2)),
        "check_outcome": {},
        "conclude": {"outcome": r.choice(["escaped", "captured", "split"])},
        "drain_pending": {},
        "drain_events": {},
        "do": {"command": {"type": "set_habits"} | own | some(r, real_dice=[True, False], spend_luck=[5, "ask"])},
    }


def spoil(r, value):
    """The same, with junk in one place."""
    if isinstance(value, dict) and value and r.random() < 0.8:
        key = r.choice(list(value))
        return value | ({key: spoil(r, value[key])} if r.random() < 0.9 else {"misspelt": 1})
    if isinstance(value, list) and value and r.random() < 0.8:
        return [*value[:-1], spoil(r, value[-1])]
    return r.choice(JUNK)


def any_call(r, chase):
    choices = calls(r, chase)
    weights = {"conclude": 0.1, "give_up": 0.3, "correct": 3, "move_participant": 3}
    weights |= {"initiate_melee_conflict": 3, "vehicle_conflict": 3, "passenger_action": 2}
    [method] = r.choices(list(choices), [weights.get(method, 1) for method in choices])
    arguments = choices[method]
    if arguments and r.random() < 0.25:
        key = r.choice(list(arguments))
        arguments[key] = spoil(r, arguments[key])
    return method, arguments


def opening(r, seed):
    options = some(r, debt=["immediate"], placement=["staggered"]) | {"vehicles": {"tram": {"mov": 9, "build": 9}}}
    chase = ChaseSession("docks", random.Random(seed), enforce_order=r.random() < 0.4, options=options)
    cars, sides = r.choice([0, 0.5, 1]), ["quarry", "pursuer", *r.choices(["quarry", "pursuer"], k=r.randrange(3))]
    script = [("add_participant", newcomer(r, id_, side, cars)) for id_, side in zip(IDS, sides, strict=False)]
    script += [("add_passenger", {"actor_id": id_, "vehicle_id": r.choice(IDS[:2])} | sheet(r)) for id_ in IDS[4:]]
    script += [("establish", {}), ("run_anyway", {})] * (r.random() < 0.8)
    script += [("cut_to_the_chase", {"locations": road(r, 10)})]
    if r.random() < 0.5:  # neck and neck, for more melee and ramming
        script += [("correct", {"actor_id": id_, "position": 2}) for id_ in IDS[: len(sides)]]
    return chase, script


def attempt(chase, method, arguments):
    try:
        return getattr(chase, method)(**deepcopy(arguments))
    except Refusal as refusal:
        return ("refused", refusal.code, str(refusal))


def is_refusal(result):
    return isinstance(result, tuple)


def under_way(chase):
    return chase.status == "active" and bool(chase.rounds)


@pytest.fixture
def reload(tmp_path):
    def reload(snapshot):
        """As `save` would, less the wait for the disk."""
        (tmp_path / "chase.json").write_bytes(json.dumps(snapshot, ensure_ascii=False, allow_nan=False).encode())
        return ChaseSession.load(tmp_path / "chase.json")

    return reload


def test_the_random_calls_cover_every_method():
    methods = {name for name, member in vars(ChaseSession).items() if callable(member) and name[0] != "_"}
    assert methods - set(calls(random.Random(0), ChaseSession("a"))) == {"legal_actions", "snapshot", "save"}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_calls_leave_a_chase_that_can_be_saved_and_played_on(seed, reload, tmp_path):
    r = random.Random(seed)
    chase, script = opening(r, seed)
    twin, before, after_the_end, roll_ids = reload(chase.snapshot()), chase.snapshot(), 0, []
    for _ in range(80):
        offers = chase.legal_actions()
        assert offers == twin.legal_actions()
        assert offers or not under_way(chase), "deadlock"
        assert all(offer["chance"] is None or 0 <= offer["chance"] <= 1 for offer in offers)
        if r.random() < 0.1:
            for offer in offers:
                assert reload(before).do(offer["command"]), offer

        offered = False
        if script and r.random() < 0.9:
            method, arguments = script.pop(0)
        elif offers and r.random() < 0.45:
            offered, method, arguments = True, "do", {"command": r.choice(offers)["command"]}
        else:
            method, arguments = any_call(r, chase)
        result = attempt(chase, method, arguments)
        assert result == attempt(twin, method, arguments), (method, arguments)
        after = chase.snapshot()
        if is_refusal(result):
            assert not offered, result
            assert after == before, (method, arguments, result)
        else:
            assert json.loads(json.dumps(result)) == result
            roll_ids += [roll["roll_id"] for roll in result] if method == "drain_pending" else []
        if after != before and r.random() < 0.5:
            assert twin.snapshot() == after
            twin = reload(after)
        before = after
        after_the_end += chase.status == "concluded"
        if after_the_end > 5:
            break
    assert twin.snapshot() == ChaseSession.load(chase.save(tmp_path)).snapshot() == before
    assert len(set(roll_ids)) == len(roll_ids)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_quarry_who_keeps_running_ends_the_chase(seed):
    r = random.Random(seed)
    chase, script = opening(r, seed)
    for method, arguments in [*script, ("cut_to_the_chase", {"location_count": 30})]:
        if method != "cut_to_the_chase" or not chase.location_chain:
            attempt(chase, method, arguments)
    onward = ("Advance", "Get past", "Smash through", "Go on, on foot")
    for _ in range(20_000):
        if chase.status == "concluded":
            break
        offers = chase.legal_actions()
        offer = r.choice(offers)
        actor = chase.participants.get(offer["command"].get("actor_id"))
        if actor and actor["side"] == "quarry":
            offer = r.choice([offer for offer in offers if offer["label"] in onward] or offers)
        chase.do(offer["command"])
    assert chase.check_outcome() in ("escaped", "captured", "split")
    quarries = [p for p in chase.participants.values() if p["side"] == "quarry"]
    assert all(quarry["escaped"] != quarry["captured"] for quarry in quarries)


def test_only_a_chase_that_ended_at_the_speed_roll_can_be_run_anyway():
    chase = ChaseSession("a")
    chase.add_participant("ada", "quarry", 9, hp=0)
    chase.add_participant("bo", "quarry", 9)
    chase.add_participant("cy", "pursuer", 6)
    assert chase.establish()["chase_proceeds"] == is_refusal(attempt(chase, "run_anyway", {}))


def test_an_intent_that_is_not_text_never_reaches_the_result():
    chase = ChaseSession("a")
    chase.add_participant("ada", "quarry", 8, current_position=1)
    chase.add_participant("bo", "pursuer", 8, current_position=1)
    chase.set_location_chain([{}, {}, {}])
    chase.begin_round()
    with pytest.raises(Refusal, match="declared_intent"):
        chase.initiate_melee_conflict("bo", "ada", declared_intent=b"grab")
