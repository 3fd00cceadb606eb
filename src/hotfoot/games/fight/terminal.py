"""A fight's shot counter."""

import json
from collections.abc import Iterator

from hotfoot.cli.console import Json, Line, Styled
from hotfoot.cli.game import GameTerminal
from hotfoot.cli.wording import columns
from hotfoot.core.words import counted, isolated, listed, number, signed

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


def _extras(combatant: Json) -> Iterator[str]:
    for to, bonus in combatant.get("boosts", {}).items():
        yield f"+{bonus} next {to.title()}"
    for effect in combatant.get("effects", []):
        change = f" ({signed(effect['amount'])} {effect['changes'].title()})" if effect["changes"] else ""
        yield isolated(effect["name"]) + change
    if vehicle := combatant.get("vehicle"):
        yield f"{isolated(vehicle['name'])} ({(vehicle['out'] or vehicle['role']).replace('_', ' ')})"
        if vehicle.get("chase_points") or vehicle.get("condition_points"):
            yield f"{vehicle['chase_points']} Chase and {vehicle['condition_points']} Condition Points"


def _row(combatant: Json, turn: str) -> tuple[str, ...]:
    flags = [_STATUSES.get(status, status) for status in combatant["status"]]
    flags += [flag.upper() for flag in ("hidden", "dead") if combatant.get(flag)]
    return (
        turn,
        ("-" if combatant["shot"] is None else number(combatant["shot"])).rjust(4),
        isolated(combatant["name"]),
        combatant["id"],
        _TYPES.get(combatant["type"]) or combatant["type"].replace("_", " ").title(),
        ", ".join([*flags, _condition(combatant), *_extras(combatant)]),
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
    if view["escapes"] or view["near"] or view["awaited"]:
        yield ""
    if view["awaited"]:
        yield Styled(f"Initiative is still to come for {listed([names[id_] for id_ in view['awaited']])}.", bold=True)
    for pair in view["near"]:
        yield f"{names[pair['pursuer']]} is near {names[pair['evader']]}."
    heroes = {combatant["id"] for combatant in combatants if combatant["type"] in ("pc", "ally")}
    for escape in view["escapes"]:
        other_side_first = sorted(escape["eligible"], key=heroes.__contains__, reverse=escape["runner"] not in heroes)
        who = listed([names[id_] for id_ in other_side_first], "or") or "Nobody"
        yield Styled(f"{names[escape['runner']]} is ESCAPING. {who} can try to stop them.", fg="yellow", bold=True)
    if view["actions"]:
        yield ""
        yield Styled(f"Commands for `hotfoot do {view['id']}`:", dim=True)
        yield from columns(
            [("", a["label"], f"'{json.dumps(a['command'], ensure_ascii=False)}'") for a in view["actions"]]
        )


TERMINAL = GameTerminal(board=board)
