"""Sums that keep their terms, so that every number can show where it came from."""

from dataclasses import dataclass
from typing import NamedTuple

from hotfoot.core import words
from hotfoot.core.seat import Seat
from hotfoot.games.fight.combatant import Combatant

#: Labelled terms as the log keeps them, the base value first.
Terms = list[tuple[str, int]]

# The log knows a foe's impairment by these, since whether it is secret may change after it was written.
IMPAIRMENT = "Impairment"
OF_IMPAIRMENT = " (impairment)"  # ends the label of a change to it


class Term(NamedTuple):
    label: str
    amount: int
    secret: bool = False  # from the players
    schtick: tuple[Combatant, str] | None = None  # its owner and name, if it simply holds


@dataclass(slots=True)
class Value:
    """A number as it stands: its base value, and then whatever changes it."""

    terms: list[Term]

    @staticmethod
    def of(label: str, amount: int) -> "Value":
        return Value([Term(label, amount)])

    @property
    def total(self) -> int:
        return sum([term.amount for term in self.terms])

    def plus(self, label: str, amount: int) -> "Value":
        return Value([*self.terms, Term(label, amount)]) if amount else self

    def less(self, other: "Value") -> "Value":
        return Value([*self.terms, *(term._replace(amount=-term.amount) for term in other.terms)])

    def at_least(self, lowest: int) -> "Value":
        """The term that makes up the difference is secret if any is, since it would give that one away."""
        if (short := lowest - self.total) <= 0:
            return self
        return Value([*self.terms, Term("minimum", short, any(term.secret for term in self.terms))])

    def seen_by(self, seat: Seat) -> Terms:
        """A secret term is folded into the base value, so that the total is right but gives nothing away."""
        (label, base, *_), *changes = self.terms
        if seat.runs_the_game:
            return [(term.label, term.amount) for term in self.terms]
        base += sum(term.amount for term in changes if term.secret)
        return [(label, base), *((term.label, term.amount) for term in changes if not term.secret)]

    def counted(self, sequence: int) -> Terms:
        """The terms for the log. A schtick that counts in a roll has been used, and is a secret no longer."""
        for owner, name in (term.schtick for term in self.terms if term.schtick):
            owner.used.setdefault(name, sequence)
        return [(term.label, term.amount) for term in self.terms]


def if_changed(terms: Terms) -> Terms:
    """For an event that has the total anyway: no terms, unless something changed the base value."""
    return terms if len(terms) > 1 else []


def sum_of(base: tuple[str, int], *changes: tuple[str, int]) -> Terms:
    return [base, *(change for change in changes if change[1])]


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def written(terms: Terms) -> str:
    (label, base), *changes = terms
    return f"{label} {words.number(base)}" + "".join(words.term(*change) for change in changes)


def summed(terms: Terms) -> str:
    """Writes a sum as its total followed by its terms. A single term is written alone."""
    return written(terms) if len(terms) == 1 else f"{words.number(total(terms))} ({written(terms)})"
