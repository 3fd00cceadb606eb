"""Part 3, with Pedal to the Metal and hiding: spending movement actions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import Advance, BreakBarrier, EndTurn, Hide, Move, PassBarrier, Pedal
from hotfoot.games.chase.events import Moved, Stop
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Barrier, Hazard, is_escape
from hotfoot.games.chase.rules.crashes import dent, must_be_driving, place_hazard, suffer, wreck
from hotfoot.games.chase.rules.fog import in_sight
from hotfoot.games.chase.rules.outcome import escape_if_there, leave, put_at
from hotfoot.games.chase.rules.skills import has_no_number, must_leave_it_to_the_keeper, number_for, obstacle_check
from hotfoot.games.chase.rules.turns import able_to_act, end_turn, must_afford, must_be_their_turn, take_turn
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import PEDAL_PENALTY
from hotfoot.games.cthulhu.checks import Check, make_check, plain_check
from hotfoot.games.cthulhu.contests import Contest
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.melee import melee_dice
from hotfoot.games.cthulhu.wounds import roll_damage


@dataclass(slots=True)
class Plan:
    """An action that is legal and not yet rolled. The rule and the odds both read it."""

    cost: int
    #: The roll for each location to be entered; None where it is clear.
    path: list[Check | None]
    blocked: bool = False  # a barrier cuts the path short
    short: Stop | None = None  # why the path is shorter than the Pedal to the Metal that was asked for
    asked: int = 0
    penalty: int = 0
    climb: Check | None = None
    smash: Dice | None = None
    hiding: tuple[Contest, Participant] | None = None


_BLOCKED, _CLEAR = Plan(0, [], True), Plan(1, [None])


def impact(mover: Participant) -> Dice:
    """The damage of a smash or a ram: a D10 for each point of Build. A person with no Build deals an ordinary blow."""
    return dice_of(f"{max(mover.build, 1)}D10") if mover.is_vehicle or mover.build > 0 else melee_dice(mover)


def _plan_advance(chase: Chase, mover: Participant, action: Advance, seat: Seat) -> Plan:
    ahead = chase.ahead_of(mover)
    if ahead.barrier:
        return _BLOCKED
    if ahead.hazard is None:
        return _CLEAR
    care = action.cautious_bonus_actions
    return Plan(1 + care, [obstacle_check(mover, ahead.hazard, seat, action.skill, action.target, care)])


def _plan_barrier(chase: Chase, mover: Participant, action: PassBarrier | BreakBarrier, seat: Seat) -> Plan:
    ahead = chase.ahead_of(mover)
    if ahead.barrier is None:
        raise Refusal("no_barrier", f"There is no barrier ahead of {mover}. Advance instead.")
    beyond = None
    if ahead.hazard and isinstance(action, PassBarrier) and has_no_number(mover, ahead.hazard):
        beyond = obstacle_check(mover, ahead.hazard, seat, action.skill, action.target)
    elif ahead.hazard:
        beyond = obstacle_check(mover, ahead.hazard, seat)
    plan = Plan(1, [beyond])
    if isinstance(action, PassBarrier):
        plan.climb = obstacle_check(mover, ahead.barrier, seat, action.skill, action.target)
    elif ahead.barrier.hp is None:
        raise Refusal("unbreakable", "That barrier has no hit points, so it cannot be smashed. Get past it by skill.")
    else:
        plan.smash = impact(mover)
    return plan


def _plan_pedal(chase: Chase, driver: Participant, action: Pedal, seat: Seat) -> Plan:
    if chase.ahead_of(driver).barrier:
        return _BLOCKED
    plan = Plan(
        1,
        [],
        short="end_of_the_road",
        asked=action.locations,
        penalty=max(PEDAL_PENALTY[action.locations] - driver.assist_penalty_reduction, 0),
    )
    first = driver.position + 1
    for position, location in enumerate(chase.location_chain[first : first + action.locations], first):
        if location.barrier:
            plan.blocked, plan.short = True, "barrier"
            break
        if hazard := location.hazard:
            if chase.fog and position >= in_sight(chase, seat) and has_no_number(driver, hazard):
                plan.short = "unknown_skill"  # A refusal would tell the player what the concealed location holds.
                break
            plan.path.append(obstacle_check(driver, hazard, seat, action.skill, action.target, 0, plan.penalty))
        else:
            plan.path.append(None)
        if driver.side == "quarry" and is_escape(chase.location_chain, position):
            plan.short = "escape"
            break
    if len(plan.path) == action.locations:
        plan.short = None
    return plan


def _plan_hiding(chase: Chase, quarry: Participant, action: Hide, seat: Seat) -> Plan:
    seekers = [p for p in chase.participants.values() if p.side == "pursuer" and p.in_chase and not p.unconscious]
    if watcher := next((seeker for seeker in seekers if seeker.position == quarry.position), None):
        raise Refusal("in_plain_sight", f"{quarry} cannot hide with {watcher} at the same location.")
    if quarry.hid_at == quarry.position:
        raise Refusal("already_hid", f"{quarry} has been spotted hiding here. Move on before trying again.")
    seeker = max(seekers, key=lambda seeker: (not seeker.hidden, seeker.usual("Spot Hidden") or 0))
    stealth = Check("Stealth", number_for(quarry, "Stealth", action.target, seat))
    search = plain_check(seeker, "Spot Hidden")
    contest = Contest(stealth, search, stealth.target > search.target, ("stay hidden", "spot them"))
    return Plan(1, [], hiding=(contest, seeker))


_PLANNERS: dict[str, Callable[[Chase, Participant, Any, Seat], Plan]] = {
    "advance": _plan_advance,
    "barrier": _plan_barrier,
    "break_barrier": _plan_barrier,
    "pedal_to_the_metal": _plan_pedal,
    "hide": _plan_hiding,
}


def may_move(chase: Chase, command: Move, seat: Seat) -> tuple[Participant, Plan]:
    """The mover, and the plan of their first action. The later ones depend on the dice."""
    mover = able_to_act(chase, command.actor_id, seat)
    if mover.vehicle_id:
        raise Refusal("passenger", f"{mover} is a passenger, and has no movement actions.")
    cost = len(command.actions)
    for action in command.actions:
        if not seat.is_gm:
            must_leave_it_to_the_keeper(seat, getattr(action, "skill", None), getattr(action, "target", None))
        if isinstance(action, Advance):
            cost += action.cautious_bonus_actions
        elif isinstance(action, Pedal):
            must_be_driving(mover)
        elif isinstance(action, Hide) and mover.side != "quarry":
            raise Refusal("not_a_quarry", f"Only a quarry can hide, and {mover} is a pursuer.")
    must_afford(chase, mover, cost)
    must_be_their_turn(chase, mover, seat)
    first = command.actions[0]
    return mover, _PLANNERS[first.type](chase, mover, first, seat)


def _enter(chase: Chase, mover: Participant, check: Check | None, moved: Moved, play: Play) -> bool:
    """Moves one location on, whether or not the check passes. Returns False if a hazard was failed."""
    moved.position += 1
    moved.locations_moved += 1
    put_at(chase, mover, moved.position)
    passed = check is None or make_check(mover, check, play).passed
    # This comes before any harm, since whoever reaches the escape gets away however hurt they are.
    escape_if_there(chase, mover, play)
    if check is None or (hazard := chase.location_chain[moved.position].hazard) is None:
        return True
    if moved.type in ("advance", "pedal_to_the_metal"):
        moved.obstacle, moved.passed = hazard.hazard_id or "hazard", passed
        moved.bonus, moved.penalty = check.bonus, check.penalty
    if not passed:
        moved.result = "failed_hazard"
        damage, moved.movement_debt = suffer(chase, mover, hazard, play)
        moved.damage = moved.damage if moved.destroyed else damage
    return passed


def _smash(chase: Chase, mover: Participant, barrier: Barrier, plan: Plan, moved: Moved, play: Play) -> None:
    position, hp = mover.position + 1, barrier.hp or 0
    moved.damage = roll_damage(mover, impact(mover), play)
    moved.destroyed = moved.damage >= hp
    if not moved.destroyed:
        barrier.hp = hp - moved.damage
        moved.result = "wrecked" if mover.is_vehicle else "blocked_by_barrier"
        if mover.is_vehicle:
            wreck(chase, mover, play, against=position)
        return
    chase.location_chain[position].barrier = None
    _enter(chase, mover, plan.path[0], moved, play)
    debris = Hazard(hazard_id="debris", skill="Drive Auto" if mover.is_vehicle else "DEX")
    place_hazard(chase, debris, [position], play)
    if mover.is_vehicle:
        dent(chase, mover, hp // 2, play)


def _hide(chase: Chase, quarry: Participant, contest: Contest, seeker: Participant, moved: Moved, play: Play) -> None:
    moved.passed = contest.roll(quarry, seeker, play)[0] == "attacker"
    moved.result = "hidden" if moved.passed else "spotted"
    quarry.hid_at, quarry.movement_actions_remaining = quarry.position, 0
    if moved.passed:
        leave(chase, quarry, "escaped", "hid", play)


def _carry_out(chase: Chase, mover: Participant, plan: Plan, moved: Moved, play: Play) -> None:
    moved.actions_spent = plan.cost
    mover.movement_actions_remaining -= plan.cost
    if plan.hiding:
        _hide(chase, mover, *plan.hiding, moved, play)
        return
    if plan.climb or plan.smash:
        barrier = chase.ahead_of(mover).barrier
        assert barrier
        moved.obstacle = barrier.barrier_id or "barrier"
        if plan.climb is None:
            _smash(chase, mover, barrier, plan, moved, play)
            return
        moved.passed, moved.penalty = make_check(mover, plan.climb, play).passed, plan.climb.penalty
        if not moved.passed:
            moved.result = "blocked_by_barrier"
            return
    if moved.type == "pedal_to_the_metal" and plan.cost:
        moved.penalty, mover.assist_penalty_reduction = plan.penalty, 0
    for check in plan.path:
        if not _enter(chase, mover, check, moved, play):
            moved.stopped_by = "hazard" if moved.locations_moved < plan.asked else None
            return
    moved.stopped_by = plan.short
    if plan.blocked:
        moved.result = "blocked_by_barrier"


def move(chase: Chase, command: Move, play: Play) -> list[Moved]:
    """Takes a list of actions. A later one that the dice have made impossible costs nothing, and is not refused."""
    if not command.actions:
        end_turn(chase, EndTurn(actor_id=command.actor_id), play)
        return []
    mover, plan = may_move(chase, command, play.seat)
    take_turn(chase, mover, play)
    taken: list[Moved] = []
    for action in command.actions:
        if taken and not mover.able:
            break
        moved = Moved(action.type, mover.actor_id, mover.position)
        play.emit(moved)
        taken.append(moved)
        if len(taken) > 1:
            try:
                plan = _PLANNERS[action.type](chase, mover, action, play.seat)
                must_afford(chase, mover, plan.cost)
            except Refusal as refusal:
                moved.result = refusal.code
                continue
        _carry_out(chase, mover, plan, moved, play)
    return taken
