"""What a rule may do besides change the state: roll, ask, and say what happened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from hotfoot.core.dice import Rng
from hotfoot.core.refusal import BadInput, quoted
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Name, Record, Shape

_OWN_WORDS: Shape[str] = Shape(Name)


@dataclass(slots=True)
class Option(Record):
    value: str
    label: str


@dataclass(slots=True)
class Question(Record):
    """Something only a person can say: one of the `options`, or a number from `low` to `high`."""

    key: str
    character: str  # whose player is asked; the game master may answer for anyone
    text: str
    kind: Literal["choice", "number"] = "choice"
    options: list[Option] = field(default_factory=list)
    low: int = 0
    high: int = 0
    own_words: bool = False  # a choice whose answer may also be a name of the person's own

    @property
    def shape(self) -> str:
        if self.kind == "number":
            return f"{self.low}..{self.high}"
        return "|".join(option.value for option in self.options)

    def read(self, value: int | str) -> int | str:
        """Returns the answer that `value` stands for, or refuses it."""
        if self.kind == "number":
            if value == "00" and (self.low, self.high) == (1, 100):  # as percentile dice show it
                return 100
            if type(value) is not int or not self.low <= value <= self.high:
                raise BadInput(
                    "bad_answer", f"Answer with a whole number from {self.low} to {self.high}, not {quoted(value)}."
                )
        elif self.own_words:
            try:
                return _OWN_WORDS.read(value)
            except BadInput as refusal:
                raise BadInput("bad_answer", f"The answer {refusal.problem}") from None
        elif value not in [option.value for option in self.options]:
            choices = ", ".join(repr(option.value) for option in self.options)
            raise BadInput("bad_answer", f"Answer with one of {choices}, not {quoted(value)}.")
        return value


class Play:
    """What a rule rolls, asks and emits through. Here nobody can be asked, so a choice takes its first option.

    `key` names a roll or a question, so that a run that pauses can find its answer again.
    """

    __slots__ = ("emit", "events", "rng", "seat")

    def __init__(self, rng: Rng, seat: Seat = GM) -> None:
        self.rng = rng
        self.seat = seat
        self.events: list[Any] = []
        self.emit = self.events.append

    def roll(self, sides: int, key: str) -> int:
        return self.rng.randint(1, sides)

    def choose(self, question: Question) -> Any:
        if question.kind == "number":
            return self.rng.randint(question.low, question.high)
        return question.options[0].value

    def typed(self, key: str, character: str, text: str, low: int, high: int) -> int:
        """Asks what somebody's real dice showed."""
        return int(self.choose(Question(key, character, text, "number", low=low, high=high)))

    def together(self, parts: Iterable[Callable[[], object]]) -> None:
        """Runs parts that do not depend on one another, so that none has to wait for another's answers."""
        for part in parts:
            part()
