"""Dealing damage, and the one rule through which all harm goes."""

from hotfoot.combat.checks import make_check, plain_check
from hotfoot.combat.dice import Dice, dice_of
from hotfoot.combat.events import Rolled, Wounded
from hotfoot.combat.fighter import Fighter
from hotfoot.combat.tables import UNARMED, damage_bonus
from hotfoot.core.play import Play


def blow(fighter: Fighter, weapon: str = UNARMED) -> Dice:
    return dice_of(weapon) + dice_of(damage_bonus(fighter.build))


def roll_damage(dealer: Fighter, dice: Dice, play: Play) -> int:
    if not (dealer.real_dice and dice.lowest < dice.highest):
        return dice.roll(play, dealer.actor_id, "damage")
    text = f"{dealer}: roll {dice.text} for damage. What is the total?"
    total = play.typed(f"damage:{dealer.actor_id}", dealer.actor_id, text, dice.lowest, dice.highest)
    play.emit(Rolled(dealer.actor_id, "damage", dice.text, [], total, typed=True))
    return total


def extreme_damage(dealer: Fighter, dice: Dice, impaling: str | None, play: Play) -> int:
    """The maximum, and for an impaling weapon an ordinary roll of it as well."""
    return dice.highest + (roll_damage(dealer, dice_of(impaling), play) if impaling else 0)


def wound(victim: Fighter, rolled: int, armor: int, play: Play) -> Wounded:
    damage = max(rolled - armor, 0)
    victim.hp = max(victim.hp - damage, 0)
    wounded = Wounded(victim.actor_id, rolled, armor, damage, victim.hp, damage * 2 >= victim.hp_max)
    play.emit(wounded)
    victim.major_wound |= wounded.major_wound
    if victim.dead or damage > victim.hp_max:
        victim.hp = wounded.hp = 0
        victim.dead, victim.dying, victim.unconscious = True, False, True
    elif victim.hp == 0:
        victim.dying, victim.unconscious = victim.major_wound, True
    elif wounded.major_wound and not victim.unconscious:
        victim.unconscious = not make_check(victim, plain_check(victim, "CON"), play).passed
    if victim.unconscious:
        wounded.state = "dead" if victim.dead else "dying" if victim.dying else "unconscious"
    return wounded
