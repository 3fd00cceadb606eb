"""The one way out of a step: what a given seat may see of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hotfoot.core.game import Line
from hotfoot.core.seat import SPECTATOR, Seat
from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated
from hotfoot.table.games import game_of
from hotfoot.table.step import IMPORTED, Step


@dataclass(slots=True)
class Told:
    event: Json
    about: tuple[str, ...]


class Moment:
    """An encounter just after one step. Its state is parsed once, however many seats look."""

    def __init__(self, encounter: str, step: Step) -> None:
        self.encounter = encounter
        self.step = step
        self.game = game_of(step.kind)
        self._told: dict[Seat, list[Told]] = {}
        self._shown: dict[Seat, Json] = {}

    @cached_property
    def state(self) -> Any:
        """For reading only."""
        return self.game.state.load(self.step.state)

    def shelve(self) -> None:
        """Give up the parsed state, which is most of a moment's memory. It is parsed again if needed."""
        self.__dict__.pop("state", None)
        self._shown.clear()

    def seated(self, seat: Seat) -> Seat:
        """A player whose character is not in this encounter watches it, even if a foe here has the same id."""
        return seat if seat.character is None or seat.character in self._players else SPECTATOR

    @cached_property
    def _players(self) -> dict[str, str]:
        return self.game.players(self.state)

    def view(self, seat: Seat) -> Json:
        step, seat = self.step, self.seated(seat)
        view = {
            "id": self.encounter,
            "kind": step.kind,
            "seq": step.seq,
            "seat": seat.name,
            "ended": step.ended,
            "prompt": self._prompt(seat),
            "dice": {"fingerprint": step.fingerprint, "secret": step.secret if step.ended else None},
            **self.game.view(self.state, seat),
        }
        if step.ended or step.pending:
            view["actions"] = []
        return view

    def shown(self, seat: Seat) -> Json:
        """The view, made once for a seat's socket and its reply. For reading only."""
        if seat not in self._shown:
            self._shown[seat] = self.view(seat)
        return self._shown[seat]

    def result(self, seat: Seat) -> Json:
        return (self._shown.get(seat) or self.view(seat)) | {"events": [told.event for told in self.told(seat)]}

    def _prompt(self, seat: Seat) -> Json | None:
        if self.step.pending is None:
            return None
        question = self.step.pending.question
        name = self.game.cast(self.state, seat).get(question.character)
        prompt: Json = {"id": self.step.pending.prompt, "for": question.character if name else "gm", "name": name}
        if seat.controls(question.character):
            prompt |= {"kind": question.kind, "text": question.text}
            if question.kind == "number":
                prompt |= {"low": question.low, "high": question.high}
            else:
                prompt["options"] = [{"value": option.value, "label": option.label} for option in question.options]
        return prompt

    def told(self, seat: Seat) -> list[Told]:
        seat = self.seated(seat)
        if seat not in self._told:
            lines = [(e, self.game.tell(self.state, self.game.event.read(e), seat)) for e in self.step.events]
            self._told[seat] = [_told(event, line) for event, line in lines + self._table_lines(seat) if line]
        return self._told[seat]

    def _table_lines(self, seat: Seat) -> list[tuple[Json, Line | None]]:
        step = self.step
        if step.restored is not None:
            return [({"type": "undone", "restored": step.restored}, Line("The game master undoes the last action"))]
        if step.command == IMPORTED:
            return [(dict(IMPORTED), Line("Imported from a file, with newly sealed dice", tone="note"))]
        if step.command["type"] == "cancel":
            return [({"type": "cancelled"}, Line("The game master cancels the action that was waiting"))]
        if step.ended:
            return [({"type": "ended"}, Line(f"The {step.kind} is over", tone="time"))]
        if step.pending and (name := self.game.cast(self.state, seat).get(step.pending.question.character)):
            line = Line(f"Waiting for {isolated(name)}", tone="note", about=(step.pending.question.character,))
            return [({"type": "asked"}, line)]
        return []


def _told(event: Json, line: Line) -> Told:
    facts = {"type": event["type"]} if line.words_only else event
    return Told(facts | {"text": line.text, "math": line.math, "tone": line.tone}, line.about)


def log_entries(moments: list[Moment], head: Moment, seat: Seat, undone_after: int | None = None) -> list[Json]:
    """The log of consecutive `moments`. `undone_after` is the earliest step that any later undo restored."""
    known = head.game.cast(head.state, seat)
    entries = []
    for moment in reversed(moments):
        step = moment.step
        undone = undone_after is not None and step.seq > undone_after
        undone = undone and step.restored is None and step.command != IMPORTED
        if step.restored is not None:
            undone_after = min(step.restored, undone_after or step.restored)
        told = moment.told(seat)
        if undone and not seat.runs_the_game:  # an undone reveal must not go on naming whoever it revealed
            told = [line for line in told if all(id_ in known for id_ in line.about)]
        entry = {"seq": step.seq, "at": step.at, "by": step.seat, "undone": undone, "events": [t.event for t in told]}
        if seat.is_gm:
            entry["command"] = step.command
        if told or seat.is_gm:
            entries.append(entry)
    return entries[::-1]
