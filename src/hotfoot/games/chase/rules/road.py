"""Changing the road: edits, Choosing a Route, and sudden and random hazards."""

from dataclasses import replace

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import (
    ChooseRoute,
    EditLocation,
    ExtendRoad,
    RandomHazard,
    SetLocationChain,
    SuddenHazard,
)
from hotfoot.games.chase.events import HazardCalled, HazardRolled, RoadChanged
from hotfoot.games.chase.road.locations import Hazard, Location, roll_for_hazard
from hotfoot.games.chase.road.stretches import stretch_of
from hotfoot.games.chase.rules.crashes import place_hazard
from hotfoot.games.chase.rules.fog import in_sight
from hotfoot.games.chase.rules.outcome import escape_if_there
from hotfoot.games.chase.rules.rounds import must_have_a_road
from hotfoot.games.chase.rules.skills import must_leave_numbers_to_the_sheets
from hotfoot.games.chase.rules.turns import able_to_act
from hotfoot.games.chase.state import Caller, Chase
from hotfoot.games.cthulhu.checks import Check, roll_check
from hotfoot.games.cthulhu.events import Rolled
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import BASE_SKILLS

_OTHER: dict[Caller, Caller] = {"players": "keeper", "keeper": "players"}


def lay_road(chase: Chase, chain: list[Location], changed: RoadChanged, play: Play) -> None:
    chase.location_chain = chain
    if chase.fog and changed.how != "edited":  # Nobody has been down the new road, so it is concealed again.
        chase.fog.reached = min(chase.fog.reached, max(changed.position - 1, 0))
    play.emit(changed)
    for participant in chase.participants.values():
        participant.position = min(participant.position, len(chain) - 1)
        if chase.round:
            escape_if_there(chase, participant, play)


def set_location_chain(chase: Chase, command: SetLocationChain, play: Play) -> None:
    (play.seat.must_be_gm if chase.round else play.seat.must_run_the_game)("replace the road")
    must_leave_numbers_to_the_sheets(play.seat, command.locations)
    for participant in chase.participants.values():
        if participant.in_chase and participant.position >= len(command.locations):
            raise Refusal("too_short", f"{participant} is at location {participant.position}, past that chain's end.")
    lay_road(chase, command.locations, RoadChanged("replaced", 0), play)


def edit_location(chase: Chase, command: EditLocation, play: Play) -> None:
    (play.seat.must_be_gm if chase.round else play.seat.must_run_the_game)("edit a location")
    must_leave_numbers_to_the_sheets(play.seat, [command.location])
    chase.location(command.position)
    chain = list(chase.location_chain)
    chain[command.position] = command.location
    lay_road(chase, chain, RoadChanged("edited", command.position), play)


def fork_of(chase: Chase, actor_id: str, seat: Seat) -> int:
    """The last location that a quarry's new route shares with the old one."""
    seat.must_run_the_game("lay out a route")
    quarry = able_to_act(chase, actor_id, seat)
    must_have_a_road(chase)
    if quarry.side != "quarry":
        raise Refusal("not_a_quarry", f"Only a quarry chooses the route, and {quarry} is a pursuer.")
    for other in chase.participants.values():
        if other.side == "quarry" and other.in_chase and other.position > quarry.position:
            raise Refusal("not_in_the_lead", f"{other} is already further down the old road, so the choice is theirs.")
    return quarry.position


def choose_route(chase: Chase, command: ChooseRoute, play: Play) -> RoadChanged:
    """Replaces the road ahead of a quarry. A pursuer who had passed the fork is moved back to it."""
    fork = fork_of(chase, command.actor_id, play.seat)
    overshot = [participant for participant in chase.participants.values() if participant.position > fork]
    changed = RoadChanged("route", fork + 1, command.actor_id)
    route = stretch_of(chase, command, play, kept=fork + 1, start=False)
    lay_road(chase, chase.location_chain[: fork + 1] + route, changed, play)
    for participant in overshot:
        participant.position = len(chase.location_chain) - 1 if participant.escaped else fork
    return changed


def extend_road(chase: Chase, command: ExtendRoad, play: Play) -> None:
    """Adds road before the last location. Only those who have already escaped move along with that location."""
    (play.seat.must_be_gm if chase.round else play.seat.must_run_the_game)("extend the road")
    must_have_a_road(chase)
    *before, last = chase.location_chain
    stretch = stretch_of(chase, command, play, kept=len(before) + 1, start=False, end=False)
    for participant in chase.participants.values():
        if participant.escaped and participant.position == len(before):
            participant.position += len(stretch)
    lay_road(chase, [*before, *stretch, last], RoadChanged("extended", len(before)), play)


def _must_be_clear(chase: Chase, position: int) -> None:
    if chase.location(position).hazard:
        raise Refusal("hazard_there", f"Location {position} has a hazard already. Pick another.")


def _spot_against(chase: Chase, side: str, seat: Seat) -> int:
    """Finds the nearest location ahead of `side` that has no hazard.

    If there is none and this seat sees the whole road, a location ahead of anybody will do.
    """
    sees_all = in_sight(chase, seat) == len(chase.location_chain)
    for movers in (chase.running(side), chase.running() if sees_all else []):
        for mover in sorted(movers, key=lambda mover: -mover.position):
            for position in range(mover.position + 1, in_sight(chase, seat)):
                if chase.location_chain[position].hazard is None:
                    return position
    raise Refusal("no_room", f"Every location in sight ahead of the {side} has a hazard already.")


def may_call_hazard(chase: Chase, command: SuddenHazard, seat: Seat) -> tuple[Check, dict[Caller, int]]:
    """The Luck roll, and where each side would put the hazard."""
    if command != SuddenHazard(caller="players"):
        seat.must_run_the_game("call a hazard for the Keeper, or set its details")
    must_leave_numbers_to_the_sheets(seat, [Location(hazard=command.hazard)])
    must_have_a_road(chase)
    if command.caller == chase.last_caller:
        raise Refusal("must_alternate", f"Callers alternate: the next call is for the {_OTHER[command.caller]}.")
    if command.hazard and command.hazard.difficulty != "regular":
        raise BadInput("bad_value", "a sudden hazard is always Regular.", ("hazard", "difficulty"))
    everyone = list(chase.participants.values())
    players = [p for p in everyone if p.player] or [p for p in everyone if p.side == "quarry"]
    luck = min((p.luck for p in players if p.luck is not None and p.in_chase), default=None)
    if command.luck_target is not None and (seat.is_gm or luck is None):
        luck = command.luck_target
    check = Check("Luck", BASE_SKILLS["Luck"] if luck is None else luck)
    if command.position is not None:
        _must_be_clear(chase, command.position)
        return check, {"players": command.position, "keeper": command.position}
    ours, theirs = ("pursuer", "quarry") if players and players[0].side == "pursuer" else ("quarry", "pursuer")
    return check, {"players": _spot_against(chase, theirs, seat), "keeper": _spot_against(chase, ours, seat)}


def sudden_hazard(chase: Chase, command: SuddenHazard, play: Play) -> HazardCalled:
    check, spots = may_call_hazard(chase, command, play.seat)
    caller = chase.last_caller = command.caller
    called = HazardCalled(caller, check.target, 0, False, caller, 0)
    play.emit(called)
    luck = roll_check(Fighter(actor_id=caller, name=caller, dex=0, hp=1, hp_max=1), check, play)
    called.roll, called.passed = luck.roll, luck.passed
    called.placer = caller if luck.passed else _OTHER[caller]
    called.position = spots[called.placer]
    hazard = command.hazard or _unnamed_hazard(chase)
    place_hazard(chase, replace(hazard, hazard_id=hazard.hazard_id or "sudden hazard"), [called.position], play)
    return called


def _unnamed_hazard(chase: Chase) -> Hazard:
    return Hazard(skill="Drive Auto" if any(mover.is_vehicle for mover in chase.running()) else "DEX")


def random_hazard(chase: Chase, command: RandomHazard, play: Play) -> HazardRolled:
    play.seat.must_run_the_game("roll for a random hazard")
    if command.position is not None:
        _must_be_clear(chase, command.position)
    difficulty, roll, candidates = roll_for_hazard(command.environment, play)
    rolled = HazardRolled(command.environment, roll, "hazard_or_barrier" if difficulty else "clear", difficulty)
    play.emit(rolled)
    play.emit(Rolled("keeper", "random_hazard", "1D100", candidates, roll))
    if difficulty and command.position is not None:
        hazard = replace(_unnamed_hazard(chase), hazard_id="random hazard", difficulty=difficulty)
        place_hazard(chase, hazard, [command.position], play)
    return rolled
