"""Somebody who can roll, fight and be hurt."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.shapes import Flag, Name, Record, length
from hotfoot.core.words import isolated
from hotfoot.games.cthulhu.numbers import (
    Armor,
    Attacks,
    Build,
    DiceText,
    MaxHitPoints,
    Resists,
    Rounds,
    SanityLoss,
    Score,
)
from hotfoot.games.cthulhu.tables import ALSO_WRITTEN, BASE_SKILLS, skill_name, words_of
from hotfoot.games.cthulhu.weapons import MAX_WEAPONS, Weapon

_FIELDS = {"CON": "con", "DEX": "dex", "Luck": "luck", "Sanity": "san", "INT": "intelligence", "POW": "pow"}
_FIELD_FIRST = ("CON", "DEX", "Luck", "Sanity")


@dataclass(kw_only=True)
class Fighter(Record):
    actor_id: Name
    name: Name
    player: Flag = False
    hidden: Flag = False  # The players do not know that they are there.
    dex: Score
    con: Score | None = None
    luck: Score | None = None
    skills: dict[str, Score] = field(default_factory=dict)
    weapons: Annotated[list[Weapon], length(None, MAX_WEAPONS)] = field(default_factory=list)
    dropped: tuple[str, ...] = ()  # the names in `arms` of weapons that were knocked out of their hands
    hp: Score
    hp_max: MaxHitPoints
    build: Build = 0
    armor: Armor = 0
    armor_dice: DiceText | None = None
    resists: Resists | None = None
    major_wound: Flag = False
    unconscious: Flag = False
    dying: Flag = False
    dead: Flag = False

    san: Score | None = None
    pow: Score | None = None
    intelligence: Score | None = None
    san_lost_today: Score = 0
    insane: Flag = False  # indefinitely
    bout: Rounds = 0  # the rounds left of a bout of madness
    sanity_loss: SanityLoss | None = None  # what seeing them costs

    attacks_per_round: Attacks = 1
    attacks_made: Rounds = 0
    early_defenses: Rounds = 0  # Those with several attacks defend this often before `defended` is set.
    defended: Flag = False  # They have used up this round's defences, and are outnumbered.
    spend_luck: Score | Literal["ask"] = 0  # This is the most Luck that they will spend to save one roll.
    real_dice: Flag = False

    def __str__(self) -> str:
        return isolated(self.name)

    def own(self, skill: str) -> int | None:
        """The number on the sheet."""
        number: int | None = getattr(self, _FIELDS[skill]) if skill in _FIELDS else None
        if number is not None and skill in _FIELD_FIRST:
            return number
        if skill in self.skills:
            return self.skills[skill]
        for name in self.skills if skill in ALSO_WRITTEN else ():
            if words_of(name) in ALSO_WRITTEN[skill]:
                return self.skills[name]
        for weapon in self.weapons:
            if weapon.chance is not None and skill_name(weapon.name) == skill:
                return weapon.chance
        return number

    def usual(self, skill: str) -> int | None:
        """The number on the sheet, or else the skill's base."""
        own = self.own(skill)
        if own is not None:
            return own
        return self.dex // 2 if skill == "Dodge" else BASE_SKILLS.get(skill)

    @property
    def arms(self) -> dict[str, Weapon]:
        """Their weapons by name. A second one of the same name gains a number."""
        named: dict[str, Weapon] = {}
        for weapon in self.weapons:
            name, number = weapon.name, 1
            while name in named:
                number += 1
                name = f"{weapon.name} {number}"
            named[name] = weapon
        return named

    @property
    def in_hand(self) -> dict[str, Weapon]:
        return {name: weapon for name, weapon in self.arms.items() if name not in self.dropped}

    def weapon_called(self, wanted: str) -> tuple[str, Weapon]:
        """Finds a weapon in any letter case, or refuses."""
        arms = self.arms
        name = wanted if wanted in arms else next((own for own in arms if own.casefold() == wanted.casefold()), None)
        if name is None:
            raise Refusal("unknown_weapon", f"{self} has no weapon called {quoted(wanted)}. {suggest(wanted, arms)}")
        if name in self.dropped:
            raise Refusal("disarmed", f"{self} has dropped {isolated(name)}, and must pick it up first.")
        return name, arms[name]

    def skill_with(self, weapon: Weapon, usual: str) -> tuple[str, int]:
        """The skill and the number for a weapon. One with a chance of its own is rolled under its own name."""
        if weapon.chance is not None:
            skill = skill_name(weapon.name)
            return skill, self.skills.get(skill, weapon.chance)
        skill = weapon.skill if weapon.skill and self.usual(weapon.skill) is not None else usual
        return skill, self.usual(skill) or 0

    def defend(self) -> None:
        if self.early_defenses + 1 < self.attacks_per_round:
            self.early_defenses += 1
        else:
            self.defended = True

    def begin_round(self) -> None:
        self.defended, self.early_defenses, self.attacks_made = False, 0, 0
        if self.bout:
            self.bout -= 1
