"""What can be asked of both a chase and a combat."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, between, length
from hotfoot.games.cthulhu.numbers import RealDice, SanityLoss, Score, SkillName
from hotfoot.games.cthulhu.tables import Difficulty

MAX_PARTICIPANTS = 100

ExtraDice = Annotated[int, between(0, 2)]


@dataclass(slots=True, kw_only=True)
class Asking(Record):
    actor_ids: Annotated[list[Name], length(1, MAX_PARTICIPANTS)]
    ask_players: Flag = True  # False rolls for the players, in place of prompting each of them


@dataclass(slots=True, kw_only=True)
class AskCheck(Asking):
    """Ask any number of people for a roll of a skill or a characteristic. It takes no turn."""

    skill: SkillName
    difficulty: Annotated[Difficulty, AnyCase] = "regular"
    bonus: ExtraDice = 0
    penalty: ExtraDice = 0
    target: Score | None = None  # for those who have no number for it
    type: Literal["check"] = "check"


@dataclass(slots=True, kw_only=True)
class AskSanity(Asking):
    """Ask any number of people for a Sanity roll, with a `loss` such as 1/1D6. It takes no turn."""

    loss: SanityLoss
    type: Literal["sanity"] = "sanity"


@dataclass(slots=True, kw_only=True)
class NewDay(Record):
    """Begin a day: the Sanity lost so far no longer counts towards indefinite insanity."""

    type: Literal["new_day"] = "new_day"


@dataclass(slots=True, kw_only=True)
class Reload(Record):
    """Fill a gun: the one named, or else the emptiest."""

    actor_id: Name
    weapon: Name | None = None
    type: Literal["reload"] = "reload"


@dataclass(slots=True, kw_only=True)
class SetHabits(Record):
    """How somebody rolls: with real dice or not, and the most Luck that they will spend to save one roll."""

    actor_id: Name
    spend_luck: Score | Literal["ask"] | None = None
    real_dice: Flag | None = None
    type: Literal["set_habits"] = "set_habits"


@dataclass(slots=True, kw_only=True)
class SetDice(Record):
    """Say who at the table rolls real dice. It holds for those who join later too."""

    real_dice: RealDice
    type: Literal["set_dice"] = "set_dice"


@dataclass(slots=True, kw_only=True)
class Wound(Record):
    """The Keeper takes that many hit points off, past armour, or with `heal` gives them back."""

    actor_id: Name
    amount: Annotated[int, between(1, 999)]
    heal: Flag = False
    type: Literal["wound"] = "wound"


SharedCommand = Wound | AskCheck | AskSanity | NewDay | Reload | SetHabits | SetDice
