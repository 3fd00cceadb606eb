"""What each seat may see of a chase. Nothing reaches a screen unless it is listed here."""

from typing import cast, get_args

from hotfoot.core.seat import SPECTATOR, Seat
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import is_escape
from hotfoot.games.chase.rules.fog import in_sight, out_of_sight
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.vehicles import TABLE_V
from hotfoot.games.chase.view.guidance import choices, held_up
from hotfoot.games.chase.view.records import ChaseBoard, LocationView, ParticipantView, Status, VehicleView
from hotfoot.games.cthulhu.scene import known_to
from hotfoot.games.cthulhu.view.people import shown_to


def vehicle_label(chase: Chase, key: str | None) -> str:
    vehicle = chase.options.vehicles.get(key or "") or TABLE_V.get(key or "")
    return (vehicle and vehicle.label) or (key or "vehicle").replace("_", " ").capitalize()


def _vehicle(chase: Chase, driver: Participant) -> VehicleView:
    return {
        "key": driver.vehicle_key,
        "label": vehicle_label(chase, driver.vehicle_key),
        "build": driver.build,
        "build_max": driver.build_max,
        "armor": driver.armor,
        "impaired": bool(driver.driving_penalty),
        "assisted": bool(driver.assist_penalty_reduction),
    }


def _entry(chase: Chase, who: Participant, seat: Seat) -> ParticipantView:
    return {
        **shown_to(seat, who),
        "side": who.side,
        "position": None if out_of_sight(chase, who, seat) else who.position,
        "status": [status for status in get_args(Status) if getattr(who, status)],
        "waiting": who.actor_id in chase.dex_order and who.waiting,
        "vehicle": _vehicle(chase, who) if who.is_vehicle else None,
        "rides_with": who.vehicle_id,
        "mov_adjusted": who.mov_adjusted,
        "movement_actions": who.movement_actions,
        "movement_actions_remaining": who.movement_actions_remaining,
        "movement_debt": who.movement_debt,
    }


def board(chase: Chase, seat: Seat) -> ChaseBoard:
    road, seen = chase.location_chain, in_sight(chase, seat)
    order = {id_: place for place, id_ in enumerate(chase.dex_order)}
    everyone = sorted(known_to(chase, seat).values(), key=lambda who: order.get(who.actor_id, len(order)))
    queue = [who.actor_id for who in everyone if who.actor_id in order and who.waiting]
    if (up := chase.up) and up not in everyone:  # an ambusher is up, which the players must not learn
        queue = []
    shown: ChaseBoard = {
        "name": chase.name,
        "round": chase.round,
        "outcome": chase.outcome,
        "outran": chase.outran,
        "up": queue[0] if queue else None,
        "next": queue[1] if len(queue) > 1 else None,
        "participants": [_entry(chase, who, seat) for who in everyone],
        "locations": [
            cast(LocationView, {"position": position, **location.plain(), "escape": is_escape(road, position)})
            for position, location in enumerate(road[:seen])
        ],
        "concealed": seen < len(road),
        "held_up": held_up(chase, seat),
        "real_dice": chase.real_dice,
        "actions": [offer.action() for offer in choices(chase, seat)],
    }
    if seat.runs_the_game:
        shown.update({"sight": chase.fog.sight if chase.fog else None, "players_see": in_sight(chase, SPECTATOR)})
        shown["options"] = {key: getattr(chase.options, key) for key in ("debt", "placement", "attacks")}
    return shown
