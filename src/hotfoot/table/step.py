"""One entry of the append-only log. It holds everything needed to carry on from it."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from hotfoot.core.play import Question
from hotfoot.core.refusal import StorageTrouble
from hotfoot.core.runner import Answer
from hotfoot.core.shapes import Json, Record, Shape

FORMAT = 1
MAX_SEQ = 2**31 - 1

# The commands of the steps that give a live encounter a new secret. Nobody can send them.
IMPORTED: Json = {"type": "imported"}
COPIED: Json = {"type": "copied"}  # by a restore or a move
#: The type of the command with which characters come back to an encounter as they now are. Nobody can send it.
ARRIVED = "arrived"


class DamagedStep(StorageTrouble):
    def __init__(self, encounter: str, seq: int) -> None:
        super().__init__("step_damaged", f"Step {seq} of {encounter} is damaged. Restore a backup.")
        self.seq = seq


@dataclass(slots=True)
class Asked(Record):
    prompt: str
    question: Question


@dataclass(slots=True)
class Pending(Record):
    """A command that waits for an answer, or for several people's."""

    prompt: str
    seat: str
    command: Json
    question: Question
    others: list[Asked] = field(default_factory=list)

    @property
    def asked(self) -> list[Asked]:
        return [Asked(self.prompt, self.question), *self.others]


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
    #: The encounter's name today. It is not stored with the step, so that renaming rewrites no log.
    title: Annotated[str, Field(exclude=True)] = field(default="", compare=False)

    @property
    def next_die(self) -> int:
        return self.first_die + len(self.dice)

    @property
    def reseals(self) -> bool:
        return self.command in (IMPORTED, COPIED)


STEP: Shape[Step] = Shape(Step)
