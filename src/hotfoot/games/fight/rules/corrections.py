"""The game master's corrections to combatants, and to the fight's settings."""

from dataclasses import fields, replace
from typing import Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.games.fight.combatant import Combatant, Vehicle
from hotfoot.games.fight.commands import Adjust, Correct, Correction, Edit, Settings
from hotfoot.games.fight.entries import (
    given_numbers,
    must_be_seen,
    must_have_their_attacks,
    named_values,
    schticks_of,
    vehicle_of,
    weapons_of,
    with_main_attack,
)
from hotfoot.games.fight.events import Corrected, Edited, Revealed, SettingChanged
from hotfoot.games.fight.rules.escapes import leave
from hotfoot.games.fight.rules.initiative import enter_the_order, shot_in_play
from hotfoot.games.fight.rules.wounds import face_the_limit, put_out
from hotfoot.games.fight.state import Fight


def _differing(holder: object, values: dict[str, Any]) -> dict[str, Any]:
    return {what: value for what, value in values.items() if value != getattr(holder, what)}


def correct(fight: Fight, command: Correct, play: Play) -> None:
    play.seat.must_be_gm("correct a number")
    combatant = fight.find(command.actor)
    attack, attacks = _attacks(combatant, command.attack, None)
    _change(fight, combatant, replace(command, attack=attack), _differing(combatant, {"attacks": attacks}), play)


def _attacks(
    combatant: Combatant, attack: int | None, attacks: dict[str, int] | None
) -> tuple[int | None, dict[str, int]]:
    """The main attack and the named ones, after a change to either."""
    sheet = {"attack": combatant.attack, "attacks": combatant.attacks}
    changes = with_main_attack(sheet, {"attack": attack, "attacks": combatant.attacks if attacks is None else attacks})
    return changes["attack"], named_values(changes["attacks"], ("attacks",))


def edit(fight: Fight, command: Edit, play: Play) -> None:
    play.seat.must_be_gm("edit a combatant")
    combatant = fight.find(command.actor)
    sheet: dict[str, Any] = {"name": command.name or combatant.name, "type": command.becomes or combatant.type}
    if command.weapons is not None:
        sheet["weapons"] = weapons_of(command.weapons)
    if command.skills is not None:
        sheet["skills"] = named_values(command.skills, ("skills",))
    if command.schticks is not None:
        sheet["schticks"] = schticks_of(command.schticks)
    sheet["pool"] = command.pool or combatant.pool
    attack, sheet["attacks"] = _attacks(combatant, command.attack, command.attacks)
    if command.weapons is not None or command.attacks is not None:
        must_have_their_attacks(sheet.get("weapons", combatant.weapons), sheet["attacks"])
    if command.vehicle is not None:
        sheet["vehicle"] = None if command.vehicle == "none" else vehicle_of(command.vehicle)
    if command.role not in (None, combatant.chase_role):
        sheet["role"] = command.role
    new_vehicle = _is_new(sheet.get("vehicle"), combatant, isinstance(command.vehicle, str))
    sheet = _differing(combatant, sheet) | ({"vehicle": sheet["vehicle"]} if new_vehicle else {})
    _change(fight, combatant, replace(command, attack=attack), sheet, play, new_vehicle=new_vehicle)
    play.emit(Edited(combatant.id, list(sheet)))


def _is_new(vehicle: Vehicle | None, driver: Combatant, by_model: bool) -> bool:
    """Whether an edit gives the driver a different vehicle, as opposed to correcting the one that they have."""
    if vehicle is None or (old := driver.vehicle) is None:
        return vehicle is not None
    renamed, retuned = vehicle.name != old.name, replace(vehicle, name=old.name) != old
    if driver.driving:
        return renamed and retuned
    # Giving the driver of a wreck the same vehicle again means a new one of that model.
    return by_model or renamed or not retuned


def _numbers(combatant: Combatant, command: Correction, sheet: dict[str, Any], new_vehicle: bool) -> dict[str, int]:
    """The numbers that an edit changes: those that it gives, and those that a new type or vehicle resets."""
    type_ = sheet.get("type", combatant.type)
    numbers = {"wounds": 0} if type_ == "mook" else {"count": 1}
    if type_ == "mook" or new_vehicle or sheet.get("vehicle", combatant.vehicle) is None:
        numbers |= {"chase_points": 0, "condition_points": 0}
    numbers |= given_numbers(command, type_)
    if "fortune" in numbers:
        numbers["max_fortune"] = max(numbers["fortune"], numbers.get("max_fortune", combatant.max_fortune))
    elif "max_fortune" in numbers:
        numbers["fortune"] = min(combatant.fortune, numbers["max_fortune"])
    return _differing(combatant, numbers)


def _statuses(combatant: Combatant, command: Correction) -> dict[str, bool]:
    """The new values of those of `out`, `escaped` and `hidden` that a correction changes."""
    if command.out and command.escaped:
        raise BadInput("bad_value", f"{combatant} cannot both be out of the fight and have escaped it.")
    if command.escaped and combatant.dead and command.out is None:
        raise Refusal("dead", f"{combatant} is dead, and cannot have escaped.")
    now = {"out": "out_of_fight" in combatant.status, "escaped": "cheesed_it" in combatant.status}
    now["hidden"] = combatant.hidden
    return {what: wanted for what in now if (wanted := getattr(command, what)) not in (None, now[what])}


def _change(
    fight: Fight,
    combatant: Combatant,
    command: Correction,
    sheet: dict[str, Any],
    play: Play,
    new_vehicle: bool = False,
) -> None:
    numbers, statuses = _numbers(combatant, command, sheet, new_vehicle), _statuses(combatant, command)
    place = ("hidden",) if "hidden" in statuses else ("becomes",)
    must_be_seen(sheet.get("type", combatant.type), statuses.get("hidden", combatant.hidden), place)
    if not (numbers or sheet or statuses):
        raise Refusal("nothing_to_correct", f"That would leave {combatant} unchanged.")
    if (command.out is False or command.escaped) and numbers.get("count", combatant.count) == 0:
        raise Refusal("empty_group", f"Give {combatant} a head count to bring them back.")

    in_play, was_able, was_at_limit = shot_in_play(fight), combatant.able, combatant.at_limit
    typed = command.shot is not None or (combatant.hidden and not combatant.hid_in_play)
    _write(fight, combatant, numbers, sheet, new_vehicle, play)
    if command.out is None and "out_of_fight" in combatant.status:
        recovered = was_at_limit and not (combatant.at_limit or combatant.dead)
        if recovered or command.escaped:
            statuses["out"] = False
    if "out" in statuses:
        _set_out(fight, combatant, statuses["out"], play)
    elif not was_at_limit or "type" in sheet:
        face_the_limit(fight, combatant, play)
    if "escaped" in statuses and "out_of_fight" not in combatant.status:
        _set_escaped(fight, combatant, statuses["escaped"], play)
    if "hidden" in statuses:
        _set_hidden(fight, combatant, statuses["hidden"], play)
    if command.shot is not None:
        combatant.hid_in_play = False
    if not was_able:
        enter_the_order(fight, combatant, in_play, play, typed=typed)


def _write(
    fight: Fight, combatant: Combatant, numbers: dict[str, int], sheet: dict[str, Any], new_vehicle: bool, play: Play
) -> None:
    role = combatant.chase_role
    for what, value in numbers.items():
        play.emit(Corrected(combatant.id, what, getattr(combatant, what), value))
    if "marks" in numbers and sheet.get("type", combatant.type) == "pc":
        combatant.set_marks(numbers["marks"])
    for what, value in (numbers | sheet).items():
        setattr(combatant, what, value)
    if combatant.type == "mook":
        combatant.wound_limit = None
    combatant.empty = [weapon.name for weapon in combatant.weapons if weapon.reload and weapon.name in combatant.empty]
    if not combatant.driving or combatant.chase_role != role:
        fight.forget_gaps(combatant)
    if combatant.driving:
        combatant.rides_with = None
    else:
        fight.set_down(combatant)
    if "condition_points" in numbers or new_vehicle or not combatant.vehicle:
        combatant.rammed = combatant.condition_points > 0
    if not combatant.at_limit or "type" in sheet:
        combatant.clear("up_check_required")


def _set_out(fight: Fight, combatant: Combatant, out: bool, play: Play) -> None:
    play.emit(Corrected(combatant.id, "out", not out, out))
    if out:
        put_out(fight, combatant, play)
    else:
        combatant.clear("out_of_fight")
        combatant.dead = False


def _set_escaped(fight: Fight, combatant: Combatant, escaped: bool, play: Play) -> None:
    if not escaped:
        combatant.clear("cheesed_it")
    elif not leave(fight, combatant, play):
        return
    play.emit(Corrected(combatant.id, "escaped", not escaped, escaped))


def _set_hidden(fight: Fight, combatant: Combatant, hidden: bool, play: Play) -> None:
    if hidden:
        fight.hide(combatant)
    combatant.hidden = combatant.hid_in_play = hidden
    play.emit(Corrected(combatant.id, "hidden", False, True) if hidden else Revealed(combatant.id))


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
