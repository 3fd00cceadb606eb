"""Loading a SQL dump from the fixtures into either kind of database."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures"


def load_sqlite(path, dump):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / dump).read_text("utf-8"))


def load_postgres(cluster, dump):
    tables = (FIXTURES / f"postgres-{dump.rpartition('-')[2]}").read_text("utf-8")
    rows = "".join(line for line in (FIXTURES / dump).read_text("utf-8").split("\n") if line.startswith("INSERT"))
    cluster.sql(tables + re.sub(r"X'([0-9A-F]+)'", r"'\\x\1'", rows))
