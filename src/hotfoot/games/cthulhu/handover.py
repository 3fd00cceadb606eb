"""What passes from a chase to a combat, and back."""

from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.shapes import Json
from hotfoot.games.cthulhu.tables import Rollers

Fate = Literal["escaped", "captured", "dropped_out"]


@dataclass(slots=True, kw_only=True)
class Handover:
    real_dice: Rollers
    #: The two sides, as entries that either game's scenario takes once it has added a `side`.
    fleeing: list[Json]
    following: list[Json]
    #: By id, how many locations each is from where the two sides meet.
    distances: dict[str, int] = field(default_factory=dict)
    #: By id, those who take no part in what follows: they are well away, or have surrendered, or never joined in.
    fates: dict[str, Fate] = field(default_factory=dict)
    road: Json | None = None  # keys of a chase's scenario, for the road from here on
