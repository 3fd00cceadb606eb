"""Sets up what is missing, then runs `hotfoot ARGS` (default: demo). `start` and `start.cmd` find a Python for it."""

import os
import signal
import subprocess
import sys

DEMO_OPTIONS = ("--lan", "--port", "--no-browser")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked
        sys.exit("Hotfoot needs Python 3.11 or newer.")
    import make_venv

    make_venv.set_up(dev=False)
    if not arguments or arguments[0].partition("=")[0] in DEMO_OPTIONS:
        arguments = ["demo", *arguments]
    command = [str(make_venv.BIN / "hotfoot"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches both, and is Hotfoot's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
