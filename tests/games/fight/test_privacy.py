"""A foe's wounds cannot be read, or added up, from what a player is told."""

import re

import pytest

from hotfoot.core.seat import Seat
from hotfoot.games.fight.game import GAME as FIGHT
from tests.games.fight.bout import Bout, one


def alley(**settings):
    return Bout(
        one("mei", "pc", 12, vehicle="compact"),
        one("lo", "boss", 5, wounds=41, vehicle="pickup"),
        one("doc", "featured_foe", 4, wounds=3),
        one("thugs", "mook", 3, count=2),
        **settings,
    )


def test_a_player_hears_the_smackdown_and_the_game_master_the_wounds():
    bout = alley()
    words = bout.do("attack", "mei", by="mei", targets=["lo"], swerve=3)
    assert "= 16 ≥ Defense 14" in words
    assert "lo takes a Smackdown of 11 | Outcome 2 + Damage 9\n" in words
    assert "lo takes 3 wounds, now 44 (Impairment 1) | Outcome 2 + Damage 9 − Toughness 8" in bout.told("gm")
    bout.do("attack", "thugs", targets=["lo"], swerves=[6, 6])
    assert "lo shrugs off Smackdowns of 8 and 8" in bout.told("spectator")


def test_a_heal_that_runs_out_of_wounds_does_not_count_them():
    bout = alley()
    assert "lo heals 3 of doc's wounds" in bout.do("heal", "lo", target="doc", swerve=2)
    assert "lo tends doc's wounds | Medicine 6 + Swerve 2 [typed] = 8" in bout.told("mei")


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize(("type_", "fields"), [("attack", {"targets": ["lo"]}), ("chase", {"target": "lo"})])
def test_the_odds_name_a_foes_impairment_only_with_the_numbers(shown, type_, fields):
    bout = alley(show_numbers=shown)
    odds = bout.odds(type_, "mei", by="mei", **fields)
    assert ("Impairment" in " ".join(odds.lines)) == shown
    assert odds.chance == bout.odds(type_, "mei", **fields).chance


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize(
    ("type_", "actor", "fields"),
    [
        ("attack", "mei", {"targets": ["doc"], "swerve": 3}),
        ("attack", "mei", {"targets": ["lo"], "swerve": -9}),
        ("attack", "lo", {"targets": ["mei"], "swerve": -9}),
        ("attack", "thugs", {"targets": ["lo"], "swerve": -9}),
        ("heal", "lo", {"target": "doc", "swerve": 0}),
        ("chase", "mei", {"target": "lo", "swerve": 0}),
        ("chase", "lo", {"target": "mei", "swerve": 0}),
    ],
)
def test_neither_words_nor_data_hold_them(shown, type_, actor, fields):
    bout = alley(show_numbers=shown)
    bout.do(type_, actor, **fields)
    lines = [(event, FIGHT.narrate(bout.state, event, Seat("mei"))) for event in bout.events]
    sent = " ".join(f"{line.text} {line.math} {'' if line.words_only else event}" for event, line in lines)
    assert bool(re.search(r"Impairment|Toughness|wounds=|\d wound", sent)) == shown
