"""What an action would cost and risk, worked out through the same guards that would run it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from hotfoot.core.game import Odds
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, listed, percent
from hotfoot.games.chase.commands import Assist, ChangeMode, Command, EndTurn, Fire, Melee, Move, Ram, SuddenHazard
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Hazard
from hotfoot.games.chase.rules.conflict import may_melee, may_ram, ram_contest
from hotfoot.games.chase.rules.crashes import injury_of, severity_of
from hotfoot.games.chase.rules.dispatch import must_be_running
from hotfoot.games.chase.rules.fog import as_seen, in_sight
from hotfoot.games.chase.rules.gunfire import take_aim
from hotfoot.games.chase.rules.joining import may_change_mode
from hotfoot.games.chase.rules.movement import Plan, impact, may_move
from hotfoot.games.chase.rules.passengers import may_assist
from hotfoot.games.chase.rules.road import may_call_hazard
from hotfoot.games.chase.rules.turns import may_end_turn
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import COLLISIONS, LOST_ACTIONS
from hotfoot.games.cthulhu.contests import Contest
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.melee import square_up


@dataclass(slots=True)
class Prospect(Odds):
    cost: int = 0


@lru_cache(maxsize=256)
def chance_of_at_least(dice: Dice, needed: int) -> Fraction:
    ways = Counter({dice.plus: 1})
    for sides in dice.dice:
        after: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, sides + 1) if sides > 0 else range(sides, 0):
                after[total + face] += count
        ways = after
    return Fraction(sum(count for total, count in ways.items() if total >= needed), ways.total())


def _harm_of(hazard: Hazard, mover: Participant) -> str:
    if mover.is_vehicle:
        severity = severity_of(hazard, COLLISIONS)
        return f"a {severity} crash ({COLLISIONS[severity].text})"
    return f"{injury_of(hazard).text} damage"


def _moving(chase: Chase, mover: Participant, plan: Plan, seat: Seat) -> Prospect:
    if plan.hiding:
        contest, seeker = plan.hiding
        return Prospect(contest.chance, "to slip away", [f"{contest} ({seeker})", "Failing ends the turn"], plan.cost)
    ahead = chase.location_chain[mover.position + 1 :]
    rolls = [(check, location.hazard) for check, location in zip(plan.path, ahead, strict=False) if check]
    lines = []
    if harms := list(dict.fromkeys(_harm_of(hazard, mover) for _, hazard in rolls if hazard)):
        checks = "; then ".join(str(check) for check, _ in rolls)
        lines.append(f"{checks}. Failing means {listed(harms, 'or')} and {LOST_ACTIONS.text} lost actions")
    barrier = ahead[0].barrier
    if plan.climb:
        return Prospect(plan.climb.chance, "to get past", [f"{plan.climb}. Failing means staying put", *lines], 1)
    if plan.smash and barrier and barrier.hp:
        risk = ". Failing wrecks the vehicle" if mover.is_vehicle else ". The damage adds up from try to try"
        line = f"{plan.smash.text} against {barrier.hp} HP{risk}"
        return Prospect(chance_of_at_least(plan.smash, barrier.hp), "to smash through", [line, *lines], 1)
    if plan.blocked:
        lines.append(f"A barrier stops them after {counted(len(plan.path), 'location')}")
    if unseen := max(mover.position + len(plan.path) + 1 - in_sight(chase, seat), 0):
        return Prospect(None, "", [*lines, f"Runs blind into {counted(unseen, 'location')}"], plan.cost)
    clean = prod((check.chance for check, _ in rolls), start=Fraction(1)) if rolls else None
    return Prospect(clean, "to get through unharmed" if rolls else "", lines, plan.cost)


def _opposed(of: str, chosen: Contest, fighting_back: Contest | None, *lines: str) -> Prospect:
    """The odds of an opposed roll. Until the defender has chosen, the main chance assumes that they dodge."""
    other = [f"{percent(fighting_back.chance)} if they fight back"] if fighting_back else []
    return Prospect(chosen.chance, f"{of}, if they dodge" if other else of, [str(chosen), *other, *lines], 1)


def prospect(chase: Chase, command: Command, seat: Seat) -> Prospect:
    """The odds of a command, ignoring Luck. For a list of moves, they are the odds of the first."""
    must_be_running(chase)
    chase = as_seen(chase, seat)
    match command:
        case Move() if command.actions:
            return _moving(chase, *may_move(chase, command, seat), seat)
        case Melee():
            fighters = may_melee(chase, command, seat)
            chosen = square_up(*fighters, command.defense_kind or "dodge", command.maneuver)
            other = None if command.defense_kind else square_up(*fighters, "fight_back", command.maneuver)
            return _opposed(f"to {command.maneuver or 'hit'} {fighters[1]}", chosen, other)
        case Ram():
            drivers = may_ram(chase, command, seat)
            chosen = ram_contest(*drivers, command.defense_kind or "dodge")
            other = None if command.defense_kind else ram_contest(*drivers, "fight_back")
            return _opposed(f"to ram {drivers[1]}", chosen, other, f"Deals {impact(drivers[0]).text}, and takes half")
        case Fire():
            aim = take_aim(chase, command, seat)
            line = f"{aim.check}. Deals {aim.gun.damage}" + (f" less armour {aim.armor}" if aim.armor else "")
            return Prospect(aim.check.chance, "to hit", [line], int(not command.moving))
        case Assist():
            helper, check = may_assist(chase, command, seat)
            lines = [f"{check}. Takes a penalty die off the next Pedal to the Metal"]
            if chase.mover_of(helper).assist_penalty_reduction:
                lines.append("The driver is guided already, and help does not stack")
            return Prospect(check.chance, "to help", lines)
        case SuddenHazard():
            check, _ = may_call_hazard(chase, command, seat)
            return Prospect(check.chance, "to place it", [f"{check}. On a failure, the other side places it"])
        case ChangeMode():
            _, cost = may_change_mode(chase, command, seat)
            return Prospect(
                lines=["Ends the turn" + ("" if command.vehicle_id else ", with a new speed roll")], cost=cost
            )
        case EndTurn():
            may_end_turn(chase, command, seat)
    return Prospect()
