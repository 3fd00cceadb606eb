import os
import subprocess
import sys

import pytest

from hotfoot.cli.console import columns, say, styled
from tests.cli.processes import HOTFOOT
from tests.table.store.tampering import tamper

HEAVY = {"psycopg", "fastapi", "starlette", "uvicorn", "jinja2", "ruamel.yaml", "pygit2", "segno", "mcp"}


def loaded_by(code, *arguments):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    ran = subprocess.run([sys.executable, "-c", f"{listing}; {code}", *arguments], capture_output=True, check=True)
    return ran.stdout, set(ran.stderr.decode().split())


@pytest.mark.parametrize("options", [[], ["--json", "--as", "mei"]])
def test_show_loads_no_web_yaml_or_git_code(hotfoot, fight, options):
    hotfoot("do", fight, '{"type": "cheese_it", "actor": "mei"}')
    shown, loaded = loaded_by("import hotfoot.cli as c; c.main()", "show", fight, *options)
    assert b"Razor" in shown
    assert "hotfoot.games.fight.view.view" in loaded
    assert loaded & {*HEAVY, "hotfoot.web", "hotfoot.sheets"} == set()


def test_everything_that_show_does_without_is_used_elsewhere():
    """Banning a library that Hotfoot never imports would prove nothing."""
    users = "hotfoot.web.app, hotfoot.mcp.server, hotfoot.table.store.postgres, hotfoot.games.skirmish.home"
    assert HEAVY - loaded_by(f"import {users}")[1] == set()


def test_a_reader_that_stops_early_gets_no_complaint(fight):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert subprocess.run([*HOTFOOT, "show", fight], stdout=pipe, stderr=subprocess.PIPE).stderr == b""


def test_columns_line_up_any_text_and_never_wrap_or_read_markup(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "8")
    say(columns([("梅", "a b c d e"), ("\u2068x\u2069", ":smile:"), ("\x1b", "[red]")]))
    assert capsys.readouterr().out == "梅    a b c d e\n\u2068x\u2069     :smile:\n\\x1b  [red]\n"


@pytest.mark.parametrize(("no_color", "shown"), [("", "\x1b[1;31mhit\x1b[0m\n"), ("1", "hit\n")])
def test_a_terminal_gets_colour_unless_told_otherwise(capsys, monkeypatch, no_color, shown):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    say([styled("hit", "bold red")])
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("damage", ["'{'", "replace(state, '\"speed\":7', '\"speed\":[]')"])
def test_a_damaged_game_gets_a_sentence_from_a_fresh_process(fight, table, damage):
    tamper(table.store.database, f"UPDATE steps SET state = {damage}")
    ran = subprocess.run([*HOTFOOT, "show", fight], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, f"Step 1 of {fight} is damaged. Restore a backup.\n")
