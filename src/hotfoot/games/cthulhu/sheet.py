"""A character's numbers, as somebody gives them."""

from dataclasses import dataclass
from typing import Any

from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Flag, Name, Record
from hotfoot.games.cthulhu.fighter import Armor, Build, MaxHitPoints, Score, Skills, Weapons

NAMED_SKILLS = {
    "drive_auto": "Drive Auto",
    "fight": "Brawl",
    "dodge": "Dodge",
    "firearms": "Handgun",
    "spot_hidden": "Spot Hidden",
    "navigate": "Navigate",
}


@dataclass(kw_only=True)
class Sheet(Record):
    actor_id: Name
    name: Name | None = None
    dex: Score
    con: Score | None = None
    luck: Score | None = None
    hp: Score = 10
    hp_max: MaxHitPoints | None = None
    major_wound: Flag = False
    dead: Flag = False
    build: Build | None = None
    armor: Armor | None = None
    drive_auto: Score | None = None
    fight: Score | None = None
    dodge: Score | None = None
    firearms: Score | None = None
    spot_hidden: Score | None = None
    navigate: Score | None = None
    skills: Skills | None = None
    weapon: Weapons | None = None
    spend_luck: Score = 0

    def fighter(self) -> dict[str, Any]:
        """Returns the keyword arguments that make a `Fighter` of this sheet."""
        if self.hp_max is not None and self.hp > self.hp_max:
            raise BadInput("bad_value", f"{self.hp} is above hp_max, which is {self.hp_max}.", ("hp",))
        given = vars(self)
        named = {skill: given[key] for key, skill in NAMED_SKILLS.items() if given[key] is not None}
        return {
            "actor_id": self.actor_id,
            "name": self.name or self.actor_id,
            "dex": self.dex,
            "con": self.con,
            "luck": self.luck,
            "skills": self.skills | named if self.skills else named,
            "weapons": self.weapon or [],
            "hp": self.hp,
            "hp_max": self.hp_max or self.hp or 1,
            "build": self.build or 0,
            "armor": self.armor or 0,
            "major_wound": self.major_wound,
            "unconscious": self.hp == 0 or self.dead,
            "dead": self.dead,
            "spend_luck": self.spend_luck,
        }
