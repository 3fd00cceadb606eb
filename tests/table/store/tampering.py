"""Editing stored steps by SQL, although the database holds them compressed."""

import sqlite3
from contextlib import closing

from hotfoot.table.store.database import STEP_KEYS
from hotfoot.table.store.packing import pack, unpack
from hotfoot.table.store.sqlite import Sqlite

INSERT = "INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


def plain_steps(database):
    return [(*row[:6], unpack(row[6]), unpack(row[7])) for row in database.run("SELECT * FROM packed_steps")]


def tamper(database, sql, values=()):
    """Runs `sql` on a table `steps` whose `body` and `state` are JSON text, and stores the rows that it changed."""
    before = set(plain_steps(database))
    with closing(sqlite3.connect(":memory:")) as plain:
        plain.execute(f"CREATE TABLE steps ({STEP_KEYS}, body, state)")
        plain.executemany(INSERT.format("steps"), before)
        count = plain.execute(sql, values).rowcount
        after = set(plain.execute("SELECT * FROM steps"))
    with database.transaction():
        for row in before - after:
            database.run("DELETE FROM packed_steps WHERE encounter = ? AND seq = ?", row[:2])
        for *keys, body, state in after - before:
            database.run(INSERT.format("packed_steps"), (*keys, pack(body.encode()), pack(state.encode())))
    return count


def tamper_at(server, sql, values=()):
    with closing(Sqlite(server.home / "hotfoot.sqlite3")) as database:
        return tamper(database, sql, values)
