"""Every group of commands, under one name."""

from typing import Annotated

import typer

from hotfoot.cli import ai, backup, hosting, importing, playing, records
from hotfoot.cli.console import report
from hotfoot.cli.game import terminals
from hotfoot.cli.options import AsJson
from hotfoot.core.refusal import Refusal

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
app.add_typer(hosting.app)
app.add_typer(importing.app)
app.add_typer(backup.app)
app.add_typer(playing.app)
app.add_typer(records.app)
for terminal in terminals():
    if terminal.commands:
        app.add_typer(terminal.commands)
app.add_typer(ai.app)


@app.callback(invoke_without_command=True)
def hotfoot(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    as_json: AsJson = False,
) -> None:
    """A referee for tabletop role-playing encounters. Start with `hotfoot demo`."""
    if version:
        from importlib import metadata

        report({"version": metadata.version("hotfoot")}, as_json, lambda result: [f"hotfoot {result['version']}"])
        raise typer.Exit
    if context.invoked_subcommand is None:
        if as_json:
            context.fail("Name a command.")
        typer.echo(context.get_help())
    elif as_json:
        context.fail("Put --json after the command.")


def dispatch(arguments: list[str]) -> int | None:
    try:
        status: int | None = typer.main.get_command(app).main(arguments, "hotfoot", standalone_mode=False)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "hotfoot")
        message = getattr(error, "format_message", error.__str__)()
        stop = "" if message.endswith((".", "?", ")")) else "."
        raise Refusal("usage", f"{message}{stop} See `{command} --help`.") from None
    return status
