"""What import-linter cannot see: a game's name in an adapter's strings, templates, scripts or comments."""

import re
from pathlib import Path

import pytest

import hotfoot
from hotfoot.games import PACKAGES

SOURCE = Path(hotfoot.__file__).parent
A_GAME = re.compile(f"(?<![a-z])({'|'.join(PACKAGES)}|combat|cthulhu|feng.?shui)", re.IGNORECASE)


def naming_a_game(folder):
    files = [file for file in (SOURCE / folder).rglob("*.*") if file.suffix not in (".pyc", ".zdict")]
    lines = [(file.name, line) for file in files for line in file.read_text("utf-8").splitlines()]
    return [(name, line) for name, line in lines if A_GAME.search(line)]


@pytest.mark.parametrize("folder", ["core", "table", "web", "cli", "mcp"])
def test_only_a_game_names_itself(folder):
    assert naming_a_game(folder) == []


def test_the_check_finds_a_name():
    assert naming_a_game("chase")
