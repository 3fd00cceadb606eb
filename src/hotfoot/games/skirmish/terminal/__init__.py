"""Skirmish on the command line."""

from dataclasses import asdict
from pathlib import Path

from hotfoot.cli.game import GameTerminal
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish.terminal import commands


def _verify(folder: Path) -> Json:
    from hotfoot.games.skirmish.verify import verify_vault  # it loads git, which most commands do without

    return asdict(verify_vault(folder))


TERMINAL = GameTerminal(commands=commands.app, verify_folder=_verify)
