"""One forecast in a process of its own: a chase's state on standard input, and the result on standard output."""

import json
import os
import sys
import time

from hotfoot.core.refusal import Refusal


def main(runs: int, seconds: float) -> None:
    """Prints a forecast, with fewer than `runs` runs if they take longer than `seconds`."""
    if hasattr(os, "nice"):
        os.nice(5)  # A forecast must not slow down the encounters that are being played.
    from hotfoot.games.chase.forecast.simulation import forecast
    from hotfoot.games.chase.library.saving import CHASE

    try:
        chase = CHASE.load(sys.stdin.buffer.read().decode())
        deadline = time.monotonic() + seconds
        result = forecast(chase, runs, carry_on=lambda done: time.monotonic() < deadline)
    except Refusal as refusal:
        result = refusal.as_json()
    print(json.dumps(result))


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
