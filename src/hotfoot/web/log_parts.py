"""The log on a seat's screen."""

from typing import NamedTuple

from hotfoot.core.seat import Seat
from hotfoot.core.view import NarratedEvent
from hotfoot.table.snapshot import Snapshot, logged_events, with_undone
from hotfoot.web.parts import Part, part
from hotfoot.web.updates import Update


class Logged(NamedTuple):
    """A step in one seat's log."""

    seq: int
    undone: bool
    events: list[NarratedEvent]
    part: Part | None  # None for a question, which the prompt's card shows


def logged(seq: int, undone: bool, events: list[NarratedEvent]) -> Logged:
    if not events or events[0]["type"] == "asked":
        return Logged(seq, undone, events, None)
    entry = part(f"step-{seq}", "parts.html:log_entry", seq=seq, undone=undone, events=words_of(events))
    return Logged(seq, undone, events, entry)


def words_of(events: list[NarratedEvent]) -> list[tuple[str, str, str]]:
    """All that a template shows of events. Their other keys would only make equal lines look different."""
    return [(event["tone"], event["text"], event["math"]) for event in events]


def whole_log(update: Update, seat: Seat, head: Snapshot) -> list[Logged]:
    """The recent steps that a seat knows of, the newest first, now that the encounter stands at `head`."""
    entries = (
        logged(snapshot.step.seq, undone, logged_events(snapshot, head, seat, undone))
        for snapshot, undone in with_undone(update.recent)
    )
    return [entry for entry in entries if entry.events]


def live_log(update: Update, seat: Seat) -> list[Logged]:
    """As `whole_log`, but made by adding one step to the last one, whenever the earlier steps still read the same.

    They can read differently only after an undo, or when what is secret or who is known has changed.
    """
    head, seq = update.snapshot, update.snapshot.step.seq
    known = head.secrets, head.game.cast(head.state, seat)
    last_seq, last_known, entries = update.logs.get(seat, (None, None, []))
    if (last_seq, last_known, head.step.restored) == (seq - 1, known, None):
        newest = logged(seq, False, head.events(seat))
        earliest = update.recent[0].step.seq
        entries = [entry for entry in (newest, *entries) if entry.events and entry.seq >= earliest]
    elif (last_seq, last_known) != (seq, known):
        entries = whole_log(update, seat, head)
    update.logs[seat] = seq, known, entries
    return list(entries)
