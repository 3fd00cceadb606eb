"""What every command shares: printing, and turning an error into a message and an exit status."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from anyascii import anyascii
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.shapes import Json
from hotfoot.files.text import decode, encoding_warnings, must_fit
from hotfoot.table.table import Table, open_table

Line = str | Text | list[str | Text]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_URL_WITH_PASSWORD = re.compile(r"(postgres(?:ql)?:/+)\S*(?::|password=)\S*", re.IGNORECASE)
_STAND_INS = {"≥": ">=", "→": "->", "·": ",", "\u2068": "", "\u2069": ""}


def styled(text: str, style: str = "") -> Text:
    """Text in a Rich style, such as "bold red". It is never read as markup, and control characters are spelled out."""
    return Text(_CONTROL.sub(lambda control: repr(control[0])[1:-1], text), style)


def columns(rows: Iterable[Sequence[str]]) -> list[str]:
    """One line for each row, with its cells lined up. No cell is wrapped or cut, however narrow the terminal."""
    grid = Grid.grid(padding=(0, 2, 0, 0))
    for row in rows:
        grid.add_row(*map(styled, row))
    lines = Console(width=sys.maxsize, height=1).render_lines(grid, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def console(err: bool = False) -> Console:
    """A pipe gets no styles. Nor does a terminal under NO_COLOR, where Rich alone would keep bold and dim."""
    stream = sys.stderr if err else sys.stdout
    has_styles = stream.isatty() and not os.environ.get("NO_COLOR")
    return Console(file=stream, force_terminal=stream.isatty(), color_system="auto" if has_styles else None)


def _text(line: Line) -> Text:
    parts = line if isinstance(line, list) else [line]
    text = Text.assemble(*(styled(part) if isinstance(part, str) else part for part in parts))
    text.rstrip()
    return text


def say(lines: Iterable[Line], err: bool = False) -> None:
    """Prints without wrapping, so that a link stays whole."""
    console(err).print(Text("\n").join(map(_text, lines)), soft_wrap=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say([styled(f"Warning: {warning}", "yellow")], err=True)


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


def json_argument(argument: str, limit: int, what: str) -> object:
    """JSON from the command line, or from standard input if the argument is `-`."""
    source = sys.stdin.buffer.read(limit + 1) if argument == "-" else argument.encode(errors="replace")
    must_fit(len(source), limit, what)
    if argument != "-":
        return read_json(source.decode().lstrip("\ufeff"), what)
    warn(encoding_warnings(source, what))
    return read_json(decode(source, what), what)


def table_at(db: str | None) -> closing[Table]:
    return closing(open_table(db))


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(letter, anyascii(letter) or "?") for letter in missing), error.end


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError):
        return Refusal("system_error", f"The system refused: {error}.")
    if sys.flags.dev_mode:
        raise error
    return Refusal("internal_error", f"Hotfoot has a fault: {error!r}. Set PYTHONDEVMODE=1 to see where.")


def status_of(command: Callable[[], int | None], as_json: bool) -> int:
    """Runs a command, and turns whatever goes wrong into a refusal and an exit status."""
    codecs.register_error("hotfoot.spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hotfoot.spell_out")
    try:
        return command() or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        refusal = _as_refusal(error)
        # A database URL that was typed in the wrong place is quoted in the message, with its password.
        refusal = Refusal(refusal.code, _URL_WITH_PASSWORD.sub(r"\1...", refusal.message))
        if as_json:
            say_json(refusal.as_json())
        else:
            say([refusal.message], err=True)
        return 1
