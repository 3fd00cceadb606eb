"""The SQLite file: opening it, transactions, and its failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hotfoot.core.refusal import StorageTrouble

VERSION = 1
LOCK_WAIT_SECONDS = 5.0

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


class Database:
    """One connection for each thread, so that a write that waits for a lock holds up no reader."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        self._opening = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():  # it holds tokens and dice secrets
                os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
        except OSError as error:
            raise StorageTrouble("storage", f"Cannot keep games in {path.parent}: {error.strerror}.") from None
        try:
            if self._version() < VERSION:
                self._create()
        except StorageTrouble:
            self.close()
            raise

    def _version(self) -> int:
        version: int = self.run("PRAGMA user_version")[0][0]
        if version > VERSION:
            raise StorageTrouble(
                "newer_format", f"{self.path} was written by a newer Hotfoot (format {version}). Upgrade to open it."
            )
        return version

    def _create(self) -> None:
        self._use_wal()  # first, so that no crash can leave a finished database without it
        with self.transaction():
            if self._version() == 0:  # another process may have got here first
                for statement in SCHEMA:
                    self.run(statement)
                self.run(f"PRAGMA user_version = {VERSION}")

    def _use_wal(self) -> None:
        """SQLite does not wait for the lock that this switch needs, so wait here."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except StorageTrouble as trouble:
                if trouble.code != "database_locked" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            self._keep(connection)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            self._local.connection = connection
        return connection

    def _keep(self, connection: sqlite3.Connection) -> None:
        """A server's worker threads come and go, and each would leave its files open."""
        current = threading.current_thread()
        with self._opening:
            for thread in [t for t in self._connections if t is current or not t.is_alive()]:
                self._connections.pop(thread).close()
            self._connections[current] = connection

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection().execute(sql, values).fetchall()
        except sqlite3.IntegrityError as error:
            raise Taken from error
        except UnicodeEncodeError:  # half a surrogate pair, which no stored key can hold
            return []
        except sqlite3.DatabaseError as error:
            raise self._trouble(error) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One inside another is simply part of it."""
        if getattr(self._local, "in_transaction", False):
            yield
            return
        self.run("BEGIN IMMEDIATE")
        self._local.in_transaction = True
        try:
            yield
            self.run("COMMIT")
        finally:
            self._local.in_transaction = False
            self._connection().rollback()

    def _trouble(self, error: sqlite3.DatabaseError) -> StorageTrouble:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return StorageTrouble("database_locked", f"Another program has locked {self.path}. Close it and try again.")
        if name == "SQLITE_FULL":
            return StorageTrouble("disk_full", "The disk is full, so nothing was saved. Free some space and try again.")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return StorageTrouble("database_damaged", f"{self.path} is damaged, or is not a Hotfoot database.")
        return StorageTrouble("storage", f"Cannot use {self.path}: {error}. Nothing was saved.")

    def close(self) -> None:
        with self._opening:
            while self._connections:
                self._connections.popitem()[1].close()
