"""The Chase action: drivers, the gaps between them, and rams."""

from dataclasses import dataclass
from typing import Literal

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Path, Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.core.words import listed
from hotfoot.games.fight.arithmetic import Terms, Value, total
from hotfoot.games.fight.combatant import Combatant, Vehicle
from hotfoot.games.fight.commands import Chase, Ride, SetGap
from hotfoot.games.fight.events import Chased, ChasePointsTaken, GapSet, Rode, VehicleOut
from hotfoot.games.fight.rules.declaring import SKILL_OF, Declared, acting, declare
from hotfoot.games.fight.rules.fortune import attempt
from hotfoot.games.fight.rules.turns import able_to_act, must_be_present
from hotfoot.games.fight.rules.wounds import drop_mooks
from hotfoot.games.fight.state import Crash, Fight
from hotfoot.games.fight.tables import MOVES, STUNT, Move
from hotfoot.games.fight.values import Situation, Values

Gap = Literal["near", "far"]

MOVE_NAMES: dict[Move, str] = {
    "narrow": "Narrow the Gap",
    "widen": "Widen the Gap",
    "ram": "Ram or Sideswipe",
    "evade": "Evade",
}
GAP_AFTER: dict[Move, Gap] = {"narrow": "near", "widen": "far"}


def vehicle_under(driver: Combatant) -> Vehicle:
    if driver.vehicle is None:
        raise Refusal("no_vehicle", f"{driver} is not driving. The game master can give them a vehicle.")
    if driver.driving is None:
        raise Refusal("vehicle_out", f"{driver}'s vehicle is out of the chase.")
    return driver.vehicle


def must_be_a_rival(actor: Combatant, target: Combatant) -> None:
    must_be_present(target)
    vehicle_under(actor)
    vehicle_under(target)
    if actor.chase_role == target.chase_role:
        raise Refusal("same_role", f"A chase is between a pursuer and an evader, and {target} is not the other one.")


def _pair(one: Combatant, other: Combatant) -> tuple[str, str]:
    return (one.id, other.id) if one.chase_role == "pursuer" else (other.id, one.id)


def gap_between(fight: Fight, one: Combatant, other: Combatant) -> Gap:
    return "near" if _pair(one, other) in fight.near else "far"


def moves(fight: Fight, actor: Combatant, target: Combatant) -> list[Move]:
    return MOVES[actor.chase_role][gap_between(fight, actor, target)]


def _set_gap(fight: Fight, actor: Combatant, target: Combatant, gap: Gap) -> None:
    pair = _pair(actor, target)
    fight.near = [other for other in fight.near if other != pair] + [pair] * (gap == "near")


@dataclass(slots=True)
class Manoeuvre:
    """A Chase action that is legal and not yet rolled. The rule and the odds both read it."""

    declared: Declared
    target: Combatant
    move: Move
    driving: Value
    against: Value
    points: Value  # A success deals these Chase Points, plus its Outcome.
    bump: Value | None  # A driver who rams takes this many, if it is above 0.


def plan(fight: Fight, command: Chase, seat: Seat) -> Manoeuvre:
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_a_rival(actor, target)
    allowed = moves(fight, actor, target)
    move = command.move or allowed[0]
    if move not in allowed:
        choices = listed([f"{MOVE_NAMES[other]} ({other})" for other in allowed], "or")
        raise Refusal("wrong_move", f"{target} is {gap_between(fight, actor, target)}, so {actor} can only {choices}.")
    declared = declare(fight, "chase", Situation(targets=[target]), command, seat)
    own, theirs = (Values(fight, who, declared.situation) for who in (actor, target))
    skill = SKILL_OF["chase"]
    roll = declared.situation.rolled(own.skill(skill)), theirs.skill(skill).plus("Stunt", STUNT * command.stunt)
    if move != "ram":
        return Manoeuvre(declared, target, move, *roll, own.of("squeal").less(theirs.of("handling")), None)
    frame, *changes = own.of("frame").terms
    bump = theirs.of("frame").less(Value([frame._replace(label="own Frame"), *changes]))
    return Manoeuvre(declared, target, move, *roll, own.of("crunch").less(theirs.of("frame")), bump)


def chase(fight: Fight, command: Chase, play: Play) -> None:
    tried = plan(fight, command, play.seat)
    actor, target, sequence = tried.declared.actor, tried.target, fight.sequence
    with acting(fight, tried.declared, play):
        needed = tried.against.total - tried.driving.total
        roll = attempt(fight, actor, needed, command.dice, "driving", play)
        outcome, driving, against = (
            roll.total - needed,
            tried.driving.counted(sequence),
            tried.against.counted(sequence),
        )
        play.emit(Chased(actor.id, target.id, tried.move, driving, roll, against, outcome))
        if outcome < 0:
            return
        if gap := GAP_AFTER.get(tried.move):
            _set_gap(fight, actor, target, gap)
            play.emit(GapSet(actor.id, target.id, gap))
        target.rammed |= tried.move == "ram"
        _take_points(fight, target, [("Outcome", outcome), *tried.points.counted(sequence)], tried.move == "ram", play)
        if tried.bump and tried.bump.total > 0:
            _take_points(fight, actor, tried.bump.counted(sequence), True, play)


def _take_points(fight: Fight, driver: Combatant, terms: Terms, rammed: bool, play: Play) -> None:
    if driver.type == "mook":
        drop_mooks(fight, driver, 1, play)
        return
    points = max(total(terms), 0)
    driver.chase_points += points
    driver.condition_points += points * rammed
    play.emit(ChasePointsTaken(driver.id, terms, points, rammed))
    if fate := driver.vehicle_fate:
        passengers = [passenger.id for passenger in fight.passengers(driver)]
        fight.forget_gaps(driver)
        fight.set_down(driver)
        if fate == "crashed":
            fight.crashes = [crash for crash in fight.crashes if crash.driver != driver.id]
            fight.crashes.append(Crash(driver.id, [driver.id, *passengers]))
        play.emit(VehicleOut(driver.id, fate, passengers))


def set_gap(fight: Fight, command: SetGap, play: Play) -> None:
    play.seat.must_be_gm("set a gap")
    actor, target = fight.find(command.actor), fight.find(command.target)
    must_be_present(actor)
    must_be_a_rival(actor, target)
    if gap_between(fight, actor, target) == command.gap:
        raise Refusal("nothing_to_correct", f"{actor} and {target} are already {command.gap}.")
    _set_gap(fight, actor, target, command.gap)
    play.emit(GapSet(actor.id, target.id, command.gap, by_hand=True))


def must_have_room(passenger: Combatant, driver: Combatant) -> None:
    if passenger.driving:
        raise Refusal("is_driving", f"{passenger} is driving, and cannot ride too.")
    must_be_present(driver)
    vehicle_under(driver)


def must_have_a_driver(fight: Fight, passenger: Combatant, path: Path) -> None:
    """For somebody whose entry says that they ride with another."""
    if passenger.rides_with is None:
        return
    drivers = [c.id for c in fight.combatants if c.driving and (passenger.hidden or not c.hidden)]
    if passenger.driving:
        raise BadInput("bad_value", "cannot go with a vehicle of their own.", (*path, "rides_with"))
    if passenger.rides_with not in drivers:
        problem = f"{quoted(passenger.rides_with)} is not a driver in sight. {suggest(passenger.rides_with, drivers)}"
        raise BadInput("bad_value", problem, (*path, "rides_with"))


def ride(fight: Fight, command: Ride, play: Play) -> None:
    """It costs nothing, but a player waits for their turn, and so cannot jump out just before a crash."""
    passenger = able_to_act(fight, command.actor, play.seat)
    if command.driver:
        must_have_room(passenger, fight.find(command.driver, play.seat))
    if passenger.rides_with == command.driver:
        raise Refusal("nothing_to_correct", f"{passenger} is {'aboard' if command.driver else 'on foot'} already.")
    passenger.rides_with = command.driver
    play.emit(Rode(passenger.id, command.driver))
