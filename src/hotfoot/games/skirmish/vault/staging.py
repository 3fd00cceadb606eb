"""Staging the edits that were made by hand, and refusing a repository where a commit would do harm."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import pygit2
from pygit2.enums import DiffOption, RepositoryState

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.vault.text import CONFLICT, conflict_line, is_markdown, must_be_unicode

#: Other files may lie in the folder, and are not ours to commit.
OURS = ("game", "README.md")

_FILTER_SETTING = re.compile(r"filter\.(.+)\.(?:clean|process|required)")


def must_be_on_a_branch(git: pygit2.Repository) -> None:
    """A rebase detaches HEAD too, so it is looked for first."""
    if git.state() == RepositoryState.BISECT:
        raise Refusal("git_busy", "A git bisect is under way in the vault. End it with `git bisect reset`.")
    if git.state() != RepositoryState.NONE:
        raise Refusal(
            "git_busy",
            "A git merge or rebase is under way in the vault, or a cherry-pick or revert. Finish or abort it first.",
        )
    if git.head_is_detached:
        branches = list(git.branches.local)
        raise Refusal(
            "detached_head",
            "The vault is on no branch (a detached HEAD), so play would be lost at the next checkout."
            f" Go back with `git switch {branches[0] if len(branches) == 1 else 'BRANCH'}`,"
            " or keep this commit and play on from it with `git switch -c NEW-BRANCH`.",
        )


def _filtered(git: pygit2.Repository, paths: Iterable[str]) -> dict[str, str]:
    """The filter that `git add` would run on each path that has one. Git skips a filter that is not configured."""
    configured = {found[1] for entry in git.config if (found := _FILTER_SETTING.fullmatch(entry.name))}
    if not configured:
        return {}
    filters = ((path, git.get_attr(os.fsencode(path), "filter")) for path in paths)
    return {path: str(name) for path, name in filters if name in configured}


def _filter_refusal(path: str, name: str) -> Refusal:
    return Refusal(
        "git_filter",
        f"Git passes {path} through the filter {name!r}. Hotfoot cannot run a filter, and will not commit a file"
        " without it, which could expose what it encrypts. To store the game as plain text, add the lines"
        " `game/**/*.md -filter` and `/README.md -filter` to the end of .gitattributes, or of"
        " .git/info/attributes if the filter is named there.",
    )


def must_have_no_filter(git: pygit2.Repository, paths: Iterable[str]) -> None:
    for path, name in _filtered(git, paths).items():
        raise _filter_refusal(path, name)


def _paths_to_commit(git: pygit2.Repository, root: Path) -> Iterable[str]:
    """The README, the game's edited files, and `*.md` in each folder to stand for the cards that play may add."""
    yield "README.md"
    changes = git.index.diff_to_workdir(DiffOption.INCLUDE_UNTRACKED | DiffOption.RECURSE_UNTRACKED_DIRS)
    yield from (delta.new_file.path for delta in changes.deltas if delta.new_file.path.startswith("game/"))
    for folder, _, _ in os.walk(root / "game"):
        yield f"{Path(folder).relative_to(root).as_posix()}/*.md"


def _must_be_whole(git: pygit2.Repository, root: Path) -> None:
    """A card that a sparse checkout hides would be missed, or written over."""
    if "core.sparseCheckout" in git.config and git.config.get_bool("core.sparseCheckout"):
        for entry in git.index:
            if entry.path.startswith("game/") and is_markdown(entry.path) and not os.path.lexists(root / entry.path):
                raise Refusal(
                    "sparse_checkout",
                    f"A sparse checkout hides {entry.path}. Run `git sparse-checkout disable` in the vault.",
                )


def must_have_no_conflict(git: pygit2.Repository) -> None:
    git.index.read(force=False)
    if git.index.conflicts is not None:
        path = next(side.path for sides in git.index.conflicts for side in sides if side)
        raise Refusal(
            "git_conflict",
            f"{path} has a git conflict that is not resolved. Keep what you want of it, remove the <<<<<<<, ======="
            " and >>>>>>> lines, and `git add` it. `git status` lists any others.",
        )


def stage_hand_edits(git: pygit2.Repository, root: Path) -> list[str]:
    """As `git add` of our files, but only in memory. Gives the paths that now differ from HEAD.

    A file that needs a filter and is no card, such as a picture in Git LFS, is left for git itself to add.
    """
    index = git.index
    _must_be_whole(git, root)
    filtered = _filtered(git, _paths_to_commit(git, root))
    for path in filter(is_markdown, filtered):
        raise _filter_refusal(path, filtered[path])
    index.add_all([*("!" + re.sub(r"[\\*?\[]", r"\\\g<0>", path) for path in filtered), *OURS])
    if git.head_is_unborn:
        differing = [entry.path for entry in index]
    else:
        differing = [delta.new_file.path for delta in index.diff_to_tree(git.head.peel(pygit2.Tree)).deltas]
    edited = [path for path in differing if path.partition("/")[0] in OURS]
    for path in edited:
        if os.path.lexists(root / path):
            must_be_unicode(path)
        # Latin-1 reads any bytes, and git writes its markers in ASCII.
        text = git[index[path].id].read_raw().decode("latin-1") if is_markdown(path) and path in index else ""
        if line := conflict_line(text):
            raise Refusal("git_conflict", f"{path}, line {line}: {CONFLICT}")
    return edited
