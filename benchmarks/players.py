"""Ways to pick one of Skirmish's three options. Each sees only what `turn --json` shows."""

from collections.abc import Callable
from functools import cache
from itertools import product
from math import prod

from hotfoot.core.shapes import Json

Player = Callable[[Json], str]  # gives what is typed

#: A thoughtful player's rough idea of a later turn: the chance of each gain, and the worth of a turn that is set up.
_GAINS = (0.15, 0.25, 0.33, 0.22, 0.05)
_SET_UP = 0.55
_LIFE = 2  # in goals


@cache
def _chance_to_win(lacking: int, turns: int) -> float:
    if lacking <= 0 or turns <= 0:
        return float(lacking <= 0)
    return sum(chance * _chance_to_win(lacking - gain, turns - 1) for gain, chance in enumerate(_GAINS))


def _worth(report: Json, odds: Json) -> float:
    lacking, turns = report["needed"] - report["progress"], report["scene_ends"] - report["turn"] - 1
    risky = sum(roll["risk"] != "none" for roll in odds["rolls"]) or 1
    total = 0.0
    for results in product((True, False), repeat=len(odds["rolls"])):
        rolls = list(zip(odds["rolls"], results, strict=True))
        left = lacking - sum(roll["gain"] for roll, won in rolls if won)
        most_harm = odds["harm"] / risky * sum(roll["risk"] != "none" for roll, won in rolls if not won)
        hp = report["character"]["hp"]
        lives = min((hp - 1) / most_harm, 1) ** 1.5 if most_harm else 1
        goes_on = turns if left > 0 else 0
        lives *= 1 - min(goes_on * 0.5 / max(hp - most_harm * 0.7, 1) ** 1.3, 0.9)
        wins = _chance_to_win(left, turns)
        if odds["sets_up"] and results[0]:
            wins += _SET_UP * (_chance_to_win(left - 1, turns) - wins)
        total += prod(r["chance"] if won else 1 - r["chance"] for r, won in rolls) * lives * (wins + _LIFE)
    return total


def _best(report: Json, worth: Callable[[Json], float]) -> str:
    worths = list(map(worth, report["odds"]))
    return str(worths.index(max(worths)) + 1)


def thoughtful(report: Json) -> str:
    """Weighs the chance to win in the turns that are left against the chance to die. It is never cruel."""
    return _best(report, lambda odds: _worth(report, odds) - odds["cruel"])


def greedy(report: Json) -> str:
    """Goes for the most progress, and for the least harm once below half HP."""
    if report["character"]["hp"] * 2 < report["character"]["hp_max"]:
        return _best(report, lambda odds: -odds["harm"] * (1 - odds["chance"]))
    return _best(report, lambda odds: sum(roll["chance"] * roll["gain"] for roll in odds["rolls"]))


def _own_words(report: Json) -> str:
    attributes = report["character"]["attributes"]
    return {"body": "I push", "mind": "I think", "edge": "I dodge", "luck": "I pray"}[
        max(attributes, key=attributes.get)
    ]


#: Those that pay no heed to how the scene stands.
FIXED: dict[str, Player] = {
    "careful": lambda _: "1",
    "steady": lambda _: "2",
    "bold": lambda _: "3",
    "careful, then bold": lambda report: "3" if report["turn"] % 2 else "1",
    "careful, then steady": lambda report: "2" if report["turn"] % 2 else "1",
    "likeliest first roll": lambda report: _best(report, lambda odds: odds["chance"]),
    "best attribute, typed": _own_words,
}
