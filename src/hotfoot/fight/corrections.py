"""The game master's eraser."""

from dataclasses import fields
from typing import Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.commands import Adjust, Correct, Correction, Edit, Settings
from hotfoot.fight.driving import forget_gaps
from hotfoot.fight.entries import given_numbers, must_be_seen, skills_of, vehicle_of, weapons_of
from hotfoot.fight.events import Corrected, Edited, SettingChanged
from hotfoot.fight.initiative import roll_initiative
from hotfoot.fight.state import Fight
from hotfoot.fight.turns import turn_kept
from hotfoot.fight.wounds import face_the_limit, put_out


def _differing(holder: object, values: dict[str, Any]) -> dict[str, Any]:
    return {what: value for what, value in values.items() if value != getattr(holder, what)}


def correct(fight: Fight, command: Correct, play: Play) -> None:
    play.seat.must_be_gm("correct a number")
    _change(fight, fight.find(command.actor), command, {}, play)


def edit(fight: Fight, command: Edit, play: Play) -> None:
    play.seat.must_be_gm("edit a combatant")
    combatant = fight.find(command.actor)
    sheet: dict[str, Any] = {"name": command.name or combatant.name, "type": command.becomes or combatant.type}
    must_be_seen(sheet["type"], combatant.hidden, ("becomes",))
    if command.weapons is not None:
        sheet["weapons"] = weapons_of(command.weapons)
    if command.skills is not None:
        sheet["skills"] = skills_of(command.skills)
    if command.vehicle is not None:
        sheet["vehicle"] = None if command.vehicle == "none" else vehicle_of(command.vehicle)
    if command.role not in (None, combatant.chase_role):
        sheet["role"] = command.role
    sheet = _differing(combatant, sheet)
    _change(fight, combatant, command, sheet, play)
    play.emit(Edited(combatant.id, list(sheet)))


def _numbers(combatant: Combatant, command: Correction, sheet: dict[str, Any]) -> dict[str, int]:
    """The numbers that change: those given, and those that the new sheet leaves no room for."""
    type_ = sheet.get("type", combatant.type)
    numbers = {"wounds": 0} if type_ == "mook" else {"count": 1}
    if type_ == "mook" or sheet.get("vehicle", combatant.vehicle) is None:
        numbers |= {"chase_points": 0, "condition_points": 0}
    numbers |= given_numbers(command, type_)
    if "fortune" in numbers:
        numbers["max_fortune"] = max(numbers["fortune"], numbers.get("max_fortune", combatant.max_fortune))
    elif "max_fortune" in numbers:
        numbers["fortune"] = min(combatant.fortune, numbers["max_fortune"])
    return _differing(combatant, numbers)


def _change(fight: Fight, combatant: Combatant, command: Correction, sheet: dict[str, Any], play: Play) -> None:
    numbers = _numbers(combatant, command, sheet)
    was_out, was_at_limit = "out_of_fight" in combatant.status, combatant.at_limit
    if not numbers and not sheet and command.out in (None, was_out):
        raise Refusal("nothing_to_correct", f"That would leave {combatant} unchanged.")
    if command.out is False and numbers.get("count", combatant.count) == 0:
        raise Refusal("empty_group", f"Give {combatant} a head count to bring them back.")

    begun, role = not fight.awaited, combatant.chase_role
    with turn_kept(fight):
        for what, value in numbers.items():
            play.emit(Corrected(combatant.id, what, getattr(combatant, what), value))
        for what, value in (numbers | sheet).items():
            setattr(combatant, what, value)
        if not combatant.driving or combatant.chase_role != role:
            forget_gaps(fight, combatant)
        if "condition_points" in numbers or not combatant.vehicle:
            combatant.rammed = combatant.condition_points > 0
        if not combatant.at_limit or "type" in sheet:
            combatant.clear("up_check_required")
        out = command.out
        if out is None:
            out = was_out and (combatant.dead or not was_at_limit or combatant.at_limit)
        if out and not was_out:
            play.emit(Corrected(combatant.id, "out", False, True))
            put_out(fight, combatant, play)
        elif was_out and not out:
            _bring_back(combatant, begun, play)
        elif not was_at_limit or "type" in sheet:
            face_the_limit(fight, combatant, play)


def _bring_back(combatant: Combatant, begun: bool, play: Play) -> None:
    combatant.clear("out_of_fight")
    combatant.dead = False
    play.emit(Corrected(combatant.id, "out", True, False))
    if begun and combatant.able and combatant.shot is None:
        roll_initiative(combatant, play)


def given_settings(settings: Settings) -> dict[str, Any]:
    return {f.name: value for f in fields(Settings) if (value := getattr(settings, f.name)) is not None}


def adjust(fight: Fight, command: Adjust, play: Play) -> None:
    play.seat.must_be_gm("correct a number or change a setting")
    changes = _differing(fight, given_settings(command) | {"sequence": command.sequence or fight.sequence})
    if not changes:
        raise Refusal("nothing_to_correct", "That would leave the fight unchanged.")
    for what, value in changes.items():
        play.emit(Corrected(None, what, fight.sequence, value) if what == "sequence" else SettingChanged(what, value))
        setattr(fight, what, value)
