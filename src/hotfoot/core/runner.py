"""Running a command that may have to wait for a person.

A waiting command keeps no half-changed state. Its draft is thrown away, and it runs again from the
start with the dice and answers so far, so a pause is plain JSON and survives a restart.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from hotfoot.core.dice import Rng
from hotfoot.core.play import Play, Question
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Record

S = TypeVar("S")
C = TypeVar("C")


@dataclass(slots=True)
class Answer(Record):
    """A die already rolled, or a question already answered."""

    key: str
    shape: str
    value: int | str


@dataclass(slots=True)
class Done:
    events: list[Any]
    answers: list[Answer]


@dataclass(slots=True)
class Waiting:
    questions: list[Question]  # any of them may be answered first
    answers: list[Answer]


class _Pause(Exception):
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class _ResumedPlay(Play):
    __slots__ = ("answers", "earlier")

    def __init__(self, rng: Rng, seat: Seat, earlier: Iterable[Answer]) -> None:
        super().__init__(rng, seat)
        self.answers: list[Answer] = []
        self.earlier: dict[tuple[str, str], list[Answer]] = {}
        for answer in earlier:
            self.earlier.setdefault((answer.key, answer.shape), []).append(answer)

    def _recall(self, key: str, shape: str) -> Answer | None:
        queue = self.earlier.get((key, shape))
        return queue.pop(0) if queue else None

    def roll(self, sides: int, key: str) -> int:
        answer = self._recall(key, f"d{sides}") or Answer(key, f"d{sides}", self.rng.randint(1, sides))
        self.answers.append(answer)
        return int(answer.value)

    def choose(self, question: Question) -> Any:
        answer = self._recall(question.key, question.shape)
        if answer is None:
            raise _Pause([question])
        self.answers.append(answer)
        return answer.value

    def together(self, parts: Iterable[Callable[[], object]]) -> None:
        questions = []
        for part in parts:
            try:
                part()
            except _Pause as pause:
                questions += pause.questions
        if questions:
            raise _Pause(questions)


def run(
    rule: Callable[[S, C, Play], object],
    draft: S,
    command: C,
    rng: Rng,
    seat: Seat = GM,
    answers: Iterable[Answer] = (),
) -> Done | Waiting:
    """Apply `rule` to `draft`. Keep the draft only on `Done`; a `Refusal` is raised."""
    play = _ResumedPlay(rng, seat, answers)
    try:
        rule(draft, command, play)
    except _Pause as pause:
        return Waiting(pause.questions, play.answers)
    except Refusal as refusal:
        if play.answers:
            raise RuntimeError(f"A rule refused after rolling, which is a free reroll: {refusal}") from refusal
        raise
    return Done(play.events, play.answers)
