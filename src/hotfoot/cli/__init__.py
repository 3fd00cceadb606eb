"""The `hotfoot` command. Its modules import the table, the rules and the server only inside the commands."""

import gc
import os
import sys

__all__ = ["main"]


def run(arguments: list[str]) -> int:
    """Runs one command line, and gives its exit status."""
    from hotfoot.cli.console import status_of
    from hotfoot.cli.showing import plain_show

    def any_command() -> int | None:
        from hotfoot.cli.app import dispatch

        return dispatch(arguments)

    return status_of(plain_show(arguments) or any_command, "--json" in arguments)


def main() -> None:
    # Start-up makes many objects and no garbage, and pydantic's search for plug-ins reads every installed package.
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    status = run(sys.argv[1:])
    gc.freeze()  # spares the collection at exit
    sys.exit(status)
