"""Reads the data files, where a phrase is `English | 中文`, so that one seed tells one story in both languages."""

import hashlib
import pkgutil
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from hotfoot.games.skirmish.tables import Lang

T = TypeVar("T")


def text_of(file: str) -> str:
    return (pkgutil.get_data(__name__, file) or b"").decode().replace("\r\n", "\n")


@cache
def book(name: str) -> dict[str, Any]:
    return tomllib.loads(text_of(f"{name}.toml"))


def pick(seed: str, purpose: str, choices: Sequence[T]) -> T:
    digest = hashlib.sha256(f"{seed}:{purpose}".encode()).digest()
    return choices[int.from_bytes(digest[:8]) % len(choices)]


def say(phrase: str, lang: Lang) -> str:
    english, chinese = phrase.split("|")
    return (chinese if lang == "zh" else english).strip()


def joined(sentences: Sequence[str], lang: Lang) -> str:
    return ("" if lang == "zh" else " ").join(sentences)
