"""Which vault is meant, and where its secrets lie."""

from contextlib import AbstractContextManager
from pathlib import Path

from hotfoot.core.refusal import BadInput, quoted
from hotfoot.core.shapes import Json
from hotfoot.files.paths import data_folder, path_of
from hotfoot.games.skirmish.camp import init_vault
from hotfoot.games.skirmish.tables import Lang
from hotfoot.games.skirmish.vault.vault import Vault, has_cards, is_vault, opened


def _secrets() -> Path:
    return data_folder() / "seals"


def vault_folder(named: str | None) -> Path:
    if named is not None:
        return path_of(named).expanduser()
    here = Path.cwd()
    return here if is_vault(here) or has_cards(here) else data_folder() / "vault"


def open_vault(named: str | None) -> AbstractContextManager[Vault]:
    return opened(vault_folder(named), _secrets())


def language(written: str) -> Lang:
    code = written.strip().lower()
    if code not in ("en", "zh"):
        raise BadInput("bad_value", f"The language must be en or zh, not {quoted(written)}.")
    return "zh" if code == "zh" else "en"


def make_vault(named: str | None, lang: Lang) -> Json:
    root = data_folder() / "vault" if named is None else vault_folder(named)
    init_vault(root, lang, _secrets())
    return {"vault": str(root.resolve()), "lang": lang}
