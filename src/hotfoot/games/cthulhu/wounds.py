"""Rolling damage, and the one function that applies it to anybody."""

from dataclasses import dataclass

from hotfoot.core.play import Play
from hotfoot.games.cthulhu.checks import make_check, plain_check
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.events import Rolled, Wounded
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import Resistance

_ROLLED_FOR = {
    "damage": "damage",
    "injury": "the hit points you lose",
    "build": "the Build your vehicle loses in the crash",
    "lost_actions": "the actions you lose",
    "armor": "your armour",
    "healing": "the hit points you restore",
    "sanity": "the Sanity you lose",
    "bout": "the rounds that your madness lasts",
}


@dataclass(frozen=True, slots=True)
class Blow:
    """Damage that is about to be rolled. An `extreme` blow deals its maximum, plus a roll of any `impaling` dice."""

    dice: Dice
    extreme: bool = False
    impaling: Dice | None = None

    def roll(self, dealer: Fighter, play: Play) -> int:
        if not self.extreme:
            return roll_damage(dealer, self.dice, play)
        return self.dice.highest + (roll_damage(dealer, self.impaling, play) if self.impaling else 0)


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


def strike(dealer: Fighter, victim: Fighter, blow: Blow, kind: str, armor: int, play: Play) -> Wounded:
    """Rolls a blow of the `kind` firearms or melee, lessens it if the victim resists that kind, and wounds them."""
    resisted: Resistance | None = getattr(victim.resists, kind, None)
    if resisted in ("immune", "minimum"):
        rolled = blow.dice.lowest if resisted == "minimum" else 0
    else:
        rolled = blow.roll(dealer, play) // (2 if resisted else 1)
    wounded = wound(victim, rolled, armor, play)
    wounded.resisted = resisted
    return wounded


def wound(victim: Fighter, rolled: int, armor: int, play: Play) -> Wounded:
    """`armor` is in points. The victim's own armour dice are added here."""
    if victim.armor_dice and rolled:
        armor += roll_for(victim, dice_of(victim.armor_dice), "armor", play)
    return lose_hit_points(victim, rolled, armor, play)


def lose_hit_points(victim: Fighter, rolled: int, armor: int, play: Play) -> Wounded:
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


def match_hit_points(who: Fighter) -> None:
    """Makes somebody's condition follow hit points that were set, and not lost to a wound."""
    who.unconscious = who.hp == 0 or who.dead
    who.dying = who.hp == 0 and who.major_wound and not who.dead
