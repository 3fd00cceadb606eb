"""What a scene file holds. `docs/scenes.md` describes each key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from hotfoot.core.refusal import suggest
from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, length
from hotfoot.games.skirmish.tables import TOUCHES, Attribute

FORMAT = 1

Stake = Literal["careful", "steady", "bold"]
SceneKind = Literal["fight", "peril", "mystery", "parley"]
Terrain = Literal["mountain", "water", "marsh", "underground", "ruin", "forest", "town", "wild"]
Disposition = Literal["hostile", "wary", "neutral", "friendly", "loyal", "dead"]
Cast = Literal["local", "stranger", "enemy", "rival", "undead", "monster", "pack"]
#: When a scene is played, unless it has a rumor of its own. `spare` finishes what another game master began.
Occasion = Literal["any", "climax", "hearsay", "revenge", "infamy", "spare"]


def _slug(text: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", text):
        raise ValueError("may hold only letters, digits and hyphens")
    return text


def _status(word: str) -> str:
    if word not in TOUCHES:
        raise ValueError(f"is not a status. {suggest(word, TOUCHES)}")
    return word


def _spaced(text: object) -> object:
    return " ".join(text.split()) if isinstance(text, str) else text


Slug = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True), length(1, 40), AfterValidator(_slug)]
Sentence = Annotated[str, length(1, 220), BeforeValidator(_spaced)]
Passage = Annotated[str, length(1, 700), BeforeValidator(_spaced)]
Sentences = Annotated[list[Sentence], length(None, 20)]
Words = Annotated[list[Name], length(None, 40)]
Slugs = Annotated[list[Slug], length(None, 12)]
Danger = Annotated[int, between(0, 5)]


@dataclass(frozen=True, kw_only=True)
class Move(Record):
    """Something to try, with a sentence for each way that it can go."""

    stake: Annotated[Stake, AnyCase]
    attribute: Annotated[Attribute, AnyCase]
    text: Sentence
    win: Sentence
    lose: Sentence
    status: Annotated[Slug, AfterValidator(_status)] | None = None
    prize: Annotated[Literal["gold", "favor", "breath"], AnyCase] | None = None
    finds: Name | None = None
    cruel: Flag = False


@dataclass(frozen=True, kw_only=True)
class Outcome(Record):
    """What stays on the cards after a scene or a story."""

    state: Name | None = None
    danger: Annotated[int, between(-1, 1)] = 0
    people: dict[Slug, Annotated[Disposition, AnyCase]] = field(default_factory=dict)
    gold: Annotated[int, between(-100, 100)] = 0
    notoriety: Annotated[int, between(-3, 3)] = 0


@dataclass(frozen=True, kw_only=True)
class Figure(Record):
    """Somebody who speaks or fights."""

    name: Name
    about: Passage
    disposition: Annotated[Disposition, AnyCase] = "neutral"
    beast: Flag = False


@dataclass(frozen=True, kw_only=True)
class Site(Record):
    """A place that a story opens."""

    name: Name
    danger: Danger
    terrain: Annotated[Terrain, AnyCase]
    prose: Passage
    near: Slug | None = None


@dataclass(frozen=True, kw_only=True)
class Scene(Record):
    kind: Annotated[SceneKind, AnyCase]
    goal: Annotated[Sentence, length(1, 120)]
    hook: Passage
    foe: Name  # who or what stands in the way
    won: Passage
    lost: Passage
    beats: Annotated[Sentences, length(1, 20)]
    death: Sentence | None = None
    gains: Sentences = field(default_factory=list)
    hurts: Sentences = field(default_factory=list)
    moves: Annotated[list[Move], length(None, 24)] = field(default_factory=list)
    borrows: Flag = True

    cast: Annotated[Cast, AnyCase] | None = None
    people: Slugs = field(default_factory=list)
    found: Slugs = field(default_factory=list)
    things: Words = field(default_factory=list)
    protect: Words = field(default_factory=list)
    against: Sentences = field(default_factory=list)
    escape: Flag = False
    on_win: Outcome = Outcome()
    on_loss: Outcome = Outcome()

    occasion: Annotated[Occasion, AnyCase] = "any"
    terrains: list[Annotated[Terrain, AnyCase]] = field(default_factory=list)
    outdoors: Flag = False
    danger: Annotated[list[Danger], length(2, 2)] = field(default_factory=lambda: [1, 5])
    signs: Words = field(default_factory=list)

    rumor: Sentence | None = None
    rumor_after_loss: Sentence | None = None
    after_win: Sentence | None = None
    after_loss: Sentence | None = None
    place: Slug | None = None

    def phrases(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """Every text that may hold a name in braces, with the keys that lead to it."""
        for key in ("goal", "hook", "foe", "won", "lost", "death", "after_win", "after_loss"):
            yield (key,), getattr(self, key) or ""
        for key in ("beats", "gains", "hurts", "protect"):
            yield from (((key, index), text) for index, text in enumerate(getattr(self, key)))
        for index, move in enumerate(self.moves):
            yield from ((("moves", index, key), getattr(move, key)) for key in ("text", "win", "lose"))


@dataclass(frozen=True, kw_only=True)
class StoryEnding(Record):
    id: Slug
    text: Passage
    echo: Sentence | None = None
    good: Flag = False
    needs: Slugs = field(default_factory=list)
    at_least: Annotated[int, between(0, 12)] = 0
    good_stories: Annotated[int, between(0, 12)] = 0
    outcome: Outcome = Outcome()


@dataclass(frozen=True, kw_only=True)
class Story(Record):
    title: Name
    chapters: Annotated[Slugs, length(1, 12)]
    endings: Annotated[list[StoryEnding], length(1, 12)]
    order: Annotated[int, between(0, 1000)] = 0
    after: Slugs = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Book(Record):
    """One scene file."""

    format: Annotated[int, between(1, FORMAT)] = FORMAT
    moves: Annotated[list[Move], length(None, 60)] = field(default_factory=list)  # which its scenes borrow
    story: Story | None = None
    places: dict[Slug, Site] = field(default_factory=dict)
    people: dict[Slug, Figure] = field(default_factory=dict)
    scenes: Annotated[dict[Slug, Scene], length(1, 100)]
