"""A fight's shot counter."""

import json
from collections.abc import Iterator

from hotfoot.cli.console import Line, columns, styled
from hotfoot.cli.game import GameTerminal
from hotfoot.core.words import counted, isolated, listed, number, signed
from hotfoot.games.fight.view.records import CombatantView, FightView
from hotfoot.games.fight.view.view import stoppers

_TYPES = {"pc": "PC", "uber_boss": "Uber-Boss"}
_STATUSES = {"cheesing_it": "ESCAPING", "cheesed_it": "ESCAPED", "up_check_required": "UP CHECK", "out_of_fight": "OUT"}


def _condition(combatant: CombatantView) -> str:
    if "wounds" not in combatant:
        return combatant["condition"]
    if combatant["type"] == "mook":
        return f"{combatant['count']} standing"
    notes = [counted(combatant["wounds"], "wound")]
    notes += [
        f"{what.title()} {value}" for what in ("impairment", "fortune", "marks") if (value := combatant.get(what))
    ]
    return ", ".join(notes)


def _extras(combatant: CombatantView) -> Iterator[str]:
    for to, bonus in combatant.get("boosts", {}).items():
        yield f"+{bonus} next {to.title()}"
    for effect in combatant.get("effects", []):
        change = f" ({signed(effect['amount'])} {effect['changes'].title()})" if effect["changes"] else ""
        yield isolated(effect["name"]) + change
    if vehicle := combatant.get("vehicle"):
        yield f"{isolated(vehicle['name'])} ({(vehicle['out'] or vehicle['role']).replace('_', ' ')})"
        if vehicle.get("chase_points") or vehicle.get("condition_points"):
            yield f"{vehicle['chase_points']} Chase and {vehicle['condition_points']} Condition Points"


def _row(combatant: CombatantView, turn: str) -> tuple[str, ...]:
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


def board(view: FightView) -> Iterator[Line]:
    combatants = view["combatants"]
    turns = {} if view["ended"] else {view["up"]: "UP", view["next"]: "next"}
    rows = [_row(combatant, turns.get(combatant["id"], "")) for combatant in combatants]
    heading, *lines = columns([("", "Shot", "Name", "Id", "Type", "State"), *rows])
    yield f"Sequence {view['sequence']}"
    yield ""
    yield styled(heading, "dim")
    for combatant, line in zip(combatants, lines, strict=True):
        colour = "yellow" if "cheesing_it" in combatant["status"] else ""
        yield styled(line, f"bold {colour}" if combatant["id"] == view["up"] else colour)
    names = {combatant["id"]: isolated(combatant["name"]) for combatant in combatants}
    if view["escapes"] or view["near"] or view["awaited"]:
        yield ""
    if view["awaited"]:
        yield styled(f"Initiative is still to come for {listed([names[id_] for id_ in view['awaited']])}.", "bold")
    for pair in view["near"]:
        yield f"{names[pair['pursuer']]} is near {names[pair['evader']]}."
    for escape in view["escapes"]:
        who = listed([names[id_] for id_ in stoppers(view, escape)], "or") or "Nobody"
        yield styled(f"{names[escape['runner']]} is ESCAPING. {who} can try to stop them.", "bold yellow")
    if view["actions"]:
        yield ""
        yield styled(f"Commands for `hotfoot do {view['id']}`:", "dim")
        yield from columns(
            [("", a["label"], f"'{json.dumps(a['command'], ensure_ascii=False)}'") for a in view["actions"]]
        )


TERMINAL = GameTerminal(board=board)
