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
from hotfoot.games.chase.rules.turns import controlled, must_afford, must_be_their_turn, take_turn
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import TYRE, WOUNDED_DRIVER_DIFFICULTY
from hotfoot.games.cthulhu.checks import EXTREME, RANK, Check, make_check
from hotfoot.games.cthulhu.dice import dice_of
from hotfoot.games.cthulhu.fighter import Weapon
from hotfoot.games.cthulhu.tables import RANGE_DIFFICULTY, UNNAMED_FIREARM
from hotfoot.games.cthulhu.wounds import extreme_damage, roll_damage, wound

_ANY_GUN = Weapon(name="Handgun", damage=UNNAMED_FIREARM)


@dataclass(slots=True)
class Aim:
    shooter: Participant
    victim: Participant  # For a shot at a tyre or a vehicle, this is the driver.
    gun: Weapon
    check: Check
    armor: int


def is_armed(participant: Participant) -> bool:
    return "Handgun" in participant.skills or any(weapon.kind == "firearm" for weapon in participant.weapons)


def take_aim(chase: Chase, command: Fire, seat: Seat) -> Aim:
    shooter, victim = opponents(chase, command.actor_id, command.target_id, seat)
    must_leave_it_to_the_keeper(seat, None, command.target)
    if not (seat.is_gm or is_armed(shooter)):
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
    must_be_their_turn(chase, shooter, seat)
    gun = shooter.weapon_for("firearm") or _ANY_GUN
    skill = shooter.skill_with(gun, "Handgun")
    penalty = command.moving + (TYRE["penalty"] if command.at == "tyre" else 0)
    number = number_for(shooter, skill, command.target, seat)
    return Aim(shooter, victim, gun, Check(skill, number, RANGE_DIFFICULTY[command.range], 0, penalty), armor)


def _hit(chase: Chase, victim: Participant, rolled: int, armor: int, play: Play) -> None:
    major = wound(victim, rolled, armor, play).major_wound
    fall_if_down(chase, victim, play)
    if major and victim.is_vehicle and victim.able:
        lurch = Hazard(skill="Drive Auto", difficulty=WOUNDED_DRIVER_DIFFICULTY)
        if not make_check(
            victim, obstacle_check(victim, lurch, play.seat), play, " to keep control after the wound"
        ).passed:
            suffer(chase, victim, lurch, play)


def fire(chase: Chase, command: Fire, play: Play) -> Fired:
    aim = take_aim(chase, command, play.seat)
    shooter, victim, gun = aim.shooter, aim.victim, aim.gun
    take_turn(chase, shooter, play)
    cost = int(not command.moving)
    chase.mover_of(shooter).movement_actions_remaining -= cost
    shooter.free_action_used |= command.moving or shooter.vehicle_id is not None
    fired = Fired(shooter.actor_id, victim.actor_id, command.at, command.moving, aim.check.penalty, cost)
    play.emit(fired)
    shot = make_check(shooter, aim.check, play)
    if not shot.passed:
        return fired
    fired.passed, fired.extreme, fired.armor = True, RANK[shot.outcome] >= EXTREME, aim.armor
    if fired.extreme:
        rolled = extreme_damage(shooter, dice_of(gun.damage), None if gun.impales is False else gun.damage, play)
    else:
        rolled = roll_damage(shooter, dice_of(gun.damage), play)
    fired.damage = max(rolled - aim.armor, 0)
    if command.at == "person":
        _hit(chase, victim, rolled, aim.armor, play)
    elif command.at == "vehicle":
        dent(chase, victim, fired.damage, play)
    elif fired.damage >= TYRE["bursts_at"]:
        lose_build(chase, victim, TYRE["build"], play)
    return fired
