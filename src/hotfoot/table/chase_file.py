"""A chase at the table as the `save/chase.json` that `ChaseSession` loads."""

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.games.chase.library.exchange import saved_document
from hotfoot.table.table import Table


def chase_file(table: Table, id_: str, seat: Seat) -> Json:
    """What was undone is left out, and so is a command that still waits for an answer."""
    seat.must_be_gm("export a chase")
    head = table.head(id_)
    if head.step.kind != "chase":
        raise Refusal("not_a_chase", f"Only a chase can be saved as chase.json, and this is a {head.step.kind}.")
    standing: list[list[Json]] = []
    wanted = head.step.seq
    for step in reversed(table.store.steps(id_, 1, wanted)):
        if step.seq == wanted:
            standing.append(step.events)
            wanted = step.restored or step.seq - 1
    return saved_document(head.state, (event for events in reversed(standing) for event in events))
