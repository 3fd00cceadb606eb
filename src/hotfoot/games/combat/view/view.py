"""What each seat may see of a combat. Nothing reaches a screen unless it is listed here."""

from typing import cast, get_args

from hotfoot.core.seat import Seat
from hotfoot.games.combat.state import Combat, Combatant
from hotfoot.games.combat.view.offers import open_moves
from hotfoot.games.combat.view.records import CombatantView, CombatBoard, Status
from hotfoot.games.cthulhu.scene import known_to
from hotfoot.games.cthulhu.view.people import shown_to

#: The fields behind those statuses that are not named after one.
_FIELDS = {
    "held": "held_by",
    "delayed": "delaying",
    "aiming": "aiming_at",
    "dived": "lost_attacks",
    "disarmed": "dropped",
}


def _entry(who: Combatant, known: dict[str, Combatant], waiting: bool, seat: Seat) -> CombatantView:
    entry = {
        **shown_to(seat, who),
        "side": who.side,
        "status": [status for status in get_args(Status) if getattr(who, _FIELDS.get(status, status))],
        "waiting": waiting,
        "arrives_in": who.arrives_in,
        "held_by": who.held_by if who.held_by in known else None,
    }
    if seat.controls(who.actor_id):
        entry |= {"initiative": who.initiative, "attacks_left": who.attacks_left}
    return cast(CombatantView, entry)


def board(combat: Combat, seat: Seat) -> CombatBoard:
    """While a hidden foe is up, the players see nobody up."""
    known, queue = known_to(combat, seat), [who.actor_id for who in combat.queue]
    up = queue[0] if queue and queue[0] in known else None
    return {
        "name": combat.name,
        "round": combat.round,
        "outcome": combat.outcome,
        "up": up,
        "next": next((id_ for id_ in queue if id_ in known and id_ != up), None),
        "participants": [
            _entry(who, known, who.actor_id in queue, seat) for who in combat.order if who.actor_id in known
        ],
        "real_dice": combat.real_dice,
        "actions": [move.action() for move in open_moves(combat, seat)],
    }
