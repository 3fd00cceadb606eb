"""What every command shares: its usual options, printing, and saying no."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hotfoot.core.refusal import BadInput, Refusal

if TYPE_CHECKING:
    from hotfoot.table.table import Table

Json = dict[str, Any]  # not the one in core.shapes, which would make `--help` load pydantic

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Db = Annotated[str | None, typer.Option("--db", metavar="URL", help="A database in place of the data folder's.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="An encounter, as `hotfoot list` shows it.")]
As = Annotated[str, typer.Option("--as", metavar="SEAT", help="gm, ai, spectator, or a player character's id.")]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_STAND_INS = {"≥": ">=", "→": "->", "·": ",", "\u2068": "", "\u2069": ""}


class Styled:
    """Text with a colour. Only this puts an escape sequence on the terminal: there is no markup to inject."""

    def __init__(self, text: str, **style: Any) -> None:
        self.text = text
        self.style = style


Line = str | Styled | list[str | Styled]


def _shown(part: str | Styled) -> str:
    if isinstance(part, Styled):
        return typer.style(_shown(part.text), **part.style)
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], part)


def say(lines: Iterable[Line], err: bool = False) -> None:
    """Never wraps, so a link stays whole; and flushes, so a pipe gets it before the server starts."""
    text = "\n".join("".join(map(_shown, line if isinstance(line, list) else [line])).rstrip() for line in lines)
    typer.echo(text, sys.stderr if err else sys.stdout, color=False if os.environ.get("NO_COLOR") else None)


def say_json(result: Json) -> None:
    print(json.dumps(result), flush=True)


def report(result: Json, as_json: bool, in_words: Callable[[Json], Iterable[Line]]) -> None:
    if as_json:
        say_json(result)
    else:
        say(in_words(result))


def read_json(text: str, what: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"{error.msg} (line {error.lineno}, column {error.colno})"
    except (RecursionError, ValueError):
        problem = "it is nested too deeply, or a number is too long"
    raise BadInput("bad_json", f"{what} is not valid JSON: {problem}.")


def table_at(db: str | None) -> "closing[Table]":
    from hotfoot.table.table import open_table

    return closing(open_table(db))


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(letter, anyascii(letter) or "?") for letter in missing), error.end


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, typer.TyperException):
        command = getattr(getattr(error, "ctx", None), "command_path", "hotfoot")
        message = getattr(error, "format_message", error.__str__)()
        return Refusal("usage", f"{message}{'' if message.endswith(('.', '?', ')')) else '.'} See `{command} --help`.")
    if isinstance(error, OSError):
        return Refusal("system_error", f"The system refused: {error}.")
    if sys.flags.dev_mode:
        raise error
    return Refusal("internal_error", f"Hotfoot has a fault: {error!r}. Set PYTHONDEVMODE=1 to see where.")


def run(app: typer.Typer, arguments: list[str]) -> int:
    """Runs one command line, and gives its exit status."""
    codecs.register_error("hotfoot.spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hotfoot.spell_out")
    try:
        status: int | None = typer.main.get_command(app).main(arguments, "hotfoot", standalone_mode=False)
    except typer.Abort:
        return 130
    except Exception as error:
        refusal = _as_refusal(error)
        if "--json" in arguments:
            say_json(refusal.as_json())
        else:
            say([refusal.message], err=True)
        return 1
    return status or 0
