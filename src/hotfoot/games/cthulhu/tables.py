"""The numbers of combat, from `combat.json`."""

import json
import pkgutil
import re
from functools import lru_cache
from typing import Literal

Difficulty = Literal["regular", "hard", "extreme"]
Range = Literal["point_blank", "base", "long", "very_long"]
Resistance = Literal["half", "minimum", "immune"]
#: Who rolls real dice and types the result.
Rollers = Literal["nobody", "players", "everyone"]

_DATA = json.loads(pkgutil.get_data(__name__, "combat.json") or b"")

BASE_SKILLS: dict[str, int] = _DATA["base_skills"]
#: Bases for skills that no rule rolls. At an obstacle, the Keeper is asked for a number instead.
BASES_WHEN_ASKED: dict[str, int] = _DATA["base_skills_when_asked"]
#: The words of other names under which a sheet may hold a skill. They are not aliases, since stored sheets have them.
ALSO_WRITTEN: dict[str, list[str]] = _DATA["also_written"]
#: For each gun skill, the names of the guns that it fires.
GUNS = {skill: re.compile(names, re.IGNORECASE) for skill, names in _DATA["guns"].items()}
SHOTGUNS = re.compile(_DATA["shotguns"], re.IGNORECASE)
MELEE_WEAPONS = re.compile(_DATA["melee_weapons"], re.IGNORECASE)
VOLLEY: dict[str, int] = _DATA["volley"]
READIED_GUN: int = _DATA["readied_gun"]
AID: dict[str, str] = _DATA["aid"]
SHOCK: int = _DATA["madness"]["shock"]
BOUT: str = _DATA["madness"]["bout"]
SHARE_OF_A_DAY: int = _DATA["madness"]["share_of_a_day"]
USUAL_MOV: int = _DATA["usual_mov"]
UNARMED: str = _DATA["unarmed"]
UNNAMED_FIREARM: str = _DATA["unnamed_firearm"]
RANGE_DIFFICULTY: dict[str, Difficulty] = _DATA["range_difficulty"]
IMPOSSIBLE_BUILD_GAP: int = _DATA["impossible_build_gap"]

_SKILL_NAMES: dict[str, str] = {name.casefold(): name for name in (*BASE_SKILLS, "DEX", "Dodge", "INT", "POW")}
_SKILL_NAMES |= _DATA["skill_aliases"]


@lru_cache(maxsize=1024)
def words_of(written: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", written.casefold()))


@lru_cache(maxsize=1024)
def skill_name(written: str) -> str:
    """Returns a skill's standard name, so that `drive_auto` and `Fighting (Brawl)` find their numbers."""
    known = _SKILL_NAMES.get(words_of(written))
    return known or " ".join(written.replace("_", " ").split()).title()


def damage_bonus(build: int) -> str:
    bonus: str = _DATA["damage_bonus"].get(str(build), f"{build - 1}D6")
    return bonus


def half_damage_bonus(build: int) -> str:
    """Each die has half its sides, so that it is still one roll."""
    bonus: str = _DATA["half_damage_bonus"].get(str(build), f"{build - 1}D3")
    return bonus
