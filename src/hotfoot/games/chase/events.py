"""What happened in a chase, as data. An action's event comes before the rolls and the harm that it led to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from hotfoot.core.shapes import Json, Record
from hotfoot.games.chase.state import Caller, Outcome
from hotfoot.games.cthulhu.events import Defense, Exchanged, Level, Reloaded, SharedEvent
from hotfoot.games.cthulhu.handover import Fate
from hotfoot.games.cthulhu.tables import Difficulty

Cause = Literal[
    "reached", "outran", "too_slow", "hid", "unpursued", "grabbed", "down", "stranded", "gave_up", "ruled", "elsewhere"
]
Stop = Literal["barrier", "hazard", "unknown_skill", "escape", "end_of_the_road"]


@dataclass
class SpeedRolled(Record):
    actor_id: str
    skill: str
    target: int
    roll: int
    outcome: Level
    mov_base: int
    mov_delta: int
    mov_adjusted: int
    type: Literal["speed_rolled"] = "speed_rolled"


@dataclass(slots=True)
class Reopened(Record):
    type: Literal["run_anyway"] = "run_anyway"


@dataclass(slots=True)
class Placed(Record):
    gap: int
    positions: dict[str, int]
    type: Literal["cut_to_the_chase"] = "cut_to_the_chase"


@dataclass(slots=True)
class RoadChanged(Record):
    how: Literal["replaced", "edited", "route", "extended"]
    position: int  # the first location that changed
    actor_id: str | None = None
    type: Literal["road_changed"] = "road_changed"


@dataclass(slots=True)
class Concealed(Record):
    sight: int | None
    type: Literal["concealed"] = "concealed"


@dataclass(slots=True)
class Resumed(Record):
    """A saved chase was opened at a table. `history` is the file's record of play."""

    round: int
    seated: list[str]  # These people were given seats because the file named no players.
    history: Json
    type: Literal["resumed"] = "resumed"


@dataclass(slots=True)
class NotCarried(Record):
    """Something in another program's save file that has no place in this chase."""

    what: str
    type: Literal["not_carried"] = "not_carried"


@dataclass(slots=True)
class RoundBegan(Record):
    round: int
    dex_order: list[str]
    movement_actions: dict[str, int]
    type: Literal["round_began"] = "round_began"


@dataclass(slots=True)
class TurnBegan(Record):
    actor_id: str
    out_of_order: bool
    type: Literal["turn_began"] = "turn_began"


@dataclass(slots=True)
class TurnEnded(Record):
    actor_id: str
    type: Literal["end_turn"] = "end_turn"


@dataclass
class Moved(Record):
    type: Literal["advance", "barrier", "break_barrier", "pedal_to_the_metal", "hide"]
    actor_id: str
    position: int
    actions_spent: int = 0
    result: str = "advanced"
    locations_moved: int = 0
    obstacle: str | None = None
    passed: bool | None = None
    bonus: int = 0
    penalty: int = 0
    damage: int = 0  # hit points lost on foot, Build lost in a crash, or what a smash dealt
    movement_debt: int = 0
    destroyed: bool | None = None
    stopped_by: Stop | None = None  # what cut a Pedal to the Metal short

    def plain(self) -> Json:
        copy = vars(self).copy()
        if self.obstacle is None:
            del copy["obstacle"]
        if self.passed is None:
            del copy["passed"]
        if self.destroyed is None:
            del copy["destroyed"]
        if self.stopped_by is None:
            del copy["stopped_by"]
        return copy


@dataclass(slots=True)
class Rammed(Record):
    actor_id: str
    target_id: str
    defense_kind: Defense
    penalty: int
    result: Literal["hit", "miss", "countered"] = "miss"
    damage: int = 0
    striker_damage: int = 0
    actions_spent: int = 1
    type: Literal["vehicle_conflict"] = "vehicle_conflict"


@dataclass(slots=True)
class Fired(Record):
    actor_id: str
    target_id: str
    at: Literal["person", "tyre", "vehicle"]
    moving: bool
    penalty: int
    actions_spent: int
    passed: bool = False
    extreme: bool = False
    armor: int = 0
    damage: int = 0
    weapon: str | None = None
    malfunction: bool = False
    type: Literal["fire"] = "fire"


@dataclass(slots=True)
class Assisted(Record):
    actor_id: str
    vehicle_id: str
    passed: bool = False
    actions_spent: int = 0
    type: Literal["assist_driver"] = "assist_driver"


@dataclass(slots=True)
class ModeChanged(Record):
    actor_id: str
    vehicle_key: str | None
    vehicle_id: str | None
    actions_spent: int
    type: Literal["change_mode"] = "change_mode"


@dataclass(slots=True)
class Crashed(Record):
    actor_id: str
    severity: str
    build_damage: int = 0
    movement_debt: int = 0
    wrecked: bool = False
    type: Literal["collision"] = "collision"


@dataclass(slots=True)
class Dented(Record):
    actor_id: str
    hit_points: int | None  # This is None if the damage was rolled in points of Build.
    build_lost: int
    build: int
    type: Literal["vehicle_damaged"] = "vehicle_damaged"


@dataclass(slots=True)
class Wrecked(Record):
    actor_id: str
    type: Literal["wrecked"] = "wrecked"


@dataclass(slots=True)
class HazardPlaced(Record):
    position: int
    hazard_id: str | None
    difficulty: Difficulty
    type: Literal["hazard_placed"] = "hazard_placed"


@dataclass(slots=True)
class HazardCalled(Record):
    caller: Caller
    luck_target: int
    roll: int
    passed: bool
    placer: Caller
    position: int
    type: Literal["sudden_hazard"] = "sudden_hazard"


@dataclass(slots=True)
class HazardRolled(Record):
    environment: str
    roll: int
    kind: Literal["clear", "hazard_or_barrier"]
    difficulty: Difficulty | None
    type: Literal["random_hazard"] = "random_hazard"


@dataclass(slots=True)
class Left(Record):
    actor_id: str
    fate: Fate
    cause: Cause
    type: Literal["left"] = "left"


@dataclass(slots=True)
class Concluded(Record):
    outcome: Outcome
    type: Literal["concluded"] = "concluded"


#: What somebody did with their turn.
Deed = Moved | Exchanged | Rammed | Fired | Assisted | ModeChanged | Reloaded | TurnEnded
_Course = SpeedRolled | Reopened | Placed | RoadChanged | RoundBegan | TurnBegan | Left | Concluded
_Mishap = Crashed | Dented | Wrecked | HazardPlaced | HazardCalled | HazardRolled
Event = Annotated[SharedEvent | Deed | _Course | _Mishap | Concealed | Resumed | NotCarried, Discriminator("type")]
