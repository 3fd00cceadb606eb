"""People as a combat's scenario lists them."""

from dataclasses import dataclass
from typing import Annotated

from hotfoot.core.shapes import AnyCase, Flag
from hotfoot.games.combat.state import RoundsAway, Side
from hotfoot.games.cthulhu.entries import Entrant


@dataclass(kw_only=True)
class Entry(Entrant):
    """With no `side`, a player's character is an investigator and anybody else a foe."""

    side: Annotated[Side, AnyCase] | None = None
    readied: Flag = False
    cover: Flag = False
    gave_up: Flag = False
    arrives_in: RoundsAway = 0
