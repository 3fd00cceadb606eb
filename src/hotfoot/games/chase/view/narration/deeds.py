"""Words for what people do in a chase, and what becomes of their vehicles."""

import re

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line
from hotfoot.core.words import counted, isolated
from hotfoot.games.chase import events as e
from hotfoot.games.chase.rules.fog import in_sight
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import HIT_POINTS_PER_BUILD
from hotfoot.games.chase.view.odds import STOPS
from hotfoot.games.chase.view.view import vehicle_label
from hotfoot.games.cthulhu.view.narration import DEFENSES, clash


def the(name: str) -> str:
    """Writes an obstacle's name for the middle of a sentence, with an article."""
    name = name.replace("_", " ")
    if name[1:] == name[1:].lower():
        name = name.lower()
    return isolated(name if re.match(r"(?i)(an?|the) ", name) else f"the {name}")


def _moved(event: e.Moved, mover: str, place: str) -> Line:
    obstacle = the(event.obstacle or "hazard")
    if event.type == "hide" and event.passed is not None:
        return Line(
            f"{mover} {'hides' if event.passed else 'tries to hide, and is spotted'}",
            "",
            "escape" if event.passed else "miss",
        )
    if not event.actions_spent:
        return Line(
            f"{mover} cannot go on" + (": a barrier blocks the way" if "blocked" in event.result else ""), "", "note"
        )
    if event.destroyed is not None:
        if event.destroyed:
            return Line(f"{mover} smashes through {obstacle} to {place}", f"{event.damage} damage", "stop")
        return Line(f"{mover} fails to smash {obstacle}", f"{event.damage} damage", "miss")
    if event.type == "barrier":
        if event.passed:
            return Line(f"{mover} gets past {obstacle} to {place}", tone="stop")
        return Line(f"{mover} is held up by {obstacle}", tone="miss")
    pedal = f"Pedal to the Metal, {counted(event.locations_moved, 'location')}" if event.type != "advance" else ""
    if event.stopped_by:
        pedal += f". {STOPS[event.stopped_by]}"
    if event.result == "failed_hazard":
        return Line(f"{mover} falls foul of {obstacle} at {place}", pedal, "hit")
    if event.passed:
        return Line(f"{mover} clears {obstacle}, and reaches {place}", pedal, "stop")
    if event.stopped_by in ("barrier", "unknown_skill"):
        return Line(f"{mover} pulls up short at {place}", pedal)
    return Line(f"{mover} {'races on to' if pedal else 'reaches'} {place}", pedal)


def of_moves(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    who = chase.participants
    match event:
        case e.Moved() if event.position < in_sight(chase, seat):
            return _moved(event, str(who[event.actor_id]), isolated(chase.location_chain[event.position].label))
        case e.Assisted():
            helper, driver = who[event.actor_id], who[event.vehicle_id]
            if event.passed:
                return Line(f"{helper} guides {driver}", "One penalty die less on the next Pedal to the Metal", "stop")
            return Line(f"{helper} is no help to {driver}", tone="miss")
        case e.ModeChanged(vehicle_id=str(driver_id)):
            return Line(f"{who[event.actor_id]} climbs in with {who[driver_id]}")
        case e.ModeChanged(vehicle_key=str(key)):
            return Line(f"{who[event.actor_id]} takes {the(vehicle_label(chase, key))}")
        case e.ModeChanged():
            return Line(f"{who[event.actor_id]} goes on, on foot")
    return None


def of_conflict(chase: Chase, event: e.Event) -> Line | None:
    if not isinstance(event, e.Rammed | e.Fired):
        return None
    actor, target = chase.participants[event.actor_id], chase.participants[event.target_id]
    if isinstance(event, e.Rammed):
        harm = "" if event.result == "miss" else f": {event.damage} damage, and {event.striker_damage} to the striker"
        return clash(actor, target, "ram", event.result, DEFENSES[event.defense_kind] + harm)
    mark = f"{target}" if event.at == "person" else f"{target}'s {event.at}"
    math = ("On the move" if event.moving else "Stopped") + (f", with {isolated(event.weapon)}" if event.weapon else "")
    if event.malfunction:
        return Line(f"{actor} aims at {mark}, but the gun does not fire", math, "miss")
    if not event.passed:
        return Line(f"{actor} fires at {mark}, and misses", math, "miss")
    math += f", {event.damage} damage" + (f" past armour {event.armor}" if event.armor else "")
    return Line(f"{actor} shoots {mark}", math + (", an Extreme hit" if event.extreme else ""), "hit")


def of_wrecks(chase: Chase, event: e.Event) -> Line | None:
    who = chase.participants
    match event:
        case e.Crashed():
            return Line(f"{who[event.actor_id]} crashes", f"A {event.severity} collision", "hit")
        case e.Dented():
            math = (
                ""
                if event.hit_points is None
                else f"{event.hit_points} damage, at {HIT_POINTS_PER_BUILD} to a point of Build"
            )
            if not event.build_lost:
                return Line(f"{who[event.actor_id]}'s vehicle is only scratched", math, "note")
            return Line(
                f"{who[event.actor_id]}'s vehicle loses {event.build_lost} Build: {event.build} left", math, "hit"
            )
        case e.Wrecked():
            return Line(f"{who[event.actor_id]}'s vehicle is wrecked", tone="out")
    return None
