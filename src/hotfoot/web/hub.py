"""Getting each committed step to every open screen, whichever process committed it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from hotfoot.core.refusal import Refusal
from hotfoot.table.table import Table
from hotfoot.table.views import Moment

LOG_STEPS = 30
BACKLOG = 256  # steps that a watcher may fall behind before it is dropped
POLL_SECONDS = 0.03


@dataclass
class Update:
    """A step, the ones just before it, and the messages already made from it."""

    recent: tuple[Moment, ...]
    _messages: dict[Hashable, str] = field(default_factory=dict)

    @property
    def moment(self) -> Moment:
        return self.recent[-1]

    def message(self, audience: Hashable, make: Callable[[], str]) -> str:
        if audience not in self._messages:
            self._messages[audience] = make()
        return self._messages[audience]


class Watcher:
    def __init__(self) -> None:
        self.updates: deque[Update] = deque()
        self.woken = asyncio.Event()
        self.dropped = asyncio.Event()
        self.stirred = asyncio.Event()  # the campaign has changed: the seat may be gone, or the table elsewhere
        self.stirred.set()

    def tell(self, update: Update) -> None:
        if len(self.updates) >= BACKLOG:
            self.updates.clear()
            self.dropped.set()
        else:
            self.updates.append(update)
            self.woken.set()

    async def next(self) -> Update:
        while not self.updates:
            self.woken.clear()
            await self.woken.wait()
        return self.updates.popleft()


@dataclass
class Room:
    latest: Update
    campaign: str
    watchers: set[Watcher] = field(default_factory=set)
    revision: int | None = None  # of the campaign

    @property
    def seq(self) -> int:
        return self.latest.moment.step.seq

    def offer(self, moment: Moment) -> None:
        """Pass on a step only if it is the next one, so that everybody sees one order with no gaps."""
        if moment.step.seq == self.seq + 1:
            self.latest = Update((*self.latest.recent[1 - LOG_STEPS :], moment))
            for watcher in self.watchers:
                watcher.tell(self.latest)


def update_at(table: Table, encounter: str, seq: int) -> Update:
    return Update(tuple(Moment(encounter, step) for step in table.store.steps(encounter, seq - LOG_STEPS + 1, seq)))


def latest_update(table: Table, encounter: str) -> Update:
    return update_at(table, encounter, table.store.head(encounter).seq)


class Hub:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.rooms: dict[str, Room] = {}

    @asynccontextmanager
    async def watch(self, encounter: str) -> AsyncIterator[tuple[Room, Watcher]]:
        fresh = await asyncio.to_thread(latest_update, self.table, encounter)
        campaign = (await asyncio.to_thread(self.table.store.encounter, encounter)).campaign
        room = self.rooms.setdefault(encounter, Room(fresh, campaign))
        for moment in fresh.recent:
            room.offer(moment)
        watcher = Watcher()
        watcher.tell(room.latest)
        room.watchers.add(watcher)
        try:
            yield room, watcher
        finally:
            room.watchers.discard(watcher)
            if not room.watchers:
                del self.rooms[encounter]

    def publish(self, moment: Moment) -> None:
        if room := self.rooms.get(moment.encounter):
            room.offer(moment)

    async def follow(self) -> None:
        """Pick up the steps that the CLI and other workers commit."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.rooms:
                seen = {encounter: room.seq for encounter, room in self.rooms.items()}
                campaigns = list({room.campaign for room in self.rooms.values()})
                with suppress(Refusal):  # a store in trouble is tried again on the next round
                    revisions, moments = await asyncio.to_thread(self._news, campaigns, seen)
                    self._stir(revisions)
                    for moment in moments:
                        self.publish(moment)

    def _stir(self, revisions: dict[str, int]) -> None:
        for room in self.rooms.values():
            if revisions.get(room.campaign, room.revision) != room.revision:
                room.revision = revisions[room.campaign]
                for watcher in room.watchers:
                    watcher.stirred.set()

    def _news(self, campaigns: list[str], seen: dict[str, int]) -> tuple[dict[str, int], list[Moment]]:
        store = self.table.store
        moments: list[Moment] = []
        for encounter, head in store.heads(list(seen)).items():
            if head > seen[encounter]:
                with suppress(Refusal):  # one damaged encounter must not hold up the others
                    steps = store.steps(encounter, seen[encounter] + 1, min(head, seen[encounter] + BACKLOG // 2))
                    moments += [Moment(encounter, step) for step in steps]
        return store.revisions(campaigns), moments
