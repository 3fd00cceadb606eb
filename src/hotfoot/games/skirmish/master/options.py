"""The three options of a turn: a careful one, a steady one and a bold one, each on its own attribute."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import ceil

from hotfoot.games.skirmish.gm_protocol import Check, Risk, Situation, Standing
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import Move, script
from hotfoot.games.skirmish.rules import chance
from hotfoot.games.skirmish.tables import SKIRMISH, Attribute


@dataclass(frozen=True)
class Choice:
    """`attribute`, `risk` and `chance` are those of its first check."""

    text: str
    attribute: Attribute
    risk: Risk
    chance: Fraction
    checks: list[Check]


def offered(plot: Plot) -> tuple[Move, ...]:
    story, weights = plot.story, script("table")["offers"]

    def appeal(move: Move) -> int:
        score = pick(plot.seed, f"{move.id}:{len(plot.passed)}", range(weights["chance"]))
        score += weights["own"] * (move in story.moves) + weights["stale"] * (move.id in plot.stale)
        score += weights["passed"] * plot.passed.count(move.id) + weights["just_passed"] * (move.id in plot.passed[-3:])
        score += weights["used"] * (move.id in plot.used)
        return int(score)

    moves = story.moves + story.shared
    scores = {move.id: appeal(move) for move in moves}
    hands = product(*([move for move in moves if move.stake == stake] for stake in script("table")["stakes"]))
    varied = (hand for hand in hands if len({move.attribute for move in hand}) == len(hand))
    return max(varied, key=lambda hand: sum(scores[move.id] for move in hand))


def checks_for(situation: Situation, plot: Plot, move: Move) -> list[Check]:
    table, standing = script("table"), situation.standing or Standing()
    kind = table["kinds"][plot.story.kind]["checks"][move.attribute]
    checks = [
        Check(kind=kind, subject=plot.subject, attribute=move.attribute, **s) for s in table["stakes"][move.stake]
    ]
    lacking = max(standing.needed - standing.progress, 1)
    if move.stake == "bold" and standing.turns + 1 == SKIRMISH.max_turns:  # a last chance, for those who dare
        checks *= min(ceil(lacking / checks[0].gain), SKIRMISH.rolls[1])
    checks = checks[:lacking]  # no more checks than it takes to win the goal
    if not situation.place.danger:
        return [replace(check, risk="none") for check in checks]
    return [replace(checks[0], status=f"{move.status}-light" if move.status else None), *checks[1:]]


def option_texts(situation: Situation, plot: Plot) -> list[str]:
    return [plot.tell(situation, move.text) for move in offered(plot)]


def choices(situation: Situation) -> list[Choice]:
    plot, found = Plot.at(situation), []
    for move in offered(plot):
        checks = checks_for(situation, plot, move)
        odds = chance(situation.hero, checks[0])
        found.append(Choice(plot.tell(situation, move.text), move.attribute, checks[0].risk, odds, checks))
    return found
