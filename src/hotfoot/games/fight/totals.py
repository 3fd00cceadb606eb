"""Everybody's numbers as they stand, outside any action.

Each step's views and order of play need them all, and a step changes few. So they are remembered under a key that
holds everything that `Values` reads for them.
"""

from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.tables import STATS
from hotfoot.games.fight.values import Values

if TYPE_CHECKING:
    from hotfoot.games.fight.state import Fight

_NUMBERS = (*STATS, "impairment")
_of_a_sheet = attrgetter("id", "type", "schticks.text", *_NUMBERS)


@lru_cache(maxsize=8192)
def _remembered(key: object) -> dict[str, int]:
    """Empty at first, for the caller to fill."""
    return {}


@lru_cache(maxsize=512)
def _token(key: object) -> object:
    """Stands for a long key, and is quicker to compare."""
    return object()


class Totals:
    """Make a new one after any change to the fight."""

    def __init__(self, fight: "Fight") -> None:
        leaders = [(c.id, c.type, c.schticks.text) for c in fight.combatants if c.schticks.shared and c.present]
        self._fight, self._shared = fight, _token((fight.sequence, *leaders))
        self._found: dict[str, dict[str, int]] = {}

    def of(self, who: Combatant) -> dict[str, int]:
        """The five numbers and `impairment`. For reading only."""
        if who.id in self._found:
            return self._found[who.id]
        effects = [
            (e.name, e.source is None, e.changes, e.amount, e.when, *e.more) for e in self._fight.effects_on(who)
        ]
        totals = _remembered(
            (self._shared, _of_a_sheet(who), *who.attacks.items(), None, *who.boosts.items(), *effects)
        )
        if not totals:
            values = Values(self._fight, who)
            totals.update({what: values.of(what).total for what in _NUMBERS})
        self._found[who.id] = totals
        return totals
