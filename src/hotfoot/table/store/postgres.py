"""A PostgreSQL database, which several workers and machines can share."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any

import psycopg

from hotfoot.core.refusal import StorageTrouble
from hotfoot.table.store.database import (
    BATCH,
    SCHEMA,
    TABLES,
    VERSION,
    News,
    Taken,
    disk_full,
    must_be_known,
    without_match,
)
from hotfoot.table.store.postgres_pool import Connection, Pool

_CREATION_LOCK = int.from_bytes(b"hotfoot")
_LISTEN_SECONDS = 0.5

# A notice is sent on commit and only names what changed, so no state can outgrow NOTIFY's 8,000 bytes.
_OWN_SCHEMA = (
    "CREATE TABLE hotfoot_format (version INTEGER NOT NULL)",
    f"INSERT INTO hotfoot_format VALUES ({VERSION})",
    """CREATE OR REPLACE FUNCTION hotfoot_step() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM pg_notify('hotfoot_steps', NEW.seq || ' ' || NEW.encounter); RETURN NULL; END $$""",
    """CREATE OR REPLACE FUNCTION hotfoot_campaign() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM pg_notify('hotfoot_campaigns', NEW.id); RETURN NULL; END $$""",
    "CREATE TRIGGER announce AFTER INSERT ON steps FOR EACH ROW EXECUTE FUNCTION hotfoot_step()",
    "CREATE TRIGGER announce AFTER UPDATE ON campaigns FOR EACH ROW EXECUTE FUNCTION hotfoot_campaign()",
)


class _Lost(StorageTrouble):
    def __init__(self, name: str) -> None:
        super().__init__(
            "database_unreachable", f"Lost the connection to {name}. See whether that was saved before you repeat it."
        )


class Postgres:
    """A thread borrows a connection for one statement, or for one transaction."""

    def __init__(self, url: str) -> None:
        self._pool = Pool(url)
        self.name = self._pool.name
        self._local = threading.local()
        try:
            if self._version() < VERSION:
                self._create()
        except StorageTrouble:
            self.close()
            raise

    def _version(self) -> int:
        if not self.run("SELECT 1 FROM pg_class WHERE relname = 'hotfoot_format' AND pg_table_is_visible(oid)"):
            return 0
        return must_be_known(self.run("SELECT COALESCE(MAX(version), 0) FROM hotfoot_format")[0][0], self.name)

    def _create(self) -> None:
        if (encoding := self.run("SHOW server_encoding")[0][0]) not in ("UTF8", "SQL_ASCII"):
            raise StorageTrouble("storage", f"{self.name} is in {encoding}. Hotfoot needs one in UTF8.")
        with self.transaction():
            self.run("SELECT pg_advisory_xact_lock(?)", (_CREATION_LOCK,))
            if self._version() == 0:  # another process may have got here first
                for statement in SCHEMA:  # with SQLite's order of text, and its range of numbers
                    self.run(statement.replace(" TEXT", ' TEXT COLLATE "C"').replace(" INTEGER", " BIGINT"))
                for statement in _OWN_SCHEMA:
                    self.run(statement)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        held: Connection | None = getattr(self._local, "connection", None)
        self._local.connection = connection = held or self._pool.take()
        try:
            yield connection
        except psycopg.Error as error:
            raise self._trouble(error, connection) from error
        finally:
            if held is None:
                self._local.connection = None
                self._pool.give_back(connection)

    @property
    def _in_transaction(self) -> bool:
        return getattr(self._local, "connection", None) is not None

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        if any(isinstance(value, str) and "\0" in value for value in values):
            return without_match(sql)
        if sql.startswith("SELECT") and not self._in_transaction:
            with suppress(_Lost):  # the connection may date from before a restart, and a read is safe to repeat
                return self._run(sql, values)
        return self._run(sql, values)

    def _run(self, sql: str, values: Sequence[object]) -> list[Any]:
        with self._connection() as connection:
            try:
                cursor = connection.execute(sql.replace("?", "%s"), values or None)
            except UnicodeEncodeError:  # half a surrogate pair
                return without_match(sql)
            return cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._connection() as connection:
            connection.cursor().executemany(sql.replace("?", "%s"), rows)

    def batches(self, table: str) -> Iterator[list[Any]]:
        self.run(f"DECLARE all_{table} NO SCROLL CURSOR FOR SELECT * FROM {table}")
        while rows := self.run(f"FETCH {BATCH} FROM all_{table}"):
            yield rows

    @contextmanager
    def _beginning(self, *statements: str) -> Iterator[None]:
        if not self._in_transaction:
            self.run("SELECT 1")  # clears out the connections from before a restart
        with self._connection() as connection, connection.transaction():
            for statement in statements:
                self.run(statement)
            yield

    def transaction(self) -> AbstractContextManager[None]:
        return self._beginning()

    def alone(self) -> AbstractContextManager[None]:
        return self._beginning(f"LOCK {', '.join(TABLES)} IN EXCLUSIVE MODE")

    def snapshot(self) -> AbstractContextManager[None]:
        return self._beginning("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    def news(self, stop: threading.Event) -> Iterator[News]:
        with closing(self._pool.connect()) as connection:
            try:
                connection.execute("LISTEN hotfoot_steps; LISTEN hotfoot_campaigns")
                yield News(anywhere=True)
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_LISTEN_SECONDS):
                        seq, _, encounter = notice.payload.partition(" ")
                        if notice.channel == "hotfoot_campaigns":
                            yield News(campaigns={notice.payload})
                        elif seq.isdecimal():
                            yield News({encounter: int(seq)})
            except psycopg.Error as error:
                raise self._trouble(error, connection) from error

    def _trouble(self, error: psycopg.Error, connection: Connection) -> Exception:
        if connection.closed:
            return _Lost(self.name)
        match error:
            case psycopg.IntegrityError():
                return Taken()
            case psycopg.errors.LockNotAvailable() | psycopg.errors.DeadlockDetected():
                return StorageTrouble("database_locked", f"Another program has locked {self.name}. Try again.")
            case psycopg.errors.DiskFull():
                return disk_full()
            case psycopg.errors.DataCorrupted() | psycopg.errors.IndexCorrupted():
                return StorageTrouble("database_damaged", f"{self.name} is damaged. Restore a backup.")
            case psycopg.errors.DuplicateTable():
                return StorageTrouble("storage", f"{self.name} holds another program's tables. Give Hotfoot its own.")
        reason = error.diag.message_primary or str(error)
        return StorageTrouble("storage", f"Cannot use {self.name}: {reason}. Nothing was saved.")

    def close(self) -> None:
        self._pool.close()
