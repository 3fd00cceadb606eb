"""The engine's own sentences, in the vault's language."""

import json
import pkgutil
from typing import Any

from hotfoot.games.skirmish.tables import Lang

_WORDS: dict[str, dict[str, Any]] = json.loads(pkgutil.get_data(__name__, "words.json") or b"")


def said(lang: Lang, key: str, /, **values: object) -> str:
    return str(_WORDS[lang][key].format(**values))


def in_turn(lang: Lang, key: str, count: int, /, **values: object) -> str:
    """One of several ways to say a thing. Counting up goes through them all."""
    ways = _WORDS[lang][key]
    return str(ways[count % len(ways)].format(**values))


def term(lang: Lang, word: str) -> str:
    """A word that the cards hold in English, such as a disposition or a tier, as the vault's language says it."""
    return str(_WORDS[lang]["terms"].get(word, word))
