"""Upgrading a SQLite file to the newest format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hotfoot.files.atomic import replace_file, sync_folder
from hotfoot.table.store.database import (
    PACKED_STEPS,
    STEP_KEYS,
    VERSION,
    additions_since,
    dated_file,
    remove_sqlite_file,
)
from hotfoot.table.store.packing import pack

# The casts let through text that is no longer UTF-8, which Python would refuse to read.
FORMAT_1_STEPS = f"{STEP_KEYS}, pack(CAST(body AS BLOB)), pack(CAST(state AS BLOB))"


def add_pack_function(connection: sqlite3.Connection) -> None:
    connection.create_function("pack", 1, lambda text: pack(text or b""))


def upgrade_file(path: Path, connection: sqlite3.Connection, version: int) -> Path:
    """Backs up the file and upgrades it from `version`, in one transaction. Returns the backup's path.

    The caller holds the upgrade lock, and closes the connection, which rolls back an upgrade that failed.
    """
    draft, kept = Path(f"{path}-upgrade.tmp"), dated_file(path.parent, f"format-{version}")
    add_pack_function(connection)
    connection.execute("PRAGMA foreign_keys = OFF")  # a step whose encounter is lost is copied too
    connection.execute("PRAGMA secure_delete = OFF")  # zeroing the old table would take as much room again
    try:
        remove_sqlite_file(draft)  # an upgrade that was killed leaves one
        connection.execute("BEGIN IMMEDIATE")
        _copy_file(path, draft)
        if version == 1:
            connection.execute(PACKED_STEPS)
            connection.execute(f"INSERT INTO packed_steps SELECT {FORMAT_1_STEPS} FROM steps ORDER BY rowid")
            connection.execute("DROP TABLE steps")
        for statement in additions_since(version):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
        replace_file(draft, kept)
        sync_folder(path.parent)
        connection.execute("COMMIT")
    except (sqlite3.Error, OSError):
        remove_sqlite_file(kept)  # the database is unchanged, and the disk may be full
        raise
    finally:
        remove_sqlite_file(draft)
    return kept


def _copy_file(path: Path, copy: Path) -> None:
    """Copies page by page. SQLite cannot copy from a connection that is writing, so this opens another."""
    copy.touch(0o600)  # it holds tokens and dice secrets
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        target.execute("PRAGMA fullfsync = ON")
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")  # like any backup, it can be read from a read-only disk
