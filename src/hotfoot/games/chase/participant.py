"""Somebody in a chase: on foot, at the wheel, or riding."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from hotfoot.core.shapes import Flag, Json, Name, between
from hotfoot.games.chase.road.locations import Position
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.chase.vehicles import Seats
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.numbers import Armor, Build, Mov

Side = Literal["quarry", "pursuer"]
Count = Annotated[int, between(0, 2**53)]


@dataclass(kw_only=True)
class Participant(Fighter):
    """A driver and their vehicle are one participant: `hp` is the driver's; MOV, `build` and `armor` the vehicle's."""

    side: Side
    position: Position = 0
    mov_base: Count = 0
    mov_adjusted: Count = 0
    movement_actions: Count = 0
    movement_actions_remaining: Count = 0
    movement_debt: Count = 0
    assist_penalty_reduction: Count = 0

    is_vehicle: Flag = False
    vehicle_key: Name | None = None
    build_max: Build = 0
    passengers: Seats | None = None  # This is how many passengers the vehicle seats, or None for no limit.
    vehicle_id: Name | None = None  # This is the id of the driver whom a passenger rides with.

    # These are the person's own numbers, kept for when they leave the vehicle.
    foot_mov: Mov = FOOT_MOV
    foot_build: Build = 0
    foot_armor: Armor = 0

    escaped: Flag = False
    captured: Flag = False
    dropped_out: Flag = False
    wrecked: Flag = False
    stranded: Flag = False  # Their vehicle can no longer move, and they have not yet gone on without it.
    held_by: Name | None = None  # who had hold of them as the chase began
    away: Flag = False  # They were out of it before it began, so they stay out of whatever follows too.
    hid_at: Position | None = None

    turn_over: Flag = False
    free_action_used: Flag = False  # A passenger's action uses this up, and so does a shot on the move.

    @property
    def in_chase(self) -> bool:
        return not (self.escaped or self.captured or self.dropped_out)

    @property
    def on_foot(self) -> bool:
        return not self.is_vehicle and self.vehicle_id is None

    @property
    def able(self) -> bool:
        return not (self.escaped or self.captured or self.dropped_out or self.stranded or self.unconscious)

    @property
    def waiting(self) -> bool:
        """Whether they still have a turn to take this round."""
        if self.vehicle_id is None:
            return self.movement_actions_remaining > 0 and not self.turn_over and self.able
        return not (self.turn_over or self.free_action_used) and self.able

    @property
    def own_armor(self) -> int:
        return self.foot_armor if self.is_vehicle else self.armor

    @property
    def driving_penalty(self) -> int:
        return int(self.is_vehicle and self.build < self.build_max and self.build * 2 <= self.build_max)

    def plain(self) -> Json:
        copy = vars(self).copy()
        copy["skills"] = self.skills.copy()
        copy["weapons"] = [weapon.plain() for weapon in self.weapons] if self.weapons else []
        copy["dropped"] = list(self.dropped)
        if self.resists:
            copy["resists"] = asdict(self.resists)
        return copy
