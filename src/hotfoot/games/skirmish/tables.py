"""The numbers of the game, from `rules.json`."""

import json
import pkgutil
from dataclasses import dataclass, field
from typing import Literal, get_args

Attribute = Literal["body", "mind", "edge", "luck"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


@dataclass(frozen=True)
class Tier:
    """Ranges include both ends. Hotfoot plays only skirmishes; of the longer tiers it knows how they end."""

    retreat: bool
    max_turns: int = 0
    dc: list[int] = field(default_factory=list)
    rolls: list[int] = field(default_factory=list)
    needed: list[int] = field(default_factory=list)
    loot: list[tuple[int, str]] = field(default_factory=list)  # the highest d20 that gives each result


_DATA = json.loads(pkgutil.get_data(__name__, "rules.json") or b"")

TIERS = {name: Tier(**numbers) for name, numbers in _DATA["tiers"].items()}
SKIRMISH = TIERS["skirmish"]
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
