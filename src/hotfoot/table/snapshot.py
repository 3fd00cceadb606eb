"""The one way out of a step: what a given seat may see of it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hotfoot.core.game import Line
from hotfoot.core.refusal import BadInput, StorageTrouble
from hotfoot.core.seat import SPECTATOR, Seat, can_have_seat
from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated
from hotfoot.games import game_of
from hotfoot.table.step import COPIED, IMPORTED, DamagedStep, Step

_RESEALED = {IMPORTED["type"]: "Imported from a file", COPIED["type"]: "Restored from a backup or moved"}


@dataclass(slots=True)
class Told:
    event: Json
    about: tuple[str, ...]


class Snapshot:
    """An encounter just after one step. Its state is parsed once, however many seats look."""

    def __init__(self, encounter: str, step: Step) -> None:
        self.encounter = encounter
        self.step = step
        self.game = game_of(step.kind)
        self._told: dict[Seat, list[Told]] = {}
        self._shown: dict[Seat, Json] = {}
        self._concealed: dict[frozenset[Hashable], Snapshot] = {}

    @cached_property
    def state(self) -> Any:
        """For reading only."""
        return self._parsed()

    def _parsed(self) -> Any:
        try:
            return self.game.state.load(self.step.state)
        except StorageTrouble:
            raise DamagedStep(self.encounter, self.step.seq) from None

    def must_be_whole(self) -> None:
        """Raises `DamagedStep` unless the state and the events can be read. It keeps neither, to save memory."""
        self._parsed()
        self._events()

    def _events(self) -> list[tuple[Json, Any]]:
        try:
            return [(event, self.game.event.read(event)) for event in self.step.events]
        except BadInput:
            raise DamagedStep(self.encounter, self.step.seq) from None

    def shelve(self) -> None:
        """Give up the parsed state, which is most of a moment's memory. It is parsed again if needed."""
        self.__dict__.pop("state", None)
        self._shown.clear()

    def seated(self, seat: Seat) -> Seat:
        """A player whose character is not in this encounter watches it, even if a foe here has the same id."""
        return seat if seat.character is None or seat.character in self.players else SPECTATOR

    @cached_property
    def players(self) -> dict[str, str]:
        """The names, by id, of the characters who have a seat."""
        return {id_: name for id_, name in self.game.players(self.state).items() if can_have_seat(id_)}

    @cached_property
    def _visibility(self) -> tuple[frozenset[Hashable], frozenset[Hashable]]:
        """What the players see, and what is kept from them."""
        things = self.game.visibility(self.state)
        seen = frozenset(thing for thing, visible in things.items() if visible)
        return seen, frozenset(things) - seen

    def in_hindsight(self, head: "Snapshot", seat: Seat) -> "Snapshot":
        """This moment as a seat may look back on it: whatever is secret at `head` is secret here too."""
        if seat.runs_the_game or not (secrets := self._visibility[0] & head._visibility[1]):
            return self
        if secrets not in self._concealed:
            draft = self._parsed()
            self.game.conceal(draft, secrets)
            # A question's words were fixed when it was asked, and may name a secret.
            step = replace(self.step, state=self.game.state.dump(draft), pending=None)
            self._concealed = {secrets: Snapshot(self.encounter, step)}
        return self._concealed[secrets]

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
            lines = [(plain, self.game.tell(self.state, event, seat)) for plain, event in self._events()]
            self._told[seat] = [_told(event, line) for event, line in lines + self._table_lines(seat) if line]
        return self._told[seat]

    def _table_lines(self, seat: Seat) -> list[tuple[Json, Line | None]]:
        step = self.step
        if step.restored is not None:
            return [({"type": "undone", "restored": step.restored}, Line("The game master undoes the last action"))]
        if step.reseals:
            how = _RESEALED[step.command["type"]]
            return [(dict(step.command), Line(f"{how}, with newly sealed dice", tone="note"))]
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


def _still_known(snapshot: Snapshot, known: dict[str, str], seat: Seat) -> list[Told]:
    """An undone step's lines, without those that name somebody who arrived, or was renamed, by what was undone."""
    then = snapshot.game.cast(snapshot.state, seat)
    same = {id_ for id_, name in known.items() if then.get(id_, name) == name}
    return [line for line in snapshot.told(seat) if same.issuperset(line.about)]


def log_entries(snapshots: list[Snapshot], head: Snapshot, seat: Seat, undone_after: int | None = None) -> list[Json]:
    """The log of consecutive `moments`. `undone_after` is the earliest step that any later undo restored."""
    known = head.game.cast(head.state, seat)
    entries = []
    for snapshot in reversed(snapshots):
        step = snapshot.step
        undone = undone_after is not None and step.seq > undone_after
        undone = undone and step.restored is None and not step.reseals
        if step.restored is not None:
            undone_after = min(step.restored, undone_after or step.restored)
        seen = snapshot.in_hindsight(head, seat)
        told = _still_known(seen, known, seat) if undone and not seat.runs_the_game else seen.told(seat)
        entry = {"seq": step.seq, "at": step.at, "by": step.seat, "undone": undone, "events": [t.event for t in told]}
        if seat.is_gm:
            entry["command"] = step.command
        if told or seat.is_gm:
            entries.append(entry)
    return entries[::-1]
