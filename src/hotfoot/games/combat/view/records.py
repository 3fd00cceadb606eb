"""The shape of a combat's view. A key that is not required is there only for the seats that may know it."""

from typing import Literal, NotRequired

from hotfoot.core.view import Board, Heading
from hotfoot.games.combat.state import Outcome, Side
from hotfoot.games.cthulhu.tables import Rollers
from hotfoot.games.cthulhu.view.records import Action, Ailment, Shown

Status = Literal[
    Ailment, "fled", "gave_up", "held", "prone", "cover", "readied", "aiming", "delayed", "dived", "disarmed"
]


class CombatantView(Shown):
    side: Side
    status: list[Status]
    waiting: bool
    arrives_in: int
    held_by: str | None
    initiative: NotRequired[int]
    attacks_left: NotRequired[int]


class CombatBoard(Board):
    round: int
    outcome: Outcome | None
    next: str | None
    participants: list[CombatantView]
    real_dice: Rollers
    actions: list[Action]


class CombatView(Heading, CombatBoard):
    """What one seat sees of a combat."""
