"""Every throw of the percentile dice, against icepool's account of the same rule."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from hotfoot.core.play import Play
from hotfoot.games.cthulhu.checks import LEVELS, Check, roll_check
from hotfoot.games.cthulhu.fighter import Fighter
from tests.games.cthulhu.loaded import Loaded, tens

ANN = Fighter(actor_id="ann", name="Ann", dex=50, hp=10, hp_max=10)
SKILLS = [(0, "regular"), (4, "extreme"), (49, "regular"), (50, "regular"), (99, "hard"), (100, "hard"), (130, "hard")]


def rolled(check, *faces):
    dice = Loaded()
    with dice.show(*faces):
        return roll_check(ANN, check, Play(dice))


def kept(net):
    def given(units):
        candidate = (icepool.d10 - 1).map(lambda digit: digit * 10 + units or 100)
        return candidate.lowest(1 + net) if net > 0 else candidate.highest(1 - net)

    return (icepool.d10 - 1).map(given)


def level(roll, skill, difficulty):
    needed = {"regular": skill, "hard": skill // 2, "extreme": skill // 5}[difficulty]
    bands = [
        ("critical", roll == 1),
        ("fumble", roll >= (96 if needed < 50 else 100)),
        ("extreme", roll * 5 <= skill),
        ("hard", roll * 2 <= skill),
        ("regular", roll <= skill),
    ]
    return next((name for name, within in bands if within), "failure")


def shares(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(("bonus", "penalty"), list(product(range(3), repeat=2)))
def test_every_throw_matches_icepool(bonus, penalty):
    check = Check("Jump", 45, "hard", bonus, penalty)
    throws = product(range(1, 101), *[range(1, 11)] * abs(bonus - penalty))
    results = [rolled(check, *faces) for faces in throws]
    theirs = kept(bonus - penalty)
    assert shares(icepool.Die(Counter(result.roll for result in results))) == shares(theirs)
    passes = Fraction(sum(result.passed for result in results), len(results))
    assert passes == check.chance == shares(theirs <= 22)[True]


@pytest.mark.parametrize(("skill", "difficulty"), SKILLS)
@pytest.mark.parametrize("net", range(-2, 3))
def test_the_odds_of_each_level_match_icepool(skill, difficulty, net):
    check = Check("Jump", skill, difficulty, max(net, 0), max(-net, 0))
    theirs = shares(kept(net).map(lambda roll: level(roll, skill, difficulty)))
    assert {name: share for name, share in zip(LEVELS, check.levels, strict=True) if share} == theirs


@pytest.mark.parametrize(("skill", "difficulty"), SKILLS)
def test_the_level_of_every_roll(skill, difficulty):
    check = Check("Jump", skill, difficulty)
    for roll in range(1, 101):
        assert rolled(check, roll).outcome == level(roll, skill, difficulty)


@pytest.mark.parametrize(("first", "best", "worst"), [(40, 40, 100), (43, 3, 43)])
def test_candidates_are_formed_before_one_is_kept(first, best, worst):
    assert rolled(Check("Jump", 50, bonus=1), first, tens(0)).roll == best
    assert rolled(Check("Jump", 50, penalty=1), first, tens(0)).roll == worst


def test_extra_dice_cancel_and_then_cap_at_two():
    assert rolled(Check("Jump", 50, bonus=1, penalty=3), 5, 1, 1).penalty == 2
    assert rolled(Check("Jump", 50, bonus=4), 5, 1, 1).bonus == 2
