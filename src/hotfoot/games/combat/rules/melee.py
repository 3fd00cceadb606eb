"""Blows and manoeuvres, and the holds that come of them."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Forbidden, Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.combat.commands import Melee, Release
from hotfoot.games.combat.events import DidTo, Dropped
from hotfoot.games.combat.rules.hiding import come_to_light
from hotfoot.games.combat.rules.turns import must_be_there, on_turn, spend_turn
from hotfoot.games.combat.state import Combat, Combatant
from hotfoot.games.cthulhu.melee import Attack, exchange, must_be_able_to_attack
from hotfoot.games.cthulhu.scene import controlled


def target_of(combat: Combat, actor: Combatant, target_id: str, seat: Seat, reach: int = 0) -> Combatant:
    """`reach` is how many rounds away they may still be."""
    target = combat.find(target_id, seat)
    must_be_able_to_attack(actor, target)
    must_be_there(target, reach)
    if target.dead:
        raise Refusal("dead", f"{target} is dead.")
    return target


def must_choose_for(target: Combatant, seat: Seat) -> None:
    """A player's defence is their own to choose, unless a human Keeper rules otherwise."""
    if not (seat.is_gm or (seat.runs_the_game and not target.player)):
        raise Forbidden("not_your_character", f"It is for {target} to choose a defence. Leave it out.")


def _weapon_to_drop(who: Combatant) -> str | None:
    """Their gun if they have one readied, and otherwise the first weapon on their sheet."""
    held = who.in_hand
    return min(held, key=lambda name: not (who.readied and held[name].is_gun), default=None)


def may_melee(combat: Combat, command: Melee, seat: Seat) -> Attack:
    maneuver = command.maneuver
    actor = on_turn(combat, command.actor_id, seat, attack=maneuver is None)
    target = target_of(combat, actor, command.target_id, seat)
    if command.defense_kind:
        must_choose_for(target, seat)
    if maneuver == "break_free" and actor.held_by != target.actor_id:
        raise Refusal("not_held", f"{target} does not have hold of {actor}.")
    if maneuver != "break_free" and maneuver and not actor.attacks_left:
        raise Refusal("no_attacks", f"{actor} dived for cover, which costs them this attack.")
    if (maneuver == "grab" and target.held_by) or (maneuver == "trip" and target.prone):
        raise Refusal("no_change", f"{target} is {'held' if maneuver == 'grab' else 'on the ground'} already.")
    if maneuver == "disarm" and _weapon_to_drop(target) is None:
        raise Refusal("no_change", f"{target} has no weapon to lose.")
    attack = Attack(actor, target, maneuver, command.weapon, bonus=int(target.prone))
    attack.contest()
    return attack


def melee(combat: Combat, command: Melee, play: Play) -> None:
    attack = may_melee(combat, command, play.seat).answered(command.defense_kind, play)
    actor, target = combat.find(command.actor_id), combat.find(command.target_id)
    spend_turn(actor, attack=command.maneuver is None)
    actor.engaged_with, target.engaged_with = target.actor_id, actor.actor_id
    result = exchange(attack, play).result
    if result == "grabbed":
        target.held_by = actor.actor_id
    elif result == "broke_free":
        actor.held_by = None
    elif result == "tripped":
        target.prone = True
    elif result == "disarmed" and (weapon := _weapon_to_drop(target)):
        target.dropped, target.readied, target.aiming_at = (*target.dropped, weapon), False, None
        play.emit(Dropped(target.actor_id, weapon))
    come_to_light(actor, target, play)


def may_release(combat: Combat, command: Release, seat: Seat) -> list[Combatant]:
    actor = controlled(combat, command.actor_id, seat)
    if held := [who for who in combat.participants.values() if who.held_by == actor.actor_id]:
        return held
    raise Refusal("not_held", f"{actor} has hold of nobody.")


def _let_go(who: Combatant, play: Play) -> None:
    play.emit(DidTo("release", who.held_by or "", who.actor_id))
    who.held_by = None


def release(combat: Combat, command: Release, play: Play) -> None:
    for who in may_release(combat, command, play.seat):
        _let_go(who, play)


def keep_holds(combat: Combat, play: Play) -> None:
    """A hold lasts only while the holder can act."""
    for who in combat.participants.values():
        if who.held_by and combat.find(who.held_by).able:
            come_to_light(who, combat.find(who.held_by), play)
        elif who.held_by:
            _let_go(who, play)
