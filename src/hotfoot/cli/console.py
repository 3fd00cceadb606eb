"""What every command shares: printing, and saying no."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from hotfoot.core.refusal import BadInput, Refusal

if TYPE_CHECKING:
    from hotfoot.table.table import Table

Json = dict[str, Any]  # not the one in core.shapes, which `--help` has no need to load

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_URL_WITH_PASSWORD = re.compile(r"(postgres(?:ql)?:/+)\S*(?::|password=)\S*", re.IGNORECASE)
_STAND_INS = {"≥": ">=", "→": "->", "·": ",", "\u2068": "", "\u2069": ""}
_COLOURS = {"black": 30, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36, "white": 97}


class Styled:
    """Text with a colour. Only this puts an escape sequence on the terminal: there is no markup to inject."""

    def __init__(
        self,
        text: str,
        fg: str | None = None,
        bg: str | None = None,
        *,
        bold: bool = False,
        dim: bool = False,
        strikethrough: bool = False,
    ) -> None:
        self.text = text
        codes = (fg and _COLOURS[fg], bg and _COLOURS[bg] + 10, bold and 1, dim and 2, strikethrough and 9)
        self.codes = ";".join(str(code) for code in codes if code)


Line = str | Styled | list[str | Styled]


def _shown(part: str | Styled, colour: bool) -> str:
    if isinstance(part, Styled):
        text = _shown(part.text, colour)
        return f"\x1b[{part.codes}m{text}\x1b[0m" if colour and part.codes else text
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], part)


def say(lines: Iterable[Line], err: bool = False) -> None:
    """Never wraps, so a link stays whole; and flushes, so a pipe gets it before the server starts."""
    stream = sys.stderr if err else sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR")
    rows = (line if isinstance(line, list) else [line] for line in lines)
    text = "\n".join("".join(_shown(part, colour) for part in row).rstrip() for row in rows)
    if colour and os.name == "nt":  # an older Windows console needs the colours translated
        import typer

        typer.echo(text, stream)
    else:
        print(text, file=stream, flush=True)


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
