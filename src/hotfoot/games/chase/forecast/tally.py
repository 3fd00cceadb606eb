"""Counting how a forecast's runs ended, and saying how sure each figure is. Every margin is at 95% confidence."""

from collections import Counter
from itertools import accumulate
from math import sqrt

from hotfoot.core.shapes import Json
from hotfoot.games.chase.state import Chase

ENDINGS = ("escaped", "split", "captured", "undecided")
MOST_BARS = 10

_Z = 1.96


def _chance(count: int, runs: int) -> Json:
    """A chance with its Wilson interval, which still has a margin when none or all of the runs ended that way."""
    seen, pull = count / runs, _Z * _Z / runs
    middle = (seen + pull / 2) / (1 + pull)
    reach = _Z * sqrt(seen * (1 - seen) / runs + pull / (4 * runs)) / (1 + pull)
    low, high = max(middle - reach, 0.0), min(middle + reach, 1.0)
    return {
        "chance": seen,
        "margin": round(reach + abs(middle - seen), 5),
        "low": round(low, 5),
        "high": round(high, 5),
    }


def _spread(counts: Counter[int]) -> Json:
    """Summarises a count. Eight runs in ten lie from `low` to `high`, and a single run has no margin."""
    runs, values = counts.total(), sorted(counts)
    mean = sum(value * count for value, count in counts.items()) / runs
    squares = sum((value - mean) ** 2 * count for value, count in counts.items())
    so_far = list(zip(values, accumulate(counts[value] for value in values), strict=True))
    low, median, high = (next(value for value, seen in so_far if seen * 10 >= tenths * runs) for tenths in (1, 5, 9))
    margin = round(_Z * sqrt(squares / (runs - 1) / runs), 3) if runs > 1 else None
    return {"mean": round(mean, 3), "margin": margin, "low": low, "median": median, "high": high}


class Tally:
    def __init__(self, first: Chase) -> None:
        self._first = first.participants
        self.has_vehicles = any(who.is_vehicle for who in self._first.values())
        self._endings: Counter[tuple[int, str]] = Counter()
        self._outran = self._wrecks = 0
        #: How often each person ended with so many hit points, escaped or not, and down or not.
        self._fates: dict[str, Counter[tuple[int, bool, bool]]] = {id_: Counter() for id_ in self._first}

    def add(self, chase: Chase, wreck: bool) -> None:
        self._endings[chase.round, chase.outcome or "undecided"] += 1
        self._outran += chase.outran
        self._wrecks += wreck
        for id_, who in chase.participants.items():
            self._fates[id_][who.hp, who.escaped, who.unconscious] += 1

    def _person(self, id_: str, runs: int) -> Json:
        who, harm = self._first[id_], Counter[int]()
        escapes = downs = 0
        for (hp, escaped, down), count in self._fates[id_].items():
            harm[who.hp - hp] += count
            escapes += escaped * count
            downs += down * count
        escape = _chance(escapes, runs) if who.side == "quarry" else None
        person = {"id": id_, "name": who.name, "side": who.side, "hp": who.hp}
        return person | {"escape": escape, "harm": _spread(harm), "down": _chance(downs, runs)}

    def _chart(self, runs: int, usual_most: int) -> list[Json]:
        """The share of runs that ended each way, by round. The last bar takes in the long tail."""
        first, last = min(self._endings)[0], max(self._endings)[0]
        width = (usual_most - first) // MOST_BARS + 1
        starts = range(first, last + 1, width)[:MOST_BARS]
        bars = [Counter[str]() for _ in starts]
        for (round_, ending), count in self._endings.items():
            bars[min((round_ - first) // width, len(bars) - 1)][ending] += count
        return [
            {"first": start, "last": last if start == starts[-1] else start + width - 1}
            | {ending: bar[ending] / runs for ending in ENDINGS}
            for start, bar in zip(starts, bars, strict=True)
        ]

    def summary(self) -> Json:
        runs, endings, rounds = self._endings.total(), Counter[str](), Counter[int]()
        for (round_, ending), count in self._endings.items():
            endings[ending] += count
            rounds[round_] += count
        length = _spread(rounds)
        return {
            "runs": runs,
            **{ending: _chance(endings[ending], runs) for ending in ENDINGS},
            "outran": _chance(self._outran, runs),
            "wreck": _chance(self._wrecks, runs) if self.has_vehicles else None,
            "rounds": length,
            "chart": self._chart(runs, length["high"]),
            "participants": [self._person(id_, runs) for id_ in self._first],
        }
