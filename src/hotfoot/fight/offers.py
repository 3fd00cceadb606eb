"""The actions that a seat is offered. Each is put to the guard that its rule calls."""

from collections.abc import Callable
from dataclasses import dataclass

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.commands import FinishEscape, NextSequence, PreventEscape, UpCheck
from hotfoot.fight.escapes import may_get_away, may_prevent
from hotfoot.fight.initiative import may_start_sequence
from hotfoot.fight.state import Fight
from hotfoot.fight.turns import able_to_act
from hotfoot.fight.wounds import may_up_check


@dataclass(slots=True)
class Offer:
    label: str
    command: Json  # complete, and accepted as it stands unless there is a `why_not`
    cost: int | None = None
    why_not: str | None = None


def _why_not(guard: Callable[..., object], *arguments: object) -> str | None:
    try:
        guard(*arguments)
    except Refusal as refusal:
        return refusal.message
    return None


def targets(fight: Fight, actor: Combatant) -> list[Combatant]:
    """Everyone whom `actor` could attack, the other side first."""
    others = [c for c in fight.combatants if c.present and c is not actor]
    return sorted(others, key=lambda c: c.is_hero == actor.is_hero)


def turn_offers(fight: Fight, actor: Combatant, seat: Seat) -> list[Offer]:
    blocked = _why_not(able_to_act, fight, actor.id, seat)
    first = [c.id for c in targets(fight, actor)[:1]]
    no_target = None if first else "There is nobody left to attack."
    own = {"actor": actor.id}
    return [
        Offer("Attack", {"type": "attack", **own, "targets": first}, actor.shot_cost("attack"), blocked or no_target),
        Offer("Cheese It", {"type": "cheese_it", **own}, actor.shot_cost("cheese_it"), blocked),
        Offer("Wait", {"type": "wait", **own, "shots": 1}, None, blocked),
    ]


def interrupt_offers(fight: Fight, actor: Combatant, seat: Seat) -> list[Offer]:
    """What `actor` may do without waiting for their turn."""
    offers = []
    own = {"actor": actor.id}
    if actor.hidden and seat.runs_the_game:
        offers.append(Offer("Reveal", {"type": "reveal", **own}))
    if "up_check_required" in actor.status and actor.present:
        why_not = _why_not(may_up_check, fight, UpCheck(actor=actor.id), seat)
        offers.append(Offer("Up Check", {"type": "up_check", **own}, None, why_not))
    for escape in fight.escapes:
        runner = {"runner": escape.runner}
        if escape.runner == actor.id:
            why_not = _why_not(may_get_away, fight, FinishEscape(runner=actor.id), seat)
            offers.append(Offer("Get away", {"type": "finish_escape", **runner}, None, why_not))
        elif escape.admits(actor):
            why_not = _why_not(may_prevent, fight, PreventEscape(actor=actor.id, runner=escape.runner), seat)
            command = {"type": "prevent_escape", **own, **runner}
            offers.append(Offer("Prevent Escape", command, actor.shot_cost("prevent_escape"), why_not))
    return offers


def open_offers(fight: Fight, seat: Seat) -> list[Offer]:
    """Everything that this seat can do now without breaking the order of play."""
    up = fight.up
    offers = turn_offers(fight, up, seat) if up and seat.controls(up.id) else []
    for combatant in fight.combatants:
        if seat.controls(combatant.id):
            offers += interrupt_offers(fight, combatant, seat)
    if up is None:
        why_not = _why_not(may_start_sequence, fight, NextSequence(), seat)
        offers.append(Offer("Next sequence", {"type": "next_sequence"}, None, why_not))
    return [offer for offer in offers if offer.why_not is None]
