"""Firing, and the turns that lead up to it."""

from dataclasses import dataclass

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import percent
from hotfoot.games.combat.commands import Fire, Ready, TakeAim
from hotfoot.games.combat.events import Did, DidTo, Dived
from hotfoot.games.combat.rules.hiding import come_to_light
from hotfoot.games.combat.rules.melee import must_choose_for, target_of
from hotfoot.games.combat.rules.turns import able_to_act, on_turn, spend_turn
from hotfoot.games.combat.state import GUN_REACH, Combat, Combatant
from hotfoot.games.cthulhu.checks import make_check, plain_check
from hotfoot.games.cthulhu.commands import Reload
from hotfoot.games.cthulhu.guns import Aim, choose_gun, gun_to_reload, is_armed, reload, shoot, take_aim


@dataclass(slots=True)
class LinedUp:
    shooter: Combatant
    target: Combatant
    aim: Aim
    if_they_dive: Aim | None  # None if they cannot, or will not
    bonuses: list[str]
    penalties: list[str]


def _must_have_a_gun(shooter: Combatant, wanted: str | None, seat: Seat) -> None:
    if not (seat.is_gm or wanted or is_armed(shooter)):
        raise Refusal("no_firearm", f"{shooter} has no firearm.")
    choose_gun(shooter, wanted)


def _in_melee(combat: Combat, target: Combatant, shooter: Combatant) -> bool:
    """Whether the target is at blows with, or in a hold with, somebody other than the shooter."""
    others = (who for who in combat.participants.values() if who.able and not who.hidden and who is not shooter)
    return any(
        who.actor_id in (target.engaged_with, target.held_by) or target.actor_id in (who.engaged_with, who.held_by)
        for who in others
    )


def may_fire(combat: Combat, command: Fire, seat: Seat) -> LinedUp:
    shooter = on_turn(combat, command.actor_id, seat, attack=True, early=True)
    target = target_of(combat, shooter, command.target_id, seat, GUN_REACH)
    _must_have_a_gun(shooter, command.weapon, seat)
    if command.dive is not None:
        must_choose_for(target, seat)
    if command.into_melee is not None:
        seat.must_run_the_game("say whether a shot is into a melee")
    into_melee = _in_melee(combat, target, shooter) if command.into_melee is None else command.into_melee
    bonuses = ["aiming"] * (shooter.aiming_at == target.actor_id)
    penalties = ["cover"] * (command.cover or target.cover) + ["firing into melee"] * into_melee

    def aimed(dived: bool) -> Aim:
        return take_aim(shooter, command.weapon, command.range, command.shots, len(bonuses), len(penalties) + dived)

    may_dive = (
        command.dive is not False and target.standing and not target.held_by and (command.dive or not shooter.hidden)
    )
    return LinedUp(shooter, target, aimed(False), aimed(True) if may_dive else None, bonuses, penalties)


def _chooses_to_dive(shot: LinedUp, diving: Aim, play: Play) -> bool:
    standing, dodge = shot.aim.volleys[0].check.chance, plain_check(shot.target, "Dodge").chance
    hit = dodge * diving.volleys[0].check.chance + (1 - dodge) * standing
    options = [
        Option("stand", f"Stand your ground: {percent(standing)} to be hit"),
        Option("dive", f"Dive: {percent(hit)} to be hit, and you lose your next attack"),
    ]
    text = f"{shot.shooter} fires at {shot.target}. Dive for cover?"
    return bool(play.choose(Question("dive", shot.target.actor_id, text, options=options)) == "dive")


def fire(combat: Combat, command: Fire, play: Play) -> None:
    shot = may_fire(combat, command, play.seat)
    shooter, target, aim = shot.shooter, shot.target, shot.aim
    if shot.if_they_dive and (command.dive or _chooses_to_dive(shot, shot.if_they_dive, play)):
        play.emit(dived := Dived(target.actor_id))
        target.lost_attacks, target.aiming_at = min(target.lost_attacks + 1, target.attacks_per_round), None
        dived.passed = make_check(target, plain_check(target, "Dodge"), play, " to dive for cover").passed
        aim = shot.if_they_dive if dived.passed else aim
    spend_turn(shooter, gun=True, attack=True)
    shoot(shooter, target, aim, play)
    come_to_light(shooter, target, play)


def may_aim(combat: Combat, command: TakeAim, seat: Seat) -> tuple[Combatant, Combatant]:
    shooter = on_turn(combat, command.actor_id, seat, early=True)
    target = target_of(combat, shooter, command.target_id, seat, GUN_REACH)
    _must_have_a_gun(shooter, None, seat)
    return shooter, target


def aim_at(combat: Combat, command: TakeAim, play: Play) -> None:
    shooter, target = may_aim(combat, command, play.seat)
    spend_turn(shooter, gun=True)
    shooter.aiming_at = target.actor_id
    play.emit(DidTo("aim", shooter.actor_id, target.actor_id))


def may_ready(combat: Combat, command: Ready, seat: Seat) -> Combatant:
    shooter = able_to_act(combat, command.actor_id, seat)
    if shooter.readied == command.readied:
        raise Refusal("no_change", f"{shooter} has {'a' if shooter.readied else 'no'} gun readied.")
    if command.readied:
        _must_have_a_gun(on_turn(combat, shooter.actor_id, seat), None, seat)
    return shooter


def ready(combat: Combat, command: Ready, play: Play) -> None:
    shooter = may_ready(combat, command, play.seat)
    if command.readied:
        spend_turn(shooter, gun=True)
    else:
        shooter.readied, shooter.aiming_at = False, None
    play.emit(Did("ready" if command.readied else "lower", shooter.actor_id))


def may_reload(combat: Combat, command: Reload, seat: Seat) -> tuple[Combatant, str]:
    """Once the combat is decided, it takes no turn."""
    id_ = command.actor_id
    shooter = able_to_act(combat, id_, seat) if combat.over else on_turn(combat, id_, seat, early=True)
    return shooter, gun_to_reload(shooter, command.weapon)


def reload_gun(combat: Combat, command: Reload, play: Play) -> None:
    shooter, gun = may_reload(combat, command, play.seat)
    spend_turn(shooter, gun=True)
    reload(shooter, gun, play)
