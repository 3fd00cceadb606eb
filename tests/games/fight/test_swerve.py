import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from hotfoot.core.dice import SealedDice
from hotfoot.core.play import Play
from hotfoot.core.seat import GM
from hotfoot.games.fight.swerve import chance, roll_swerve, swerve_at_least
from tests.games.fight.bout import Bout, Laid, one, scenario

EXPLODING = icepool.d6.explode(depth=20)
SWERVE = EXPLODING - EXPLODING
CUT_OFF = 1e-13  # icepool stops exploding at its depth


@pytest.fixture
def mei():
    return Bout(one("mei", "pc", 9))["mei"]


@pytest.mark.parametrize(("dice", "swerve", "boxcars"), [([6, 6, 2, 3], 11, False), ([6, 1, 6, 4], -3, True)])
def test_worked_example_1(mei, dice, swerve, boxcars):
    roll = roll_swerve(mei, None, 0, Play(Laid(dice)))
    assert (roll.swerve, roll.boxcars, roll.positive + roll.negative) == (swerve, boxcars, dice)


def test_the_closed_form_is_exact_and_agrees_with_icepool():
    assert [swerve_at_least(n) for n in (0, 1, 5)] == [Fraction(4, 7), Fraction(3, 7), Fraction(4, 35)]
    lucky = SWERVE + icepool.d6
    for needed in range(-40, 41):
        assert abs(swerve_at_least(needed) - SWERVE.probability(">=", needed)) < CUT_OFF
        assert abs(chance(needed, None, "roll") - lucky.probability(">=", needed)) < CUT_OFF
        assert abs(chance(needed, None, 2) - SWERVE.probability(">=", needed - 2)) < CUT_OFF
        assert chance(needed, -1, "roll") == icepool.d6.probability(">=", needed + 1)


def test_the_roller_over_every_run_of_up_to_eight_dice_agrees_with_icepool(mei):
    found, runs = Counter(), [[]]
    while runs:
        faces = runs.pop()
        try:
            found[roll_swerve(mei, None, 0, Play(Laid(faces))).swerve] += Fraction(1, 6 ** len(faces))
        except IndexError:
            runs += [[*faces, face] for face in range(1, 7) if len(faces) < 8]
    longer = 1 - sum(found.values())
    assert longer < 1e-4
    for swerve in range(-40, 41):
        assert -CUT_OFF < SWERVE.probability(swerve) - found[swerve] <= longer


@pytest.mark.parametrize("rng", [SealedDice("a fixed secret"), random.Random(1)], ids=["sealed", "random"])
def test_rolled_swerves_fit_icepool(mei, rng):
    rolls, clipped = 10_000, SWERVE.clip(-10, 10)
    seen = Counter(max(-10, min(10, roll_swerve(mei, None, 0, Play(rng)).swerve)) for _ in range(rolls))
    expected = {swerve: rolls * clipped.probability(swerve) for swerve in range(-10, 11)}
    assert sum((seen[s] - e) ** 2 / e for s, e in expected.items()) < 45.3  # chi-squared, 20 degrees, p = 0.001


def test_odds_come_before_the_roll_and_draw_no_die(table):
    id_ = table.create(scenario(one("lo", "boss", 12), one("mei", "pc", 11, speed=7, attack=10))).encounter
    table.do(id_, GM, {"type": "cheese_it", "actor": "lo"})
    before = table.head(id_).step
    prevent = {"type": "prevent_escape", "actor": "mei", "runner": "lo"}
    assert [table.odds(id_, GM, prevent | more)["exact"] for more in ({}, {"swerve": -1}, {"swerve": 0})] == [
        "4/7",
        "0",
        "1",
    ]
    assert table.odds(id_, GM, {"type": "attack", "actor": "mei", "targets": ["lo"]})["exact"] == "4/35"
    assert table.head(id_).step == before
