"""Telling a rebase, which `git pull --rebase` does to honest play, from play that was amended or undone."""

import re
from functools import cached_property

import pygit2

from hotfoot.games.skirmish.verify.history import Commit, History

#: The commits that give a turn its dice. The spec itself amends a closing commit.
_GIVES_DICE = re.compile(rb"turn \d|(?:skirmish|expedition|saga) start:|saga chapter \d")


def _person(signature: pygit2.Signature) -> tuple[bytes, bytes, int]:
    return signature.raw_name, signature.raw_email, signature.time


def _identity(commit: pygit2.Commit) -> object:
    """The parts of a commit that a rebase leaves unchanged."""
    return _person(commit.author), commit.raw_message.strip()


class Rewrites:
    def __init__(self, history: History) -> None:
        self.history, self.git = history, history.git

    def _commit(self, sha: str) -> pygit2.Commit | None:
        found = self.git.get(sha) if re.fullmatch("[0-9a-f]{40}", sha) else None
        return found if isinstance(found, pygit2.Commit) else None

    @cached_property
    def _by_identity(self) -> dict[object, list[pygit2.Commit]]:
        commits: dict[object, list[pygit2.Commit]] = {}
        for commit in filter(None, map(self._commit, self.history.commits)):
            commits.setdefault(_identity(commit), []).append(commit)
        return commits

    @cached_property
    def _dropped(self) -> dict[str, pygit2.Commit]:
        """The commits that this branch once held. Only this copy's reflog knows, and only until it expires."""
        if self.git.head_is_unborn or self.git.head_is_detached or self.git.is_shallow:
            return {}
        dropped: dict[str, pygit2.Commit] = {}
        # Only old positions count: git logs a move first, so a killed process may never have reached the new one.
        unseen = [entry.oid_old for entry in self.git.head.log()]
        while unseen:
            sha = str(unseen.pop())
            if sha not in self.history.commits and sha not in dropped and (found := self._commit(sha)):
                dropped[sha] = found
                unseen += found.parent_ids
        return dropped

    def copy_of(self, sha: str) -> Commit | None:
        """What a rebase made of a commit that has left the history: the same dice, on another parent.

        An amend keeps the parent, so it makes no copy.
        """
        if old := self._commit(sha):
            for new in self._by_identity.get(_identity(old), []):
                if new.parent_ids != old.parent_ids and self.history.dice_added(new) == self.history.dice_added(old):
                    return self.history.commits[str(new.id)]
        return None

    def dropped_play(self) -> list[str]:
        """The starts and turns that have left this branch, whether or not a rebase copied them."""
        return [sha for sha, commit in self._dropped.items() if _GIVES_DICE.match(commit.raw_message)]

    def _was_committed_again(self, sha: str) -> bool:
        """A rebase keeps the author and stamps a new committer. So does an amend, so this is only a hint.

        A commit that was rebased within a second shows no sign of it, but the older ones that moved with it do.
        """
        commit = self._commit(sha)
        made = commit.author.time if commit else 0
        while commit and commit.committer.time >= made:
            if _person(commit.author) != _person(commit.committer):
                return True
            commit = self._commit(str(commit.parent_ids[0])) if commit.parent_ids else None
        return False

    def _had_other_dice(self, commit: Commit) -> bool:
        """Whether the reflog has an earlier form of it that a rebase does not explain."""
        new = self.git[commit.sha].peel(pygit2.Commit)
        earlier = (old for old in self._dropped.values() if _identity(old) == _identity(new))
        return any(self.history.dice_added(old) != self.history.dice_added(new) for old in earlier)

    def moved_off(self, commit: Commit, sha: str) -> bool:
        """Whether `commit` may have been made on top of `sha`, and then rebased."""
        children = (old for old, found in self._dropped.items() if sha in map(str, found.parent_ids))
        if sha in self.history.commits:
            looks_rebased = self._was_committed_again(commit.sha) or commit in map(self.copy_of, children)
            return looks_rebased and self.history.leads_to(sha, commit.sha) and not self._had_other_dice(commit)
        if old := self._commit(sha):
            if copy := self.copy_of(sha):
                return self.history.leads_to(copy.sha, commit.sha)
            # A rebase drops a merge, and an edit that the other device had made too.
            return not _GIVES_DICE.match(old.raw_message) and commit in map(self.copy_of, children)
        # Another copy of the vault never had the old commit. What took its place must at least look rebased.
        return any(map(self._was_committed_again, commit.parents))
