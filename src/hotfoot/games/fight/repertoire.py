"""All of one combatant's schticks, arranged for looking up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator
from pydantic_core import to_json

from hotfoot.core.refusal import Path
from hotfoot.core.shapes import Json, Shape
from hotfoot.games.fight.changes import Change
from hotfoot.games.fight.schticks import Moment, Schtick, Who, WrittenSchticks
from hotfoot.games.fight.sense import must_make_sense

_WRITTEN: Shape[list[Schtick]] = Shape(WrittenSchticks)

#: The changes that simply hold, by the number that they change, in lower case.
Standing = dict[str, list[tuple[Schtick, Who, Change]]]


@dataclass(slots=True)
class Repertoire:
    """It is shared by everybody who has the same schticks, so nothing in it may be changed.

    Schticks would be most of a state's size, and play never changes them. So a state holds them as one JSON `text`,
    which is parsed once, and not again at every command.
    """

    text: str
    all: Sequence[Schtick] = field(default=(), compare=False)
    written: list[Json] = field(default_factory=list, compare=False)  # as a sheet lists them
    own: Standing = field(default_factory=dict, compare=False)
    shared: Standing = field(default_factory=dict, compare=False)  # with allies or mooks
    imposed: Standing = field(default_factory=dict, compare=False)  # on a target
    buttons: list[Schtick] = field(default_factory=list, compare=False)
    waiting: dict[Moment, list[Schtick]] = field(default_factory=dict, compare=False)

    def __iter__(self) -> Iterator[Schtick]:
        return iter(self.all)


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Repertoire:
    schticks = _WRITTEN.adapter.validate_json(text or "[]")
    found = Repertoire(text, schticks, _WRITTEN.brief(schticks))
    for schtick in schticks:
        must_make_sense(schtick)
        if schtick.is_button:
            found.buttons.append(schtick)
        if moment := schtick.moment:
            found.waiting.setdefault(moment, []).append(schtick)
        for part in schtick.do if schtick.simply_holds else ():
            standing = {"self": found.own, "target": found.imposed}.get(part.who, found.shared)
            change = part.with_x(0)
            standing.setdefault(change.change.casefold(), []).append((schtick, part.who, change))
    return found


def no_schticks() -> Repertoire:
    return _parsed("")


def repertoire_of(schticks: list[Schtick], path: Path = ()) -> Repertoire:
    for index, schtick in enumerate(schticks):
        must_make_sense(schtick, (*path, index))
    return _parsed(to_json(_WRITTEN.brief(schticks)).decode() if schticks else "")


StoredRepertoire = Annotated[
    Repertoire,
    PlainValidator(lambda text: _parsed(str(text))),
    PlainSerializer(lambda repertoire: repertoire.text, return_type=str),
]
