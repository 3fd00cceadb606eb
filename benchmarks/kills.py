"""Kills the server at random moments under load, and checks the database after each kill.

Run from the repository's root: python -m benchmarks.kills [--kills N] [--seed N] [--postgres]
"""

import argparse
import asyncio
import json
import random
import uuid
from collections import Counter
from contextlib import ExitStack, closing, suppress
from unittest.mock import patch

from websockets.exceptions import ConnectionClosed

from benchmarks.crowd import Caller, big_fight, serving
from hotfoot.core.seat import GM
from hotfoot.table.log.verify import verify_encounter
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table, open_table
from tests.web.harness import Encounter, Server

KILLS = 200
TABLES = 4
MAX_GUESTS = 40
MAX_LIFE_SECONDS = 0.25


class Player(Caller):
    """Sends commands back to back, and after a kill sends the unanswered one again, as a browser does."""

    def __init__(self, fight: Encounter) -> None:
        super().__init__(fight)
        self.acknowledged: list[str] = []  # request ids
        self.unchecked: list[dict] = []  # every view that came, by reply or by WebSocket
        self.unanswered: dict | None = None
        self.guests = 0

    def next_body(self) -> dict:
        """A guest who joins is a step, a seat and a place on the roster: three writes that must go as one."""
        guest = next((c["id"] for c in self.view["combatants"] if c["id"].startswith("guest")), None)
        if guest:
            return {"request_id": uuid.uuid4().hex, "command": {"type": "remove", "actor": guest}}
        if self.chance.random() < 0.15 and self.guests < MAX_GUESTS:
            self.guests += 1
            joining = {"id": f"guest{self.guests}", "type": "pc", "shot": 1}
            return {"request_id": uuid.uuid4().hex, "command": {"type": "add", "combatant": joining}}
        return super().next_body()

    async def play_one(self) -> None:
        self.unanswered = self.unanswered or self.next_body()
        self.view = json.loads(await self.send(self.unanswered))
        self.acknowledged.append(self.unanswered["request_id"])
        self.unanswered = None
        self.unchecked.append({key: value for key, value in self.view.items() if key != "events"})

    async def play_until_cut_off(self) -> None:
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            while True:
                await self.play_one()
        self.hang_up()

    def watch_until_cut_off(self, socket) -> None:
        with suppress(ConnectionClosed):
            while True:
                self.unchecked.append(json.loads(socket.recv()))


def check(table: Table, player: Player, tally: Counter) -> None:
    id_, store = player.fight.id, table.store
    steps = store.steps(id_, 1, store.head(id_).seq)
    assert [step.seq for step in steps] == list(range(1, len(steps) + 1)), "the log has a gap"
    saved = [step.request_id for step in steps[1:]]
    if player.unanswered:
        landed = saved[-1:] == [player.unanswered["request_id"]]
        tally["in flight, and saved" if landed else "in flight, and not saved"] += 1
        saved = saved[: len(saved) - landed]
    assert saved == player.acknowledged, "an acknowledged step was lost, or a step was applied twice"
    while player.unchecked:
        view = player.unchecked.pop()
        assert view == Snapshot(id_, store.step(id_, view["seq"])).view(GM), "a client saw what was not saved"
    joined = {step.command["combatant"]["id"] for step in steps if step.command["type"] == "add"}
    for names in (table.campaigns.roster(id_).members, store.seats(id_)):
        assert {name for name in names if name.startswith("guest")} == joined, "a step was half applied"


async def live_and_die(server: Server, players: list[Player], seconds: float) -> None:
    with ExitStack() as stack:
        watching = [asyncio.to_thread(p.watch_until_cut_off, stack.enter_context(p.fight.live("gm"))) for p in players]
        jobs = [asyncio.ensure_future(job) for job in watching]
        try:
            await asyncio.gather(*(player.play_one() for player in players))  # so the kill finds the server warm
            jobs += [asyncio.ensure_future(player.play_until_cut_off()) for player in players]
            await asyncio.sleep(seconds)
        finally:
            server.kill()
        await asyncio.gather(*jobs)


def retire(table: Table, player: Player, tally: Counter) -> None:
    """Settles the last command, then runs every step again from its dice."""

    async def settle() -> None:
        await player.play_one()
        player.hang_up()

    asyncio.run(settle())
    check(table, player, tally)
    verdict = verify_encounter(table, player.fight.id)
    assert verdict["ok"], verdict
    tally["steps acknowledged"] += len(player.acknowledged)
    tally["guests seated"] += player.guests


def run(kills: int, seed: int = 0, postgres: bool = False) -> Counter:
    chance, tally = random.Random(seed), Counter()
    with serving(postgres) as server, patch.dict("os.environ", server.env):
        players = [Player(server.create(big_fight())) for _ in range(TABLES)]
        for _ in range(kills):
            asyncio.run(live_and_die(server, players, chance.uniform(0, MAX_LIFE_SECONDS)))
            tally["kills"] += 1
            server.start()  # nothing else has the database open, so it is the server that recovers it
            with closing(open_table()) as table:
                for index, player in enumerate(players):
                    check(table, player, tally)
                    if player.guests == MAX_GUESTS or tally["kills"] == kills:
                        retire(table, player, tally)
                        players[index] = Player(server.create(big_fight()))
                assert postgres or table.store.database.run("PRAGMA quick_check") == [("ok",)]
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", action="store_true")
    tally = run(**vars(parser.parse_args()))
    print("; ".join(f"{what}: {count}" for what, count in tally.items()) + ".")
    print("No acknowledged step was lost, none was applied twice, and none was half applied.")


if __name__ == "__main__":
    main()
