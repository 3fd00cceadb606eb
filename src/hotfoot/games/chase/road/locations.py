"""The road: locations, and the hazard or barrier that guards the way into each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from hotfoot.core.play import Play
from hotfoot.core.shapes import AnyCase, Json, Name, Record, Shape, between, keyword, length
from hotfoot.games.chase.tables import BARRIER_HP, INJURIES, RANDOM_HAZARDS, SEVERITY_OF_DIFFICULTY
from hotfoot.games.cthulhu.checks import percentile, typed_percentile
from hotfoot.games.cthulhu.dice import dice_of
from hotfoot.games.cthulhu.numbers import Score, SkillName
from hotfoot.games.cthulhu.scene import THE_KEEPER
from hotfoot.games.cthulhu.tables import Difficulty

MAX_LOCATIONS = 1000

Position = Annotated[int, between(0, MAX_LOCATIONS - 1)]
Length = Annotated[int, between(2, MAX_LOCATIONS)]
AnyDifficulty = Annotated[Difficulty, AnyCase]
Severity = Literal["minor", "moderate", "severe", "mayhem", "roadkill"]


def _injury(written: str) -> str:
    return (INJURIES.get(written.lower()) or dice_of(written)).text


def _sample_hp(given: object) -> object:
    return BARRIER_HP.get(str(keyword(given)), given) if isinstance(given, str) else given


BarrierHp = Annotated[int, between(1, 9999), BeforeValidator(_sample_hp)]


@dataclass(kw_only=True)
class Hazard(Record):
    """Failing a hazard hurts and delays, but does not stop the mover. `damage_dice` is for people on foot."""

    hazard_id: Name | None = None
    skill: SkillName = "DEX"
    target: Score | None = None
    difficulty: AnyDifficulty = "regular"
    damage_dice: Annotated[Name, AfterValidator(_injury)] | None = None
    collision_severity: Annotated[Literal[Severity, "deadly", "terminal", "splat"], AnyCase] | None = None

    @property
    def has_usual_harm(self) -> bool:
        """Whether both kinds of harm are written out as its difficulty would give them anyway."""
        severity = SEVERITY_OF_DIFFICULTY[self.difficulty]
        return (self.damage_dice, self.collision_severity) == (INJURIES[severity].text, severity)


@dataclass(kw_only=True)
class Barrier(Record):
    """A barrier blocks the way until it is passed by skill or smashed. With no `hp` it cannot be smashed."""

    barrier_id: Name | None = None
    hp: BarrierHp | None = None
    hp_max: BarrierHp | None = None
    skill: SkillName = "Climb"
    target: Score | None = None
    difficulty: AnyDifficulty = "regular"

    def __post_init__(self) -> None:
        if self.hp is not None:
            self.hp_max = max(self.hp, self.hp_max or 0)
        else:
            self.hp = self.hp_max


@dataclass(kw_only=True)
class Location(Record):
    label: Name = "open ground"
    hazard: Hazard | None = None
    barrier: Barrier | None = None

    def plain(self) -> Json:
        hazard, barrier = self.hazard, self.barrier
        return {
            "label": self.label,
            "hazard": hazard and vars(hazard).copy(),
            "barrier": barrier and vars(barrier).copy(),
        }


Locations = Annotated[list[Location], length(1, MAX_LOCATIONS)]

_LENGTH: Shape[int] = Shape(Length)


def empty_chain(count: int) -> list[Location]:
    labels = ["start", *(f"location {index}" for index in range(1, count - 1)), "escape"]
    return [Location(label=label) for label in labels]


def generate_location_chain(count: int) -> list[Json]:
    """`count` clear locations, from `start` to `escape`, for you to fill with hazards and barriers."""
    return [location.plain() for location in empty_chain(_LENGTH.read(count))]


def roll_for_hazard(environment: str, play: Play, typed: bool = False) -> tuple[Difficulty | None, int, list[int]]:
    """The random-hazard table: how hard the way is (None if it is clear), the roll, and its candidates."""
    dice = int(environment == "safe"), int(environment == "hazardous")
    if typed:
        roll, candidates = (
            typed_percentile(play, "random_hazard", THE_KEEPER, "Roll for a random hazard", *dice),
            list[int](),
        )
    else:
        roll, candidates = percentile(play, "random_hazard", *dice)
    return next((difficulty for lowest, difficulty in RANDOM_HAZARDS if roll >= lowest), None), roll, candidates


def is_escape(chain: list[Location], position: int) -> bool:
    return position == len(chain) - 1 or chain[position].label.lower() == "escape"
