"""Connections to PostgreSQL: their settings, and a psycopg pool whose failures name their cause."""

import atexit
import logging
import time
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.table.store import database

MAX_CONNECTIONS = 8
_POLL_SECONDS = 0.1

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

logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # its warnings only repeat what our refusals say


def _settings(url: str) -> dict[str, Any]:
    """Refuses a bad URL without quoting it, since it may hold a password.

    libpq reads the rest of a password that has @ or / in it as the address, so that counts as a bad URL too.
    """
    with suppress(psycopg.Error, UnicodeError):
        settings = conninfo_to_dict(url)
        address = f"{settings.get('host')}{settings.get('dbname')}"
        if "@" not in address and not str(settings.get("port", "")).strip("0123456789,"):
            return _DEFAULTS | settings | {"client_encoding": "UTF8"}
    raise Refusal(
        "bad_database_url",
        "That database URL cannot be read. Write it like postgresql://user@host/database, and in a password "
        "write @ as %40, / as %2F, % as %25 and a space as %20.",
    )


class Connections:
    def __init__(self, url: str) -> None:
        self._settings = _settings(url)
        place = ":".join(self._settings[key] for key in ("host", "port") if key in self._settings)
        self.name = " ".join(
            filter(None, ["PostgreSQL database", self._settings.get("dbname"), place and f"on {place}"])
        )
        self._lent: set[Connection] = set()
        self._failure = (0.0, "")  # when the last failed attempt to connect began, and its message
        connect = self.connect

        class Recorded(Connection):
            """The pool connects in a thread of its own and only logs a failure, so it connects through ours."""

            @classmethod
            def connect(cls, *_: Any, **__: Any) -> Any:
                return connect()

        # The pool's own retries back off for minutes. Without them, the first request after an outage reconnects.
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            connection_class=Recorded, min_size=0, max_size=MAX_CONNECTIONS, reconnect_timeout=0, open=True
        )
        atexit.register(self.close)  # Python cannot stop the pool's threads any later than this

    def connect(self) -> Connection:
        """Opens a connection outside the pool, which the caller closes."""
        began = time.monotonic()
        try:
            connection = psycopg.connect(autocommit=True, **self._settings)
            connection.execute(_SESSION.format(wait=round(database.LOCK_WAIT_SECONDS * 1000)))
        except (psycopg.Error, UnicodeError) as error:  # the second for a host name that cannot be one
            reason = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
            self._failure = (began, message := f"Cannot reach {self.name}: {reason}.")
            raise StorageTrouble("database_unreachable", message) from None
        return connection

    def take(self) -> Connection:
        """Waits in short spells, so that a failure to connect is refused at once and not after the whole wait."""
        asked = time.monotonic()
        while True:
            with suppress(PoolTimeout):
                self._lent.add(connection := self._pool.getconn(_POLL_SECONDS))
                return connection
            began, message = self._failure
            if began >= asked:
                raise StorageTrouble("database_unreachable", message)
            if len(self._lent) == MAX_CONNECTIONS and time.monotonic() > asked + database.LOCK_WAIT_SECONDS:
                raise StorageTrouble("database_locked", f"{self.name} is too busy. Nothing was saved. Try again.")

    def give_back(self, connection: Connection) -> None:
        self._lent.remove(connection)
        if connection.closed:  # whatever broke this one, such as a restart, has probably broken them all
            self._pool.drain()
        self._pool.putconn(connection)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._pool.close(_POLL_SECONDS)  # a thread that is still trying a dead address is not worth waiting for
