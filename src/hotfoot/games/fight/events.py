"""What happened in a fight, as data. `view/narration` puts it into words and decides who hears it.

Where an event has a number and also its terms, the terms are there only if something changed the number.
`later` is how far the rest of the step moved the same count, so that a line can give it as it then stood.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Discriminator

from hotfoot.core.shapes import Record
from hotfoot.games.fight.arithmetic import Terms
from hotfoot.games.fight.combatant import Effect
from hotfoot.games.fight.swerve import FortuneChoice, Roll
from hotfoot.games.fight.tables import Move, Side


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
    driving: bool = False  # If they are driving, `speed` is the vehicle's Acceleration.
    late: bool = False  # They came in mid-sequence, so `shot` was capped at the shot that the counter had reached.
    terms: Terms = field(default_factory=list)
    type: Literal["initiative"] = "initiative"


@dataclass(slots=True)
class HeldBack(Record):
    """Somebody came back after the counter had passed their shot, so they were moved down to the current one."""

    actor: str
    left_on: int
    shot: int
    type: Literal["held_back"] = "held_back"


@dataclass(slots=True)
class ShotsSpent(Record):
    actor: str
    shots: int
    shot: int | None  # None if their initiative is still to come, from which the shots will be taken
    out_of_turn: bool = False
    usual: int | None = None  # set when the game master changed the cost
    terms: Terms = field(default_factory=list)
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
    terms: Terms = field(default_factory=list)
    runner_terms: Terms = field(default_factory=list)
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
    attack: Terms
    roll: Roll
    defense: Terms
    outcome: int
    weapon: str | None = None
    type: Literal["attacked"] = "attacked"


@dataclass(slots=True)
class MooksAttacked(Record):
    actor: str
    target: str
    attack: Terms
    rolls: list[Roll]
    defense: Terms
    outcomes: list[int]
    type: Literal["mooks_attacked"] = "mooks_attacked"


@dataclass(slots=True)
class Wounded(Record):
    target: str
    outcomes: list[int]  # One for each hit. With none, nothing was rolled, and `damage` is the Smackdown.
    damage: int
    toughness: int
    wounds: int
    damage_terms: Terms = field(default_factory=list)
    toughness_terms: Terms = field(default_factory=list)
    attacker: str | None = None
    later: int = 0
    type: Literal["wounded"] = "wounded"


@dataclass(slots=True)
class MooksDropped(Record):
    target: str
    dropped: int
    later: int = 0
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
    terms: Terms = field(default_factory=list)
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
    actor: str | None  # This is None when a number of the fight itself was corrected.
    what: str
    before: bool | int | str | None
    after: bool | int | str | None
    type: Literal["corrected"] = "corrected"


@dataclass(slots=True)
class Dodged(Record):
    actor: str
    bonus: int
    fortune: int = 0
    fortune_typed: bool = False
    type: Literal["dodged"] = "dodged"


@dataclass(slots=True)
class Healed(Record):
    actor: str
    target: str
    medicine: Terms
    roll: Roll
    wounds: int
    later: int = 0
    type: Literal["healed"] = "healed"


@dataclass(slots=True)
class Boosted(Record):
    actor: str
    target: str
    to: Literal["attack", "defense"]
    bonus: int
    fortune: bool
    type: Literal["boosted"] = "boosted"


@dataclass(slots=True)
class Chased(Record):
    actor: str
    target: str
    move: Move
    driving: Terms
    roll: Roll
    against: Terms
    outcome: int
    type: Literal["chased"] = "chased"


@dataclass(slots=True)
class ChasePointsTaken(Record):
    target: str
    terms: Terms
    points: int
    rammed: bool  # Points from a ram count as Condition Points too.
    type: Literal["chase_points"] = "chase_points"


@dataclass(slots=True)
class GapSet(Record):
    actor: str
    target: str
    gap: Literal["near", "far"]
    by_hand: bool = False
    type: Literal["gap_set"] = "gap_set"


@dataclass(slots=True)
class VehicleOut(Record):
    actor: str
    fate: Literal["crashed", "boxed_in", "left_behind"]
    passengers: list[str] = field(default_factory=list)
    type: Literal["vehicle_out"] = "vehicle_out"


@dataclass(slots=True)
class DeathChecked(Record):
    actor: str
    toughness: int
    roll: Roll
    difficulty: Terms
    lived: bool
    terms: Terms = field(default_factory=list)
    type: Literal["death_checked"] = "death_checked"


@dataclass(slots=True)
class EffectBegan(Record):
    actor: str | None  # None if it covers a side
    effect: Effect
    type: Literal["effect_began"] = "effect_began"


@dataclass(slots=True)
class EffectEnded(Record):
    actor: str | None
    name: str
    early: bool = False
    side: Side | None = None
    type: Literal["effect_ended"] = "effect_ended"


@dataclass(slots=True)
class Joined(Record):
    actor: str
    type: Literal["joined"] = "joined"


@dataclass(slots=True)
class Arrived(Record):
    """Somebody came back to the fight with what happened to them elsewhere."""

    actor: str
    numbers: list[tuple[str, int, int]]  # each one's name, and its value before and after
    dead: bool
    type: Literal["arrived"] = "arrived"


@dataclass(slots=True)
class Edited(Record):
    actor: str
    changed: list[str]  # This leaves out the numbers, since each of those has its own `Corrected` event.
    type: Literal["edited"] = "edited"


@dataclass(slots=True)
class Removed(Record):
    """Somebody was removed. The event keeps their name and whether they were hidden, since the state may not."""

    actor: str
    name: str
    hidden: bool
    type: Literal["removed"] = "removed"


@dataclass(slots=True)
class SettingChanged(Record):
    what: str
    to: bool | str
    type: Literal["setting_changed"] = "setting_changed"


@dataclass(slots=True)
class SchtickUsed(Record):
    actor: str
    name: str
    points: int = 0
    x: int | None = None
    targets: list[str] = field(default_factory=list)
    type: Literal["schtick_used"] = "schtick_used"


@dataclass(slots=True)
class FreeAttack(Record):
    """A schtick gave an attack, which is made once the action that set it off is over."""

    actor: str
    targets: list[str]
    swerve: int | None = None
    fortune: FortuneChoice = 0
    attack: str | None = None
    weapon: str | None = None
    type: Literal["free_attack"] = "free_attack"


@dataclass(slots=True)
class Tallied(Record):
    """A schtick added to one of these, or took from it."""

    target: str
    what: Literal["wounds", "points", "shots"]
    amount: int
    later: int = 0
    type: Literal["tallied"] = "tallied"


@dataclass(slots=True)
class AnswerKept(Record):
    actor: str
    name: str
    answer: Literal["ask", "always", "never"]
    type: Literal["answer_kept"] = "answer_kept"


@dataclass(slots=True)
class Adjusted(Record):
    actor: str
    changes: dict[str, int]
    why: str | None
    type: Literal["adjusted"] = "adjusted"


@dataclass(slots=True)
class Paid(Record):
    actor: str
    points: int
    shots: int
    why: str | None
    type: Literal["paid"] = "paid"


@dataclass(slots=True)
class Checked(Record):
    actor: str
    skill: Terms
    roll: Roll
    difficulty: int
    passed: bool
    type: Literal["checked"] = "checked"


@dataclass(slots=True)
class CheckAsked(Record):
    targets: list[str]
    skill: str
    difficulty: int
    type: Literal["check_asked"] = "check_asked"


@dataclass(slots=True)
class Harmed(Record):
    targets: list[str]
    smackdown: int
    why: str | None
    type: Literal["harmed"] = "harmed"


@dataclass(slots=True)
class Waived(Record):
    what: Literal["checks", "crashes"]
    type: Literal["waived"] = "waived"


@dataclass(slots=True)
class ReloadChecked(Record):
    actor: str
    weapon: str
    die: int
    reload: Terms
    type: Literal["reload_checked"] = "reload_checked"


@dataclass(slots=True)
class Reloaded(Record):
    actor: str
    weapon: str
    type: Literal["reloaded"] = "reloaded"


@dataclass(slots=True)
class Rode(Record):
    """Somebody got in with the driver who is the `target`, or got out."""

    actor: str
    target: str | None
    type: Literal["rode"] = "rode"


Event = Annotated[
    SequenceBegan
    | InitiativeRolled
    | HeldBack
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
    | Corrected
    | Dodged
    | Healed
    | Boosted
    | Chased
    | ChasePointsTaken
    | GapSet
    | VehicleOut
    | DeathChecked
    | EffectBegan
    | EffectEnded
    | Joined
    | Arrived
    | Edited
    | Removed
    | SettingChanged
    | SchtickUsed
    | FreeAttack
    | Tallied
    | AnswerKept
    | Adjusted
    | Paid
    | Checked
    | CheckAsked
    | Harmed
    | Waived
    | ReloadChecked
    | Reloaded
    | Rode,
    Discriminator("type"),
]
