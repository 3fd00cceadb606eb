"""The `hotfoot` command. Its modules import the table, the rules and the server only inside the commands."""

import gc
import os
import sys

__all__ = ["main"]


def main() -> None:
    # Start-up makes many objects and no garbage, and pydantic's search for plug-ins reads every installed package.
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from hotfoot.cli.app import app
    from hotfoot.cli.console import run

    status = run(app, sys.argv[1:])
    gc.freeze()  # spares the collection at exit
    sys.exit(status)
