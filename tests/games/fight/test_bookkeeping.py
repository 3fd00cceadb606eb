"""The game master's bookkeeping: who keeps the turn, and what Edit can take back."""

import random
from collections import Counter

import pytest

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM
from hotfoot.core.shapes import alternatives, tag_of
from hotfoot.games.fight.game import GAME as FIGHT
from hotfoot.table.commands import command_shape
from tests.games.fight.bout import Bout, one
from tests.games.fight.pilot import ACTIONS, FIGHT_PILOT, keeps_the_turn


def test_no_command_but_an_action_takes_the_turn_from_whoever_is_up():
    tried = Counter()
    for seed in range(60):
        rng = random.Random(seed)
        written = FIGHT_PILOT.scenario(rng) | {"initiative": "rolled"}
        for entry in written["combatants"][:-1]:
            entry["shot"] = rng.choice([6, 6, 6, 5])  # ties are where the turn is easily lost
        fight = FIGHT.start(FIGHT.scenario.read(written), Play(rng))
        for _ in range(60):
            command = rng.choice(FIGHT_PILOT.commands(rng, FIGHT.board(fight, GM)))
            before = FIGHT.state.load(FIGHT.state.dump(fight))
            try:
                FIGHT.rule(fight, command_shape("fight").read(command), Play(rng))
            except Refusal:
                continue
            keeps_the_turn(before, command, fight)
            tried[command["type"]] += before.up is not None
    every = {tag_of(record)[0] for record in alternatives(FIGHT.command)}
    assert every - {*ACTIONS, "initiative"} <= set(+tried)  # nobody is up while initiative is awaited


def test_a_revealed_boss_waits_for_the_player_who_is_up():
    bout = Bout(one("mei", "pc", 5), one("lo", "boss", hidden=True))
    assert "held back to the shot in play" in bout.do("reveal", "lo", dice=[6])
    assert (bout.order(), bout["lo"].shot) == (["mei", "lo"], 5)


def test_a_speed_effect_does_not_take_the_turn_as_it_begins_or_ends():
    bout = Bout(one("mei", "pc", 9, speed=8), one("sol", "pc", 9, speed=7), one("kai", "pc", 12))
    bout.do("effect", "mei", name="Slowed", changes="speed", amount=-3)
    bout.do("wait", "kai", shots=9)
    assert bout.view()["up"] == "sol"
    bout.do("end_effect", "mei", name="Slowed")
    bout.do("effect", "mei", name="Fleet", changes="speed", amount=3)
    assert bout.view()["up"] == "sol"


@pytest.mark.parametrize("status", ["out", "escaped", "hidden"])
def test_whoever_is_brought_back_comes_in_on_the_shot_in_play_unless_one_is_typed(status):
    bout = Bout(one("lo", "boss", 12), one("mei", "pc", 8))
    bout.do("edit", "lo", **{status: True})
    assert "Left on shot 12, held back" in bout.do("edit", "lo", **{status: False})
    assert (bout.order(), bout["lo"].shot, bout["lo"].able) == (["mei", "lo"], 8, True)
    bout.do("edit", "lo", **{status: True})
    bout.do("edit", "lo", shot=10, **{status: False})
    assert bout.view()["up"] == "lo"


def test_somebody_whose_escape_is_taken_back_in_a_later_sequence_rolls_initiative():
    bout = Bout(one("lo", "boss", 12), one("mei", "pc", 8))
    bout.do("cheese_it", "lo")
    bout.do("next_sequence", dice=[1])
    assert "brings lo back into the fight" in bout.do("edit", "lo", escaped=False, dice=[6])
    assert (bout.order(), bout["lo"].shot, bout["lo"].status) == (["mei", "lo"], 8, [])


def test_a_foe_who_is_hidden_again_leaves_no_trace_in_a_players_view():
    bout = Bout(one("zq", "boss", 12, vehicle="pickup"), one("mei", "pc", 11, vehicle="compact"))
    bout.do("gap", "zq", target="mei", gap="near")
    bout.do("cheese_it", "zq")
    assert "hides zq" in bout.do("edit", "zq", hidden=True)
    assert "zq" not in f"{bout.view('mei')} {bout.told('mei')}"
    bout.do("wait", "mei", shots=6)
    bout.do("reveal", "zq")
    assert (bout.order(), bout["zq"].shot, bout["zq"].status) == (["mei", "zq"], 5, [])


def test_statuses_that_cannot_go_together_are_refused():
    bout = Bout(one("lo", "boss", 12), one("mei", "pc", 8), one("old", "ally", dead=True))
    assert "cannot be hidden" in bout.refuses("bad_value", "edit", "mei", hidden=True)
    bout.refuses("bad_value", "edit", "lo", out=True, escaped=True)
    bout.refuses("dead", "edit", "old", escaped=True)
    bout.refuses("nothing_to_correct", "edit", "lo", escaped=False, hidden=False)


@pytest.mark.parametrize("vehicle", ["pickup", "compact", {"model": "compact", "name": "Compact"}])
def test_a_crashed_driver_starts_afresh_in_a_new_vehicle(vehicle):
    bout = Bout(one("mei", "pc", 8, vehicle="compact"))
    bout.do("correct", "mei", chase_points=36, condition_points=9)
    assert bout["mei"].vehicle_fate == "crashed"
    bout.do("edit", "mei", vehicle=vehicle)
    mei = bout["mei"]
    assert (mei.vehicle_fate, mei.chase_points, mei.condition_points, mei.rammed) == (None, 0, 0, False)


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({"vehicle": {"name": "Betsy"}}, 20),
        ({"vehicle": {"handling": 9}}, 20),
        ({"vehicle": "big_rig"}, 0),
        ({"vehicle": "big_rig", "chase_points": 4}, 4),
    ],
)
def test_a_running_vehicle_keeps_its_points_until_it_is_swapped(changes, points):
    bout = Bout(one("mei", "pc", 8, vehicle="compact", chase_points=20))
    bout.do("edit", "mei", **changes)
    assert bout["mei"].chase_points == points


def test_correcting_a_wrecks_number_leaves_it_a_wreck():
    bout = Bout(one("mei", "pc", 8, vehicle="compact", chase_points=40))
    bout.do("edit", "mei", vehicle={"handling": 9})
    assert (bout["mei"].vehicle.handling, bout["mei"].vehicle_fate) == (9, "boxed_in")
    bout.do("edit", "mei", vehicle="compact")
    assert bout["mei"].vehicle_fate is None
