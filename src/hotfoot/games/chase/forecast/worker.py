"""One forecast in a process of its own: a state or a scenario on standard input, and the result on standard output."""

import json
import os
import sys
import time

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Shape


def main(runs: int, seconds: float) -> None:
    """Prints a forecast, with fewer than `runs` runs if they take longer than `seconds`."""
    if hasattr(os, "nice"):
        os.nice(5)  # A forecast must not slow down the encounters that are being played.
    from hotfoot.games.chase.forecast.simulation import forecast
    from hotfoot.games.chase.library.saving import CHASE
    from hotfoot.games.chase.scenario import ChaseScenario

    try:
        source = json.load(sys.stdin.buffer)
        chase = Shape[ChaseScenario](ChaseScenario).read(source) if "kind" in source else CHASE.read(source)
        deadline = time.monotonic() + seconds
        result = forecast(chase, runs, carry_on=lambda done: time.monotonic() < deadline)
    except Refusal as refusal:
        result = refusal.as_json()
    print(json.dumps(result))


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
