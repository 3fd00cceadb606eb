"""2,000 runs of each sample chase. The target is under a second for the foot chase.

Run from the repository's root: python -m benchmarks.forecast [--profile]
"""

import cProfile
import statistics
import sys
import time

from hotfoot.games import file_of
from hotfoot.games.chase.forecast.simulation import forecast
from hotfoot.games.chase.game import GAME as CHASE
from hotfoot.games.chase.scenario import ChaseScenario
from hotfoot.sheets.scenario import opening

RUNS = 2000
BATCHES = 11


def sample(name: str) -> ChaseScenario:
    with opening(file_of("chase", "samples", name).read_bytes(), name, lambda kind: CHASE.scenario) as written:
        return CHASE.scenario.read(written)


def seconds(scenario: ChaseScenario, seed: int) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    forecast(scenario, RUNS, seed)
    return time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    if "--profile" in sys.argv:
        profile = cProfile.Profile()
        profile.runcall(forecast, sample("foot-chase.yaml"), RUNS)
        profile.print_stats("tottime")
        return
    for name in ("foot-chase.yaml", "car-chase.yaml"):
        scenario = sample(name)
        wall, cpu = zip(*(seconds(scenario, seed) for seed in range(BATCHES)), strict=True)
        print(f"{name}, {RUNS} runs: median {statistics.median(wall):.2f} s by the clock,", end=" ")
        print(f"{statistics.median(cpu):.2f} s of CPU (best {min(cpu):.2f} s, {BATCHES} batches)")


if __name__ == "__main__":
    main()
