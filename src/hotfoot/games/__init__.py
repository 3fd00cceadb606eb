"""The one list of games. The table and the adapters find a game only through it.

A game is a package, named after its kind. Each of its modules is imported when something first needs it, so the
command line never loads a game's web code.
"""

from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from typing import Any

from hotfoot.core.game import Game
from hotfoot.core.refusal import BadInput, quoted, suggest

#: Every game's package, by the game's name.
PACKAGES: dict[str, str] = {}
#: The names of the games that are played at the table, as encounters on the step log.
KINDS: list[str] = []
#: The packages, by name, that hold what several games of one system share. They may have templates and static files.
SHARED: dict[str, str] = {"cthulhu": "hotfoot.games.cthulhu"}


def register(package: str, *, at_table: bool = True) -> None:
    """Adds a game. The adapters read this list as they are imported, so call it before that."""
    name = package.rpartition(".")[2]
    PACKAGES[name] = package
    if at_table:
        KINDS.append(name)


register("hotfoot.games.skirmish", at_table=False)
register("hotfoot.games.fight")
register("hotfoot.games.chase")
register("hotfoot.games.combat")


@cache
def declared(name: str, module: str) -> Any:
    """What a game declares for one adapter: `WEB` in its `web` module, and so on. None if it has no such module."""
    path = f"{PACKAGES[name]}.{module}"
    return getattr(import_module(path), module.upper()) if find_spec(path) else None


def file_of(name: str, *path: str) -> Traversable:
    """A file or a folder inside a game's package, which may not exist."""
    return files((PACKAGES | SHARED)[name]).joinpath(*path)


def game_of(kind: object) -> Game[Any]:
    """Takes a scenario's `kind` as it was written, and refuses one that is not a table game."""
    if kind is None:
        raise BadInput("missing_key", f"'kind' is missing. {suggest('', KINDS)}")
    if not isinstance(kind, str) or kind not in KINDS:
        raise BadInput("bad_value", f"{quoted(kind)} is not known. {suggest(kind, KINDS)}", ("kind",))
    game: Game[Any] = declared(kind, "game")
    return game


@cache
def samples(kind: str | None = None) -> dict[str, Traversable]:
    """One game's sample scenarios, or those of all, by the id of the encounter and campaign that each makes."""
    folders = [folder for each in KINDS if kind in (None, each) and (folder := file_of(each, "samples")).is_dir()]
    found = [file for folder in folders for file in sorted(folder.iterdir(), key=str) if file.name.endswith(".yaml")]
    return {f"demo-{file.name.removesuffix('.yaml')}": file for file in found}
