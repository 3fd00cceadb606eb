"""Writing a file whole or not at all."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from hotfoot.core.refusal import BadInput, StorageTrouble
from hotfoot.files.paths import path_of


def sync_folder(folder: Path) -> None:
    """Makes a rename in `folder` survive a power cut. Windows cannot open a folder, and has no need to."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomic(path: Path, content: bytes) -> None:
    """On disk on return. After a failure or a crash, the earlier file is as it was."""
    target = Path(os.path.realpath(path))  # Path.resolve raises a RuntimeError on a loop of links
    draft = target.parent / f".hotfoot-{secrets.token_hex(6)}.tmp"
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
        sync_folder(target.parent)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def unwritable(path: Path, error: OSError) -> StorageTrouble:
    return StorageTrouble("unwritable_file", f"Cannot write {path}: {error.strerror}.")


def write_json_atomic(path: str | os.PathLike[str], data: object) -> Path:
    """Write `data` as JSON, whole or not at all, making any missing folders."""
    path = path_of(path)
    try:
        content = json.dumps(data, ensure_ascii=False, allow_nan=False, indent=1).encode() + b"\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput("not_json", f"Cannot write {path} as JSON: {error}.") from None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    write_atomic(path, content)
    return path
