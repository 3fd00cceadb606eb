"""The log on a seat's screen."""

from typing import NamedTuple

from hotfoot.core.seat import Seat
from hotfoot.core.summary import Summary
from hotfoot.core.view import NarratedEvent
from hotfoot.table.log.entries import LogEntry, Recalled, recall
from hotfoot.table.snapshot import Snapshot
from hotfoot.web.parts import Part, part
from hotfoot.web.updates import Update

_PARTS = "table/log.html:"


class Logged(NamedTuple):
    """A step in one seat's log. A question has neither a summary nor a part, since the prompt's card shows it."""

    seq: int
    undone: bool
    events: list[NarratedEvent]
    summary: Summary | None = None
    part: Part | None = None

    @property
    def is_news(self) -> bool:
        """The start is not, and nor is the bare end, which has a card of its own."""
        if self.summary is None or self.summary.is_bookkeeping or self.undone:
            return False
        return self.seq > 1 and self.events[0]["type"] != "ended"


def words_of(events: list[NarratedEvent]) -> list[tuple[str, str, str]]:
    """All that a template shows of events. Their other keys would only make equal lines look different."""
    return [(event["tone"], event["text"], event["math"]) for event in events]


def _is_a_question(events: list[NarratedEvent]) -> bool:
    return events[0]["type"] == "asked"


def _logged(recalled: Recalled, seat: Seat) -> Logged:
    seq, events = recalled.snapshot.step.seq, recalled.events
    if _is_a_question(events):
        return Logged(seq, recalled.undone, events)
    summary = recalled.summary(seat)
    data = {"seq": seq, "undone": recalled.undone, "text": summary.text, "tone": summary.tone}
    entry = part(f"step-{seq}", _PARTS + "entry", **data, events=words_of(events))
    return Logged(seq, recalled.undone, events, summary, entry)


def in_full(entries: list[LogEntry]) -> Part:
    """For a page of its own, where every line of every step is shown."""
    told = (entry for entry in entries if entry["events"] and not _is_a_question(entry["events"]))
    steps = (
        part(f"step-{e['seq']}", _PARTS + "whole_entry", seq=e["seq"], undone=e["undone"], events=words_of(e["events"]))
        for e in told
    )
    return part("entries", _PARTS + "entries", steps)


def whole_log(update: Update, seat: Seat, head: Snapshot) -> list[Logged]:
    """The recent steps that a seat knows of, the newest first, now that the encounter stands at `head`."""
    return [_logged(recalled, seat) for recalled in recall(update.recent, head, seat) if recalled.told][::-1]


def live_log(update: Update, seat: Seat) -> list[Logged]:
    """As `whole_log`, but made by adding one step to the last one, whenever the earlier steps still read the same.

    They can read differently only after an undo, or when what is secret or who is known has changed. An undo can also
    read differently once what it took back has left the log.
    """
    head, seq = update.snapshot, update.snapshot.step.seq
    known = head.secrets, head.game.cast(head.state, seat)
    last_seq, last_known, entries = update.logs.get(seat, (None, None, []))
    earliest = update.recent[0].step.seq
    loses_an_undone_step = bool(entries) and entries[-1].undone and entries[-1].seq < earliest
    if (last_seq, last_known, head.step.restored) == (seq - 1, known, None) and not loses_an_undone_step:
        newest = [_logged(Recalled(head, False, told), seat)] if (told := head.narrated(seat)) else []
        entries = [entry for entry in (*newest, *entries) if entry.seq >= earliest]
    elif (last_seq, last_known) != (seq, known):
        entries = whole_log(update, seat, head)
    update.logs[seat] = seq, known, entries
    return list(entries)
