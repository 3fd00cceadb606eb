"""Errors from libgit2 and the system, as refusals that say what to do."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygit2

from hotfoot.core.refusal import StorageTrouble

#: Words from libgit2's message, and the cause and remedy that they stand for. The first that matches is used.
_EXPLANATIONS = {
    "object format": (
        "its repository uses SHA-256, and Hotfoot reads only SHA-1. Make a copy to play in: in the vault, run"
        " `git init --object-format=sha1 -b main ../copy`, `git fast-export --all | git -C ../copy fast-import`"
        " and `git -C ../copy checkout -f BRANCH`, with the name of your branch."
    ),
    "extensions.refstorage": (
        "its repository keeps its branches in a reftable, which Hotfoot cannot read."
        " Run `git refs migrate --ref-format=files` in the vault (git 2.48 or later)."
    ),
    "unsupported extension": (
        "its repository uses a feature of git that Hotfoot lacks ({error}). Play in a plain `git clone` of it."
    ),
    "extension: 'link'": (
        "its repository has a split index, which Hotfoot cannot read."
        " Run `git config core.splitIndex false` and `git update-index --no-split-index` in the vault."
    ),
    "extension: 'sdir'": (
        "its repository has a sparse index, which Hotfoot cannot read. Run `git sparse-checkout disable` in the vault."
    ),
    "not owned by current user": (
        "the folder belongs to another user. Play as that user, or make the folder yours."
        " If you trust them, `git config --global --add safe.directory {folder}` also lets Hotfoot in."
    ),
    "Permission denied": "{error}. Play as the user who owns the vault, or get permission to change all of it.",
    "read index": "its index is damaged. Remove .git/index, and run `git reset` in the vault. No card is changed.",
    "data in index": "its index is damaged. Remove .git/index, and run `git reset` in the vault. No card is changed.",
    "invalid path": "{error}. Git cannot commit that, so move it out of the game folder.",
}


def git_trouble(code: str, root: Path, error: Exception) -> StorageTrouble:
    message = str(error).removeprefix(f"{root}: ").rstrip(".")
    explanation = next((text for words, text in _EXPLANATIONS.items() if words in message), None)
    if explanation is None:
        advice = "" if getattr(error, "errno", None) else " `git status` and `git fsck` there may say more."
        return StorageTrouble(code, f"Git could not work in {root}: {message}.{advice}")
    explanation = explanation.format(error=message, folder=shlex.quote(root.as_posix()))
    return StorageTrouble(code, f"Hotfoot cannot use {root}: {explanation}")


@contextmanager
def explaining_errors(root: Path, code: str = "git_failed") -> Iterator[None]:
    try:
        yield
    except (OSError, pygit2.GitError) as error:
        raise git_trouble(code, root, error) from None
