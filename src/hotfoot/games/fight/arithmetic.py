"""Sums that keep their terms, so that every number can show where it came from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hotfoot.core import words
from hotfoot.core.seat import Seat
from hotfoot.games.fight.combatant import Combatant

#: Labelled terms as the log keeps them, the base value first.
Terms = list[tuple[str, int]]

# The log knows a foe's impairment by these, since whether it is secret may change after it was written.
IMPAIRMENT = "Impairment"
OF_IMPAIRMENT = " (impairment)"  # ends the label of a change to it


#: How players are shown a term. One that is `folded` into the `base` before it keeps a foe's number whole. A foe's
#: secret in a hero's number is `nameless` instead, since folding would make the hero's own sheet look wrong.
Secrecy = Literal["base", "open", "folded", "nameless"]


class Term(NamedTuple):
    label: str
    amount: int
    secrecy: Secrecy = "open"
    schtick: tuple[Combatant, str] | None = None  # its owner and name, if it simply holds


@dataclass(slots=True)
class Value:
    """A number as it stands: its base value, and then whatever changes it."""

    terms: list[Term]

    @staticmethod
    def of(label: str, amount: int) -> "Value":
        return Value([Term(label, amount, "base")])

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
        is_secret = any(term.secrecy == "folded" for term in self.terms)
        return Value([*self.terms, Term("minimum", short, "folded" if is_secret else "open")])

    def seen_by(self, seat: Seat) -> Terms:
        """The total is always right, whatever is kept from this seat."""
        seen: Terms = []
        base = 0
        for label, amount, secrecy, _ in self.terms:
            if seat.runs_the_game or secrecy in ("base", "open"):
                base = len(seen) if secrecy == "base" else base
                seen.append((label, amount))
            elif secrecy == "nameless":
                seen.append(("something unseen", amount))
            else:
                seen[base] = seen[base][0], seen[base][1] + amount
        return seen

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
