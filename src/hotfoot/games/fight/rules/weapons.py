"""Picking a weapon, running dry, and reloading."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.core.words import isolated
from hotfoot.games.fight.combatant import Combatant, Weapon, called
from hotfoot.games.fight.commands import Reload
from hotfoot.games.fight.events import ReloadChecked, Reloaded
from hotfoot.games.fight.rules.declaring import Declared, acting, declare
from hotfoot.games.fight.rules.turns import able_to_act
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import RELOADS_FROM_SEQUENCE, UNARMED, UNARMED_ATTACK, UNARMED_NAME
from hotfoot.games.fight.values import Situation, Values


def weapons_to_hand(actor: Combatant) -> list[Weapon]:
    listed = any(weapon.name.casefold() == UNARMED_NAME.casefold() for weapon in actor.weapons)
    fists = Weapon(UNARMED_NAME, UNARMED, attack=called(UNARMED_ATTACK, actor.attacks))
    return actor.weapons if listed else [*actor.weapons, fists]


def weapon_called(actor: Combatant, name: str) -> Weapon:
    weapons = weapons_to_hand(actor)
    for weapon in weapons:
        if weapon.name.casefold() == name.casefold():
            return weapon
    others = suggest(name, [weapon.name for weapon in weapons])
    raise Refusal("unknown_weapon", f"{actor} has no weapon called {quoted(name)}. {others}")


def may_run_dry(fight: Fight, actor: Combatant, weapon: Weapon | None) -> bool:
    return bool(weapon and weapon.reload) and fight.sequence >= RELOADS_FROM_SEQUENCE and actor.type != "mook"


def check_ammunition(fight: Fight, actor: Combatant, situation: Situation, play: Play) -> None:
    if situation.weapon and may_run_dry(fight, actor, situation.weapon):
        reload, die = Values(fight, actor, situation).of("reload"), play.roll(6, f"reload:{actor.id}")
        if die < reload.total:
            actor.empty.append(situation.weapon.name)
        play.emit(ReloadChecked(actor.id, situation.weapon.name, die, reload.counted(fight.sequence)))


def may_reload(fight: Fight, command: Reload, seat: Seat) -> Declared:
    actor = able_to_act(fight, command.actor, seat)
    weapon = weapon_called(actor, command.weapon)
    if weapon.name not in actor.empty:
        raise Refusal("not_empty", f"{isolated(weapon.name)} is not empty.")
    return declare(fight, "reload", Situation(attack=weapon.attack, weapon=weapon), command, seat)


def reload(fight: Fight, command: Reload, play: Play) -> None:
    declared = may_reload(fight, command, play.seat)
    actor = declared.actor
    weapon = weapon_called(actor, command.weapon)
    with acting(fight, declared, play):
        actor.empty.remove(weapon.name)
        play.emit(Reloaded(actor.id, weapon.name))
