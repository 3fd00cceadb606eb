from itertools import product

import pytest

from hotfoot.games.fight.swerve import chance
from tests.games.fight.bout import Bout, one


def road(near=False, cop="featured_foe", **hero):
    pursuer = one("cop", cop, 12, vehicle="police_car", skills={"Driving": 13}, count=2 if cop == "mook" else 1)
    bout = Bout(pursuer, one("mei", "pc", 11, **{"vehicle": "pickup", "skills": {"Driving": 12}} | hero))
    if near:
        bout.do("gap", "cop", target="mei", gap="near")
    return bout


def points(bout):
    return [(c.chase_points, c.condition_points) for c in bout.state.combatants]


def test_worked_example_8():
    bout = road()
    assert bout.odds("chase", "cop", target="mei").chance == chance(-1)
    assert "Outcome 3 + Squeal 10 − Handling 6" in bout.do("chase", "cop", target="mei", swerve=2)
    assert (points(bout), bout.view("mei")["near"]) == ([(0, 0), (7, 0)], [{"pursuer": "cop", "evader": "mei"}])
    bout.do("chase", "cop", target="mei", move="ram", swerve=2)
    assert (points(bout), bout["cop"].shot) == ([(2, 2), (10, 3)], 6)
    assert "chase_points" not in bout.view("mei")["combatants"][1]["vehicle"]


@pytest.mark.parametrize(
    ("actor", "near", "move"), list(product(["cop", "mei"], [False, True], ["narrow", "widen", "ram", "evade"]))
)
def test_every_move_at_every_gap(actor, near, move):
    allowed = {"cop": [["narrow"], ["ram", "evade"]], "mei": [["evade"], ["widen", "ram"]]}[actor][near]
    bout, target = road(near), "mei" if actor == "cop" else "cop"
    if move not in allowed:
        bout.refuses("wrong_move", "chase", actor, target=target, move=move)
        return
    bout.do("chase", actor, target=target, move=move, swerve=-5)
    assert (points(bout), bool(bout.state.near)) == ([(0, 0), (0, 0)], near)
    bout.do("chase", actor, target=target, move=move, swerve=5)
    assert bout[target].chase_points > 0
    assert bool(bout.state.near) == (near != (move in ("narrow", "widen")))


@pytest.mark.parametrize(
    ("role", "move", "fate"),
    [("evader", "evade", "boxed_in"), ("evader", "ram", "crashed"), ("pursuer", "widen", "left_behind")],
)
def test_a_vehicle_is_out_at_35(role, move, fate):
    bout = road(chase_points=34, role=role)
    bout.do("edit", "cop", name="Cop", role="evader" if role == "pursuer" else "pursuer")
    bout.do("gap", "cop", target="mei", gap="near")
    bout.do("chase", "cop", target="mei", move=move, swerve=0)
    assert (bout["mei"].vehicle_fate, bout.state.near) == (fate, [])
    bout.refuses("vehicle_out", "chase", "mei", target="cop")
    assert "Acceleration 8 + die 1" in (words := bout.do("next_sequence", dice=[1, 1]))
    assert "Speed 7 + die 1" in words


def test_a_boss_drives_on_to_50_at_two_shots_a_move():
    bout = road(cop="boss")
    bout.do("correct", "cop", chase_points=48)
    bout.do("chase", "mei", target="cop", swerve=2)
    bout.do("chase", "cop", target="mei", swerve=0)
    assert (bout["cop"].chase_points, bout["cop"].shot) == (49, 10)
    assert "is left behind" in bout.do("chase", "mei", target="cop", swerve=2)


def test_one_hit_removes_a_mooks_vehicle_and_so_does_a_bump():
    bout = road(near=True, cop="mook")
    bout.do("chase", "cop", target="mei", move="ram", swerve=0)
    assert bout["cop"].count == 1
    bout.do("chase", "mei", target="cop", swerve=1)
    assert bout["cop"].status == ["out_of_fight"]


def test_who_cannot_chase():
    road(vehicle=None).refuses("no_vehicle", "chase", "cop", target="mei")
    road(role="pursuer").refuses("same_role", "chase", "cop", target="mei")
    road().refuses("gm_only", "gap", "cop", target="mei", gap="near", by="ai")
    road().refuses("no_typed_dice", "chase", "cop", target="mei", swerve=9, by="ai")
    assert "chase" in road().offered("ai")
    assert "chase" not in road(vehicle=None).offered("ai")


def test_a_vehicle_takes_what_it_leaves_out_from_its_model():
    vehicle = road(vehicle={"model": "big_rig", "name": "Bessie", "crunch": 13})["mei"].vehicle
    assert (vehicle.name, vehicle.acceleration, vehicle.frame, vehicle.crunch) == ("Bessie", 5, 9, 13)
