"""The games that a table can run, each imported only when an encounter needs it."""

from functools import cache
from importlib import import_module
from typing import Any

from hotfoot.core.game import Game
from hotfoot.core.refusal import BadInput, quoted, suggest

KINDS = ("fight", "chase")


@cache
def _load(kind: str) -> Game[Any]:
    game: Game[Any] = getattr(import_module(f"hotfoot.{kind}.game"), kind.upper())
    return game


def game_of(kind: object) -> Game[Any]:
    if kind is None:
        raise BadInput("missing_key", f"'kind' is missing. {suggest('', KINDS)}")
    if not isinstance(kind, str) or kind not in KINDS:
        raise BadInput("bad_value", f"{quoted(kind)} is not known. {suggest(kind, KINDS)}", ("kind",))
    return _load(kind)
