"""Saving a step, and in the same commit whatever it does to the roster."""

from collections.abc import Iterator
from contextlib import contextmanager

from hotfoot.table.campaigns import Campaigns
from hotfoot.table.carry_over import CarryOver
from hotfoot.table.casting import named_ids
from hotfoot.table.library import Library
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.store import Encounter, Store


def seat_players(store: Store, campaign: str, head: Snapshot) -> None:
    for seat in head.players:
        store.add_seat(campaign, seat)


class Commit:
    """Make it before the rule runs, since a rule changes the head's state in place."""

    def __init__(self, campaigns: Campaigns, head: Snapshot, readable: bool) -> None:
        """If the head's state is not `readable`, the only step that can follow is an undo or a cancel."""
        self._campaigns, self._store, self._party = campaigns, campaigns.store, head.game.party
        self._waiting, self._readable = head.step.pending, readable
        self._heroes = self._party.members(head.state) if readable else {}
        self._sheets = self._party.foes(head.state) | self._heroes if readable else {}
        self._players = set(head.players) if readable else set()

    def save(self, snapshot: Snapshot) -> None:
        """Raises `Taken` if another writer has saved a step with its number."""
        if snapshot.step.restored is not None:
            self._undo(snapshot, snapshot.step.restored)
        elif self._readable and snapshot.step.pending is None:
            self._play(snapshot)
        else:
            self._store.append(snapshot.encounter, snapshot.step)

    @contextmanager
    def _appending(self, snapshot: Snapshot) -> Iterator[tuple[Encounter, CarryOver]]:
        """Locks the campaign without raising its revision, which would make every socket check its seat."""
        encounter = self._store.encounter(snapshot.encounter)
        with self._store.database.transaction():
            self._store.lock_campaign(encounter.campaign)
            self._store.append(snapshot.encounter, snapshot.step)
            yield encounter, CarryOver(self._store, encounter.campaign, snapshot)

    def _undo(self, snapshot: Snapshot, restored: int) -> None:
        with self._appending(snapshot) as (encounter, carry_over):
            carry_over.take_back(restored)
            self._campaigns.touch(encounter.campaign)

    def _play(self, snapshot: Snapshot) -> None:
        command = snapshot.step.command
        entry = self._party.joining(self._waiting.command if self._waiting and command["type"] == "answer" else command)
        named = named_ids([entry] if entry else [])
        heroes = self._party.members(snapshot.state)
        sheets = self._party.foes(snapshot.state) | heroes
        entering = [actor for actor in sheets if actor not in self._sheets or actor in named]
        changed = [actor for actor in sheets if actor not in entering and sheets[actor] != self._sheets[actor]]
        if not (entering or changed):
            self._store.append(snapshot.encounter, snapshot.step)
            return
        with self._appending(snapshot) as (encounter, carry_over):
            carry_over.record(self._sheets, sheets, changed)
            if not encounter.is_copy:
                library = Library(self._store, encounter.campaign)
                library.keep(snapshot.game.system, [sheets[actor] for actor in entering])
                for actor in changed:
                    library.follow(snapshot.game.system, self._sheets[actor], sheets[actor])
            won_over = [actor for actor in changed if actor in heroes and actor not in self._heroes]
            entering += [actor for actor in won_over if actor not in carry_over.appearing()]
            if entering and not encounter.is_copy:
                carry_over.enter(entering, named)
            if entering or snapshot.players.keys() - self._players:
                seat_players(self._store, encounter.campaign, snapshot)
                self._campaigns.touch(encounter.campaign)
