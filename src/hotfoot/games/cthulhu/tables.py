"""The numbers of combat, from `combat.json`."""

import json
import pkgutil
import re
from functools import lru_cache
from typing import Literal

Difficulty = Literal["regular", "hard", "extreme"]

_DATA = json.loads(pkgutil.get_data(__name__, "combat.json") or b"")

BASE_SKILLS: dict[str, int] = _DATA["base_skills"]
UNARMED: str = _DATA["unarmed"]
UNNAMED_FIREARM: str = _DATA["unnamed_firearm"]
RANGE_DIFFICULTY: dict[str, Difficulty] = _DATA["range_difficulty"]
IMPOSSIBLE_BUILD_GAP: int = _DATA["impossible_build_gap"]

_SKILL_NAMES: dict[str, str] = {name.casefold(): name for name in (*BASE_SKILLS, "DEX", "Dodge")}
_SKILL_NAMES |= _DATA["skill_aliases"]


@lru_cache(maxsize=1024)
def skill_name(written: str) -> str:
    """Returns a skill's standard name, so that `drive_auto` and `Fighting (Brawl)` find their numbers."""
    known = _SKILL_NAMES.get(" ".join(re.findall(r"[^\W_]+", written.casefold())))
    return known or " ".join(written.replace("_", " ").split()).title()


def damage_bonus(build: int) -> str:
    bonus: str = _DATA["damage_bonus"].get(str(build), f"{build - 1}D6")
    return bonus
