"""One fight of 20 combatants, 6 WebSocket clients, and 500 commands 25 ms apart. Exits 1 if a target is missed.

Run from the repository's root: python -m benchmarks.latency [--postgres] [--screens] [--apart MS]
"""

import argparse
import asyncio
import gc
import sys
import time

from benchmarks.crowd import Party, big_fight, cpu_seconds, peak_mib, percentile, serving, spread

COMMANDS = 500
P50_MS, P99_MS, MEMORY_MIB = 4, 10, 100


async def play(party: Party, apart: float) -> list[float]:
    """Every command counts, the first included."""
    await party.sit_down()
    gc.disable()  # the clients' own pauses are not the server's
    began, delays = time.perf_counter(), []
    for n in range(1, COMMANDS + 1):
        await asyncio.sleep(began + n * apart - time.perf_counter())
        delays.append(await party.play())
    await party.leave()
    return delays


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--screens", action="store_true", help="the HTML that browsers get, in place of the views")
    parser.add_argument("--apart", type=float, default=25, metavar="MS", help="0 keeps the processor warm")
    options = parser.parse_args()
    with serving(options.postgres) as server:
        party = Party(server.create(big_fight()), options.screens)
        before = cpu_seconds(server)
        delays = asyncio.run(play(party, options.apart / 1000))
        cpu, memory = (cpu_seconds(server) - before) * 1000 / COMMANDS, peak_mib(server)
    print(f"{COMMANDS} commands: {spread(delays)}. Server: {cpu:.1f} ms of CPU a command, {memory:.0f} MiB at most.")
    met = percentile(delays, 50) <= P50_MS and percentile(delays, 99) <= P99_MS and memory < MEMORY_MIB
    return int(not (met or options.postgres or options.screens))  # the targets are for views, on SQLite


if __name__ == "__main__":
    sys.exit(main())
