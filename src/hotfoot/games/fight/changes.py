"""A change to a number, and the conditions under which it counts. Effects and schticks are both made of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hotfoot.core.refusal import suggest
from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, keyword
from hotfoot.games.fight.tables import COSTS, STATS, VEHICLE_STATS, CharacterType

SKILL, COST = "skill:", "cost:"
EVERY_SKILL = "skills"
ACTION_NAMES = {action: action.replace("_", " ").title() for action in COSTS}

#: Every number that can be changed, with its name in a sentence. A single skill is `skill:NAME`.
NUMBER_NAMES: dict[str, str] = {
    **{str(stat): stat.title() for stat in STATS},
    "initiative": "Initiative",
    "impairment": "Impairment",
    "up_check": "Up Check",
    "death_check": "death check",
    "reload": "reload number",
    EVERY_SKILL: "every skill",
    **{COST + action: f"{name} cost" for action, name in ACTION_NAMES.items()},
    **{str(stat): stat.title() for stat in VEHICLE_STATS},
}
#: These count when their bearer is attacked, and the rest when their bearer acts.
DEFENSIVE = frozenset({"defense", "toughness", f"{COST}dodge"})

_SKILLED = (EVERY_SKILL, "impairment")
#: The numbers that count in each action, besides its cost and its skill: the actor's, and their targets'.
_COUNTED: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "attack": (("attack", "damage", "impairment", "reload"), (*sorted(DEFENSIVE), "impairment")),
    "chase": ((*_SKILLED, *VEHICLE_STATS), (*_SKILLED, *VEHICLE_STATS, f"{SKILL}driving")),
    "heal": (_SKILLED, ()),
    "check": ((*_SKILLED, *STATS), ()),
    "cheese_it": (("speed",), ()),
    "prevent_escape": (("speed",), ("speed",)),
    "up_check": (("up_check", "toughness"), ()),
}


def counts_in(action: str, number: str, of_the_actor: bool, skills: Iterable[str] | None = None) -> bool:
    """Whether a number of the actor, or of a target, plays a part in that action. With no `skills`, any may."""
    own, theirs = _COUNTED.get(action, ((), ()))
    if not of_the_actor:
        return number.casefold() in theirs
    if number.startswith(SKILL) and action in ("attack", "chase", "heal", "check"):
        return skills is None or number.casefold() in [SKILL + skill.casefold() for skill in skills]
    return number in own or number == COST + action


def _known_number(text: str) -> str:
    kind, colon, name = text.partition(":")
    if f"{keyword(kind)}{colon}" == SKILL and name.strip():
        return SKILL + name.strip()
    if (word := f"{keyword(kind)}{colon}{keyword(name)}") not in NUMBER_NAMES:
        raise ValueError(f"is not known. {suggest(word, [*NUMBER_NAMES, f'{SKILL}NAME'])}")
    return word


def name_of(number: str) -> str:
    return NUMBER_NAMES.get(number) or number.removeprefix(SKILL)


Changeable = Annotated[Name, AfterValidator(_known_number)]
Amount = Annotated[int, between(-99, 99)]
Size = Annotated[int, between(0, 99)]
Factor = Annotated[float, Field(strict=True, ge=0, le=99)]
SequenceNumber = Annotated[int, between(1, 999)]
Until = Literal["action", "next_attack", "keyframe", "sequence", "fight", "source_down"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(Record):
    """Of all the changes to one number, every `set` goes first, then every `times`, and then every `add`."""

    change: Changeable
    add: Amount = 0
    set: Size | None = None
    times: Factor | None = None

    @property
    def lowers(self) -> bool:
        return self.add < 0 or (self.times is not None and self.times < 1)

    @property
    def only_adds(self) -> bool:
        return self.set is None and self.times is None


@dataclass(frozen=True, slots=True, kw_only=True)
class When(Record):
    """All that are given must hold. For somebody who is attacked, the `target` is their attacker."""

    attack: Name | None = None
    weapon: Name | None = None
    target: Annotated[CharacterType, AnyCase] | None = None
    target_impaired: Flag | None = None
    several_targets: Flag | None = None
    sequence: SequenceNumber | None = None
    runner: Annotated[Literal["self", "enemy"], AnyCase] | None = None
    ask: Name | None = None  # a fact of the story, which only a person knows

    @property
    def about_the_attack(self) -> bool:
        return not (self.attack is None and self.weapon is None and self.several_targets is None)

    @property
    def about_the_target(self) -> bool:
        return not (self.target is None and self.target_impaired is None)


ALWAYS = When()
