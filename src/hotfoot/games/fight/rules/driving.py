"""The Chase action: drivers, the gaps between them, and rams."""

from dataclasses import dataclass
from typing import Literal

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import listed
from hotfoot.games.fight.arithmetic import Terms, total
from hotfoot.games.fight.combatant import Combatant, Vehicle
from hotfoot.games.fight.commands import Chase, SetGap
from hotfoot.games.fight.events import Chased, ChasePointsTaken, GapSet, VehicleOut
from hotfoot.games.fight.rules.turns import able_to_act, cost_of, must_be_present, spend
from hotfoot.games.fight.rules.wounds import drop_mooks
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import check_dice, roll_swerve
from hotfoot.games.fight.tables import MOVES, Move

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

    actor: Combatant
    target: Combatant
    move: Move
    cost: int
    points: Terms  # A success deals these Chase Points, plus its Outcome.
    bump: Terms  # A driver who rams takes this many, if the sum is above 0.


def plan(fight: Fight, command: Chase, seat: Seat) -> Manoeuvre:
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_a_rival(actor, target)
    allowed = moves(fight, actor, target)
    move = command.move or allowed[0]
    if move not in allowed:
        choices = listed([f"{MOVE_NAMES[other]} ({other})" for other in allowed], "or")
        raise Refusal("wrong_move", f"{target} is {gap_between(fight, actor, target)}, so {actor} can only {choices}.")
    check_dice(actor, command.swerve, command.fortune, seat)
    cost = cost_of(actor, "chase", command.cost, seat)
    own, theirs = vehicle_under(actor), vehicle_under(target)
    if move != "ram":
        return Manoeuvre(actor, target, move, cost, [("Squeal", own.squeal), ("Handling", -theirs.handling)], [])
    bump = [("Frame", theirs.frame), ("own Frame", -own.frame)]
    return Manoeuvre(actor, target, move, cost, [("Crunch", own.crunch), ("Frame", -theirs.frame)], bump)


def chase(fight: Fight, command: Chase, play: Play) -> None:
    tried = plan(fight, command, play.seat)
    actor, target = tried.actor, tried.target
    spent = spend(fight, actor, tried.cost, "chase")
    driving, against = actor.skill("Driving"), target.skill("Driving")
    roll = roll_swerve(actor, command.swerve, command.fortune, play)
    outcome = total(driving) + roll.total - total(against)
    play.emit(Chased(actor.id, target.id, tried.move, driving, roll, against, outcome))
    if outcome >= 0:
        if gap := GAP_AFTER.get(tried.move):
            _set_gap(fight, actor, target, gap)
            play.emit(GapSet(actor.id, target.id, gap))
        target.rammed |= tried.move == "ram"
        _take_points(fight, target, [("Outcome", outcome), *tried.points], tried.move == "ram", play)
        if total(tried.bump) > 0:
            _take_points(fight, actor, tried.bump, True, play)
    play.emit(spent)


def _take_points(fight: Fight, driver: Combatant, terms: Terms, rammed: bool, play: Play) -> None:
    if driver.type == "mook":
        drop_mooks(fight, driver, 1, play)
        return
    points = max(total(terms), 0)
    driver.chase_points += points
    driver.condition_points += points * rammed
    play.emit(ChasePointsTaken(driver.id, terms, points, rammed))
    if fate := driver.vehicle_fate:
        fight.forget_gaps(driver)
        play.emit(VehicleOut(driver.id, fate))


def set_gap(fight: Fight, command: SetGap, play: Play) -> None:
    play.seat.must_be_gm("set a gap")
    actor, target = fight.find(command.actor), fight.find(command.target)
    must_be_present(actor)
    must_be_a_rival(actor, target)
    if gap_between(fight, actor, target) == command.gap:
        raise Refusal("nothing_to_correct", f"{actor} and {target} are already {command.gap}.")
    _set_gap(fight, actor, target, command.gap)
    play.emit(GapSet(actor.id, target.id, command.gap, by_hand=True))
