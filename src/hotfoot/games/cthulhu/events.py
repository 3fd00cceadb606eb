"""What happened in combat, as data."""

from dataclasses import dataclass
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.games.cthulhu.tables import Difficulty

Level = Literal["fumble", "failure", "regular", "hard", "extreme", "critical"]
Defense = Literal["dodge", "fight_back", "none"]
Maneuver = Literal["grab", "trip"]


@dataclass(slots=True)
class Checked(Record):
    """A percentile check. `roll` is the candidate that was kept, before any Luck."""

    actor_id: str
    skill: str
    target: int
    difficulty: Difficulty
    bonus: int
    penalty: int
    candidates: list[int]
    roll: int
    outcome: Level
    passed: bool
    typed: bool = False
    luck_spent: int = 0
    type: Literal["check"] = "check"


@dataclass(slots=True)
class Rolled(Record):
    """Any other roll. A total that was typed in has no faces."""

    actor_id: str
    purpose: str
    dice: str
    faces: list[int]
    total: int
    typed: bool = False
    type: Literal["roll"] = "roll"


@dataclass(slots=True)
class Exchanged(Record):
    actor_id: str
    target_id: str
    defense_kind: Defense
    maneuver: Maneuver | None
    result: Literal["hit", "miss", "countered", "grabbed", "tripped"]
    damage: int = 0  # These are the hit points lost. The attacker loses them if the defender fought back and won.
    extreme: bool = False
    type: Literal["melee"] = "melee"


@dataclass(slots=True)
class Wounded(Record):
    actor_id: str
    rolled: int
    armor: int
    damage: int
    hp: int
    major_wound: bool = False
    state: Literal["standing", "unconscious", "dying", "dead"] = "standing"
    type: Literal["wounded"] = "wounded"


CombatEvent = Checked | Rolled | Exchanged | Wounded
