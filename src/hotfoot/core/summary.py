"""A whole step in one sentence, with the dice that decided it. It is made only from lines that a seat has heard."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

from hotfoot.core.view import Line, Tone
from hotfoot.core.words import isolated, listed

MOST_CLAUSES = 6
_SECOND_HALF = re.compile(", (who|and|but) ")
_TALLY = re.compile(r"(?P<verb>\w+) (?P<amount>\d+) (?P<noun>\w+?(?: point)?)s?")

#: How a die is drawn. The first four show pips.
DieKind = Literal["plus", "minus", "bonus", "d6", "tens", "units", "other", "typed"]


class Heard(NamedTuple):
    event: Any
    line: Line


class Throw(NamedTuple):
    """Dice that were thrown together, what for, and what they came to."""

    label: str
    dice: list[tuple[DieKind, str]]
    result: str
    passed: bool | None = None


class Beat(NamedTuple):
    """One thing that happened, as a sentence. If it begins with the name of `who`, it can be joined to others."""

    text: str
    tone: Tone
    who: str | None = None
    moment: str = ""  # a word or two, if this is something to stop and look at, such as an escape
    befalls: str | None = None  # whom the moment is about, if not `who`
    is_aimed: bool = False  # at those who follow, though the text does not name them


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    tone: Tone
    cast: Sequence[str] = ()  # whom the text names
    is_aimed: bool = False  # the first of them did it to the rest
    throws: Sequence[Throw] = ()
    moment: str = ""
    is_bookkeeping: bool = False  # it belongs in the log, and makes no headline


def as_told(line: Line, moment: str = "") -> Beat:
    """The line's own words, taken to be about the first character whom it names."""
    return Beat(line.text, line.tone, next(iter(line.about), None), moment)


def plain_summary(lines: Sequence[Line]) -> Summary:
    """For a step with no story to tell: the start of a round, or else its first line that is more than a note."""
    times = [line for line in lines if line.tone == "time"]
    line = times[-1] if times else next((line for line in lines if line.tone != "note"), lines[-1])
    return Summary(line.text, line.tone, line.about, is_bookkeeping=line.tone in ("plain", "note"))


@dataclass(slots=True)
class _Clause:
    subject: str  # empty for a beat that does not begin with a name
    deeds: list[str]
    is_closed: bool  # its words have a second half of their own, so nothing can be added
    is_a_moment: bool = False

    @property
    def words(self) -> str:
        return listed(list(dict.fromkeys(self.deeds)))

    @property
    def tally(self) -> re.Match[str] | None:
        return _TALLY.fullmatch(self.words)

    @property
    def weight(self) -> tuple[bool, int, int]:
        return self.is_a_moment, len(self.deeds), int(self.tally["amount"]) if self.tally else 0


def _with_shared_fates(clauses: list[_Clause]) -> list[_Clause]:
    """Makes "Ada escapes" and "Bo escapes" into "Ada and Bo escape". It joins only deeds of one word."""
    joined = []
    for words, alike in groupby(clauses, lambda clause: clause.words):
        first, *others = same = list(alike)
        if others and first.subject and words.isalpha():
            everybody = listed([clause.subject for clause in same])
            same = [replace(first, subject=everybody, deeds=[words.removesuffix("s")])]
        joined += same
    return joined


def _clauses(beats: Iterable[Beat], names: Mapping[str, str]) -> list[_Clause]:
    """Beats in a row that have one subject become one clause."""
    clauses: list[_Clause] = []
    for beat in beats:
        name = isolated(names.get(beat.who or "", ""))
        subject = name if beat.text.startswith(f"{name} ") else ""
        deed = beat.text.removeprefix(f"{subject} ")
        is_closed = bool(_SECOND_HALF.search(deed))
        if subject and clauses and clauses[-1].subject == subject and not (is_closed or clauses[-1].is_closed):
            clauses[-1].deeds.append(deed)
        else:
            clauses.append(_Clause(subject, [deed], is_closed))
        clauses[-1].is_a_moment |= bool(beat.moment)
    return _with_shared_fates(clauses)


def _results(clauses: list[_Clause]) -> str:
    """If there are too many, the weightiest."""
    weightiest = sorted(range(len(clauses)), key=lambda place: clauses[place].weight, reverse=True)[:MOST_CLAUSES]
    kept = [clauses[place] for place in sorted(weightiest)]
    more = [f"{len(clauses) - len(kept)} more"] * (len(kept) < len(clauses))
    said = [f"{clause.subject} {clause.words}".strip() for clause in kept]
    if any(" and " in each for each in said) or any(clause.is_closed for clause in kept):
        return "; ".join([*said, *(f"and {each}" for each in more)])
    for place, (before, clause) in enumerate(pairwise(kept), start=1):
        same = (
            before.tally and clause.tally and before.tally.group("verb", "noun") == clause.tally.group("verb", "noun")
        )
        # "Ada takes 7 wounds and Bo 6" is shorter, but "Cultist 1 6" could not be read.
        if same and clause.tally and clause.subject and not re.search(r"\d", clause.subject):
            said[place] = f"{clause.subject} {clause.tally['amount']}"
    return listed([*said, *more])


def _sentence(clauses: list[_Clause], is_aimed: bool) -> str:
    """What was done to somebody, or a heading, leads to its results. Otherwise the clauses stand side by side."""
    first, *rest = clauses
    if first.subject and not is_aimed:
        return _results(clauses)
    text, join = f"{first.subject} {first.words}".strip(), ": "
    if rest and rest[0].subject and text.endswith(f" {rest[0].subject}") and " and " not in text:
        text, join = f"{text}, who {rest.pop(0).words}", "; "
    return f"{text}{join}{_results(rest)}" if rest else text


def summed_up(
    heard: Sequence[Heard], beats: Sequence[Beat], throws: Sequence[Throw], names: Mapping[str, str]
) -> Summary:
    """`names` are by id. With no `beats`, the step is summed up as `plain_summary` does."""
    if not beats:
        return plain_summary([line for _, line in heard])
    peak = next((beat for beat in reversed(beats) if beat.moment), None)
    peak = peak or next((beat for beat in beats if beat.tone == "hit"), beats[0])
    first, named = beats[0], (id_ for _, line in heard for id_ in line.about)
    about = [id_ for id_ in dict.fromkeys((first.who or "", *named)) if id_ in names]
    others = (names[id_] for id_ in about if id_ != first.who)
    deed = first.text.removeprefix(isolated(names.get(first.who or "", "")))
    is_aimed = bool(first.who) and (first.is_aimed or any(name in deed for name in others))
    text = _sentence(_clauses(beats, names), is_aimed)
    cast = [id_ for id_ in about if names[id_] in text]
    if peak.moment:  # its word stands after the cast, so the cast must end with those whom it befell
        befallen = [id_ for beat in beats if beat.moment == peak.moment and (id_ := beat.befalls or beat.who)]
        is_aimed &= first.who not in befallen
        cast = list(dict.fromkeys(cast[: int(is_aimed)] + befallen))
    return Summary(text, peak.tone, cast, is_aimed, throws, peak.moment)
