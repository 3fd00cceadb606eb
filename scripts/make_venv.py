"""Brings the checkout's .venv up to date, and says nothing if it already is. With `dev`, adds the tools for checks."""

import hashlib
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "hotfoot-installed"
PINS = ROOT / "constraints.txt"


def succeeds(*command: object, quiet: bool = False) -> bool:
    """Shows the command's output only if it fails, and not even then if `quiet`."""
    import subprocess

    try:
        ran = subprocess.run(list(map(str, command)), cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return False
    if ran.returncode and not quiet:
        sys.stderr.buffer.write(ran.stdout + ran.stderr)
    return ran.returncode == 0


def find_pip() -> list[object]:
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True) or succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        return [PYTHON, "-m", "pip"]
    # Debian ships Python without ensurepip, but a pip outside the venv can install into it.
    outside = [PYTHON.resolve(), "-m", "pip", "--python", PYTHON]
    if succeeds(*outside, "--version", quiet=True):
        return outside
    sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt-get install python3-venv")


def install(dev: bool, afresh: bool) -> None:
    import venv

    print(f"Setting up {VENV} ...", file=sys.stderr, flush=True)
    if afresh or not succeeds(PYTHON, "-c", "", quiet=True):
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    STAMP.unlink(missing_ok=True)
    options = ["--quiet", "--disable-pip-version-check", "--constraint", PINS.name]
    if not succeeds(*find_pip(), "install", *options, "--editable", ".[dev]" if dev else "."):
        sys.exit("Setting up failed, for the reason above. Run this again to retry.")
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "src", quiet=True)  # as an ordinary install would


def set_up(dev: bool) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()).hexdigest()
    # A venv's programs hold its path, so one that was moved or copied has to be made again.
    place = hashlib.sha256(os.fsencode(ROOT) + repr(sys.version_info[:2]).encode()).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() else []
    dev = dev or "dev" in stamp
    current = [place, wanted, "dev" if dev else "run"]
    if stamp != current or not PYTHON.exists():
        try:
            install(dev, afresh=bool(stamp) and stamp[0] != place)
            STAMP.write_text(" ".join(current))
        except OSError as error:
            sys.exit(f"Cannot set up {VENV}: {error}")


if __name__ == "__main__":
    set_up(dev="dev" in sys.argv[1:])
