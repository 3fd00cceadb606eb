"""Views, events and logs as lines for a terminal, whatever the game."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hotfoot.cli.console import Line, styled
from hotfoot.cli.game import terminal_of
from hotfoot.core.shapes import Json

_COLOURS = {"hit": "red", "out": "red", "escape": "yellow", "stop": "green", "time": "cyan"}


def _event(event: Json, undone: bool = False) -> list[str | Text]:
    text = styled(event["text"], _COLOURS.get(event["tone"], "") + (" strike" if undone else ""))
    return [text, styled(f"  ({event['math']})", "dim") if event["math"] else "", "  [undone]" if undone else ""]


def _prompt(prompt: Json) -> Iterator[Line]:
    yield styled(f"Waiting for {prompt['name'] or 'the game master'} (prompt {prompt['id']})", "bold yellow")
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
    yield [styled(view["name"], "bold"), f"  ({view['id']}, step {view['seq']}{ended})"]
    yield from terminal_of(view["kind"]).board(view)
    if view["prompt"]:
        yield ""
        yield from _prompt(view["prompt"])


def log_lines(log: Json) -> Iterator[Line]:
    """A log can have thousands of steps, which a Rich table would take seconds to lay out."""
    digits = max((len(str(entry["seq"])) for entry in log["log"]), default=0)
    width = max((cell_len(entry["by"]) for entry in log["log"]), default=0) + digits + 4
    for entry in log["log"]:
        margin = f"{entry['seq']:<{digits}}  {entry['by']}"
        for index, event in enumerate(entry["events"]):
            yield [set_cell_size("" if index else margin, width), *_event(event, entry["undone"])]
