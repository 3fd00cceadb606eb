"""How one `hotfoot` learns the address of another that is serving the same games.

A server holds a lock for as long as it lives, so a note that a killed server left behind misleads nobody.
The lock is SQLite's, which behaves alike on Linux, macOS and Windows.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from hotfoot.core.refusal import StorageTrouble
from hotfoot.files.paths import data_folder
from hotfoot.table.store.database import chosen_url

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    lan: bool


def _folder(url: str | None) -> Path:
    return data_folder() / "servers" / (hashlib.sha256(url.encode()).hexdigest()[:16] if url else "sqlite")


def _blocked(connection: sqlite3.Connection, statement: str) -> bool:
    try:
        connection.execute(statement).fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return True
        raise
    return False


@contextmanager
def announced(address: Address, db: str | None) -> Iterator[None]:
    folder = _folder(chosen_url(db))
    folder.mkdir(parents=True, exist_ok=True)
    for slot in count(1):
        path = folder / f"{slot}.lock"
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)) as lock:
            try:
                if _blocked(lock, "BEGIN EXCLUSIVE"):
                    continue
            except sqlite3.DatabaseError as error:
                raise StorageTrouble("storage", f"Cannot use {folder}: {error}. It is safe to delete.") from None
            note = {"format": FORMAT, "url": address.url, "lan": address.lan}
            (folder / f"{slot}.json").write_text(json.dumps(note), encoding="utf-8")
            yield
            return


def running(db: str | None) -> Address | None:
    return running_on(chosen_url(db))


def running_on(url: str | None) -> Address | None:
    """A live server's address; one that phones can reach, if there is a choice."""
    found = []
    for path in sorted(_folder(url).glob("*.lock")):
        try:
            with closing(sqlite3.connect(path, timeout=0)) as lock:
                if not _blocked(lock, "PRAGMA schema_version"):
                    continue
            note = json.loads(path.with_suffix(".json").read_bytes())
            found.append(Address(note["url"], note["lan"]))
        except (OSError, ValueError, KeyError, sqlite3.DatabaseError):  # such as a server that is just starting
            continue
    return max(found, key=lambda address: address.lan, default=None)
