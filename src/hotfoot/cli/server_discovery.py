"""How one `hotfoot` learns the address of another that is serving the same games.

A server holds a lock for as long as it lives, so a note that a killed server left behind misleads nobody.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from hotfoot.core.refusal import StorageTrouble
from hotfoot.files.paths import data_folder
from hotfoot.table.store.database import chosen_url

FORMAT = 1
_WAIT_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    lan: bool


def _folder(url: str | None) -> Path:
    return data_folder() / "servers" / (hashlib.sha256(url.encode()).hexdigest()[:16] if url else "sqlite")


def _lock(path: Path, wait: float = 0) -> FileLock:
    """The system's own lock, which ends with the process. Any thread may release it."""
    return FileLock(path, wait, thread_local=False, fallback_to_soft=False)


def _guard(folder: Path) -> FileLock:
    """Testing a lock takes it for a moment. Processes do that in turn, so that none mistakes another for a server."""
    return _lock(folder / "guard", _WAIT_SECONDS)


def _is_held(path: Path) -> bool:
    with suppress(Timeout), _lock(path):
        return False
    return True


@contextmanager
def announced(address: Address, db: str | None) -> Iterator[None]:
    folder = _folder(chosen_url(db))
    note = {"format": FORMAT, "url": address.url, "lan": address.lan}
    with ExitStack() as held:
        try:
            with _guard(folder):
                free = next(path for slot in count(1) if not _is_held(path := folder / f"{slot}.lock"))
                held.enter_context(_lock(free))
                free.with_suffix(".json").write_text(json.dumps(note), encoding="utf-8")
        except OSError as error:
            raise StorageTrouble("storage", f"Cannot use {folder}: {error}. It is safe to delete.") from None
        yield


def running(db: str | None) -> Address | None:
    return running_on(chosen_url(db))


def running_on(url: str | None) -> Address | None:
    """A live server's address; one that phones can reach, if there is a choice."""
    folder, found = _folder(url), []
    for path in sorted(folder.glob("*.json")):
        with suppress(OSError, ValueError, KeyError), _guard(folder):
            if _is_held(path.with_suffix(".lock")):
                note = json.loads(path.read_bytes())
                found.append(Address(note["url"], note["lan"]))
    return max(found, key=lambda address: address.lan, default=None)
