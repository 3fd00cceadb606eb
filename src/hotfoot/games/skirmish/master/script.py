"""The game master's data files, and finding their words in a text."""

import pkgutil
import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from hotfoot.games.skirmish.tables import Lang


@cache
def script(name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(__name__, f"{name}.toml") or b"").decode())


def phrases(lang: Lang) -> dict[str, Any]:
    return script(f"phrases.{lang}")


@lru_cache(maxsize=512)
def _pattern(words: str) -> re.Pattern[str]:
    def inflected(word: str) -> str:
        return f"{word[:-1]}(?:e[sd]?|ing)" if word.endswith("e") else f"{word}(?:e?s|{word[-1]}?(?:ed|ing))?"

    def pattern(word: str) -> str:
        word = re.escape(word)
        if not word.isascii() or not word[-1].isalpha():
            return word
        *before, last = word.split("_")
        parts = ["(?:the |an? |that )?" if part == "the" else f"{part} " for part in before]
        if before and before[0].isalpha() and before[0] != "the":
            parts[0] = f"{inflected(before[0])} "
        return f"(?<![a-z]){''.join(parts)}{inflected(last)}(?![a-z])"

    return re.compile("|".join(map(pattern, sorted(words.split(), key=len, reverse=True))))


def mentions(words: str, text: str) -> list[re.Match[str]]:
    """Where `text` has any of the space-separated `words`. English ones may be inflected, and `_` joins two."""
    return list(_pattern(words).finditer(text.casefold())) if words.strip() else []


def as_text(parts: Iterable[str]) -> str:
    return " ".join(parts).replace("-", " ").replace("_", " ")
