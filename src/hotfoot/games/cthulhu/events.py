"""What can happen to somebody in any of the system's games, as data."""

from dataclasses import dataclass
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.games.cthulhu.tables import Difficulty, Range, Resistance, Rollers

Level = Literal["fumble", "failure", "regular", "hard", "extreme", "critical"]
Defense = Literal["dodge", "fight_back", "none"]
Maneuver = Literal["grab", "trip"]
AnyManeuver = Literal[Maneuver, "disarm", "break_free"]
ExchangeResult = Literal["hit", "miss", "countered", "grabbed", "tripped", "disarmed", "broke_free"]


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
    maneuver: AnyManeuver | None
    result: ExchangeResult
    damage: int = 0  # These are the hit points lost. The attacker loses them if the defender fought back and won.
    extreme: bool = False
    weapon: str | None = None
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
    resisted: Resistance | None = None  # `rolled` is what was left after this
    type: Literal["wounded"] = "wounded"


@dataclass(slots=True)
class Shot(Record):
    """One attack roll with a gun: a single shot, or a volley."""

    actor_id: str
    target_id: str
    weapon: str
    range: Range
    bullets: int
    malfunction: bool = False
    hits: int = 0
    impales: int = 0
    damage: int = 0  # the hit points lost
    type: Literal["fire"] = "fire"


@dataclass(slots=True)
class Reloaded(Record):
    actor_id: str
    weapon: str
    ammo: int
    type: Literal["reload"] = "reload"


@dataclass(slots=True)
class RollAsked(Record):
    """A Sanity roll has a `loss`."""

    actor_ids: list[str]
    skill: str
    difficulty: Difficulty
    loss: str | None = None
    type: Literal["roll_asked"] = "roll_asked"


@dataclass(slots=True)
class Shaken(Record):
    """What a Sanity roll cost."""

    actor_id: str
    lost: int
    san: int
    insanity: Literal["indefinite", "permanent"] | None = None  # set only as it begins
    type: Literal["sanity"] = "sanity"


@dataclass(slots=True)
class Maddened(Record):
    actor_id: str
    rounds: int
    type: Literal["bout"] = "bout"


@dataclass(slots=True)
class DayBegan(Record):
    type: Literal["new_day"] = "new_day"


@dataclass(slots=True)
class Joined(Record):
    actor_id: str
    type: Literal["joined"] = "joined"


@dataclass(slots=True)
class HabitsSet(Record):
    actor_id: str
    spend_luck: int | Literal["ask"]
    real_dice: bool
    type: Literal["habits_set"] = "habits_set"


@dataclass(slots=True)
class DiceSet(Record):
    real_dice: Rollers
    type: Literal["dice_set"] = "dice_set"


@dataclass(slots=True)
class Corrected(Record):
    actor_id: str
    what: str
    before: bool | int | None
    after: bool | int
    type: Literal["corrected"] = "corrected"


@dataclass(slots=True)
class Arrived(Record):
    """Somebody came back to the encounter with what happened to them elsewhere."""

    actor_id: str
    numbers: list[tuple[str, int | None, int]]  # each one's name, and its value before and after
    dead: bool
    type: Literal["arrived"] = "arrived"


Blows = Checked | Rolled | Exchanged | Wounded | Reloaded
#: What both a chase and a combat have. Each has its own event for a shot.
SharedEvent = Blows | RollAsked | Shaken | Maddened | DayBegan | Joined | HabitsSet | DiceSet | Corrected | Arrived
