"""What happened in a combat, as data. An action's event comes before the rolls and the harm that it led to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from hotfoot.core.shapes import Record
from hotfoot.games.combat.state import Outcome
from hotfoot.games.cthulhu.events import SharedEvent, Shot


@dataclass(slots=True)
class RoundBegan(Record):
    round: int
    type: Literal["round_began"] = "round_began"


@dataclass(slots=True)
class Did(Record):
    """Something that takes no roll, and involves nobody else."""

    type: Literal[
        "ready", "lower", "pick_up", "flee", "delay", "give_up", "stay_away", "reached", "revealed", "hidden", "died"
    ]
    actor_id: str


@dataclass(slots=True)
class DidTo(Record):
    type: Literal["aim", "release"]
    actor_id: str
    target_id: str


@dataclass(slots=True)
class TurnEnded(Record):
    actor_id: str
    note: str | None
    type: Literal["end_turn"] = "end_turn"


@dataclass(slots=True)
class Dived(Record):
    actor_id: str
    passed: bool = False
    type: Literal["dive"] = "dive"


@dataclass(slots=True)
class Dropped(Record):
    actor_id: str
    weapon: str
    type: Literal["dropped"] = "dropped"


@dataclass(slots=True)
class Treated(Record):
    actor_id: str
    target_id: str
    skill: str
    healed: int = 0
    steadied: bool = False
    passed: bool = False
    type: Literal["first_aid"] = "first_aid"


@dataclass(slots=True)
class Concluded(Record):
    outcome: Outcome
    type: Literal["concluded"] = "concluded"


Event = Annotated[
    SharedEvent | Shot | RoundBegan | Did | DidTo | TurnEnded | Dived | Dropped | Treated | Concluded,
    Discriminator("type"),
]
