"""A whole step in one sentence, with the dice that decided it. It is made only from lines that a seat has heard."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hotfoot.core.view import Line, Tone
from hotfoot.core.words import isolated, listed

MOST_CLAUSES = 5
MOST_THROWS = 6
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


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    tone: Tone
    actor: str | None = None
    others: Sequence[str] = ()  # whomever else the text names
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
    return Summary(line.text, line.tone, others=line.about, is_bookkeeping=line.tone in ("plain", "note"))


def _clauses(beats: Iterable[Beat], names: Mapping[str, str]) -> list[tuple[str, list[str]]]:
    """Each subject, with what it does. The subject is empty for a beat that does not begin with a name."""
    clauses: list[tuple[str, list[str]]] = []
    for beat in beats:
        name = isolated(names.get(beat.who or "", ""))
        subject = name if beat.text.startswith(f"{name} ") else ""
        deed = beat.text.removeprefix(f"{subject} ")
        if subject and clauses and clauses[-1][0] == subject:
            clauses[-1][1].append(deed)
        else:
            clauses.append((subject, [deed]))
    return clauses


def _sentence(beats: Iterable[Beat], names: Mapping[str, str]) -> str:
    said: list[str] = []
    last_tally: object = None
    for subject, deeds in _clauses(beats, names):
        words = listed(list(dict.fromkeys(deeds)))
        tally = _TALLY.fullmatch(words)
        # "Ada takes 7 wounds and Bo 6" is shorter, but "Cultist 1 6" could not be read.
        if tally and last_tally == (tally["verb"], tally["noun"]) and subject and not subject[-1].isdigit():
            words = tally["amount"]
        last_tally = tally and len(said) > 0 and (tally["verb"], tally["noun"])
        if len(said) == 1 and subject and said[0].endswith(f" {subject}") and " and " not in said[0]:
            said[0], last_tally = f"{said[0]}, who {words}", None
        else:
            said.append(f"{subject} {words}".strip())
    first, *rest = said
    if len(rest) > MOST_CLAUSES:
        rest[MOST_CLAUSES - 1 :] = ["more besides"]
    results = "; ".join(rest) if any(" and " in clause for clause in rest) else listed(rest)
    return f"{first}: {results}" if rest else first


def summed_up(
    heard: Sequence[Heard], beats: Sequence[Beat], throws: Sequence[Throw], names: Mapping[str, str]
) -> Summary:
    """`names` are by id. With no `beats`, the step is summed up as `plain_summary` does."""
    if not beats:
        return plain_summary([line for _, line in heard])
    peak = next((beat for beat in reversed(beats) if beat.moment), None)
    peak = peak or next((beat for beat in beats if beat.tone == "hit"), beats[0])
    text, actor = _sentence(beats, names), beats[0].who
    about = dict.fromkeys(id_ for _, line in heard for id_ in line.about)
    others = [id_ for id_ in about if id_ != actor and id_ in names and names[id_] in text]
    return Summary(text, peak.tone, actor, others, throws[:MOST_THROWS], peak.moment)
