"""What a campaign keeps for reuse, such as weapons. Whatever is written on one of its sheets is kept here too."""

import json
from collections.abc import Iterable
from contextlib import suppress

from hotfoot.core.game import System
from hotfoot.core.refusal import NotFound, StorageTrouble, quoted
from hotfoot.core.shapes import Json, Shape
from hotfoot.table.store.store import Store

MAX_KEPT = 1000  # beyond this, sheets are still saved, but their new entries are not kept here

_ENTRY: Shape[Json] = Shape(Json)
_SAVE = """INSERT INTO library VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (campaign, kind, shelf, name) DO UPDATE SET entry = excluded.entry"""


def shelved(system: System, sheets: Iterable[Json]) -> dict[tuple[str, str], Json]:
    """The sheets' entries, by their shelf and their name in lower case."""
    lists = [(shelf, sheet.get(shelf) or ()) for sheet in sheets for shelf in system.shelves]
    return {(shelf, entry["name"].casefold()): entry for shelf, entries in lists for entry in entries}


class Library:
    """To change it, use it in a transaction that has locked the campaign."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._run, self._campaign = store.database.run, campaign

    def all(self) -> list[Json]:
        """In the order of their names. One that is damaged is left out."""
        rows, kept = self._run("SELECT kind, shelf, name, entry FROM library WHERE campaign = ?", (self._campaign,)), []
        for kind, shelf, _, text in sorted(rows):
            with suppress(StorageTrouble):
                kept.append({"kind": kind, "shelf": shelf, "entry": _ENTRY.load(text)})
        return kept

    def keep(self, system: System, sheets: Iterable[Json]) -> None:
        """Keeps what is new. An entry does not replace one of its name, since a sheet may hold an old version."""
        self._save(system, shelved(system, sheets), replace=False)

    def follow(self, system: System, before: Json, after: Json) -> None:
        """Keeps what an edit has just written, in place of any entry of its name."""
        if any(before.get(shelf) != after.get(shelf) for shelf in system.shelves):
            old, new = shelved(system, [before]), shelved(system, [after])
            self._save(system, {key: entry for key, entry in new.items() if old.get(key) != entry}, replace=True)

    def _save(self, system: System, entries: dict[tuple[str, str], Json], replace: bool) -> None:
        if not entries:
            return
        known = {
            tuple(row)
            for row in self._run("SELECT kind, shelf, name FROM library WHERE campaign = ?", (self._campaign,))
        }
        for (shelf, name), entry in entries.items():
            if replace if (key := (system.kind, shelf, name)) in known else len(known) < MAX_KEPT:
                known.add(key)
                self._run(_SAVE, (self._campaign, *key, json.dumps(entry)))

    def remove(self, kind: str, shelf: str, name: str) -> None:
        """The sheets that have it keep their own copies."""
        where = "FROM library WHERE campaign = ? AND kind = ? AND shelf = ? AND name = ?"
        key = self._campaign, kind, shelf, name.strip().casefold()
        if not self._run(f"SELECT 1 {where}", key):
            raise NotFound("unknown_entry", f"The campaign's library has no {quoted(name)}.")
        self._run(f"DELETE {where}", key)
