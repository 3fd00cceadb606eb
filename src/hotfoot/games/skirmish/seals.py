"""The secrets behind sealed dice. They lie outside the vault, each in a file named by its hash."""

import re
import secrets
from pathlib import Path

from hotfoot.core.dice import fingerprint
from hotfoot.files.atomic import write_atomic


def new_seal(folder: Path) -> tuple[str, str]:
    """Stores a new secret, and returns its hash and the secret."""
    secret = secrets.token_hex(32)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomic(folder / fingerprint(secret), secret.encode())
    return fingerprint(secret), secret


def unseal(folder: Path, seal: str) -> tuple[str, str]:
    """The seal and its secret, or new ones if that secret is lost."""
    if re.fullmatch("[0-9a-f]{64}", seal) and (folder / seal).is_file():
        secret = (folder / seal).read_text("ascii", "replace").strip()
        if fingerprint(secret) == seal:
            return seal, secret
    return new_seal(folder)
