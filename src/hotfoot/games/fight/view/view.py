"""What each seat may see of a fight. Nothing reaches a screen unless it is listed here."""

from dataclasses import asdict, fields

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Settings
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.view.offers import open_offers
from hotfoot.games.fight.view.privacy import sees_numbers


def _condition(combatant: Combatant) -> str:
    if "out_of_fight" in combatant.status:
        return "down"
    return "hurt" if combatant.wounds or combatant.fallen else "unhurt"


def _entry(fight: Fight, combatant: Combatant, seat: Seat) -> Json:
    entry: Json = {
        "id": combatant.id,
        "name": combatant.name,
        "type": combatant.type,
        "shot": combatant.shot,
        "status": list(combatant.status),
        "condition": _condition(combatant),
    }
    if combatant.dead:
        entry["dead"] = True
    if combatant.vehicle:
        entry["vehicle"] = {"name": combatant.vehicle.name, "role": combatant.chase_role, "out": combatant.vehicle_fate}
    if sees_numbers(fight, combatant, seat):
        entry |= {
            "wounds": combatant.wounds,
            "impairment": combatant.impairment,
            "fortune": combatant.fortune,
            "count": combatant.count,
            "marks": combatant.marks,
            "attack": combatant.attack,
            "defense": combatant.defense,
            "toughness": combatant.toughness,
            "speed": combatant.speed,
            "damage": combatant.damage,
            "max_fortune": combatant.max_fortune,
            "weapons": [asdict(weapon) for weapon in combatant.weapons],
            "skills": dict(combatant.skills),
            "boosts": dict(combatant.boosts),
            "effects": [asdict(effect) for effect in combatant.effects],
        }
        if combatant.vehicle:
            points = {"chase_points": combatant.chase_points, "condition_points": combatant.condition_points}
            entry["vehicle"] |= asdict(combatant.vehicle) | points
    if seat.runs_the_game:
        entry["hidden"] = combatant.hidden
    return entry


def view(fight: Fight, seat: Seat) -> Json:
    known = sorted(fight.known_to(seat), key=lambda c: (c.hidden, c.shot is None, fight.rank(c)))
    order = fight.acting(known)  # ranking is most of a view's cost, so it is done once
    up = order[0] if order else None
    return {
        "name": fight.name,
        "sequence": fight.sequence,
        "up": up.id if up else None,
        "next": order[1].id if len(order) > 1 else None,
        "awaited": [c.id for c in fight.awaited],
        "settings": {setting.name: getattr(fight, setting.name) for setting in fields(Settings)},
        "near": [{"pursuer": pursuer, "evader": evader} for pursuer, evader in fight.near],
        "combatants": [_entry(fight, combatant, seat) for combatant in known],
        "escapes": [
            {"runner": escape.runner, "eligible": [c.id for c in order if escape.admits(c)]} for escape in fight.escapes
        ],
        "actions": [
            {"label": offer.label, "cost": offer.cost, "command": offer.command}
            for offer in open_offers(fight, seat, up)
        ],
    }
