"""What a game gives the command line, as `TERMINAL` in its `terminal` module."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from hotfoot.cli.console import Line
from hotfoot.core.shapes import Json
from hotfoot.games import PACKAGES, declared


@dataclass(frozen=True, kw_only=True)
class GameTerminal:
    #: Draws a view for `show` and `do`. Every table game has one.
    board: Callable[[Any], Iterable[Line]] = lambda view: ()
    #: Commands of its own, which are added to `hotfoot`.
    commands: typer.Typer | None = None
    #: For a game that is kept in a folder: the verdict that `hotfoot verify FOLDER` prints.
    verify_folder: Callable[[Path], Json] | None = None


def terminal_of(name: str) -> GameTerminal:
    terminal: GameTerminal = declared(name, "terminal")
    return terminal


def terminals() -> list[GameTerminal]:
    return [terminal_of(name) for name in PACKAGES]
