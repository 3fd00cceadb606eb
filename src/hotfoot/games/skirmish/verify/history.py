"""Every committed version of the expeditions, characters and graves, from one walk of the history."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import pygit2
from pygit2.enums import SortMode

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.games.skirmish.vault.card import MAX_BYTES, Card
from hotfoot.games.skirmish.vault.text import is_card
from hotfoot.games.skirmish.vault.vault import CHARACTERS, EXPEDITIONS, GRAVEYARD
from hotfoot.games.skirmish.verify.page import Cast, Page


@dataclass(frozen=True)
class Commit:
    sha: str
    parents: tuple[str, ...]
    message: str
    order: int  # parents come first


@dataclass
class Version:
    commit: Commit
    page: Page


@dataclass
class Past:
    """One card's versions, the oldest first, under whatever names it has had."""

    versions: list[Version] = field(default_factory=list)

    @cached_property
    def first(self) -> dict[object, tuple[Commit, Cast]]:
        """Each die as it was first committed, by its key."""
        return {cast.key: (v.commit, cast) for v in reversed(self.versions) for cast in reversed(v.page.casts)}

    def goes_on_as(self, page: Page) -> bool:
        last = self.versions[-1].page
        if last.casts:
            return bool(page.casts) and last.casts[0].key == page.casts[0].key
        known = ("date", "character", "location", "slug", "name")
        return any(map(last.said, known)) and all(last.said(key) == page.said(key) for key in known)


class History:
    def __init__(self, git: pygit2.Repository) -> None:
        self.git = git
        self.commits: dict[str, Commit] = {}
        self.pasts: dict[str, Past] = {}  # by the latest path
        self.hidden: set[str] = set()  # the cards whose first versions are not text, as when git-crypt stores them
        self._folders: dict[str, list[pygit2.Oid | None]] = {}

    def read(self) -> None:
        if self.git.head_is_unborn:
            return
        for order, found in enumerate(self.git.walk(self.git.head.target, SortMode.TOPOLOGICAL | SortMode.REVERSE)):
            parents = tuple(sha for sha in map(str, found.parent_ids) if sha in self.commits)
            commit = Commit(str(found.id), parents, found.raw_message.decode(errors="replace"), order)
            self.commits[commit.sha] = commit
            changes = dict(self._changes(commit, found.tree))
            pages = {path: page for path, blob in changes.items() if blob and (page := self._page(path, blob))}
            self.hidden |= {
                path for path, blob in changes.items() if blob and not (path in pages or path in self.pasts)
            }
            self.follow_renames([path for path, blob in changes.items() if blob is None], pages)
            for path, page in pages.items():
                self.pasts.setdefault(path, Past()).versions.append(Version(commit, page))

    def _changes(self, commit: Commit, root: pygit2.Tree) -> Iterator[tuple[str, pygit2.Oid | None]]:
        """The files that differ from the first parent. None stands for a file that the commit removes."""
        folders = (EXPEDITIONS, CHARACTERS, GRAVEYARD)
        found = [root[folder] if folder in root else None for folder in folders]  # noqa: SIM401 (a tree has no `get`)
        now = self._folders[commit.sha] = [tree.id if isinstance(tree, pygit2.Tree) else None for tree in found]
        before = self._folders[commit.parents[0]] if commit.parents else [None] * len(folders)
        for folder, old, new in zip(folders, before, now, strict=True):
            if old == new:
                continue
            trees = [self.git[tree].peel(pygit2.Tree) for tree in (old, new) if tree is not None]
            diff = trees[0].diff_to_tree(trees[1]) if len(trees) > 1 else trees[0].diff_to_tree(swap=old is None)
            for delta in diff.deltas:
                if is_card(path := f"{folder}/{delta.new_file.path}"):
                    yield path, None if delta.status_char() == "D" else delta.new_file.id

    def _page(self, path: str, blob: pygit2.Oid) -> Page | None:
        found = self.git.get(blob)
        if found is None:
            remedy = "If this is a partial clone, check one that was made without --filter. Otherwise run `git fsck`."
            raise StorageTrouble("broken_repository", f"The history lacks an earlier version of {path}. {remedy}")
        with suppress(Refusal):
            if isinstance(found, pygit2.Blob) and found.size <= MAX_BYTES:
                return Page(Card(path, found.data))
        return None

    def dice_added(self, commit: pygit2.Commit) -> set[Cast]:
        """The dice that the commit wrote into expeditions and characters. The commit need not be in the history."""
        parent = self.git.get(commit.parent_ids[0]) if commit.parent_ids else None
        diff = parent.peel(pygit2.Tree).diff_to_tree(commit.tree) if parent else commit.tree.diff_to_tree(swap=True)
        before: set[Cast] = set()
        after: set[Cast] = set()
        for delta in diff.deltas:
            for file, casts, absent in ((delta.old_file, before, "A"), (delta.new_file, after, "D")):
                has_dice = file.path.startswith((EXPEDITIONS, CHARACTERS)) and is_card(file.path)
                if has_dice and delta.status_char() != absent and (page := self._page(file.path, file.id)):
                    casts.update(page.casts)
        return after - before

    def follow_renames(self, gone: list[str], pages: dict[str, Page]) -> None:
        """Follows renames only within a folder, so a card that moves to the graveyard starts a new history."""
        for old in gone:
            for new, page in pages.items():
                is_free = new not in self.pasts and new.split("/")[1] == old.split("/")[1]
                if is_free and old in self.pasts and self.pasts[old].goes_on_as(page):
                    self.pasts[new] = self.pasts.pop(old)

    def under(self, folder: str) -> dict[str, Past]:
        return {path: past for path, past in self.pasts.items() if path.startswith(f"{folder}/")}

    def is_cut_at(self, commit: Commit) -> bool:
        """Whether a shallow clone starts here, so that the commit seems to hold all that came before."""
        return not commit.parents and self.git.is_shallow

    def leads_to(self, earlier: str, later: str) -> bool:
        return earlier == later or earlier in self.commits[later].parents or self.git.descendant_of(later, earlier)

    @cached_property
    def death_tags(self) -> dict[str, str]:
        """The commit that each death tag points to."""
        names = (name for name in self.git.references if name.startswith("refs/tags/death/"))
        tags = {}
        for name in names:
            with suppress(pygit2.GitError, ValueError, KeyError):
                tags[name.removeprefix("refs/tags/")] = str(self.git.references[name].peel(pygit2.Commit).id)
        return tags
