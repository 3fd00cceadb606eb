"""The numbers of the game, from `rules.json`."""

import json
import pkgutil
from dataclasses import dataclass, field
from typing import Literal, get_args

Attribute = Literal["body", "mind", "edge", "luck"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Lang = Literal["en", "zh"]
TierName = Literal["skirmish", "expedition", "saga"]


@dataclass(frozen=True, kw_only=True)
class Tier:
    """A length of outing. Ranges include both ends."""

    name: TierName
    max_turns: int
    dc: list[int]
    #: The highest d20 for each list of drops. A drop is `rumor`, rarities to choose from, or another tier's table.
    loot: list[tuple[int, list[str]]]
    pick_ups: int
    discoveries: int | None = None  # the most that count
    retreat: bool = False
    closing_turn: int = 99  # the turn of the dice that are rolled at the end
    breather: list[float] = field(default_factory=list)  # the share of HP regained after a scene won, and one lost
    new_places: list[int] = field(default_factory=list)  # when the `unlock` die fails, and when it succeeds
    rumor: bool = False  # whether it always ends with one
    chapters: list[int] = field(default_factory=list)  # the turns that each is written after
    boss_rolls: list[int] = field(default_factory=list)

    @property
    def is_long(self) -> bool:
        return self.max_turns > SCENE_TURNS


@dataclass(frozen=True, kw_only=True)
class Knack:
    """What a character may learn at a new level."""

    checks: list[str] = field(default_factory=list)  # the kinds that it adds 1 to
    armour: int = 0
    healing: int = 0
    discount: int = 0  # percent
    hp_max: int = 0
    repeats: bool = False


_DATA = json.loads(pkgutil.get_data(__name__, "rules.json") or b"")

TIERS: dict[str, Tier] = {name: Tier(name=name, **numbers) for name, numbers in _DATA["tiers"].items()}
SKIRMISH = TIERS["skirmish"]
SCENE_TURNS: int = _DATA["scene_turns"]
ROLLS: list[int] = _DATA["rolls"]
NEEDED: list[int] = _DATA["needed"]
UNLOCK_DC: int = _DATA["unlock_dc"]
SCAR_LABEL = "save-scar"
SCAR_DC: int = _DATA["scars"]["dc"]
SCAR_EFFECTS: list[str] = _DATA["scars"]["effects"]
NOTORIETY: dict[str, int] = _DATA["notoriety"]
MOST_WORN_BONUS: int = _DATA["most_worn_bonus"]
RARITIES: dict[str, dict[str, int]] = _DATA["rarities"]
KNACKS = {name: Knack(**effects) for name, effects in _DATA["knacks"].items()}
#: By danger, then by risk: the sides of a die, and what is added to it.
HARM: list[dict[str, tuple[int, int]]] = _DATA["harm"]
XP: dict[str, int] = _DATA["xp"]
FIRST_LEVEL_XP: int = _DATA["levels"]["first"]
MORE_XP_A_LEVEL: int = _DATA["levels"]["more"]
BASE_HP: int = _DATA["base_hp"]
SEVERITIES: dict[str, int] = _DATA["severities"]
#: The attribute that each kind of status touches.
TOUCHES: dict[str, str] = {stem: name for name, stems in _DATA["statuses"].items() for stem in (name, *stems)}
DRAINS: dict[str, int] = _DATA["drains"]
