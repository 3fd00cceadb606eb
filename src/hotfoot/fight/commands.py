"""What can be asked of a fight."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hotfoot.core.limits import BY_TYPE, length
from hotfoot.core.shapes import Flag, Record, Ref, between
from hotfoot.fight.entries import Numbers, Value

Swerve = Annotated[int, between(-99, 99)]
Fortune = Annotated[int, between(0, 6)] | Literal["roll"]


@dataclass(slots=True, kw_only=True)
class Action(Record):
    actor: Ref
    cost: Value | None = None  # the game master's change to the usual shot cost


@dataclass(slots=True, kw_only=True)
class RolledAction(Action):
    swerve: Swerve | None = None
    fortune: Fortune = 0


@dataclass(slots=True, kw_only=True)
class CheeseIt(Action):
    """Start to run from the fight."""

    type: Literal["cheese_it"] = "cheese_it"


@dataclass(slots=True, kw_only=True)
class PreventEscape(RolledAction):
    """The one attempt to stop a runner: Speed + Swerve + Fortune against their Speed."""

    runner: Ref
    type: Literal["prevent_escape"] = "prevent_escape"


@dataclass(slots=True, kw_only=True)
class FinishEscape(Record):
    """Get away unchallenged."""

    runner: Ref
    type: Literal["finish_escape"] = "finish_escape"


@dataclass(slots=True, kw_only=True)
class Attack(RolledAction):
    """Attack one target. Each mook of a group rolls, unless one typed Swerve stands for them all."""

    targets: Annotated[list[Ref], length(1, 1)]
    type: Literal["attack"] = "attack"


@dataclass(slots=True, kw_only=True)
class UpCheck(RolledAction):
    """A hero at the wound limit tries to stay on their feet."""

    type: Literal["up_check"] = "up_check"


@dataclass(slots=True, kw_only=True)
class Wait(Record):
    """Let some shots go by."""

    actor: Ref
    shots: Annotated[int, between(1, 99)]
    type: Literal["wait"] = "wait"


@dataclass(slots=True, kw_only=True)
class Reveal(Record):
    """Bring a hidden combatant into the fight."""

    actor: Ref
    type: Literal["reveal"] = "reveal"


@dataclass(slots=True, kw_only=True)
class NextSequence(Record):
    """End the sequence and roll initiative. With `ask_players`, each player types in a real die."""

    ask_players: Flag = False
    type: Literal["next_sequence"] = "next_sequence"


@dataclass(slots=True, kw_only=True)
class Correct(Numbers):
    """The game master sets any of a combatant's numbers, or whether they are `out` of the fight."""

    actor: Ref
    out: Flag | None = None
    type: Literal["correct"] = "correct"


@dataclass(slots=True, kw_only=True)
class Adjust(Record):
    """The game master sets the fight's own numbers."""

    sequence: Annotated[int, between(1, 999)]
    type: Literal["adjust"] = "adjust"


Command = Annotated[
    CheeseIt | PreventEscape | FinishEscape | Attack | UpCheck | Wait | Reveal | NextSequence | Correct | Adjust,
    BY_TYPE,
]
