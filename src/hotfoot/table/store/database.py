"""What the store needs of a database. SQLite and PostgreSQL each provide it."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from hotfoot.core.refusal import BadInput, Refusal, StorageTrouble
from hotfoot.files.paths import data_folder

VERSION = 1
LOCK_WAIT_SECONDS = 5.0
BATCH = 500

TABLES = ("campaigns", "characters", "encounters", "seats", "steps")  # each refers only to earlier ones
SCHEMA = (
    """CREATE TABLE campaigns (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL, revision INTEGER NOT NULL, playing TEXT)""",
    """CREATE TABLE characters (
        campaign TEXT NOT NULL REFERENCES campaigns (id), id TEXT NOT NULL, kind TEXT NOT NULL, sheet TEXT NOT NULL,
        claimed INTEGER NOT NULL, encounter TEXT, numbers TEXT NOT NULL, place INTEGER NOT NULL,
        PRIMARY KEY (campaign, id))""",
    """CREATE TABLE encounters (
        id TEXT PRIMARY KEY, campaign TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, created TEXT NOT NULL)""",
    "CREATE INDEX encounters_by_campaign ON encounters (campaign, created)",
    """CREATE TABLE seats (
        token TEXT PRIMARY KEY, campaign TEXT NOT NULL, seat TEXT NOT NULL, UNIQUE (campaign, seat))""",
    """CREATE TABLE steps (
        encounter TEXT NOT NULL REFERENCES encounters (id), seq INTEGER NOT NULL, format INTEGER NOT NULL,
        seat TEXT NOT NULL, request_id TEXT, restored INTEGER, body TEXT NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (encounter, seq), UNIQUE (encounter, seat, request_id))""",
)


class Taken(Exception):
    """Somebody else wrote that key first."""


@dataclass(slots=True)
class News:
    """Where to look for what any process has committed."""

    steps: dict[str, int] = field(default_factory=dict)  # the newest of each encounter
    campaigns: set[str] = field(default_factory=set)
    anywhere: bool = False


class Database(Protocol):
    """Safe to share between threads. Every failure is a `StorageTrouble`, or `Taken`."""

    name: str  # for messages, so it holds no password

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Values are marked with `?`. Outside a transaction, a write is durable on return."""

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    def transaction(self) -> AbstractContextManager[None]:
        """All or nothing. One inside another can fail alone, and counts only if the outer one does."""

    def alone(self) -> AbstractContextManager[None]:
        """A transaction during which nobody else writes."""

    def snapshot(self) -> AbstractContextManager[None]:
        """Reads see one instant, and hold up no writer."""

    def batches(self, table: str) -> Iterator[list[Any]]:
        """Every row of one of `TABLES`, inside a snapshot."""

    def news(self, stop: threading.Event) -> Iterator[News]:
        """Blocks between commits, until `stop`. The first is `anywhere`, for all that came before."""

    def close(self) -> None: ...


def must_be_known(version: int, name: str) -> int:
    if version > VERSION:
        raise StorageTrouble(
            "newer_format", f"{name} was written by a newer Hotfoot (format {version}). Upgrade to open it."
        )
    return version


def disk_full() -> StorageTrouble:
    return StorageTrouble("disk_full", "The disk is full, so nothing was saved. Free some space and try again.")


def without_match(sql: str) -> list[Any]:
    """The outcome of a query with text that the database cannot hold, and so does not hold."""
    if sql.startswith("SELECT"):
        return []
    raise BadInput("bad_value", "Text with a null or a broken character cannot be saved.")


def default_file() -> Path:
    return data_folder() / "hotfoot.sqlite3"


def chosen_url(db: str | None) -> str | None:
    """None stands for the data folder's file."""
    return (db or os.environ.get("HOTFOOT_DB") or "").strip() or None


def open_database(url: str | None) -> Database:
    if url is None:
        from hotfoot.table.store.sqlite import Sqlite

        return Sqlite(default_file())
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):  # never quoted, since it may hold a password
        raise Refusal("unsupported_database", "A database is named like postgresql://user@host/database.")
    try:
        from hotfoot.table.store.postgres import Postgres
    except ImportError:
        raise Refusal(
            "no_postgres_driver",
            "PostgreSQL needs Hotfoot's `postgres` extra. In the checkout, run: pip install '.[postgres]'",
        ) from None
    return Postgres(f"postgresql://{rest}")
