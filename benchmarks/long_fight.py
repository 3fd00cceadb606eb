"""A command, and opening the encounter, at step 10,000 against step 100. Exits 1 if either costs over 1.2 times.

Run from the repository's root: python -m benchmarks.long_fight [--postgres]
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from unittest.mock import patch

from benchmarks.crowd import Party, big_fight, next_command, serving
from hotfoot.core.seat import GM
from hotfoot.table.table import open_table
from tests.web.harness import Encounter, Server, heard

SHORT, LONG = 100, 10_000
ROUNDS = 100  # of commands, half before that step and half after
RATIO = 1.2


def played_to(server: Server, step: int) -> Encounter:
    fight, chance = server.create(big_fight()), random.Random(0)
    with patch.dict("os.environ", server.env), closing(open_table()) as table:
        snapshot = table.head(fight.id)
        while snapshot.step.seq < step:
            snapshot = table.do(fight.id, GM, next_command(snapshot.view(GM), chance), f"fill-{snapshot.step.seq}")
    return fight


def milliseconds(call, *arguments) -> float:
    began = time.perf_counter()
    call(*arguments)
    return (time.perf_counter() - began) * 1000


def open_page(fight: Encounter) -> None:
    fight.server.call("GET", f"/encounters/{fight.id}", fight.seats["gm"]).raise_for_status()


def open_socket(fight: Encounter) -> None:
    with fight.live("gm") as socket:
        heard(socket)


def time_opening(fights: list[Encounter], times: dict) -> None:
    """Nobody else is watching, so the server has nothing at hand."""
    ways = {"open the view": Encounter.view, "open the page": open_page, "open the WebSocket": open_socket}
    for round_ in range(ROUNDS):
        for index, fight in enumerate(fights):
            for name, way in ways.items():
                times[name][index].append(milliseconds(way, fight))
            if round_ % 5 == 0:
                times["hotfoot show"][index].append(milliseconds(fight.server.cli, "show", fight.id))


async def time_commands(fights: list[Encounter], times: dict) -> None:
    parties = [Party(fight) for fight in fights]
    for party in parties:
        await party.sit_down()
    for _ in range(ROUNDS):
        for index, party in enumerate(parties):
            await asyncio.sleep(0.0125)
            times["a command"][index].append(await party.play())
    for party in parties:
        await party.leave()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    postgres = parser.parse_args().postgres
    times: dict = defaultdict(lambda: ([], []))
    with ExitStack() as stack:  # a database each, measured in turns so that both meet the same noise
        fights = [played_to(stack.enter_context(serving(postgres)), step - ROUNDS // 2) for step in (SHORT, LONG)]
        asyncio.run(time_commands(fights, times))
        time_opening(fights, times)
    ratios = []
    for name, both in times.items():
        short, long = map(statistics.median, both)
        ratios.append(long / short)
        print(f"{name:19} median {short:.2f} ms at step {SHORT}, {long:.2f} at {LONG:,}: {ratios[-1]:.2f} times")
    return int(max(ratios) > RATIO)


if __name__ == "__main__":
    sys.exit(main())
