"""Connections to PostgreSQL: making them, and lending out a bounded number."""

import threading
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.table.store import database

MAX_CONNECTIONS = 8

Connection = psycopg.Connection[tuple[Any, ...]]

# The URL may override these. They find a dead network within about ten seconds.
_DEFAULTS = {
    "application_name": "hotfoot",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_SESSION = """
    SET lock_timeout = {wait};
    SET idle_in_transaction_session_timeout = '60s';  -- a machine that dies must not keep a campaign locked
    SET default_transaction_isolation = 'read committed';  -- whoever waited for a lock then reads what is new
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


def _settings(url: str) -> dict[str, Any]:
    """libpq's own complaints quote the URL, and it takes the rest of a password with @ or / in it for an address."""
    try:
        settings = conninfo_to_dict(url)
        address = f"{settings.get('host')}{settings.get('dbname')}"
        if "@" not in address and not str(settings.get("port", "")).strip("0123456789,"):
            return _DEFAULTS | settings | {"client_encoding": "UTF8"}
    except (psycopg.Error, UnicodeError):
        pass
    raise Refusal(
        "bad_database_url",
        "That database URL cannot be read. Write it like postgresql://user@host/database, and in a password "
        "write @ as %40, / as %2F, % as %25 and a space as %20.",
    )


class Pool:
    def __init__(self, url: str) -> None:
        self._settings = _settings(url)
        place = ":".join(self._settings[key] for key in ("host", "port") if key in self._settings)
        self.name = " ".join(
            filter(None, ["PostgreSQL database", self._settings.get("dbname"), place and f"on {place}"])
        )
        self._idle: list[Connection] = []
        self._allowed = threading.BoundedSemaphore(MAX_CONNECTIONS)

    def connect(self) -> Connection:
        """One that is not counted, and is the caller's to close."""
        try:
            connection = psycopg.connect(autocommit=True, **self._settings)
            connection.execute(_SESSION.format(wait=round(database.LOCK_WAIT_SECONDS * 1000)))
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
            raise StorageTrouble("database_unreachable", f"Cannot reach {self.name}: {reason}.") from None
        return connection

    def take(self) -> Connection:
        if not self._allowed.acquire(timeout=database.LOCK_WAIT_SECONDS):
            raise StorageTrouble("database_locked", f"{self.name} is too busy. Nothing was saved. Try again.")
        try:
            try:
                return self._idle.pop()
            except IndexError:
                return self.connect()
        except BaseException:
            self._allowed.release()
            raise

    def give_back(self, connection: Connection) -> None:
        if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            self._idle.append(connection)
        else:  # whatever broke this one, such as a restart, has probably broken them all
            connection.close()
            self.close()
        self._allowed.release()

    def close(self) -> None:
        while True:
            try:
                self._idle.pop().close()
            except IndexError:
                return
