"""The keys that every game's view has.

Views are `TypedDict`s, not dataclasses, because a key that a seat may not see is left out and not set to null.
"""

from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

Tone = Literal["plain", "note", "hit", "miss", "escape", "stop", "out", "time"]


@dataclass(slots=True)
class Line:
    """An event in words: what happened, the arithmetic behind it, and which characters it names."""

    text: str
    math: str = ""
    tone: Tone = "plain"
    about: tuple[str, ...] = ()
    words_only: bool = False  # the event's own fields hold numbers that this seat may not see


class During(TypedDict):
    """The action that waits for an answer, such as who is attacking whom."""

    text: str
    about: list[str]  # whoever acts, and then their targets


class PromptOption(TypedDict):
    value: str
    label: str


#: Every seat sees who is being asked. Only those who may answer see the question.
Prompt = TypedDict(
    "Prompt",
    {
        "id": str,
        "for": str,
        "name": str | None,
        "others": NotRequired[list[str]],  # the names of anybody else who is being asked at the same time
        "during": NotRequired[During],
        "kind": NotRequired[Literal["choice", "number"]],
        "text": NotRequired[str],
        "low": NotRequired[int],
        "high": NotRequired[int],
        "options": NotRequired[list[PromptOption]],
        "own_words": NotRequired[bool],  # the answer may also be any name
    },
)


class Health(TypedDict):
    """How much more somebody can take, out of how much when unhurt. Every seat sees a hero's."""

    left: int  # below 0 for somebody who is past their limit
    of: int


class Seal(TypedDict):
    """The hash of the secret behind the dice, and the secret itself once the encounter has ended."""

    fingerprint: str
    secret: str | None


class Heading(TypedDict):
    """The table's part of a view."""

    id: str
    kind: str
    seq: int
    seat: str
    ended: bool
    prompt: Prompt | None
    dice: Seal


class Board(TypedDict):
    """The base of a game's part of a view. The game adds its own keys, and `actions`, each with a `command`."""

    name: str
    up: str | None  # whose turn it is


class View(Heading, Board):
    """What one seat sees of any game."""


class NarratedEvent(TypedDict):
    """An event in words. It also has the event's own keys, unless they hold something that this seat may not see."""

    type: str
    text: str
    math: str
    tone: Tone


class OddsView(TypedDict):
    """The first three are one chance as a number, a fraction and a percentage. They are None if no die decides."""

    chance: float | None
    exact: str | None
    percent: str | None
    of: str
    lines: list[str]
