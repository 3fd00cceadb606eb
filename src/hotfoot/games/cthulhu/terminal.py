"""The lines that both games print at a terminal."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hotfoot.cli.console import Line, styled
from hotfoot.core.words import counted
from hotfoot.games.cthulhu.view.records import Action


def state_of(who: Mapping[str, Any]) -> list[str]:
    notes = [status.replace("_", " ").upper() for status in who["status"]]
    notes.append(f"{who['hp']}/{who['hp_max']} HP" if "hp" in who else who["condition"])
    return notes + [
        f"{label} {who[key]}" for key, label in (("luck", "Luck"), ("san", "SAN")) if who.get(key) is not None
    ]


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
