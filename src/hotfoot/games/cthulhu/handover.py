"""What passes from a chase to a combat, and back."""

from dataclasses import dataclass, field

from hotfoot.core.shapes import Json
from hotfoot.games.cthulhu.tables import Rollers


@dataclass(slots=True, kw_only=True)
class Handover:
    real_dice: Rollers
    #: The two sides, as entries that either game's scenario takes once it has added a `side`.
    fleeing: list[Json]
    following: list[Json]
    #: By id, how many locations each is from where the two sides meet.
    distances: dict[str, int] = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    road: Json | None = None  # keys of a chase's scenario, for the road from here on
