"""One entry of the append-only log. It holds everything needed to carry on from it."""

from dataclasses import dataclass, field

from hotfoot.core.play import Question
from hotfoot.core.runner import Answer
from hotfoot.core.shapes import Json, Record, Shape

FORMAT = 1
MAX_SEQ = 2**31 - 1
IMPORTED: Json = {"type": "imported"}  # the command of the step that an import adds; nobody can send it


@dataclass(slots=True)
class Pending(Record):
    """A command that waits for an answer."""

    prompt: str
    seat: str
    command: Json
    question: Question


@dataclass(slots=True, kw_only=True)
class Step(Record):
    format: int = FORMAT
    kind: str
    rules: int
    seq: int
    at: str = ""
    seat: str
    request_id: str | None = None
    command: Json
    answers: list[Answer] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)
    pending: Pending | None = None
    ended: bool = False
    undo_to: int | None = None  # the step that an undo would now restore
    restored: int | None = None  # on an undo, the step that it did restore
    first_die: int = 0
    dice: list[tuple[int, int]] = field(default_factory=list)  # (sides, face)
    fingerprint: str
    secret: str | None
    state: str = ""  # JSON text, parsed afresh for every draft

    @property
    def next_die(self) -> int:
        return self.first_die + len(self.dice)


STEP: Shape[Step] = Shape(Step)
