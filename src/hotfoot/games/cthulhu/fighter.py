"""Somebody who can roll, fight and be hurt."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, length
from hotfoot.core.words import isolated
from hotfoot.games.cthulhu.dice import dice_of
from hotfoot.games.cthulhu.tables import BASE_SKILLS, skill_name

MAX_SCORE = 999
MAX_SKILLS = 200
MAX_WEAPONS = 20

Mov = Annotated[int, between(1, 50)]
Score = Annotated[int, between(0, MAX_SCORE)]
MaxHitPoints = Annotated[int, between(1, 999)]
Build = Annotated[int, between(-2, 99)]
Armor = Annotated[int, between(0, 99)]
SkillName = Annotated[Name, AfterValidator(skill_name)]
Skills = Annotated[dict[SkillName, Score], length(None, MAX_SKILLS)]


def _weapon_dice(written: str) -> str:
    """A sheet's `+DB` is dropped, since melee always adds the damage bonus."""
    return dice_of(re.sub(r"(?i)\+ ?db$", "", written)).text


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon(Record):
    """A weapon with no `kind` serves both in melee and as a firearm. By default, only a shot impales."""

    name: Name = "Weapon"
    damage: Annotated[Name, AfterValidator(_weapon_dice)]
    kind: Annotated[Literal["melee", "firearm"], AnyCase] | None = None
    impales: Flag | None = None
    skill: SkillName | None = None
    chance: Score | None = None  # Some sheets give a chance for the weapon itself, in place of a skill.


def _as_weapons(given: object) -> object:
    listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
    return [{"damage": weapon} if isinstance(weapon, str) else weapon for weapon in listed]


#: Dice, a weapon, or a list of either.
Weapons = Annotated[list[Weapon], length(None, MAX_WEAPONS), BeforeValidator(_as_weapons)]


@dataclass(kw_only=True)
class Fighter(Record):
    actor_id: Name
    name: Name
    dex: Score
    con: Score | None = None
    luck: Score | None = None
    skills: dict[str, Score] = field(default_factory=dict)
    weapons: Annotated[list[Weapon], length(None, MAX_WEAPONS)] = field(default_factory=list)
    hp: Score
    hp_max: MaxHitPoints
    build: Build = 0
    armor: Armor = 0
    major_wound: Flag = False
    unconscious: Flag = False
    dying: Flag = False
    dead: Flag = False
    defended: Flag = False  # They have already dodged or fought back in this round.
    spend_luck: Score | Literal["ask"] = 0  # This is the most Luck that they will spend to save one roll.
    real_dice: Flag = False

    def __str__(self) -> str:
        return isolated(self.name)

    def own(self, skill: str) -> int | None:
        """The number on the sheet."""
        if skill == "DEX":
            return self.dex
        if skill == "CON" and self.con is not None:
            return self.con
        if skill == "Luck" and self.luck is not None:
            return self.luck
        own = self.skills.get(skill)
        if own is None:
            for weapon in self.weapons:
                if weapon.chance is not None and skill_name(weapon.name) == skill:
                    return weapon.chance
        return own

    def usual(self, skill: str) -> int | None:
        """The number on the sheet, or else the skill's base."""
        own = self.own(skill)
        if own is not None:
            return own
        return self.dex // 2 if skill == "Dodge" else BASE_SKILLS.get(skill)

    def weapon_for(self, kind: Literal["melee", "firearm"]) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.kind in (kind, None)), None)

    def skill_with(self, weapon: Weapon | None, usual: str) -> str:
        """The skill that a weapon is rolled with. A weapon with a chance of its own is rolled under its own name."""
        if weapon and weapon.chance is not None:
            return skill_name(weapon.name)
        return weapon.skill if weapon and weapon.skill in self.skills else usual
