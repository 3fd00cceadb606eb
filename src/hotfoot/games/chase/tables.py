"""The numbers of a chase, from `chase.json`."""

import json
import pkgutil

from hotfoot.core.shapes import Json
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.tables import USUAL_MOV, Difficulty

_DATA = json.loads(pkgutil.get_data(__name__, "chase.json") or b"")

VEHICLES: dict[str, Json] = _DATA["vehicles"]
ALIASES: dict[str, str] = _DATA["aliases"]
INJURIES: dict[str, Dice] = {name: dice_of(dice) for name, dice in _DATA["injuries"].items()}
COLLISIONS: dict[str, Dice] = {name: dice_of(dice) for name, dice in _DATA["collisions"].items()}
#: Injuries and collisions have different severities. This gives the nearest one in the table that lacks it.
NEAREST_SEVERITY: dict[str, str] = _DATA["nearest_severity"]
SEVERITY_OF_DIFFICULTY: dict[str, str] = _DATA["severity_of_difficulty"]
LOST_ACTIONS = dice_of(_DATA["lost_actions"])
BARRIER_HP: dict[str, int] = _DATA["barrier_hp"]
RANDOM_HAZARDS: list[tuple[int, Difficulty]] = _DATA["random_hazards"]
PEDAL_PENALTY: dict[int, int] = {int(locations): dice for locations, dice in _DATA["pedal_penalty"].items()}
HIT_POINTS_PER_BUILD: int = _DATA["hit_points_per_build"]
TYRE: dict[str, int] = _DATA["tyre"]
WOUNDED_DRIVER_DIFFICULTY: Difficulty = _DATA["wounded_driver_difficulty"]
FOOT_SKILLS: list[str] = _DATA["foot_skills"]
ASSIST_SKILLS: list[str] = _DATA["assist_skills"]
FOOT_MOV = USUAL_MOV
