"""An encounter's whole log as one JSON document."""

import json
from dataclasses import replace

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.table.step import STEP
from hotfoot.table.table import Table

EXPORT_FORMAT = 1


def export(table: Table, id_: str, seat: Seat) -> Json:
    """A secret is included only once an ending has revealed it."""
    seat.must_be_gm("export the whole log")
    encounter = table.store.encounter(id_)
    steps = table.store.steps(id_, 1, table.store.head(id_).seq)
    revealed = {step.fingerprint for step in steps if step.ended}
    public = [step if step.fingerprint in revealed else replace(step, secret=None) for step in steps]
    return {
        "hotfoot_export": EXPORT_FORMAT,
        "id": encounter.id,
        "kind": encounter.kind,
        "name": encounter.name,
        "steps": [STEP.plain(step) | {"state": json.loads(step.state)} for step in public],
    }
