"""The `hotfoot` command. The server, YAML and git are imported only inside the commands that need them."""

import sys

from hotfoot.cli.app import dispatch
from hotfoot.cli.console import status_of

__all__ = ["main"]


def run(arguments: list[str]) -> int:
    """Runs one command line, and gives its exit status."""
    return status_of(lambda: dispatch(arguments), "--json" in arguments)


def main() -> None:
    sys.exit(run(sys.argv[1:]))
