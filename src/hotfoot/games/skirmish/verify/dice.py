"""Checks each die against its commit and its seal, and each turn against the commit that holds it."""

import re
from dataclasses import dataclass

from hotfoot.core.dice import fingerprint
from hotfoot.core.words import counted, listed
from hotfoot.games.skirmish.dice import die
from hotfoot.games.skirmish.tables import TIERS
from hotfoot.games.skirmish.verify.history import Commit, History, Past
from hotfoot.games.skirmish.verify.page import Cast, Page, Turn, line_of
from hotfoot.games.skirmish.verify.rewrites import Rewrites
from hotfoot.games.skirmish.verify.verdict import Tally
from hotfoot.games.skirmish.words import said

_SEAL_LOST = [said("en", "seal_lost"), said("zh", "seal_lost")]
_SEAL_IN_COMMENT = 12
_TURN_COMMIT = re.compile(r"turns? *(\d{1,4})", re.IGNORECASE)
_REBASED = "the history was rebased, as `git pull --rebase` does, so the commit that gave the dice cannot be checked."


@dataclass
class DiceCheck:
    """Checks the dice on one card, as it is now."""

    tally: Tally
    history: History
    rewrites: Rewrites
    page: Page
    past: Past

    def _wrong(self, code: str, line: int | None, message: str) -> None:
        self.tally.wrong(code, self.page.card.path, line, message)

    def _doubt(self, noun: str, reason: str) -> None:
        self.tally.doubt(noun, self.page.card.path, reason)

    def _noun(self, cast: Cast) -> str:
        if cast.sum:
            return "roll"
        return "attribute roll" if cast.proof and not cast.proof.turn else "harm or loot roll"

    def _commit_of(self, cast: Cast) -> Commit | None:
        return self.past.first[cast.key][0] if cast.key in self.past.first else None

    @property
    def _is_hidden(self) -> bool:
        return self.page.card.path in self.history.hidden

    def _is_cut_at(self, commit: Commit) -> bool:
        """Whether the commit only seems to hold all that came before, because the earlier versions cannot be read."""
        return self.history.is_cut_at(commit) or (self._is_hidden and commit == self.past.versions[0].commit)

    def of_character(self) -> None:
        """Checks the dice that gave a character's attributes."""
        for cast in self.page.casts:
            if cast.proof:
                self._check_face(cast, None)
                self._check_sha(cast, None)

    def of_expedition(self) -> None:
        if self._is_hidden:
            self._doubt("expedition", "git stores its earlier versions encrypted, or not as text.")
        self._check_kept()
        secret, was_lost = self._secret(), self._check_seal()
        checked = [cast for cast in self.page.casts if self._check_die(cast, secret, was_lost)]
        turns = self.page.turns
        self._check_commits(turns)
        previous = self.past.versions[0].commit if self.past.versions else None
        for turn in turns:
            for cast in turn.casts:
                is_tied = self._check_sha(cast, previous)
                self.tally.rolls_checked += is_tied and cast.sum is not None and cast in checked
            self._note_hand_commit(turn, previous)
            previous = (self._commit_of(turn.casts[0]) if turn.casts else None) or previous
        last = next((turn.proof.sha for turn in reversed(turns) if turn.proof), None)
        for cast in self.page.closing:
            if cast.proof and cast.proof.sha != last:
                self._wrong("wrong_commit", cast.line, f"The die {cast.proof.label} must reuse the last turn's SHA.")
            elif last not in self.history.commits:
                self._doubt(self._noun(cast), "the commit that gave the dice is not in the history.")
            else:
                self.tally.rolls_checked += cast.sum is not None and cast in checked

    def _note_hand_commit(self, turn: Turn, previous: Commit | None) -> None:
        sha = turn.proof.sha if turn.proof and not any(cast.seal for cast in turn.casts) else None
        given = self.history.commits.get(sha or "")
        if not (previous and given) or given.order <= previous.order:
            return
        is_due = (turn.number or 0) - 1 in TIERS["saga"].chapters and self.page.said("tier") == "saga"
        if not (is_due and given.parents == (previous.sha,) and given.message.startswith("saga chapter ")):
            self._doubt("turn", "a commit between turns gave the dice, and it may have been picked for them.")

    def _check_kept(self) -> None:
        now = {cast.key: cast for cast in reversed(self.page.casts)}
        for key, (commit, cast) in self.past.first.items():
            name = f"The die {cast.proof.label} of turn {cast.proof.turn}" if cast.proof else f"A d20 of {cast.face}"
            if key not in now:
                self._wrong("roll_removed", None, f"{name} was committed in {commit.sha:.7}, and is gone or changed.")
            elif now[key] != cast:
                self._wrong("roll_altered", now[key].line, f"{name} is not as it was committed in {commit.sha:.7}.")
        for cast in self.page.casts:
            if cast.proof and cast.copy:
                self._wrong("roll_repeated", cast.line, f"The die {cast.proof.label} is recorded more than once.")
            elif cast.key not in self.past.first and (self.past.versions or not self._is_hidden):
                self._wrong("roll_uncommitted", cast.line, "This roll is in no commit.")

    def _secret(self) -> str | None:
        """The secret that the card reveals, if it matches the seal."""
        card, seal, secret = self.page.card, self.page.said("seal"), self.page.said("seal_secret")
        if secret and fingerprint(secret) != seal:
            self._wrong("wrong_secret", line_of(card, "seal_secret"), "The secret does not match the seal.")
            return None
        if seal and not secret and self.page.said("status").casefold() in ("survived", "dead"):
            self._wrong("secret_withheld", line_of(card, "seal"), "The skirmish is over, but its secret is not shown.")
        return secret or None

    def _check_seal(self) -> bool:
        """Says whether a secret was lost, which is the one reason for a seal to change."""
        if not self.past.versions:
            return False
        start, seal = self.past.versions[0], self.page.said("seal")
        stated = re.search(r"^Seal: (\w+)", start.commit.message, re.MULTILINE)
        allowed = stated[1] if stated else start.page.said("seal")
        seen, losses = {allowed}, 0
        for version in self.past.versions:
            new, told = version.page.said("seal"), sum(map(version.page.card.whole().count, _SEAL_LOST))
            if allowed and new and (new not in seen or version is start) and told:
                allowed, losses = new, losses + 1
            seen.add(new)
        if seal != allowed and self.page.said("status"):
            message = f"The seal is not the one that the skirmish started under, in {start.commit.sha:.7}."
            self._wrong("seal_changed", line_of(self.page.card, "seal"), message)
        return losses > 0

    def _check_die(self, cast: Cast, secret: str | None, was_lost: bool) -> bool:
        """Says whether the die could be computed again."""
        seal, noun = self.page.said("seal")[:_SEAL_IN_COMMENT], self._noun(cast)
        if not 1 <= cast.face <= cast.sides:
            self._wrong("wrong_die", cast.line, f"A d{cast.sides} cannot show {cast.face}.")
        elif cast.proof is None:
            self._doubt(noun, "no comment gives the SHA and label to compute the die from.")
        elif cast.seal != seal and cast.seal and was_lost:
            self._doubt(noun, "the secret behind the dice was lost.")
        elif cast.seal != seal and self.page.said("status"):
            self._wrong("seal_changed", cast.line, f"The die {cast.proof.label} is not under the skirmish's seal.")
        elif cast.seal and secret is None:
            self._doubt(noun, "the secret behind the dice is not revealed.")
        else:
            self._check_face(cast, secret)
            return True
        return False

    def _check_face(self, cast: Cast, secret: str | None) -> None:
        if proof := cast.proof:
            face = die(proof.sha, proof.turn, proof.label, cast.sides, secret)
            if face != cast.face:
                self._wrong("wrong_die", cast.line, f"The die {proof.label} shows {cast.face}, but it gives {face}.")

    def _check_sha(self, cast: Cast, previous: Commit | None) -> bool:
        """A die's SHA must be its commit's parent, unless something was committed while the turn was interrupted.

        Says whether that could be checked.
        """
        history, commit = self.history, self._commit_of(cast)
        if cast.proof is None or commit is None or self._is_cut_at(commit):
            return False
        sha = cast.proof.sha
        if sha in commit.parents:
            return True
        is_known = sha in history.commits
        if is_known and previous and history.leads_to(previous.sha, sha) and history.leads_to(sha, commit.sha):
            return True
        if not is_known and history.git.is_shallow:
            self._doubt(self._noun(cast), "the commit that gave the dice is not in this shallow clone.")
            return False
        # No rebase can put a turn's SHA before the previous turn.
        if not (is_known and previous) and self.rewrites.moved_off(commit, sha):
            self._doubt(self._noun(cast), _REBASED)
            return False
        if is_known:
            message = f"The dice come from {sha:.7}, which was not HEAD before their commit, {commit.sha:.7}."
            self._wrong("wrong_commit", cast.line, message)
        else:
            message = f"The dice come from {sha:.7}, which is no longer in the history."
            self._wrong("history_rewritten", cast.line, message)
        return True

    def _check_commits(self, turns: list[Turn]) -> None:
        headed = {number: v.commit for v in reversed(self.past.versions) for number in v.page.headed}
        played = any(turn.proof for turn in turns)
        held: dict[Commit, dict[int, int]] = {}
        for turn in turns:
            if turn.number is None:
                self._check_unnumbered(turn)
                continue
            commits = list(dict.fromkeys(filter(None, map(self._commit_of, turn.casts))))
            numbers = turn.numbers
            which = f"turns {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f"turn {turn.number}"
            if len(commits) > len(numbers):
                shas = listed([commit.sha[:7] for commit in commits])
                self._wrong("split_turn", turn.line, f"The rolls of {which} are spread over {shas}.")
            if not turn.casts and not played and turn.number in headed:
                commits = [headed[turn.number]]
            if commits and len(numbers) > 1:
                commits = list(dict.fromkeys([*commits, *self._commits_named(numbers)]))
                if 1 < len(commits) < len(numbers):
                    message = f"{which.capitalize()} share {counted(len(commits), 'commit')}."
                    self._wrong("shared_commit", turn.line, message)
            for commit in commits[:1]:
                held.setdefault(commit, {}).update(dict.fromkeys(numbers[: 1 if commits[1:] else None], turn.line))
        for commit, lines in held.items():
            if len(lines) > 1 and not self._is_cut_at(commit):
                message = f"Turns {listed(list(map(str, lines)))} share one commit, {commit.sha:.7}."
                self._wrong("shared_commit", min(lines.values()), message)

    def _commits_named(self, numbers: range) -> list[Commit]:
        """A turn with no roll may show only in its commit's message, which need not have changed this card."""
        first, last = self.past.versions[0].commit.order, self.past.versions[-1].commit.order
        during = (commit for commit in self.history.commits.values() if first <= commit.order <= last)
        return [c for c in during if (named := _TURN_COMMIT.match(c.message)) and int(named[1]) in numbers]

    def _check_unnumbered(self, turn: Turn) -> None:
        """With no turn headings, the only possible check is that there are enough commits."""
        stated, commits = self.page.said("turns"), [version.commit for version in self.past.versions]
        named = sum(bool(_TURN_COMMIT.match(commit.message)) for commit in commits)
        is_whole = not self.page.headings and not self._is_hidden and not any(map(self._is_cut_at, commits))
        if is_whole and re.fullmatch(r"\d{1,4}", stated) and named < int(stated):
            message = f"The card counts {stated} turns, but the commits that hold a turn number {named}."
            self._wrong("shared_commit", line_of(self.page.card, "turns"), message)
        for _ in turn.rolls:
            self._doubt("roll", "no heading says which turn it belongs to.")
