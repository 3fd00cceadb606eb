"""An encounter told in Markdown, as one seat saw it."""

import re

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.core.words import listed
from hotfoot.table.table import Table

#: Whatever Markdown, or a notes app's additions to it, could read as markup in the middle of a line or at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^]|(?<==)=|(?<=%)%|^[-+]|(?<=\d)[.)](?=\s)")


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _line(event: Json) -> str:
    text = _plain(event["text"])
    if event["tone"] == "time":
        return f"\n## {text}\n"
    said = f"**{text}**" if event["tone"] in ("out", "escape", "stop") and text[-1].isalnum() else text
    return f"- {said} ({_plain(event['math'])})" if event["math"] else f"- {said}"


def recap(table: Table, id_: str, seat: Seat) -> str:
    """What was undone is left out."""
    head = table.head(id_)
    log = table.log(id_, seat)
    players = listed([_plain(name) for name in head.game.players(head.state).values()])
    lines = [f"# {_plain(head.state.name)}", ""]
    lines.append(f"A {head.step.kind}, begun on {table.store.step(id_, 1).at[:10]}{players and ', with '}{players}.")
    lines.append("")
    events = [event for entry in log if not entry["undone"] for event in entry["events"]]
    lines += [_line(event) for event in events if event["type"] not in ("asked", "undone", "cancelled")]
    party, seat = head.game.party, head.seated(seat)
    if sheets := [sheet for who, sheet in party.members(head.state).items() if seat.controls(who)]:
        lines += ["", "## The party", ""]
        for sheet in sheets:
            numbers = [f"{key} {sheet[key]}" for key in party.carried if type(sheet.get(key)) is int]
            lines.append(f"- {_plain(sheet['name'])}: {_plain(', '.join(numbers).replace('_', ' '))}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"
