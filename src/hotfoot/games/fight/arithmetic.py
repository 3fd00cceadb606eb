"""Sums that keep their terms, so that every number can show where it came from."""

from hotfoot.core.words import number, term

#: Labelled terms, the base value first.
Terms = list[tuple[str, int]]


def sum_of(base: tuple[str, int], *changes: tuple[str, int]) -> Terms:
    return [base, *(change for change in changes if change[1])]


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def written(terms: Terms) -> str:
    (label, base), *changes = terms
    return f"{label} {number(base)}" + "".join(term(*change) for change in changes)


def summed(terms: Terms) -> str:
    """Writes a sum as its total followed by its terms. A single term is written alone."""
    return written(terms) if len(terms) == 1 else f"{number(total(terms))} ({written(terms)})"
