"""Upgrading a database from format 1, and copying one that has not been upgraded."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hotfoot.cli import run
from hotfoot.core.refusal import StorageTrouble
from hotfoot.core.seat import GM
from hotfoot.table.store import sqlite
from hotfoot.table.store.database import chosen_url, open_database
from hotfoot.table.table import open_table
from tests.table.store.dumps import load_postgres, load_sqlite
from tests.table.store.tampering import plain_steps
from tests.table.story import UNDO, refused

# Lists the encounters, but after packing ten texts it says so and waits for a line on stdin.
PAUSING = """
import sys
from itertools import count
from hotfoot.table.store import packing

def pausing(text, pack=packing.pack, calls=count()):
    if next(calls) == 10:
        print("packing", flush=True)
        sys.stdin.readline()
    return pack(text)

packing.pack = pausing
from hotfoot.cli import run
sys.exit(run(["list"]))
"""


@pytest.fixture
def old(either_database, home, request):
    """A connection to a format-1 database, such as an older Hotfoot would hold."""
    if either_database == "postgres":
        load_postgres(request.getfixturevalue("cluster"), "campaign-1.sql")
    else:
        load_sqlite(home / "hotfoot.sqlite3", "campaign-1.sql")
    with closing(open_database(chosen_url(None))) as database:
        yield database


@pytest.fixture
def file(home):
    load_sqlite(path := home / "hotfoot.sqlite3", "campaign-1.sql")
    return path


def old_steps(database):
    return sorted(database.run("SELECT * FROM steps"))


def upgraded_steps(url=None):
    with closing(open_table(url)) as table:
        return sorted(plain_steps(table.store.database))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchall()


def backups(home):
    return list(home.glob("format-1-*"))


def paused_upgrade():
    process = subprocess.Popen([sys.executable, "-c", PAUSING], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline().strip() == b"packing"
    return process


def test_every_step_comes_across_as_it_was_even_if_damaged_or_newer(old, monkeypatch, capsys):
    monkeypatch.setattr("hotfoot.table.store.postgres.BATCH", 4)
    old.run("UPDATE steps SET state = '{梅' WHERE encounter = 'fight' AND seq = 9")
    old.run("UPDATE steps SET body = '' WHERE encounter = 'chase' AND seq = 6")
    old.run("UPDATE steps SET format = 2 WHERE encounter = 'imported'")
    assert old_steps(old) == upgraded_steps() == upgraded_steps()
    out, err = capsys.readouterr()
    assert (out, err.count("Upgraded")) == ("", 1)
    with closing(open_table()) as table:
        assert (refused(table.head, "chase"), refused(table.head, "imported")) == ("step_damaged", "newer_format")
        assert table.do("fight", GM, UNDO).step.seq == 10


def test_broken_text_and_a_step_without_its_encounter_do_not_stop_the_upgrade(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE steps SET body = CAST(x'ff' AS TEXT), seat = CAST(x'fe' AS TEXT) WHERE seq = 9")
        connection.execute("DELETE FROM encounters WHERE id = 'imported'")
    with closing(open_table()) as table:
        assert table.store.database.run("SELECT COUNT(*) FROM packed_steps") == [(22,)]
        assert (refused(table.head, "fight"), table.head("chase").step.seq) == ("step_damaged", 6)


def test_the_file_shrinks_and_its_backup_is_private_named_and_restorable(file, home, capsys):
    before, size = dump(file), file.stat().st_size
    with closing(open_table()) as table:
        assert table.store.database.run("PRAGMA freelist_count") == [(0,)]
        assert file.stat().st_size < size
        table.do("fight", GM, UNDO)
    [kept] = backups(home)
    assert (str(kept) in capsys.readouterr().err, dump(kept)) == (True, before)
    assert sys.platform == "win32" or kept.stat().st_mode & 0o777 == 0o600
    assert run(["restore", str(kept), "--replace"]) == 0
    with closing(open_table()) as table:
        assert table.head("fight").step.seq == 9


def test_an_older_hotfoot_that_is_still_running_can_neither_read_nor_write_a_step(old):
    before = old_steps(old)
    assert upgraded_steps() == before
    assert refused(old_steps, old) == "storage"
    assert refused(old.run, "INSERT INTO steps VALUES ('fight', 10, 1, 'gm', NULL, NULL, '{}', '{}')") == "storage"
    assert upgraded_steps() == before


def test_an_upgrade_that_cannot_lock_out_an_older_writer_changes_nothing(old, home, monkeypatch):
    monkeypatch.setattr("hotfoot.table.store.database.LOCK_WAIT_SECONDS", 0.05)
    with old.transaction():
        old.run("UPDATE steps SET request_id = 'late' WHERE seq = 9")
        assert (refused(open_table), backups(home)) == ("database_locked", [])
    assert old_steps(old) == upgraded_steps()


def test_an_upgrade_that_is_killed_changes_nothing_and_the_next_one_works(old, home, either_database):
    before = old_steps(old)
    with paused_upgrade() as process:
        process.kill()
    assert old_steps(old) == before == upgraded_steps()
    assert (len(backups(home)), list(home.glob("*.tmp*"))) == (either_database == "sqlite", [])


def test_others_wait_for_an_upgrade_for_longer_than_they_would_for_a_write(old, home, monkeypatch, capsys):
    monkeypatch.setattr("hotfoot.table.store.database.LOCK_WAIT_SECONDS", 0.05)
    before = old_steps(old)
    with ThreadPoolExecutor(3) as pool, paused_upgrade() as process:
        waiting = [pool.submit(upgraded_steps) for _ in range(3)]
        with pytest.raises(TimeoutError):
            waiting[0].result(0.5)
        process.communicate(b"\n")
        assert [job.result() for job in waiting] == [before] * 3
    assert (process.returncode, len(backups(home)) <= 1, capsys.readouterr().err) == (0, True, "")


def test_a_full_disk_leaves_the_file_as_it_was(file, home, monkeypatch):
    before = dump(file)
    with monkeypatch.context() as full:
        full.setattr(sqlite, "_SETTINGS", (*sqlite._SETTINGS, "PRAGMA max_page_count = 1"))  # SQLite's own quota
        with pytest.raises(StorageTrouble, match=r"Could not upgrade .* unchanged\. The disk is full"):
            open_table()
    assert (dump(file), backups(home), list(home.glob("*.tmp*"))) == (before, [], [])
    assert len(upgraded_steps()) == 22


def test_postgres_undoes_an_upgrade_that_fails_at_its_last_statement(home, postgres, cluster):
    load_postgres(cluster, "campaign-1.sql")
    before = cluster.sql("SELECT * FROM steps")
    cluster.sql("""
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE TRIGGER fail AFTER UPDATE ON hotfoot_format FOR EACH ROW EXECUTE FUNCTION fail()""")
    assert (refused(open_table, postgres), cluster.sql("SELECT * FROM steps")) == ("disk_full", before)
    cluster.sql("DROP FUNCTION fail CASCADE")
    assert upgraded_steps(postgres) == sorted(before)


def test_an_upgraded_postgres_has_the_tables_indexes_and_triggers_of_a_new_one(home, postgres, cluster):
    def schema():
        open_table(postgres).close()
        return [
            sorted(cluster.sql(query), key=str)
            for query in (
                "SELECT table_name, column_name, data_type, collation_name, is_nullable"
                " FROM information_schema.columns WHERE table_schema = 'public'",
                "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
                "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal",
            )
        ]

    new = schema()
    cluster.emptied()
    load_postgres(cluster, "campaign-1.sql")
    assert schema() == new


def test_a_format_1_backup_restores_and_is_not_changed(either_database, tmp_path):
    load_sqlite(backup := tmp_path / "shelf" / "friday", "campaign-1.sql")
    with closing(sqlite3.connect(backup)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        steps = connection.execute("SELECT * FROM steps").fetchall()
    content = backup.read_bytes()
    backup.chmod(0o400)
    assert run(["restore", str(backup)]) == 0
    assert set(steps) < set(upgraded_steps())
    assert (backup.read_bytes(), list(backup.parent.iterdir())) == (content, [backup])


def test_a_backup_or_a_move_leaves_a_format_1_source_as_it_was(old, either_database, postgres, tmp_path, capsys):
    before = old_steps(old)
    assert run(["backup", str(tmp_path / "copy"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["steps"] == len(before)
    assert run(["move", "--to" if either_database == "sqlite" else "--from", postgres]) == 0
    assert old_steps(old) == before
    with closing(open_database(postgres if either_database == "sqlite" else None)) as target:
        assert set(before) < set(plain_steps(target))
    with closing(sqlite.Sqlite(tmp_path / "copy", as_it_is=True)) as copy:
        assert sorted(plain_steps(copy)) == before
