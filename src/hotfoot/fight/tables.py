"""The numbers of the game, from `tables.json`."""

import json
import pkgutil
from dataclasses import dataclass, field
from typing import Literal

CharacterType = Literal["pc", "ally", "featured_foe", "boss", "uber_boss", "mook"]


@dataclass(frozen=True, slots=True)
class Template:
    label: str
    tie: int  # the lower goes first on a shared shot
    attack: int
    defense: int
    toughness: int
    speed: int
    damage: int
    impaired_at: list[int]
    limit: int
    at_limit: Literal["up_check", "boss_roll", "out"]
    fortune: int = 0
    costs: dict[str, int] = field(default_factory=dict)


_DATA = json.loads(pkgutil.get_data(__name__, "tables.json") or b"")

TEMPLATES = {name: Template(**numbers) for name, numbers in _DATA["types"].items()}
COSTS: dict[str, int] = _DATA["costs"]
UP_CHECK_DIFFICULTY: int = _DATA["up_check_difficulty"]
BOSS_FALLS_ON: int = _DATA["boss_falls_on"]
