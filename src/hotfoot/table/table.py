"""The table: what the CLI and the web server both call."""

import os
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from hotfoot.core.dice import SealedDice
from hotfoot.core.refusal import Refusal, Stale, quoted, suggest
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Json
from hotfoot.core.words import percent, slug
from hotfoot.table.commands import command_shape
from hotfoot.table.database import Database, Taken
from hotfoot.table.referee import first_step, must_be_free, next_step
from hotfoot.table.store import Encounter, Grant, Store
from hotfoot.table.views import Moment, log_entries

HOST = "host"
STANDING_SEATS = ("gm", "ai", "spectator")


def data_folder() -> Path:
    if home := os.environ.get("HOTFOOT_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hotfoot", appauthor=False)


def open_table(db: str | None = None) -> "Table":
    if db or os.environ.get("HOTFOOT_DB"):
        raise Refusal("unsupported_database", "This version keeps games in SQLite only. Unset HOTFOOT_DB and --db.")
    return Table(Store(Database(data_folder() / "hotfoot.sqlite3")))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def new_secret() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Table:
    def __init__(self, store: Store) -> None:
        self.store = store

    def close(self) -> None:
        self.store.database.close()

    def host_token(self) -> str:
        """The token that creates encounters, and is game master of them all."""
        if HOST not in self.store.seats(HOST):
            self.store.add_seat(Grant(new_token(), HOST, HOST))
        return self.store.seats(HOST)[HOST]

    def create(self, scenario: Json, seat: Seat = GM, id_: str | None = None) -> Moment:
        """Start an encounter. If `id_` is given and exists, that one is returned as it stands."""
        secret = new_secret()
        step = replace(first_step(scenario, seat, secret, SealedDice(secret)), at=now())
        while True:
            moment = Moment(id_ or "", step)
            name = moment.state.name
            moment.encounter = new_id = id_ or f"{slug(name, step.kind)}-{secrets.token_hex(2)}"
            try:
                with self.store.database.transaction():
                    self.store.add_encounter(Encounter(new_id, new_id, step.kind, name, step.at))
                    self.store.append(new_id, step)
                    for holder in (*STANDING_SEATS, *moment.game.players(moment.state)):
                        self.store.add_seat(Grant(new_token(), new_id, holder))
            except Taken:
                if id_:
                    return self.head(id_)
            else:
                return moment

    def head(self, id_: str) -> Moment:
        return Moment(id_, self.store.head(id_))

    def seats(self, moment: Moment) -> dict[str, str]:
        """Each seat's token."""
        tokens = self.store.seats(self.store.encounter(moment.encounter).campaign)
        return {seat: tokens[seat] for seat in (*STANDING_SEATS, *moment.game.players(moment.state))}

    def seat(self, moment: Moment, name: str) -> Seat:
        valid = (*STANDING_SEATS, *moment.game.players(moment.state))
        if name not in valid:
            raise Refusal("unknown_seat", f"There is no seat {quoted(name)} at this table. {suggest(name, valid)}")
        return Seat(name)

    def do(
        self, id_: str, seat: Seat, command: object, request_id: str | None = None, expected_seq: int | None = None
    ) -> Moment:
        """Run a command and commit its step. If another process commits first, judge it again after theirs."""
        while True:
            head = self.store.head(id_)
            # Read after the head: a twin that commits later than this read must also collide with our step.
            if request_id and (first := self.store.answered(id_, seat.name, request_id)):
                return Moment(id_, first)
            if expected_seq not in (None, head.seq):
                raise Stale("stale", f"The table has moved on to step {head.seq}. Look again, then retry.")
            dice = SealedDice(head.secret or "", head.next_die)
            step = next_step(head, seat, command, dice, lambda seq: self.store.step(id_, seq), new_secret)
            step.at, step.request_id = now(), request_id
            try:
                self.store.append(id_, step)
            except Taken:
                continue
            return Moment(id_, step)

    def odds(self, id_: str, seat: Seat, command: object) -> Json:
        """What a command would risk, or its refusal. No die is drawn."""
        head = self.head(id_)
        must_be_free(head.step)
        odds = head.game.odds(head.state, command_shape(head.step.kind).read(command), seat)
        if odds.chance is None:
            return {"chance": None, "exact": None, "percent": None, "of": odds.of, "lines": odds.lines}
        chance = {"chance": float(odds.chance), "exact": str(odds.chance), "percent": percent(odds.chance)}
        return chance | {"of": odds.of, "lines": odds.lines}

    def log(self, id_: str, seat: Seat, before: int | None = None, limit: int | None = None) -> list[Json]:
        head = self.head(id_)
        last = head.step.seq if before is None else min(before - 1, head.step.seq)
        steps = self.store.steps(id_, last - limit + 1 if limit else 1, last)
        undone_after = self.store.earliest_restored(id_, after=last)
        return log_entries([Moment(id_, step) for step in steps], head, seat, undone_after)

    def listing(self) -> list[Json]:
        rows = []
        for encounter in self.store.encounters():
            row: Json = {
                "id": encounter.id,
                "kind": encounter.kind,
                "name": encounter.name,
                "created": encounter.created,
            }
            try:
                head = self.store.head(encounter.id)
                rows.append(row | {"seq": head.seq, "ended": head.ended, "played": head.at})
            except Refusal as trouble:  # one damaged encounter must not hide the others
                rows.append(row | trouble.as_json())
        return rows
