"""A chase as it stands. Its history is in its events."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, length
from hotfoot.games.chase.participant import Count, Participant
from hotfoot.games.chase.road.locations import MAX_LOCATIONS, Location, Position
from hotfoot.games.chase.vehicles import Garage
from hotfoot.games.cthulhu.commands import MAX_PARTICIPANTS
from hotfoot.games.cthulhu.scene import find
from hotfoot.games.cthulhu.tables import Rollers

Outcome = Literal["escaped", "captured", "split"]
Caller = Literal["players", "keeper"]
Gap = Annotated[int, between(1, 2)]
Sight = Annotated[int, between(1, 9)]


@dataclass(slots=True, kw_only=True)
class Options(Record):
    debt: Annotated[Literal["next_round", "immediate"], AnyCase] = "next_round"
    placement: Annotated[Literal["level", "staggered"], AnyCase] = "level"
    attacks: Annotated[Literal["per_action", "per_round"], AnyCase] = "per_action"
    vehicles: Garage = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Fog(Record):
    """Players see `sight` locations past the furthest that any of their characters has reached."""

    sight: Sight
    reached: Position = 0


@dataclass(slots=True, kw_only=True)
class Chase(Record):
    chase_id: Name
    options: Options = field(default_factory=Options)
    enforce_order: Flag = False
    status: Literal["active", "concluded"] = "active"
    outcome: Outcome | None = None
    participants: Annotated[dict[str, Participant], length(None, MAX_PARTICIPANTS)] = field(default_factory=dict)
    location_chain: Annotated[list[Location], length(None, MAX_LOCATIONS)] = field(default_factory=list)
    established: Flag = False
    outran: Flag = False  # The chase ended at the speed roll, so the Keeper may choose to run it anyway.
    round: Count = 0
    dex_order: list[str] = field(default_factory=list)
    acting: str | None = None  # who acted last in this round
    last_caller: Caller | None = None  # This is who called the last sudden hazard.
    gap: Gap = 2  # The scenario's gap is kept in case the Keeper overrules the speed roll.
    fog: Fog | None = None
    real_dice: Rollers = "nobody"

    @property
    def name(self) -> str:
        return self.chase_id

    def find(self, actor_id: str, seat: Seat = GM) -> Participant:
        return find(self, actor_id, seat)

    def running(self, side: str | None = None) -> list[Participant]:
        """The drivers and the people on foot who can still move."""
        return [p for p in self.participants.values() if p.vehicle_id is None and side in (None, p.side) and p.able]

    def riding_with(self, driver: Participant) -> list[Participant]:
        if not driver.is_vehicle:
            return []
        return [p for p in self.participants.values() if p.vehicle_id == driver.actor_id and not p.stranded]

    def mover_of(self, participant: Participant) -> Participant:
        """Returns a passenger's driver. Anybody else is their own mover."""
        return self.participants[participant.vehicle_id] if participant.vehicle_id else participant

    @property
    def up(self) -> Participant | None:
        """Whose turn it is; None once the round is over."""
        for actor_id in self.dex_order:
            if (participant := self.participants[actor_id]).waiting:
                return participant
        return None

    def ahead_of(self, participant: Participant) -> Location:
        if participant.position + 1 >= len(self.location_chain):
            raise Refusal("end_of_the_road", f"{participant} is at the last location, and can go no further.")
        return self.location_chain[participant.position + 1]

    def location(self, position: int) -> Location:
        if position >= len(self.location_chain):
            raise Refusal("no_location", f"There is no location {position}: the chain has {len(self.location_chain)}.")
        return self.location_chain[position]
