"""One step as the screens need it: with the steps before it, and with whatever has been made from it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hotfoot.core.seat import Seat
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.step import DamagedStep
from hotfoot.table.table import Table

T = TypeVar("T")

LOG_STEPS = 30


@dataclass
class Update:
    recent: tuple[Snapshot, ...]  # the steps of the log on screen, which end with this one
    party: tuple[str, ...] = ()  # the campaign's heroes, who keep their emblems whoever is absent
    #: Each seat's log as it was last made. An encounter's updates all share this, so that each only adds a step.
    logs: dict[Seat, Any] = field(default_factory=dict)
    _made: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def snapshot(self) -> Snapshot:
        return self.recent[-1]

    def then(self, snapshot: Snapshot) -> "Update":
        return Update((*self.recent[1 - LOG_STEPS :], snapshot), self.party, self.logs)

    def release_memory(self) -> None:
        self.snapshot.release_memory()
        self._made.clear()

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Everybody who asks with the same key gets the first result."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made


def update_at(table: Table, encounter: str, seq: int) -> Update:
    """The log starts after any earlier step that is damaged, so that play can go on."""
    first = seq - LOG_STEPS + 1
    while True:
        try:
            snapshots = tuple(Snapshot(encounter, step) for step in table.store.steps(encounter, first, seq))
            for snapshot in snapshots:
                snapshot.must_be_whole()
            return Update(snapshots, table.store.party(encounter))
        except DamagedStep as damaged:
            if damaged.seq == seq:
                raise
            first = damaged.seq + 1


def latest_update(table: Table, encounter: str) -> Update:
    return update_at(table, encounter, table.store.head(encounter).seq)
