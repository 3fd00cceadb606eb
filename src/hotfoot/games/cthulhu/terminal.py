"""The lines that both games print at a terminal."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from hotfoot.cli.console import Line, columns, styled
from hotfoot.core.words import counted, isolated
from hotfoot.games.cthulhu.view.records import Action


def state_of(who: Mapping[str, Any]) -> list[str]:
    notes = [status.replace("_", " ").upper() for status in who["status"]]
    notes.append(f"{who['hp']}/{who['hp_max']} HP" if "hp" in who else who["condition"])
    return notes + [
        f"{label} {who[key]}" for key, label in (("luck", "Luck"), ("san", "SAN")) if who.get(key) is not None
    ]


def order_of_play(
    heading: tuple[str, ...], view: Mapping[str, Any], cells: Callable[[Any], tuple[str, ...]]
) -> Iterator[Line]:
    """A row for each participant: their turn, name, id and side, and then the game's own `cells`."""
    turns = {} if view["ended"] else {view["up"]: "UP", view["next"]: "next"}
    rows = [
        (turns.get(who["id"], ""), isolated(who["name"]), isolated(who["id"]), who["side"], *cells(who))
        for who in view["participants"]
    ]
    first, *lines = columns([("", "Name", "Id", "Side", *heading), *rows])
    yield styled(first, "dim")
    yield from (styled(line, "bold" if row[0] == "UP" else "") for row, line in zip(rows, lines, strict=True))


def action_lines(encounter: str, actions: Sequence[Action]) -> Iterator[Line]:
    if actions:
        yield ""
        yield styled(f"Commands for `hotfoot do {encounter}`:", "dim")
    for action in actions:
        facts = [counted(action["cost"], "action")] * bool(action["cost"])
        facts += [f"{action['percent']} {action['of']}"] * bool(action["percent"])
        yield [styled(f"  {action['label']}", "bold"), f"  ({', '.join(facts)})" if facts else ""]
        yield from (styled(f"    {line}", "dim") for line in action["lines"])
        yield "    '" + json.dumps(action["command"], ensure_ascii=False).replace("'", "\\u0027") + "'"
