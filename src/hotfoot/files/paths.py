"""The data folder, and paths as callers give them."""

import os
from contextlib import suppress
from pathlib import Path

from hotfoot.core.refusal import BadInput, quoted


def data_folder() -> Path:
    if home := os.environ.get("HOTFOOT_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hotfoot", appauthor=False)


def path_of(given: object) -> Path:
    if isinstance(given, str | os.PathLike):
        with suppress(TypeError, UnicodeError):
            if b"\0" not in os.fsencode(given):
                return Path(given)
    raise BadInput("bad_path", f"{quoted(given)} is not a path to a file or folder.")
