"""What can be asked of a chase."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, length
from hotfoot.games.chase.participant import Side
from hotfoot.games.chase.road.locations import Hazard, Length, Location, Locations, Position, Severity
from hotfoot.games.chase.state import Caller, Gap, Outcome, Sight
from hotfoot.games.chase.vehicles import Seats
from hotfoot.games.cthulhu.commands import SharedCommand
from hotfoot.games.cthulhu.events import Defense, Maneuver
from hotfoot.games.cthulhu.numbers import Armor, Build, MaxHitPoints, Mov, Rounds, Score, SkillName, Skills
from hotfoot.games.cthulhu.session import Intent
from hotfoot.games.cthulhu.sheet import Sheet
from hotfoot.games.cthulhu.tables import Range

MAX_MOVES = 100
MAX_STRETCH = 40

Actions = Annotated[int, between(0, 99)]


@dataclass(kw_only=True)
class AddParticipant(Sheet):
    """Somebody on foot or at the wheel. After the speed roll they join late, with a roll of their own."""

    side: Annotated[Side, AnyCase]
    mov: Mov | None = None
    player: Flag = False
    is_vehicle: Flag = False
    vehicle_key: Name | None = None
    passengers: Seats | None = None
    foot_mov: Mov | None = None
    foot_build: Build = 0
    current_position: Position | None = None
    type: Literal["add_participant"] = "add_participant"


@dataclass(kw_only=True)
class AddPassenger(Sheet):
    """Somebody who rides with the driver `vehicle_id`."""

    vehicle_id: Name
    player: Flag = False
    foot_mov: Mov | None = None
    type: Literal["add_passenger"] = "add_passenger"


@dataclass(slots=True, kw_only=True)
class Establish(Record):
    """Make the speed rolls."""

    type: Literal["establish"] = "establish"


@dataclass(slots=True, kw_only=True)
class RunAnyway(Record):
    """Overrule a speed roll that ended the chase."""

    type: Literal["run_anyway"] = "run_anyway"


@dataclass(slots=True, kw_only=True)
class CutToTheChase(Record):
    """Put everyone at their starting location."""

    gap: Gap = 2
    location_count: Length | None = None
    locations: Locations | None = None
    type: Literal["cut_to_the_chase"] = "cut_to_the_chase"


@dataclass(slots=True, kw_only=True)
class SetLocationChain(Record):
    """Replace the whole road. Nobody moves."""

    locations: Locations
    type: Literal["set_location_chain"] = "set_location_chain"


@dataclass(slots=True, kw_only=True)
class EditLocation(Record):
    """Replace one location."""

    position: Position
    location: Location
    type: Literal["edit_location"] = "edit_location"


@dataclass(slots=True, kw_only=True)
class Stretch(Record):
    """Some road: `locations` of your own, or a `terrain` for Hotfoot to lay out to that `length`."""

    locations: Locations | None = None
    terrain: Name | None = None
    length: Annotated[int, between(1, MAX_STRETCH)] | None = None


@dataclass(slots=True, kw_only=True)
class ChooseRoute(Stretch):
    """Replace the road ahead of a quarry, with `locations` or with a `terrain` and a `length`."""

    actor_id: Name
    type: Literal["choose_route"] = "choose_route"


@dataclass(slots=True, kw_only=True)
class ExtendRoad(Stretch):
    """Put more road in before the last location: `locations`, or a `terrain` and a `length`."""

    type: Literal["extend_road"] = "extend_road"


@dataclass(slots=True, kw_only=True)
class Conceal(Record):
    """Let players see only `sight` locations past the leader. With no `sight`, show them the whole road."""

    sight: Sight | None = None
    type: Literal["conceal"] = "conceal"


@dataclass(slots=True, kw_only=True)
class BeginRound(Record):
    """Hand out movement actions. A stranded crew that has not gone on is left behind."""

    type: Literal["begin_round"] = "begin_round"


@dataclass(slots=True, kw_only=True)
class Advance(Record):
    """Enter the next location, rolling against any hazard. Each cautious action buys a bonus die."""

    type: Literal["advance"]
    cautious_bonus_actions: Annotated[int, between(0, 2)] = 0
    skill: SkillName | None = None
    target: Score | None = None


@dataclass(slots=True, kw_only=True)
class PassBarrier(Record):
    """Get past the barrier ahead by skill."""

    type: Literal["barrier"]
    skill: SkillName | None = None
    target: Score | None = None


@dataclass(slots=True, kw_only=True)
class BreakBarrier(Record):
    """Smash the barrier ahead. A vehicle that fails is wrecked."""

    type: Literal["break_barrier"]


@dataclass(slots=True, kw_only=True)
class Pedal(Record):
    """Drive 2 to 5 locations for one action, with penalty dice on any hazard."""

    type: Literal["pedal_to_the_metal"]
    locations: Annotated[int, between(2, 5)]
    skill: SkillName | None = None
    target: Score | None = None


@dataclass(slots=True, kw_only=True)
class Hide(Record):
    """A quarry's Stealth against the pursuers' best Spot Hidden."""

    type: Literal["hide"]
    target: Score | None = None


MoveAction = Annotated[Advance | PassBarrier | BreakBarrier | Pedal | Hide, Discriminator("type")]


@dataclass(slots=True, kw_only=True)
class Move(Record):
    """Spend movement actions, in order."""

    actor_id: Name
    actions: Annotated[list[MoveAction], length(None, MAX_MOVES)]
    type: Literal["move"] = "move"


@dataclass(slots=True, kw_only=True)
class EndTurn(Record):
    """Give up the rest of this round's actions."""

    actor_id: Name
    type: Literal["end_turn"] = "end_turn"


@dataclass(slots=True, kw_only=True)
class Conflict(Record):
    actor_id: Name
    target_id: Name
    defense_kind: Annotated[Defense, AnyCase] | None = None  # None asks the defender


@dataclass(slots=True, kw_only=True)
class Melee(Conflict):
    """Strike, grab or trip somebody on foot at the same location."""

    maneuver: Annotated[Maneuver, AnyCase] | None = None
    declared_intent: Intent = ""
    weapon: Name | None = None
    type: Literal["melee"] = "melee"


@dataclass(slots=True, kw_only=True)
class Ram(Conflict):
    """Ram a vehicle at the same location."""

    type: Literal["vehicle_conflict"] = "vehicle_conflict"


@dataclass(slots=True, kw_only=True)
class Collide(Record):
    """The Keeper crashes a vehicle."""

    actor_id: Name
    severity: Annotated[Severity, AnyCase] = "moderate"
    type: Literal["collision"] = "collision"


@dataclass(slots=True, kw_only=True)
class Fire(Record):
    """Shoot: on the move for a penalty die, once a round, or stopped for a movement action.

    The Keeper judges the `range`, since a location has no fixed size. `target` is a number to roll against.
    """

    actor_id: Name
    target_id: Name
    moving: Flag = True
    at: Annotated[Literal["person", "tyre", "vehicle"], AnyCase] = "person"
    range: Annotated[Range, AnyCase] = "base"
    target: Score | None = None
    weapon: Name | None = None
    type: Literal["fire"] = "fire"


@dataclass(slots=True, kw_only=True)
class Assist(Record):
    """A passenger takes a penalty die off the driver's next Pedal to the Metal."""

    actor_id: Name
    skill: SkillName | None = None
    target: Score | None = None
    type: Literal["assist_driver"] = "assist_driver"


@dataclass(slots=True, kw_only=True)
class SuddenHazard(Record):
    """A Luck roll decides which side places a Regular hazard, and they are asked where. Callers alternate."""

    caller: Annotated[Caller, AnyCase]
    luck_target: Score | None = None
    position: Position | None = None
    hazard: Hazard | None = None
    type: Literal["sudden_hazard"] = "sudden_hazard"


@dataclass(slots=True, kw_only=True)
class RandomHazard(Record):
    """Roll on the random hazard table, and with a `position`, place the result."""

    environment: Annotated[Literal["normal", "hazardous", "safe"], AnyCase] = "normal"
    position: Position | None = None
    type: Literal["random_hazard"] = "random_hazard"


@dataclass(slots=True, kw_only=True)
class ChangeMode(Record):
    """Take the wheel of a `vehicle_key`, ride with the driver `vehicle_id`, or with neither, go on foot."""

    actor_id: Name
    vehicle_key: Name | None = None
    vehicle_id: Name | None = None
    type: Literal["change_mode"] = "change_mode"


@dataclass(slots=True, kw_only=True)
class GiveUp(Record):
    """A quarry is captured; a pursuer drops out."""

    actor_id: Name
    type: Literal["give_up"] = "give_up"


@dataclass(slots=True, kw_only=True)
class Correct(Record):
    """The Keeper moves somebody, sets any of their numbers, or brings them `back` into the chase."""

    actor_id: Name
    position: Position | None = None
    hp: Score | None = None
    hp_max: MaxHitPoints | None = None
    dex: Score | None = None
    con: Score | None = None
    luck: Score | None = None
    build: Build | None = None
    armor: Armor | None = None
    mov_adjusted: Mov | None = None
    movement_actions_remaining: Actions | None = None
    movement_debt: Actions | None = None
    major_wound: Flag | None = None
    san: Score | None = None
    insane: Flag | None = None
    bout: Rounds | None = None
    skills: Skills | None = None
    back: Flag = False
    type: Literal["correct"] = "correct"


@dataclass(slots=True, kw_only=True)
class Conclude(Record):
    """Settle the fate of every quarry who is still running."""

    outcome: Annotated[Outcome, AnyCase]
    type: Literal["conclude"] = "conclude"


SetUp = AddParticipant | AddPassenger | Establish | RunAnyway | CutToTheChase
Road = SetLocationChain | EditLocation | ChooseRoute | ExtendRoad | Conceal | SuddenHazard | RandomHazard
Turn = Move | EndTurn | Melee | Ram | Fire | Assist | ChangeMode | GiveUp
Keeping = BeginRound | Collide | Correct | Conclude
Command = Annotated[SetUp | Road | Turn | Keeping | SharedCommand, Discriminator("type")]
