"""A fight's shot counter."""

import json
from collections.abc import Iterator

from hotfoot.cli.console import Line, columns, styled
from hotfoot.cli.game import GameTerminal
from hotfoot.core.words import counted, isolated, listed, number, signed
from hotfoot.games.fight.changes import name_of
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
    labels = {"impairment": "Impairment", "fortune": combatant["pool"].title(), "marks": "Marks"}
    notes += [f"{label} {value}" for what, label in labels.items() if (value := combatant.get(what))]
    return ", ".join(notes)


def _extras(combatant: CombatantView) -> Iterator[str]:
    for to, bonus in combatant.get("boosts", {}).items():
        yield f"+{bonus} next {to.title()}"
    for effect in combatant.get("effects", []):
        change = effect.get("words") or (
            effect["changes"] and f"{signed(effect['amount'])} {name_of(effect['changes'])}"
        )
        yield isolated(effect["name"]) + (f" ({change})" if change else "")
    for weapon in combatant.get("empty", []):
        yield f"{isolated(weapon)} is empty"
    if driver := combatant.get("rides_with"):
        yield f"riding with {driver}"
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
    if view["escapes"] or view["near"] or view["awaited"] or view["checks"]:
        yield ""
    if view["awaited"]:
        yield styled(f"Initiative is still to come for {listed([names[id_] for id_ in view['awaited']])}.", "bold")
    for owed in view["checks"]:
        yield f"{names[owed['actor']]} owes a check of {isolated(owed['skill'])}, at difficulty {owed['difficulty']}."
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
