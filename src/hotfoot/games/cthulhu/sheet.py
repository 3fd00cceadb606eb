"""A character's numbers, as somebody gives them."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Flag, Name, Record
from hotfoot.games.cthulhu.numbers import AnyArmor, Attacks, Build, MaxHitPoints, Resists, SanityLoss, Score, Skills
from hotfoot.games.cthulhu.weapons import Weapons

NAMED_SKILLS = {
    "drive_auto": "Drive Auto",
    "fight": "Brawl",
    "dodge": "Dodge",
    "firearms": "Handgun",
    "spot_hidden": "Spot Hidden",
    "navigate": "Navigate",
}


@dataclass(kw_only=True)
class Nature(Record):
    """The keys that are written alike in a scenario, on a roster and in a call to the library."""

    san: Score | None = None
    pow: Score | None = None
    int_: Annotated[Score | None, Field(alias="int")] = None
    san_lost_today: Score | None = None
    insane: Flag | None = None
    sanity_loss: SanityLoss | None = None
    attacks_per_round: Attacks | None = None
    resists: Resists | None = None


def armor_fields(armor: int | str | None) -> dict[str, Any]:
    return {"armor": 0, "armor_dice": armor} if isinstance(armor, str) else {"armor": armor or 0, "armor_dice": None}


@dataclass(kw_only=True)
class Sheet(Nature):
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
    armor: AnyArmor | None = None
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
            **armor_fields(self.armor),
            "major_wound": self.major_wound,
            "unconscious": self.hp == 0 or self.dead,
            "dead": self.dead,
            "spend_luck": self.spend_luck,
            "san": self.san,
            "pow": self.pow,
            "intelligence": self.int_,
            "san_lost_today": self.san_lost_today or 0,
            "insane": bool(self.insane),
            "sanity_loss": self.sanity_loss,
            "attacks_per_round": self.attacks_per_round or 1,
            "resists": self.resists,
        }
