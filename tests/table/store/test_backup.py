"""`backup`, `restore` and `move`."""

import json
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from hotfoot.cli import run
from hotfoot.cli.server_discovery import Address, announced
from hotfoot.core.refusal import StorageTrouble
from hotfoot.core.seat import GM
from hotfoot.table.log.verify import verify_encounter
from hotfoot.table.step import COPIED
from hotfoot.table.store.backup import back_up
from hotfoot.table.store.database import TABLES, chosen_url, open_database
from hotfoot.table.store.sqlite import Sqlite
from hotfoot.table.table import open_table
from tests.table.store.tampering import plain_steps, tamper
from tests.table.story import ATTACK, END, SOL, UNDO, YARD, answer, play_story


@pytest.fixture
def hotfoot(home, capsys, tmp_path, monkeypatch):
    """A command's result, or the code of its refusal."""

    def command(*arguments):
        status, result = run([*arguments, "--json"]), json.loads(capsys.readouterr().out)
        return result["error"]["code"] if status else result

    monkeypatch.chdir(tmp_path)
    return command


def rows_of(database):
    with closing(database):
        return {table: sorted(database.run(f"SELECT * FROM {table}")) for table in TABLES[:-1]} | {
            "steps": sorted(plain_steps(database))
        }


def contents(url=None):
    return rows_of(open_database(chosen_url(url)))


def as_copied(url=None):
    """Without the step that each restore or move adds to a live encounter."""
    rows = contents(url)
    return rows | {"steps": [row for row in rows["steps"] if json.loads(row[6])["command"] != COPIED]}


def play(id_="yard", url=None):
    with closing(open_table(url)) as table:
        play_story(table, id_)
        table.campaigns.rename(id_, "梅's 100% \\ yard?")
        table.host_token()
    return contents(url)


def test_games_move_to_postgres_and_back_unchanged_and_play_on(hotfoot, postgres, monkeypatch):
    monkeypatch.setattr("hotfoot.table.store.sqlite.BATCH", 4)
    monkeypatch.setattr("hotfoot.table.store.postgres.BATCH", 4)
    before = play()
    assert hotfoot("move", "--to", postgres)["steps"] == 11
    assert as_copied(postgres) == contents() == before
    with closing(open_table(postgres)) as table:
        table.do("yard", SOL, answer("p11", 2))
        assert verify_encounter(table, "yard")["ok"]
    assert hotfoot("move", "--from", postgres) == "not_empty"
    kept = hotfoot("move", "--from", postgres, "--replace")["kept"]
    assert as_copied() == as_copied(postgres) != before
    assert rows_of(Sqlite(Path(kept), as_it_is=True)) == before


@pytest.mark.parametrize("direction", ["--to", "--from"])
def test_a_move_that_fails_part_way_changes_nothing(hotfoot, postgres, monkeypatch, direction):
    def failing(database, table):
        yield from batches(database, table)
        if table == "packed_steps":
            raise StorageTrouble("storage", "The source has gone.")

    before = play("here"), play("there", postgres)
    source = "hotfoot.table.store.sqlite.Sqlite" if direction == "--to" else "hotfoot.table.store.postgres.Postgres"
    module, _, name = source.rpartition(".")
    batches = getattr(sys.modules[module], name).batches
    monkeypatch.setattr(f"{source}.batches", failing)
    assert hotfoot("move", direction, postgres, "--replace") == "storage"
    assert (contents(), contents(postgres)) == before


def test_a_move_needs_games_another_database_and_no_server(hotfoot, postgres):
    assert hotfoot("move") == hotfoot("move", "--from", postgres, "--to", postgres) == "usage"
    before = play()
    assert hotfoot("move", "--from", postgres, "--replace") == "no_games"
    hotfoot("backup", "copy")
    with announced(Address("http://127.0.0.1:1", False), None):
        assert hotfoot("move", "--to", postgres) == hotfoot("restore", "copy", "--replace") == "server_running"
    assert contents() == before


def test_a_backup_is_of_one_instant_and_holds_up_no_play(either_database, table, tmp_path, monkeypatch):
    def with_play_between(database, name):
        player = threading.Thread(target=lambda: (table.create(YARD), table.do("yard", GM, UNDO)))
        if name == "seats":
            player.start()
            player.join()
        return batches(database, name)

    before, database = play(), table.store.database
    batches = type(database).batches
    monkeypatch.setattr(type(database), "batches", with_play_between)
    back_up(database, tmp_path / "copy")
    assert (len(table.listing()), table.head("yard").step.seq) == (2, 12)
    assert rows_of(Sqlite(tmp_path / "copy", as_it_is=True)) == before


def test_a_restore_brings_back_the_games_and_keeps_what_it_replaces(either_database, hotfoot, tmp_path):
    before = play()
    assert hotfoot("backup", "copy")["encounters"] == hotfoot("backup", "copy")["encounters"] == 1
    saved, later = (tmp_path / "copy").read_bytes(), play("later")
    assert hotfoot("restore", "copy") == "not_empty"
    kept = hotfoot("restore", "copy", "--replace")["kept"]
    assert as_copied() == before
    assert hotfoot("do", "yard", json.dumps(answer("p11", 2)))["seq"] == 13
    hotfoot("restore", kept, "--replace")
    assert as_copied() == later
    assert (tmp_path / "copy").read_bytes() == saved
    assert {path.name for path in tmp_path.iterdir()} == {"copy", "home"}
    assert sys.platform == "win32" or (tmp_path / "copy").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_database_is_set_aside_by_a_restore_and_spoils_no_backup(hotfoot, home, start):
    before = play()
    hotfoot("backup", "copy")
    file = home / "hotfoot.sqlite3"
    file.write_bytes(damaged := file.read_bytes()[:start].ljust(file.stat().st_size, b"x"))
    assert hotfoot("show", "yard") == hotfoot("backup", "copy") == hotfoot("restore", "copy") == "database_damaged"
    assert Path(hotfoot("restore", "copy", "--replace")["kept"]).read_bytes() == damaged
    assert as_copied() == before


def test_a_bad_backup_is_refused_and_changes_nothing(hotfoot, tmp_path):
    before = play()
    hotfoot("backup", "newer")
    whole = (tmp_path / "newer").read_bytes()
    with closing(sqlite3.connect("newer")) as newer:
        newer.execute("PRAGMA user_version = 5")
    assert hotfoot("restore", "newer", "--replace") == "newer_format"
    for content in (b"", b"kind: fight\n" * 99, whole[: len(whole) // 2], whole[:-4096] + bytes(4096)):
        (tmp_path / "bad").write_bytes(content)
        assert hotfoot("restore", "bad", "--replace") == "database_damaged"
        assert (tmp_path / "bad").read_bytes() == content
    assert hotfoot("restore", "missing") == hotfoot("restore", ".") == "unknown_file"
    assert contents() == before


def test_a_backup_replaces_nothing_but_a_backup(hotfoot, home, tmp_path):
    assert hotfoot("backup", "copy") == "no_games"
    before = play()
    (tmp_path / "notes").write_text("Razor owes Mei a favour")
    for name in ("notes", ".", str(home / "hotfoot.sqlite3")):
        assert hotfoot("backup", name) == "file_exists"
    assert hotfoot("backup", "nowhere/copy") == "unwritable_file"
    assert ((tmp_path / "notes").read_text(), contents()) == ("Razor owes Mei a favour", before)


def test_a_restored_fight_does_not_go_on_under_a_secret_that_its_ending_showed(either_database, hotfoot):
    play()
    with closing(open_table()) as table:
        table.create(YARD, id_="over")
        table.do("over", GM, END)
    hotfoot("backup", "copy")
    shown = [hotfoot("do", "yard", json.dumps(END))["dice"]]
    for _ in range(2):
        hotfoot("restore", "copy", "--replace")
        assert hotfoot("show", "over")["seq"] == 2
        assert hotfoot("show", "yard")["prompt"]["id"] == "p11"
        for command in (UNDO, UNDO, ATTACK):  # going back past the restore does not bring the old secret back
            assert hotfoot("do", "yard", json.dumps(command))["dice"]["fingerprint"] not in str(shown)
        shown.append(hotfoot("do", "yard", json.dumps(END))["dice"])
        verdict = hotfoot("verify", "yard")
        assert (verdict["ok"], verdict["unchecked"]) == (True, [])
    assert "Restored from a backup or moved" in json.dumps(hotfoot("log", "yard", "--as", "mei"))


def test_a_moved_fight_does_not_share_its_secret_with_the_one_left_behind(hotfoot, postgres):
    play()
    hotfoot("move", "--to", postgres)
    assert hotfoot("show", "yard", "--db", postgres)["dice"] != hotfoot("show", "yard")["dice"]


@pytest.mark.parametrize(("change", "code"), [("body = '{'", "step_damaged"), ("format = 2", "newer_format")])
def test_an_unreadable_encounter_does_not_stop_the_others_being_restored(hotfoot, table, change, code):
    play("spoilt"), play("sound")
    tamper(table.store.database, f"UPDATE steps SET {change} WHERE encounter = 'spoilt' AND seq = 11")
    hotfoot("backup", "copy")
    hotfoot("restore", "copy", "--replace")
    assert (hotfoot("show", "spoilt"), hotfoot("show", "sound")["seq"]) == (code, 12)
