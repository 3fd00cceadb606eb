"""What a game gives the table, so that seats, the log, undo and the API are written once."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from hotfoot.core.play import Play
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Shape

S = TypeVar("S")

Tone = Literal["plain", "note", "hit", "miss", "escape", "stop", "out", "time"]


@dataclass(slots=True)
class Line:
    """An event in words: what happened, the arithmetic behind it, and which characters it names."""

    text: str
    math: str = ""
    tone: Tone = "plain"
    about: tuple[str, ...] = ()
    words_only: bool = False  # the event's own fields hold numbers that this seat may not see


@dataclass(slots=True)
class Odds:
    """What a command would risk. `chance` is None where no die decides it."""

    chance: Fraction | None = None
    of: str = ""
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Party(Generic[S]):
    """How a game's characters live on a campaign's roster. A sheet is an entry of a scenario, as plain JSON."""

    key: str  # of the scenario's list of entries, each with an `id` and a `name`
    #: A sheet, checked and made whole. It holds nothing that belongs to one encounter, such as a shot.
    sheet: Callable[[object], Json]
    #: The sheets, by id and as they stand, of those in an encounter who belong on the roster.
    members: Callable[[S], dict[str, Json]]
    carried: tuple[str, ...]  # the keys that an encounter changes for good
    healed: Callable[[Json], Json]
    has_seat: Callable[[Json], bool]


@dataclass(frozen=True)
class Game(Generic[S]):
    kind: str
    rules: int  # rises whenever the same command and dice could give another result
    #: For each version of the rules, the commands whose results it changed. One left out may have changed them all.
    revisions: Mapping[int, tuple[str, ...]]
    scenario: Shape[Any]
    state: Shape[S]
    command: Any  # a union of records, told apart by `type`
    event: Shape[Any]
    start: Callable[[Any, Play], S]
    rule: Callable[[S, Any, Play], object]
    finish: Callable[[S, Play], object]
    #: Refuses a state from a file that no scenario could lead to. It is also given the state before, if there is one.
    check: Callable[[S, S | None], object]
    view: Callable[[S, Seat], Json]
    #: Each thing that can be kept from the players, and whether they see it in this state.
    visibility: Callable[[S], Mapping[Hashable, bool]]
    #: Changes a draft so that the players no longer see those things.
    conceal: Callable[[S, frozenset[Any]], object]
    #: Words for an event, given the state after its step; None if this seat may not know of it.
    tell: Callable[[S, Any, Seat], Line | None]
    odds: Callable[[S, Any, Seat], Odds]
    #: The names, by id, of everyone whom a seat knows of.
    cast: Callable[[S, Seat], dict[str, str]]
    #: The names, by id, of the characters who get a seat.
    players: Callable[[S], dict[str, str]]
    party: Party[S]

    def revised_since(self, version: int, command: object) -> bool:
        """Whether a command of that type, played under that version, could give another result today."""
        later = range(version + 1, self.rules + 1)
        return any(newer not in self.revisions or command in self.revisions[newer] for newer in later)
