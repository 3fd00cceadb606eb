"""Copying every game from one database to another, for a backup, a restore or a move."""

import os
import secrets
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from hotfoot.core.refusal import NotFound, Refusal, StorageTrouble
from hotfoot.files.atomic import replace_file, sync_folder, unwritable
from hotfoot.files.paths import data_folder
from hotfoot.table.roster_upgrade import upgrade_rosters
from hotfoot.table.step import COPIED
from hotfoot.table.store.database import (
    TABLES,
    Database,
    Taken,
    dated_file,
    default_file,
    open_database,
    remove_sqlite_file,
)
from hotfoot.table.store.sqlite import Sqlite
from hotfoot.table.store.store import Store
from hotfoot.table.table import reseal

_BACKUP_HEADER = b"SQLite format 3\0"
#: An encounter that is refused with one of these codes cannot be given a new secret, so it is copied as it is.
_UNPLAYABLE = ("step_damaged", "newer_format", "unknown_encounter")
_WIDTHS = {"campaigns": 7, "encounters": 7}  # these tables have more columns than in older formats
_WAL_FLAG = slice(18, 19)  # this header byte is 2 in a database that Hotfoot plays on, and 1 in a backup


@dataclass(slots=True)
class Copied:
    rows: dict[str, int]
    target: str
    kept: Path | None = None  # what the target held before
    resealed: int = 0  # how many encounters in play got a new secret


def _copy(source: Database, target: Database) -> dict[str, int]:
    """Replaces the target's rows with the source's, and counts them. Call it inside a transaction on the target."""
    rows = {}
    with source.snapshot():
        for table in reversed(TABLES):
            target.run(f"DELETE FROM {table}")
        for table in TABLES:
            rows[what := table.removeprefix("packed_")] = 0
            for batch in source.batches(table):
                marks = ["?"] * len(batch[0])
                marks += ["NULL"] * (_WIDTHS.get(table, 0) - len(marks))
                try:
                    target.run_many(f"INSERT INTO {table} VALUES ({', '.join(marks)})", batch)
                except Taken:
                    raise StorageTrouble("database_damaged", f"The {what} of {source.name} are damaged.") from None
                rows[what] += len(batch)
    return rows


def _reseal(store: Store) -> int:
    """Gives each encounter in play a new dice secret, because ending the original would reveal the one they share."""
    resealed = 0
    for encounter in (*store.encounters(), *store.encounters(binned=True)):
        try:
            head = store.head(encounter.id, even_binned=True)
        except Refusal as refusal:
            if refusal.code not in _UNPLAYABLE:
                raise
            continue
        if not head.ended:
            store.append(encounter.id, reseal(head, COPIED))
            resealed += 1
    return resealed


def _must_be_replaceable(path: Path) -> None:
    """Refuses to overwrite anything but an earlier backup or an empty file, in case the name was mistyped."""
    header = b""
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(20)
    earlier_backup = header.startswith(_BACKUP_HEADER) and header[_WAL_FLAG] == b"\1"
    if path.exists() and not (earlier_backup or (path.is_file() and not header)):
        raise Refusal("file_exists", f"{path} is there already, and is not a backup. Choose another name.")


def back_up(source: Database, file: Path) -> Copied:
    """Saves one instant of a database as a SQLite file. An earlier backup is replaced only once this one is whole."""
    path = Path(os.path.realpath(file))
    draft = path.parent / f".hotfoot-{secrets.token_hex(6)}.tmp"
    try:
        _must_be_replaceable(path)
        draft.touch(0o600, exist_ok=False)  # it holds tokens and dice secrets
        with closing(Sqlite(draft)) as target:
            target.run("PRAGMA journal_mode = DELETE")  # one file, which can be read from a read-only disk
            with target.transaction():
                rows = _copy(source, target)
        replace_file(draft, path)
        sync_folder(path.parent)
    except OSError as error:
        raise unwritable(file, error) from None
    finally:
        remove_sqlite_file(draft)
    return Copied(rows, str(file))


def open_backup(file: Path) -> Database:
    if not file.is_file():
        raise NotFound("unknown_file", f"There is no file {file}.")
    return Sqlite(file, as_it_is=True)


def _aside(why: str) -> Path:
    data_folder().mkdir(parents=True, exist_ok=True)
    return dated_file(data_folder(), why)


def _set_damaged_file_aside() -> Path | None:
    """Renames the SQLite file if it is damaged, since it can then be neither backed up nor written to."""
    path = default_file()
    try:
        if path.exists() and path.stat().st_size:
            Sqlite(path, as_it_is=True).close()
    except StorageTrouble as trouble:
        if trouble.code != "database_damaged":
            raise
        kept = _aside("damaged")
        for suffix in ("-wal", "-shm", ""):  # the file last, so that a new one never meets the old one's log
            with suppress(FileNotFoundError):
                replace_file(f"{path}{suffix}", f"{kept}{suffix}")
        return kept
    return None


def copy_into(url: str | None, source: Database, replace: bool) -> Copied:
    """Copies every game, or none. With `replace`, the games in the target are first backed up in the data folder."""
    kept = _set_damaged_file_aside() if replace and url is None else None
    store = Store(open_database(url))
    with closing(store.database) as target, target.alone():
        if target.run("SELECT 1 FROM campaigns LIMIT 1"):
            if not replace:
                raise Refusal(
                    "not_empty", f"{target.name} holds games already. Add --replace to back them up and replace them."
                )
            with closing(open_database(url)) as before:
                back_up(before, kept := _aside("replaced"))
        rows = _copy(source, target)
        upgrade_rosters(store)
        return Copied(rows, target.name, kept, _reseal(store))
