"""The Keeper's corrections to somebody's own numbers."""

from dataclasses import dataclass, fields
from typing import Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.games.cthulhu.commands import Wound
from hotfoot.games.cthulhu.events import Corrected
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.scene import Scene, find
from hotfoot.games.cthulhu.wounds import lose_hit_points, match_hit_points

_NOT_NUMBERS = ("actor_id", "skills", "back", "type")


@dataclass(slots=True)
class Correction:
    """Only what would change."""

    who: Fighter
    numbers: dict[str, int]
    skills: dict[str, int]
    drops_armor_dice: bool

    @classmethod
    def of(cls, who: Fighter, command: Any, own_armor: bool = True) -> "Correction":
        """`command` is a game's `correct`, whose fields are named as the fighter's are.

        Points of armour replace any dice, unless they are a vehicle's and not their `own_armor`.
        """
        given = {
            field.name: getattr(command, field.name) for field in fields(command) if field.name not in _NOT_NUMBERS
        }
        numbers = {name: value for name, value in given.items() if value not in (None, getattr(who, name))}
        drops_dice = own_armor and who.armor_dice is not None and command.armor is not None
        if drops_dice:
            numbers["armor"] = command.armor
        if numbers.get("hp", who.hp) > numbers.get("hp_max", who.hp_max):
            raise BadInput("bad_value", "cannot be above hp_max. Correct both.", ("hp",))
        skills = {skill: value for skill, value in (command.skills or {}).items() if who.skills.get(skill) != value}
        return cls(who, numbers, skills, drops_dice)

    def must_change_something(self) -> None:
        if not (self.numbers or self.skills):
            raise Refusal("nothing_to_correct", f"That would leave {self.who} unchanged.")

    def make(self, play: Play) -> None:
        who = self.who
        for what, value in self.numbers.items():
            play.emit(Corrected(who.actor_id, what, getattr(who, what), value))
            setattr(who, what, value)
        for skill, value in self.skills.items():
            play.emit(Corrected(who.actor_id, skill, who.skills.get(skill), value))
            who.skills[skill] = value
        if self.drops_armor_dice:
            who.armor_dice = None
        if "hp" in self.numbers:
            who.unconscious |= who.hp == 0
            who.dying = who.hp == 0 and who.major_wound and not who.dead


def wound_or_heal(scene: Scene[Fighter], command: Wound, play: Play) -> None:
    """Damage can be a major wound, and can kill. Healing wakes the unconscious."""
    play.seat.must_be_gm("deal or heal damage")
    who = find(scene, command.actor_id, play.seat)
    if who.dead:
        raise Refusal("unconscious", f"{who} is dead. Correct them to bring them back.")
    if not command.heal:
        lose_hit_points(who, command.amount, 0, play)
    elif who.hp >= who.hp_max:
        raise Refusal("nothing_to_correct", f"{who} has lost no hit points.")
    else:
        before, who.hp = who.hp, min(who.hp + command.amount, who.hp_max)
        play.emit(Corrected(who.actor_id, "hp", before, who.hp))
        match_hit_points(who)
