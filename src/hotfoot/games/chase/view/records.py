"""The shape of a chase's view. A key that is not required is there only for the seats that may know it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hotfoot.core.view import Board, Heading
from hotfoot.games.chase.participant import Side
from hotfoot.games.chase.state import Outcome
from hotfoot.games.cthulhu.tables import Difficulty, Rollers
from hotfoot.games.cthulhu.view.records import Action, Ailment, Shown

Status = Literal["escaped", "captured", "dropped_out", "wrecked", "stranded", Ailment]


class VehicleView(TypedDict):
    key: str | None
    label: str
    build: int
    build_max: int
    armor: int
    impaired: bool
    assisted: bool


class OpenNumbers(TypedDict):
    """The numbers that are drawn on the track, which every seat sees."""

    mov_adjusted: int
    movement_actions: int
    movement_actions_remaining: int
    movement_debt: int


class ParticipantView(OpenNumbers, Shown):
    side: Side
    position: int | None  # None beyond what this seat sees of the road
    status: list[Status]
    waiting: bool
    vehicle: VehicleView | None
    rides_with: str | None


class ObstacleView(TypedDict):
    skill: str
    target: int | None
    difficulty: Difficulty


class HazardView(ObstacleView):
    hazard_id: str | None
    damage_dice: str | None
    collision_severity: str | None


class BarrierView(ObstacleView):
    barrier_id: str | None
    hp: int | None
    hp_max: int | None


class LocationView(TypedDict):
    position: int
    label: str
    hazard: HazardView | None
    barrier: BarrierView | None
    escape: bool


class HeldUp(TypedDict):
    """The reason that whoever is up cannot roll for the obstacle ahead."""

    actor_id: str
    skill: str
    why: str


class ChaseBoard(Board):
    round: int
    outcome: Outcome | None
    outran: bool
    next: str | None
    participants: list[ParticipantView]
    locations: list[LocationView]
    concealed: bool
    held_up: HeldUp | None
    real_dice: Rollers
    actions: list[Action]
    sight: NotRequired[int | None]
    players_see: NotRequired[int]
    options: NotRequired[dict[str, str]]


class ChaseView(Heading, ChaseBoard):
    """What one seat sees of a chase."""
