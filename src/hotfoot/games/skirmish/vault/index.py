"""A few facts from each card of a folder, cached under `.git`, so that a turn need not read hundreds of cards.

The cache may be deleted at any time. As in git's index, an entry holds while its file's size and times are unchanged.
"""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from hotfoot.core.refusal import Refusal
from hotfoot.files.atomic import write_atomic
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.vault import Vault

_VERSION = 1
#: Reading this many cards costs less than writing the cache again.
_FEW = 6
#: A file that changed this lately could change again with the same times.
_SETTLED_NS = 50_000_000


def _stamp(file: str, now: int) -> str | None:
    try:
        found = os.lstat(file)
    except OSError:
        return None
    is_settled = abs(now - found.st_mtime_ns) > _SETTLED_NS
    return f"{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}" if is_settled else None


def _stamps(vault: Vault, folder: str) -> dict[str, str | None]:
    if folder not in vault.stamps:
        root, now = str(vault.root), time.time_ns()
        vault.stamps[folder] = {path: _stamp(f"{root}/{path}", now) for path in vault.paths(folder)}
    return vault.stamps[folder]


@lru_cache(maxsize=8)
def _memo(_state: object) -> dict[Any, Any]:
    return {}


def memo(vault: Vault, folder: str) -> dict[Any, Any]:
    """A place for what is worked out from a folder. It lasts from turn to turn, until a file in the folder changes."""
    stamps = _stamps(vault, folder)
    if not all(stamps.values()):  # a further change might not show, so it lasts only as long as the cards that are read
        return vault.indexes.setdefault((folder, memo), {})
    return _memo((vault.root, *stamps, *stamps.values()))


@lru_cache(maxsize=16)
def _parsed(cache: bytes) -> dict[str, tuple[str, Any]]:
    return {path: (stamp, facts) for path, (stamp, facts) in json.loads(cache).items()}


def _refreshed(vault: Vault, folder: str, facts_of: Callable[[Card], Any]) -> dict[str, Any]:
    file = vault.repository.notes / f"index-{_VERSION}-{folder.rpartition('/')[2].lower()}{facts_of.__name__}.json"
    cached: dict[str, tuple[str, Any]] = {}
    with suppress(OSError, ValueError, TypeError, AttributeError):
        cached = _parsed(file.read_bytes())
    kept, reads = {}, 0
    for path, stamp in _stamps(vault, folder).items():
        if path in cached and cached[path][0] == stamp:
            kept[path] = cached[path]
        elif stamp and not vault.has_read(path):  # one that has been read may hold changes that are not saved
            with suppress(Refusal):  # a broken card is refused only when it is asked for
                kept[path], reads = (stamp, facts_of(vault.card(path))), reads + 1
    if reads > _FEW:
        with suppress(Refusal):  # play does not depend on it
            write_atomic(file, json.dumps(kept).encode())
    return {path: facts for path, (_, facts) in kept.items()}


def indexed(vault: Vault, folder: str, path: str, facts_of: Callable[[Card], Any]) -> Any:
    """`facts_of` the card at `path`, as JSON holds them. The function's name is part of the cache's."""
    key = folder, facts_of
    if key not in vault.indexes:
        vault.indexes[key] = _refreshed(vault, folder, facts_of)
    index = vault.indexes[key]
    return index[path] if path in index and not vault.has_read(path) else facts_of(vault.card(path))
