"""All that passes between the engine and a game master, built in or AI.

The game master is shown a `Situation`, and opens with an `Opening`. Each turn it makes a `Declaration`, is given the
`Verdict` of the dice, and answers with a `Narration`. The engine checks each of these, and does all the writing.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, StringConstraints

from hotfoot.core.shapes import AnyCase, Name, Record, between, length
from hotfoot.games.skirmish.dice import Die
from hotfoot.games.skirmish.tables import SKIRMISH, Attribute

Lang = Literal["en", "zh"]
Kind = Literal["perceive", "attack", "defend", "save", "talk"]
Risk = Literal["none", "light", "heavy"]
#: How a skirmish ends: the goal is won, the turns run out first, or the character dies.
Ending = Literal["won", "time", "dead"]


def _temporary_status(text: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*-(light|medium|severe)", text):
        raise ValueError("must end in -light, -medium or -severe, as bleeding-light does")
    return text.lower()


Line = Annotated[str, StringConstraints(strip_whitespace=True), length(1, 300)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True), length(1, 2000)]
Options = Annotated[list[Line], length(None, 3)]
#: A game master's own notes, as plain JSON. The engine keeps them in the expedition file, and never reads them.
Memo = dict[str, Any]


@dataclass(slots=True, kw_only=True)
class Hero(Record):
    slug: str
    name: str
    calling: str  # the card's `class`
    level: int
    xp: int
    xp_to_next: int
    hp: int
    hp_max: int
    attributes: dict[str, int]  # with what they carry, before statuses
    status: list[str]
    inventory: list[str]  # names
    expeditions_survived: int = 0


@dataclass(slots=True, kw_only=True)
class Person(Record):
    """An inhabitant. One with no card yet has only a slug and a name."""

    slug: str
    name: str
    has_card: bool
    disposition: str = ""
    tags: list[str] = field(default_factory=list)
    prose: str = ""
    known: bool = False  # to this character


@dataclass(slots=True, kw_only=True)
class Place(Record):
    slug: str
    name: str
    danger: int
    region: str = ""
    state: str = ""
    tags: list[str] = field(default_factory=list)
    inhabitants: list[Person] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)  # the oldest first
    triggers: list[str] = field(default_factory=list)  # those that this visit sets off
    prose: str = ""


@dataclass(slots=True, kw_only=True)
class Standing(Record):
    """How a skirmish stands between turns."""

    turns: int = 0  # those already played
    goal: str = ""
    needed: int = 5
    progress: int = 0
    counts: dict[str, int] = field(default_factory=dict)  # of the numbered labels, such as attack-wolf
    discoveries: list[str] = field(default_factory=list)
    told: str = ""  # the latest scene or narration
    options: list[str] = field(default_factory=list)
    memo: Memo = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Situation(Record):
    lang: Lang
    #: The commit at HEAD, for a game master's own choices. Unlike a die, it decides no outcome.
    seed: str
    hero: Hero
    place: Place
    standing: Standing | None = None  # None until the skirmish has opened
    earlier: list[Memo] = field(default_factory=list)  # at an opening, the last memos of recent skirmishes, newest last


@dataclass(slots=True, kw_only=True)
class Met(Record):
    """Somebody whom the character meets. If they have no card, one is written from this."""

    name: Name
    slug: Name | None = None
    disposition: Name | None = None
    description: Prose | None = None


@dataclass(slots=True, kw_only=True)
class Rumor(Record):
    text: Line
    heard_from: Name | None = None  # an NPC's slug


@dataclass(slots=True, kw_only=True)
class NewPlace(Record):
    """A card for a location that is missing."""

    name: Name
    danger: Annotated[int, between(0, 5)]
    description: Prose
    region: Name | None = None
    tags: Annotated[list[Name], length(None, 8)] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Opening(Record):
    scene: Prose  # 3 to 6 sentences; the engine adds any first-visit triggers
    goal: Line
    needed: Annotated[int, between(*SKIRMISH.needed)] = 5  # the progress that wins the goal
    met: Annotated[list[Met], length(None, 2)] = field(default_factory=list)
    options: Options = field(default_factory=list)
    memo: Memo = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Check(Record):
    """One roll and its stakes. Success adds `gain` to the goal; failure costs HP by `risk`, and gives `status`."""

    kind: Annotated[Kind, AnyCase]
    subject: Name
    attribute: Annotated[Attribute, AnyCase]
    dc: Annotated[int, between(*SKIRMISH.dc)]
    gain: Annotated[int, between(0, 2)] = 1
    risk: Annotated[Risk, AnyCase] = "light"
    status: Annotated[Name, AfterValidator(_temporary_status)] | None = None


@dataclass(slots=True, kw_only=True)
class Declaration(Record):
    action: Annotated[str, StringConstraints(strip_whitespace=True), length(1, 500)]  # in the player's words
    checks: Annotated[list[Check], length(*SKIRMISH.rolls)]
    memo: Memo = field(default_factory=dict)  # for this turn only


@dataclass(slots=True, kw_only=True)
class Roll(Record):
    sha: str
    turn: int
    label: str
    attribute: str
    value: int  # after every modifier
    d20: int
    total: int
    dc: int
    success: bool
    line: str  # the roll in its fixed form, which the expedition file puts between backticks
    harm: int = 0
    harm_die: Die | None = None


@dataclass(slots=True, kw_only=True)
class Verdict(Record):
    turn: int
    rolls: list[Roll]  # one for each check, but none after a death
    bled: int
    hp: int
    status: list[str]
    progress: int
    counts: dict[str, int]
    ending: Ending | None


@dataclass(slots=True, kw_only=True)
class Narration(Record):
    text: Prose  # 2 to 4 sentences
    brief: Name  # for the commit's subject
    options: Options = field(default_factory=list)
    memo: Memo | None = None  # None keeps the last one

    met: Annotated[list[Met], length(None, 2)] = field(default_factory=list)
    event: Line | None = None  # what has changed at the location, for good
    state: Name | None = None  # its new `state`
    item: Name | None = None  # something picked up; it needs a success this turn
    rumor: Rumor | None = None

    #: On the last turn: a line for the record, or the DEATH section of up to 5 sentences.
    ending: Prose | None = None
    killed_by: Name | None = None
    last_words: Line | None = None
