"""Rolling damage, and the one function that applies it to anybody."""

from hotfoot.core.play import Play
from hotfoot.games.cthulhu.checks import make_check, plain_check
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.events import Rolled, Wounded
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import UNARMED, damage_bonus

_ROLLED_FOR = {
    "damage": "damage",
    "injury": "the hit points you lose",
    "build": "the Build your vehicle loses in the crash",
    "lost_actions": "the actions you lose",
}


def blow(fighter: Fighter, weapon: str = UNARMED) -> Dice:
    return dice_of(weapon) + dice_of(damage_bonus(fighter.build))


def roll_for(roller: Fighter, dice: Dice, purpose: str, play: Play) -> int:
    """Rolls `dice` for somebody, or asks for the total if they use real dice."""
    if not (roller.real_dice and dice.lowest < dice.highest):
        return dice.roll(play, roller.actor_id, purpose)
    text = f"{roller}: roll {dice.text} for {_ROLLED_FOR[purpose]}. What is the total?"
    total = play.typed(f"{purpose}:{roller.actor_id}", roller.actor_id, text, dice.lowest, dice.highest)
    play.emit(Rolled(roller.actor_id, purpose, dice.text, [], total, typed=True))
    return total


def roll_damage(dealer: Fighter, dice: Dice, play: Play) -> int:
    return roll_for(dealer, dice, "damage", play)


def extreme_damage(dealer: Fighter, dice: Dice, impaling: str | None, play: Play) -> int:
    """The damage of an extreme success: the dice's maximum, plus an ordinary roll of the weapon if it impales."""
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
        victim.unconscious = not make_check(victim, plain_check(victim, "CON"), play, " to stay conscious").passed
    if victim.unconscious:
        wounded.state = "dead" if victim.dead else "dying" if victim.dying else "unconscious"
    return wounded
