import shutil

import pytest

from tests.games.skirmish.scripted import HERO, Game


@pytest.fixture(scope="session")
def _starter(tmp_path_factory):
    game = Game.new(tmp_path_factory.mktemp("starter") / "vault")
    game.set(HERO, hp=60, hp_max=60, attributes="{body: 3, mind: 2, edge: 4, luck: 1}")
    game.commit("a sturdy character")
    shutil.rmtree(game.root / ".git" / "hooks", ignore_errors=True)
    return game


@pytest.fixture
def game(_starter, tmp_path):
    """The starter world and Ash, who has HP enough for five bad turns."""
    return Game(shutil.copytree(_starter.root, tmp_path / "vault"))
