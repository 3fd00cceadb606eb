"""An encounter as one JSON document: its whole log, or its game's own save file."""

import json
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Record, Shape
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.step import FORMAT, STEP, Step
from hotfoot.table.table import Table

EXPORT_FORMAT = 1
MAX_EXPORT_BYTES = 256 * 1024 * 1024


@dataclass(slots=True)
class _Document(Record):
    hotfoot_export: Literal[1]
    id: str
    kind: str
    name: str
    steps: Annotated[list[dict[str, Any]], Field(min_length=1)]


_DOCUMENT: Shape[_Document] = Shape(_Document)


def export(table: Table, id_: str, seat: Seat) -> Json:
    """A secret is included only once an ending has revealed it."""
    seat.must_be_gm("export the whole log")
    encounter = table.store.encounter(id_)
    steps = table.store.steps(id_, 1, table.store.head(id_).seq)
    for step in steps:
        Snapshot(id_, step).must_be_whole()
    revealed = {step.fingerprint for step in steps if step.ended}
    public = [step if step.fingerprint in revealed else replace(step, secret=None) for step in steps]
    return {
        "hotfoot_export": EXPORT_FORMAT,
        "id": encounter.id,
        "kind": encounter.kind,
        "name": encounter.name,
        "steps": [STEP.plain(step) | {"state": json.loads(step.state)} for step in public],
    }


def read_export(document: object) -> tuple[str, list[Step]]:
    """An export's kind and steps. Only their shape is checked; `verify` judges what they say."""
    if not isinstance(document, dict) or "hotfoot_export" not in document:
        raise BadInput("bad_export", "This is not a Hotfoot export. `hotfoot export ID` writes one.")
    try:
        plain = json.loads(json.dumps(document, ensure_ascii=False, allow_nan=False).encode())
    except (TypeError, ValueError, RecursionError):
        raise BadInput("bad_export", "This export is damaged: it holds something that is not plain JSON.") from None
    place = ""
    try:
        _must_be_known(plain["hotfoot_export"], EXPORT_FORMAT)
        read = _DOCUMENT.read(plain)
        steps = []
        for index, step in enumerate(read.steps):
            place = f"steps[{index}]: "
            _must_be_known(step.get("format"), FORMAT)
            steps.append(STEP.read(step | {"state": json.dumps(step.get("state"))}))
    except BadInput as problem:
        raise BadInput("bad_export", f"This export is damaged: {place}{problem}") from None
    return read.kind, steps


def _must_be_known(format_: object, newest: int) -> None:
    if isinstance(format_, int) and format_ > newest:
        raise Refusal("newer_format", "This export was written by a newer Hotfoot. Upgrade to read it.")
    if isinstance(format_, int) and format_ < 1:
        raise BadInput("bad_export", f"there has never been a format {format_}.")


def save_file(table: Table, id_: str, seat: Seat, kind: str) -> Json:
    """An encounter as the save file of the game `kind`, without what was undone or still waits for an answer."""
    seat.must_be_gm(f"export a {kind}")
    head = table.head(id_)
    if head.step.kind != kind or head.game.save is None:
        raise Refusal(f"not_a_{kind}", f"Only a {kind} can be saved as {kind}.json, and this is a {head.step.kind}.")
    return head.game.save(head.state, standing_events(table, head))


def standing_events(table: Table, head: Snapshot) -> list[Json]:
    """The events that led to `head`, without those that were undone."""
    standing: list[list[Json]] = []
    wanted = head.step.seq
    for step in reversed(table.store.steps(head.encounter, 1, wanted)):
        if step.seq == wanted:
            standing.append(step.events)
            wanted = step.restored or step.seq - 1
    return [event for events in reversed(standing) for event in events]
