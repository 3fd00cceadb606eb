"""Whole chases a second through `ChaseSession`, and the cost of an action as the rounds mount up.

Run from the repository's root: python -m benchmarks.chases [--profile]
"""

import cProfile
import random
import statistics
import sys
import time

from hotfoot.chase import ChaseSession, generate_location_chain

CHASES = 1000
BATCHES = 15
ROAD = generate_location_chain(8)
ROAD[4]["hazard"] = {"skill": "Jump", "target": 50, "damage_dice": "1D3"}
ROAD[6]["barrier"] = {"hp": 10, "skill": "Climb", "target": 50}
ADVANCE, CLIMB = [{"type": "advance"}], [{"type": "barrier"}]


def whole_chase(rng: random.Random) -> int:
    """One call for each action. A chase that would end at the speed roll is run anyway. Gives the rounds played."""
    chase = ChaseSession("benchmark", rng)
    chase.add_participant("quarry", "quarry", 8, 60, con=55)
    chase.add_participant("pursuer", "pursuer", 8, 50, con=55)
    if not chase.establish()["chase_proceeds"]:
        chase.run_anyway()
    positions = chase.cut_to_the_chase(gap=2, locations=ROAD)["positions"]
    while not chase.check_outcome():
        began = chase.begin_round()
        for actor, left in began["movement_actions"].items():
            while left and not chase.outcome and positions[actor] < 7:
                turn = chase.move_participant(actor, CLIMB if positions[actor] == 5 else ADVANCE)
                left, positions[actor] = turn["movement_actions_remaining"], turn["position"]
    return began["round"]


def batch(rng: random.Random) -> tuple[float, float]:
    began = time.process_time()
    rounds = [whole_chase(rng) for _ in range(CHASES)]
    return CHASES / (time.process_time() - began), statistics.mean(rounds)


def microseconds_a_round(already_played: int) -> float:
    """Both fail a barrier, round after round, and the record is read each time."""
    chase = ChaseSession("long", random.Random(1))
    chase.add_participant("quarry", "quarry", 8, 60)
    chase.add_participant("pursuer", "pursuer", 8, 50)
    chase.cut_to_the_chase(locations=[{"barrier": {"target": 0}} for _ in range(900)])
    times = []
    for _ in range(already_played + 500):
        began = time.perf_counter()
        chase.begin_round()
        for actor in chase.rounds[-1]["dex_order"]:
            chase.move_participant(actor, CLIMB)
        times.append(time.perf_counter() - began)
    return statistics.median(times[-500:]) * 1e6


def main() -> None:
    rng = random.Random(1)
    if "--profile" in sys.argv:
        batch(rng)
        cProfile.runctx("batch(rng)", globals(), locals(), sort="tottime")
        return
    rates, rounds = zip(*(batch(rng) for _ in range(BATCHES)), strict=True)
    print(f"chases a second: median {statistics.median(rates):.0f}, best {max(rates):.0f}", end=" ")
    print(f"({BATCHES} batches of {CHASES}, {statistics.mean(rounds):.1f} rounds a chase)")
    for played in (0, 20_000):
        print(f"a round after {played} others: {microseconds_a_round(played):.0f} µs")


if __name__ == "__main__":
    main()
