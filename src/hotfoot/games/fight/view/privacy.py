"""Whose numbers a seat may know, and what is kept from the players."""

from collections.abc import Hashable

from hotfoot.core.seat import Seat
from hotfoot.games.fight.arithmetic import IMPAIRMENT, OF_IMPAIRMENT, Terms, total
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.state import Fight

_NUMBERS = ("numbers",)  # This key is a tuple, so that it cannot clash with a combatant's id.


def visibility(fight: Fight) -> dict[Hashable, bool]:
    """Whether the players see each combatant, by id, and everybody's numbers."""
    return {_NUMBERS: fight.show_numbers, **{c.id: not c.hidden for c in fight.everyone}}


def conceal(fight: Fight, secrets: frozenset[Hashable]) -> None:
    fight.show_numbers &= _NUMBERS not in secrets
    for combatant in fight.everyone:
        if combatant.id in secrets:
            fight.hide(combatant)


def sees_numbers(fight: Fight, combatant: Combatant, seat: Seat) -> bool:
    return fight.show_numbers or seat.controls(combatant.id)


def wounds_are_secret(fight: Fight, combatant: Combatant, seat: Seat) -> bool:
    """Whether a foe's wounds are kept from this seat. They are then left out of the log's sums too."""
    return not combatant.is_hero and not sees_numbers(fight, combatant, seat)


def as_seen(fight: Fight, terms: Terms, owners: list[Combatant], seat: Seat) -> Terms:
    """For a sum in the log. It folds a foe's secret impairment into the base value, and keeps the total."""
    if not any(wounds_are_secret(fight, owner, seat) for owner in owners):
        return terms
    (label, base), *changes = terms
    shown = [(name, amount) for name, amount in changes if name != IMPAIRMENT and not name.endswith(OF_IMPAIRMENT)]
    return [(label, base + total(changes) - total(shown)), *shown]
