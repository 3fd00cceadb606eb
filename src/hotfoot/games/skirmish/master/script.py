"""The game master's data files. As in the lore, a phrase is `English | 中文`."""

import pkgutil
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from hotfoot.games.skirmish.tables import Attribute

#: The encounter that takes over a skirmish which another game master opened.
TAKEN_OVER = "taken-over"


@dataclass(frozen=True)
class Move:
    """Something to try, with a sentence for each way that it can go."""

    id: str
    text: str
    win: str
    lose: str
    stake: str
    attribute: Attribute
    status: str = ""


@dataclass(frozen=True, kw_only=True)
class Encounter:
    id: str
    kind: str
    goal: str
    hook: str
    foe: str  # who or what stands in the way
    moves: list[Move]
    shared: list[Move]  # with the other encounters of its file
    beats: list[str]  # how things stand after each turn but the last
    gains: list[str]  # for a turn's further rolls
    hurts: list[str]
    won: str
    lost: str
    death: str = ""
    cast: str = ""
    where: list[str] = field(default_factory=list)  # terrains; none means anywhere
    outdoors: bool = False
    danger: list[int] = field(default_factory=lambda: [1, 5])


@cache
def script(name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(__name__, f"{name}.toml") or b"").decode())


def _moves(owner: str, rows: list[Any]) -> list[Move]:
    return [Move(f"{owner}.{n}", text, win, lose, *how.split()) for n, (how, text, win, lose) in enumerate(rows)]


@cache
def encounters() -> dict[str, Encounter]:
    found = {}
    for name in script("table")["files"]:
        file = script(f"encounters/{name}")
        shared = _moves(name, file["shared"])
        for key, entry in file["encounters"].items():
            own = {"id": key, "moves": _moves(key, entry["moves"])}
            found[key] = Encounter(**({"kind": name, "shared": shared} | entry | own))
    return found


@cache
def _pattern(words: str) -> re.Pattern[str]:
    def inflected(word: str) -> str:
        if not word.isascii():
            return word
        stem = f"{word[:-1]}(?:e[sd]?|ing)" if word.endswith("e") else f"{word}(?:e?s|{word[-1]}?(?:ed|ing))?"
        return f"(?<![a-z]){stem.replace('_', ' ')}(?![a-z])"

    return re.compile("|".join(map(inflected, sorted(words.split(), key=len, reverse=True))))


def mentions(words: str, text: str) -> list[re.Match[str]]:
    """Where `text` has any of the space-separated `words`. English ones may be inflected, and `_` joins two."""
    return list(_pattern(words).finditer(text.casefold()))


def as_text(parts: Iterable[str]) -> str:
    return " ".join(parts).replace("-", " ").replace("_", " ")
