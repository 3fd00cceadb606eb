"""Views, events and logs as lines for a terminal, whatever the game."""

import unicodedata
from collections.abc import Iterator, Sequence

from hotfoot.cli.console import Json, Line, Styled
from hotfoot.cli.game import terminal_of

_COLOURS = {"hit": "red", "out": "red", "escape": "yellow", "stop": "green", "time": "cyan"}


def width(text: str) -> int:
    shown = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each row with its cells padded to line up."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["".join(c + " " * (w - width(c) + 2) for c, w in zip(row, widths, strict=True)) for row in rows]


def _event(event: Json, undone: bool = False) -> list[str | Styled]:
    text = Styled(event["text"], fg=_COLOURS.get(event["tone"]), strikethrough=undone)
    return [text, Styled(f"  ({event['math']})", dim=True) if event["math"] else "", "  [undone]" if undone else ""]


def _prompt(prompt: Json) -> Iterator[Line]:
    yield Styled(f"Waiting for {prompt['name'] or 'the game master'} (prompt {prompt['id']})", fg="yellow", bold=True)
    if "low" in prompt:
        yield f"  {prompt['text']} ({prompt['low']} to {prompt['high']})"
    elif "text" in prompt:
        yield f"  {prompt['text']}"
        yield from (f"  {option['value']}: {option['label']}" for option in prompt["options"])


def view_lines(view: Json) -> Iterator[Line]:
    """A view, after its events if it has any."""
    if view.get("events"):
        yield from map(_event, view["events"])
        yield ""
    ended = ", ended" if view["ended"] else ""
    yield [Styled(view["name"], bold=True), f"  ({view['id']}, step {view['seq']}{ended})"]
    yield from terminal_of(view["kind"]).board(view)
    if view["prompt"]:
        yield ""
        yield from _prompt(view["prompt"])


def log_lines(log: Json) -> Iterator[Line]:
    margins = columns([(str(entry["seq"]), entry["by"]) for entry in log["log"]])
    for margin, entry in zip(margins, log["log"], strict=True):
        for index, event in enumerate(entry["events"]):
            yield [" " * width(margin) if index else margin, *_event(event, entry["undone"])]
