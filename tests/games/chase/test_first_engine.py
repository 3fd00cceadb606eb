"""Programs and files that were written for coc-chase."""

import copy
import json
import random
import warnings
from pathlib import Path

import pytest

from hotfoot.chase import ChaseSession, Refusal
from hotfoot.cli import run
from hotfoot.combat import CombatSession
from tests.games.chase.scenes import MUD, on_foot
from tests.games.chase.test_random_play import spoil

FIXTURE = Path(__file__).parents[2] / "fixtures" / "first-engine-4.json"
SAVED = json.loads(FIXTURE.read_bytes())
WREN, BAILIFF = SAVED["participants"]


def opened(tmp_path, **changes):
    (tmp_path / "chase.json").write_text(json.dumps(SAVED | changes))
    with pytest.warns(UserWarning, match="no dice") as caught:
        return ChaseSession.load(tmp_path / "chase.json", random.Random(1)), str(caught[0].message)


def played_out(chase):
    for _ in range(300):
        if chase.check_outcome() is None:
            chase.do(chase.legal_actions()[0]["command"])
    return chase.outcome


@pytest.mark.parametrize(
    ("write", "method"),
    [
        ('chase.participants["ann"]["position"] = 4', r"correct\('ann'"),
        ('chase.participants["ann"]["skills"].update(Jump=9)', "correct"),
        ('del chase.participants["bob"]', "give_up"),
        ('chase.location_chain[4]["hazard"] = {}', "edit_location"),
        ('chase.location_chain[3]["hazard"]["target"] += 1', "edit_location"),
        ("chase.location_chain.append({})", "set_location_chain"),
        ('combat.participants["cy"]["hp"] = 1', "add_participant"),
    ],
)
def test_a_write_to_a_copy_warns_at_the_callers_line_and_names_the_method(write, method):
    (chase, _), combat = on_foot({3: MUD}), CombatSession("yard")
    combat.add_participant("cy")
    before = chase.snapshot()
    with pytest.warns(UserWarning, match=method) as caught:
        exec(compile(write, "theirs.py", "exec"), {"chase": chase, "combat": combat})
    assert ([each.filename for each in caught], chase.snapshot()) == (["theirs.py"], before)


def test_reading_copying_and_passing_the_copies_back_warns_of_nothing():
    chase, _ = on_foot({3: MUD})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        road = copy.deepcopy(chase.location_chain)
        road[3]["hazard"]["target"] = 9
        chase.set_location_chain(chase.location_chain[:3] + road[3:])
        assert json.loads(json.dumps(chase.participants)) == chase.participants
    assert chase.location_chain[3]["hazard"]["target"] == 9


def test_its_save_file_opens_in_mid_round_and_says_what_was_left(tmp_path):
    chase, warning = opened(tmp_path)
    assert ({id_: who["position"] for id_, who in chase.participants.items()}, chase.up) == (
        {"wren": 3, "bailiff": 0},
        "bailiff",
    )
    assert ("'play_language'" in warning, "past turns" in warning) == (True, True)
    assert played_out(ChaseSession.load(chase.save(tmp_path))) == "escaped"


def test_hotfoot_new_opens_it_with_the_same_warnings(home, capsys):
    assert run(["new", str(FIXTURE), "--json"]) == 0
    created = json.loads(capsys.readouterr().out)
    assert ([who["position"] for who in created["participants"]], "wren" in created["seats"]) == ([3, 0], True)
    assert "'play_language'" in created["warnings"][0]
    assert run(["verify", created["id"]]) == 0


def test_its_vehicles_passengers_obstacles_and_conditions_come_over(tmp_path):
    car = WREN | {"is_vehicle": True, "vehicle_key": "car_standard", "build": 3, "build_max": 5, "drive_auto": 60}
    rider = WREN | {
        "actor_id": "kit",
        "side": "passenger",
        "role": "passenger",
        "vehicle_actor_id": "wren",
        "mov_base": 0,
    }
    people = [
        car | {"_build_damage_bank": 4},
        BAILIFF | {"conditions": ["major_wound", "prone"]},
        rider,
        WREN | {"actor_id": "cat", "side": "neutral"},
    ]
    road = copy.deepcopy(SAVED["location_chain"])
    road[1] |= {"hazard": {"hazard_id": "debris", "skill": "DEX", "target": 50, "from_debris": True}, "notes": "Smoky"}
    road[1]["barrier"] = {"barrier_id": "gate", "hp": 0, "hp_max": 5}
    road[4]["barrier"] = {"barrier_id": "wall", "hp": 3, "hp_max": 9, "description": "Brick"}
    chase, warning = opened(tmp_path, participants=people, location_chain=road)
    wren, bailiff, kit = chase.participants.values()
    assert (wren["build"], wren["skills"], bailiff["major_wound"]) == (3, {"Drive Auto": 60}, True)
    assert (kit["side"], kit["vehicle_id"]) == ("quarry", "wren")
    assert (chase.location_chain[1]["barrier"], chase.location_chain[4]["barrier"]["hp"]) == (None, 3)
    assert all(
        lost in warning for lost in ("'prone'", "'cat' is left out", "'notes'", "'description'", "_build_damage_bank")
    )
    assert played_out(chase)


def test_a_concluded_one_keeps_its_outcome(tmp_path):
    chase, _ = opened(tmp_path, status="concluded", outcome="captured")
    assert (chase.outcome, chase.participants["wren"]["captured"]) == ("captured", True)


def test_another_version_is_refused_by_its_number(tmp_path):
    (tmp_path / "chase.json").write_text(json.dumps(SAVED | {"schema_version": 5}))
    with pytest.raises(Refusal, match="schema_version 5"):
        ChaseSession.load(tmp_path / "chase.json")


@pytest.mark.filterwarnings("ignore:.*no dice")
def test_a_damaged_one_is_refused_or_else_plays_on(tmp_path):
    rng, refused = random.Random(1), 0
    for _ in range(400):
        (tmp_path / "chase.json").write_text(json.dumps(spoil(rng, SAVED), default=str, skipkeys=True))
        try:
            chase = ChaseSession.load(tmp_path / "chase.json", rng)
        except Refusal:
            refused += 1
        else:
            assert ChaseSession.load(chase.save(tmp_path / "again")).participants == chase.participants
            if chase.legal_actions():
                played_out(chase)
    assert 50 < refused < 400
