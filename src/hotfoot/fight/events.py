"""What happened in a fight, as data. `telling.py` puts it into words and decides who hears it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hotfoot.core.limits import BY_TYPE
from hotfoot.core.shapes import Record
from hotfoot.fight.swerve import Roll


@dataclass(slots=True)
class SequenceBegan(Record):
    sequence: int
    early: bool = False
    type: Literal["sequence_began"] = "sequence_began"


@dataclass(slots=True)
class InitiativeRolled(Record):
    actor: str
    die: int
    speed: int
    carried: int
    shot: int
    typed: bool = False
    type: Literal["initiative"] = "initiative"


@dataclass(slots=True)
class ShotsSpent(Record):
    actor: str
    shots: int
    shot: int
    out_of_turn: bool = False
    usual: int | None = None  # set when the game master changed the cost
    type: Literal["shots_spent"] = "shots_spent"


@dataclass(slots=True)
class Waited(Record):
    actor: str
    type: Literal["waited"] = "waited"


@dataclass(slots=True)
class Revealed(Record):
    actor: str
    type: Literal["revealed"] = "revealed"


@dataclass(slots=True)
class EscapeAttempted(Record):
    runner: str
    eligible: list[str]
    type: Literal["escape_attempted"] = "escape_attempted"


@dataclass(slots=True)
class EscapeContested(Record):
    actor: str
    runner: str
    speed: int
    roll: Roll
    total: int
    runner_speed: int
    stopped: bool
    type: Literal["escape_contested"] = "escape_contested"


@dataclass(slots=True)
class Escaped(Record):
    runner: str
    how: Literal["unchallenged", "let_go", "sequence_ended", "fight_ended"]
    type: Literal["escaped"] = "escaped"


@dataclass(slots=True)
class Attacked(Record):
    actor: str
    targets: list[str]
    attack: list[tuple[str, int]]  # the terms of the sum, the base value first
    roll: Roll
    defense: list[tuple[str, int]]
    outcome: int
    type: Literal["attacked"] = "attacked"


@dataclass(slots=True)
class MooksAttacked(Record):
    actor: str
    target: str
    attack: list[tuple[str, int]]
    rolls: list[Roll]
    defense: list[tuple[str, int]]
    outcomes: list[int]
    type: Literal["mooks_attacked"] = "mooks_attacked"


@dataclass(slots=True)
class Wounded(Record):
    target: str
    outcomes: list[int]  # one for each hit
    damage: int
    toughness: int
    wounds: int
    type: Literal["wounded"] = "wounded"


@dataclass(slots=True)
class MooksDropped(Record):
    target: str
    dropped: int
    type: Literal["mooks_dropped"] = "mooks_dropped"


@dataclass(slots=True)
class UpCheckRequired(Record):
    actor: str
    type: Literal["up_check_required"] = "up_check_required"


@dataclass(slots=True)
class UpChecked(Record):
    actor: str
    toughness: int
    roll: Roll
    difficulty: int
    passed: bool
    marks: int
    type: Literal["up_checked"] = "up_checked"


@dataclass(slots=True)
class BossRolled(Record):
    actor: str
    die: int
    falls_on: int
    typed: bool = False
    type: Literal["boss_rolled"] = "boss_rolled"


@dataclass(slots=True)
class WentOut(Record):
    actor: str
    type: Literal["went_out"] = "went_out"


@dataclass(slots=True)
class Corrected(Record):
    actor: str | None  # None for the fight's own numbers
    what: str
    before: bool | int | str | None
    after: bool | int | str | None
    type: Literal["corrected"] = "corrected"


Event = Annotated[
    SequenceBegan
    | InitiativeRolled
    | ShotsSpent
    | Waited
    | Revealed
    | EscapeAttempted
    | EscapeContested
    | Escaped
    | Attacked
    | MooksAttacked
    | Wounded
    | MooksDropped
    | UpCheckRequired
    | UpChecked
    | BossRolled
    | WentOut
    | Corrected,
    BY_TYPE,
]
