"""The `hotfoot` command. Its modules import the table, the rules and the server only inside the commands."""

import sys

__all__ = ["main"]


def main() -> None:
    from hotfoot.cli.app import app
    from hotfoot.cli.console import run

    sys.exit(run(app, sys.argv[1:]))
