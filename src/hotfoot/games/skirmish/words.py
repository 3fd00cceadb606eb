"""The engine's own sentences, in the vault's language."""

import json
import pkgutil

from hotfoot.games.skirmish.gm_protocol import Lang

_WORDS: dict[str, dict[str, str]] = json.loads(pkgutil.get_data(__name__, "words.json") or b"")


def said(lang: Lang, key: str, /, **values: object) -> str:
    return _WORDS[lang][key].format(**values)
