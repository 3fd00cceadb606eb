"""Times `hotfoot show` as a whole process. Exits 1 if a median misses the target."""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from hotfoot.games import file_of

RUNS = 20
TARGET_MS = 600


def milliseconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - began) * 1000


def main() -> int:
    hotfoot = shutil.which("hotfoot", path=Path(sys.executable).parent) or "hotfoot"
    compileall.compile_dir(str(files("hotfoot")), quiet=1)  # as an install does
    medians = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOTFOOT_HOME"] = home
        os.environ.pop("HOTFOOT_DB", None)
        sample = str(file_of("fight", "samples", "fight.yaml"))
        id_ = json.loads(subprocess.check_output([hotfoot, "new", sample, "--json"]))["id"]
        for options in ([], ["--json"]):
            _warm_up, *times = (milliseconds([hotfoot, "show", id_, *options]) for _ in range(RUNS + 1))
            medians.append(statistics.median(times))
            name = " ".join(["show", *options])
            print(f"{name:12} median {medians[-1]:.0f} ms, best {min(times):.0f}, worst {max(times):.0f} ({RUNS} runs)")
    return int(max(medians) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
