import os
import subprocess
import sys

import pytest

from hotfoot.cli.app import dispatch
from hotfoot.cli.console import Styled, say, status_of
from hotfoot.cli.showing import plain_show
from tests.cli.processes import HOTFOOT

HEAVY = {
    "psycopg",
    "fastapi",
    "starlette",
    "uvicorn",
    "jinja2",
    "ruamel",
    "dulwich",
    "git",
    "subprocess",
    "segno",
    "typer",
}


@pytest.mark.parametrize("options", [[], ["--json", "--as", "mei"]])
def test_show_loads_no_web_yaml_or_git_code_and_no_other_command(hotfoot, fight, options):
    hotfoot("do", fight, '{"type": "cheese_it", "actor": "mei"}')
    code = (
        "import atexit, sys, hotfoot.cli as c; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); c.main()"
    )
    ran = subprocess.run([sys.executable, "-c", code, "show", fight, *options], capture_output=True, check=True)
    loaded = set(ran.stderr.decode().split())
    assert b"Razor" in ran.stdout
    assert "hotfoot.fight.view" in loaded
    assert loaded & {*HEAVY, "psycopg", "pydantic", "hotfoot.web", "hotfoot.sheets", "hotfoot.cli.app"} == set()


@pytest.mark.parametrize(
    "line",
    ["ID", "ID --json", "--as mei ID", "ID --as=mei --json", "ID --as gm --as mei", "ID --db x", "nobody --json"],
)
def test_the_short_way_to_show_agrees_with_typer(hotfoot, fight, capsys, line):
    arguments = ["show", *line.replace("ID", fight).split()]
    assert plain_show(arguments)
    short = hotfoot(*arguments)
    status = status_of(lambda: dispatch(arguments), "--json" in arguments)
    assert (short.status, short.out, short.err) == (status, *capsys.readouterr())


@pytest.mark.parametrize("line", ["", "-h", "a --help", "a b", "a --as", "a --as --json", "a --json=1", "-- a"])
def test_any_other_show_is_left_to_typer(line):
    assert plain_show(["show", *line.split()]) is None


def test_a_reader_that_stops_early_gets_no_complaint(fight):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert subprocess.run([*HOTFOOT, "show", fight], stdout=pipe, stderr=subprocess.PIPE).stderr == b""


@pytest.mark.parametrize(("no_color", "shown"), [("", "\x1b[31;1mhit\x1b[0m\n"), ("1", "hit\n")])
def test_a_terminal_gets_colour_unless_told_otherwise(capsys, monkeypatch, no_color, shown):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    say([Styled("hit", fg="red", bold=True)])
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("damage", ["'{'", "replace(state, '\"speed\":7', '\"speed\":[]')"])
def test_a_damaged_game_gets_a_sentence_from_a_fresh_process(fight, table, damage):
    table.store.database.run(f"UPDATE steps SET state = {damage}")
    ran = subprocess.run([*HOTFOOT, "show", fight], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, f"Step 1 of {fight} is damaged. Restore a backup.\n")
