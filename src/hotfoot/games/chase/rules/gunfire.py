"""Firing, on the move or stopped."""

from dataclasses import dataclass

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import Fire
from hotfoot.games.chase.events import Fired
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Hazard
from hotfoot.games.chase.rules.conflict import opponents
from hotfoot.games.chase.rules.crashes import dent, lose_build, must_be_driving, suffer
from hotfoot.games.chase.rules.outcome import fall_if_down
from hotfoot.games.chase.rules.passengers import must_have_a_free_action
from hotfoot.games.chase.rules.skills import must_leave_it_to_the_keeper, number_for, obstacle_check
from hotfoot.games.chase.rules.turns import (
    able_to_act,
    count_attack,
    must_afford,
    must_be_their_turn,
    must_have_an_attack,
    take_turn,
)
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import TYRE, WOUNDED_DRIVER_DIFFICULTY
from hotfoot.games.cthulhu.checks import make_check
from hotfoot.games.cthulhu.commands import Reload
from hotfoot.games.cthulhu.events import Reloaded
from hotfoot.games.cthulhu.guns import Aim, gun_to_reload, is_armed, pull_trigger, reload, take_aim
from hotfoot.games.cthulhu.scene import controlled
from hotfoot.games.cthulhu.wounds import Blow, strike


@dataclass(slots=True)
class LinedUp:
    shooter: Participant
    victim: Participant  # For a shot at a tyre or a vehicle, this is the driver.
    aim: Aim
    armor: int


def may_fire(chase: Chase, command: Fire, seat: Seat) -> LinedUp:
    shooter, victim = opponents(chase, command.actor_id, command.target_id, seat)
    must_leave_it_to_the_keeper(seat, None, command.target)
    if not (seat.is_gm or command.weapon or is_armed(shooter)):
        raise Refusal("no_firearm", f"{shooter} has no firearm.")
    vehicle = chase.mover_of(victim)
    if victim.stranded and vehicle.able:  # their driver has gone on without them
        vehicle = victim
    if command.at == "person":
        armor = victim.own_armor + (vehicle.armor if vehicle.is_vehicle else 0)
    else:
        victim, armor = vehicle, TYRE["armor"] if command.at == "tyre" else 0
        must_be_driving(victim)
        if victim is chase.mover_of(shooter):
            raise Refusal("own_target", f"{shooter} is riding in that vehicle. Pick another target.")
    if command.moving or shooter.vehicle_id:
        must_have_a_free_action(shooter)
    if not command.moving:  # A passenger can take a stopped shot only if the driver stops.
        must_afford(chase, controlled(chase, chase.mover_of(shooter).actor_id, seat), 1)
    must_have_an_attack(chase, shooter)
    must_be_their_turn(chase, shooter, seat)
    penalty = command.moving + (TYRE["penalty"] if command.at == "tyre" else 0)
    aim = take_aim(shooter, command.weapon, command.range, penalty=penalty)
    check = aim.volleys[0].check
    if command.target is not None:
        check.target = number_for(shooter, check.skill, command.target, seat)
    return LinedUp(shooter, victim, aim, armor)


def _hit(chase: Chase, shot: LinedUp, blow: Blow, fired: Fired, play: Play) -> None:
    victim = shot.victim
    wounded = strike(shot.shooter, victim, blow, "firearms", shot.armor, play)
    fired.armor, fired.damage = wounded.armor, wounded.damage
    fall_if_down(chase, victim, play)
    if wounded.major_wound and victim.is_vehicle and victim.able:
        lurch = Hazard(skill="Drive Auto", difficulty=WOUNDED_DRIVER_DIFFICULTY)
        if not make_check(
            victim, obstacle_check(victim, lurch, play.seat), play, " to keep control after the wound"
        ).passed:
            suffer(chase, victim, lurch, play)


def fire(chase: Chase, command: Fire, play: Play) -> Fired:
    shot = may_fire(chase, command, play.seat)
    shooter, victim, (volley,) = shot.shooter, shot.victim, shot.aim.volleys
    take_turn(chase, shooter, play)
    count_attack(chase, shooter, victim)
    cost = int(not command.moving)
    chase.mover_of(shooter).movement_actions_remaining -= cost
    shooter.free_action_used = True
    fired = Fired(shooter.actor_id, victim.actor_id, command.at, command.moving, volley.check.penalty, cost)
    play.emit(fired)
    blows = pull_trigger(shooter, shot.aim, volley, play)
    fired.weapon, fired.malfunction = shot.aim.name, blows is None
    if not blows:
        return fired
    fired.passed, fired.extreme, fired.armor = True, blows[0].extreme, shot.armor
    if command.at == "person":
        _hit(chase, shot, blows[0], fired, play)
        return fired
    fired.damage = max(blows[0].roll(shooter, play) - shot.armor, 0)
    if command.at == "vehicle":
        dent(chase, victim, fired.damage, play)
    elif fired.damage >= TYRE["bursts_at"]:
        lose_build(chase, victim, TYRE["build"], play)
    return fired


def may_reload(chase: Chase, command: Reload, seat: Seat) -> tuple[Participant, str]:
    """Reloading takes a passenger's action, and anybody else's movement action."""
    shooter = able_to_act(chase, command.actor_id, seat)
    gun = gun_to_reload(shooter, command.weapon)
    if shooter.vehicle_id:
        must_have_a_free_action(shooter)
    else:
        must_afford(chase, shooter, 1)
    must_be_their_turn(chase, shooter, seat)
    return shooter, gun


def reload_gun(chase: Chase, command: Reload, play: Play) -> Reloaded:
    shooter, gun = may_reload(chase, command, play.seat)
    take_turn(chase, shooter, play)
    shooter.free_action_used = True
    shooter.movement_actions_remaining -= shooter.vehicle_id is None
    return reload(shooter, gun, play)
