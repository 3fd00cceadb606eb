"""A fight's shot counter."""

import json
from collections.abc import Iterator

from hotfoot.cli.console import Json, Line, Styled
from hotfoot.cli.wording import columns
from hotfoot.core.words import counted, isolated, listed, number

_TYPES = {"pc": "PC", "uber_boss": "Uber-Boss"}
_STATUSES = {"cheesing_it": "ESCAPING", "cheesed_it": "ESCAPED", "up_check_required": "UP CHECK", "out_of_fight": "OUT"}


def _condition(combatant: Json) -> str:
    if "wounds" not in combatant:
        return str(combatant["condition"])
    if combatant["type"] == "mook":
        return f"{combatant['count']} standing"
    notes = [counted(combatant["wounds"], "wound")]
    notes += [f"{what.title()} {combatant[what]}" for what in ("impairment", "fortune", "marks") if combatant[what]]
    return ", ".join(notes)


def _row(combatant: Json, turn: str) -> tuple[str, ...]:
    flags = [_STATUSES.get(status, status) for status in combatant["status"]]
    return (
        turn,
        ("-" if combatant["shot"] is None else number(combatant["shot"])).rjust(4),
        isolated(combatant["name"]),
        combatant["id"],
        _TYPES.get(combatant["type"]) or combatant["type"].replace("_", " ").title(),
        ", ".join([*flags, *(["HIDDEN"] if combatant.get("hidden") else []), _condition(combatant)]),
    )


def board(view: Json) -> Iterator[Line]:
    combatants = view["combatants"]
    turns = {} if view["ended"] else {view["up"]: "UP", view["next"]: "next"}
    rows = [_row(combatant, turns.get(combatant["id"], "")) for combatant in combatants]
    heading, *lines = columns([("", "Shot", "Name", "Id", "Type", "State"), *rows])
    yield f"Sequence {view['sequence']}"
    yield ""
    yield Styled(heading.rstrip(), dim=True)
    for combatant, line in zip(combatants, lines, strict=True):
        colour = "yellow" if "cheesing_it" in combatant["status"] else None
        yield Styled(line.rstrip(), fg=colour, bold=combatant["id"] == view["up"])
    names = {combatant["id"]: isolated(combatant["name"]) for combatant in combatants}
    if view["escapes"]:
        yield ""
    for escape in view["escapes"]:
        who = listed([names[id_] for id_ in escape["eligible"]], "or") or "Nobody"
        yield Styled(f"{names[escape['runner']]} is ESCAPING. {who} can try to stop them.", fg="yellow", bold=True)
    if view["actions"]:
        yield ""
        yield Styled(f"Commands for `hotfoot do {view['id']}`:", dim=True)
        yield from columns(
            [("", a["label"], f"'{json.dumps(a['command'], ensure_ascii=False)}'") for a in view["actions"]]
        )
