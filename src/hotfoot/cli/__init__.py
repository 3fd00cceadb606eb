"""The `hotfoot` command. The server, YAML, git and locks are slow to load, so each command imports what it needs."""

import sys

from hotfoot.cli.app import dispatch
from hotfoot.cli.console import status_of

__all__ = ["main"]


def run(arguments: list[str]) -> int:
    """Runs one command line, and gives its exit status."""
    return status_of(lambda: dispatch(arguments), "--json" in arguments)


def main() -> None:
    sys.exit(run(sys.argv[1:]))
