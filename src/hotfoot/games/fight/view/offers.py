"""The actions that a seat is offered. Each is checked by the same guard that its rule calls."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import islice

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Shape
from hotfoot.core.words import isolated
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import (
    DeathCheck,
    FinishEscape,
    Harm,
    NextSequence,
    PreventEscape,
    Reload,
    UpCheck,
    Use,
)
from hotfoot.games.fight.rules.aid import must_be_a_patient, must_be_an_ally
from hotfoot.games.fight.rules.aim import must_be_a_target
from hotfoot.games.fight.rules.buttons import buttons_of, may_use, must_suit
from hotfoot.games.fight.rules.death import may_death_check, owes_a_check
from hotfoot.games.fight.rules.driving import must_be_a_rival, vehicle_under
from hotfoot.games.fight.rules.escapes import may_get_away, may_prevent
from hotfoot.games.fight.rules.harm import crashes
from hotfoot.games.fight.rules.initiative import may_start_sequence
from hotfoot.games.fight.rules.turns import able_to_act
from hotfoot.games.fight.rules.up_checks import may_up_check
from hotfoot.games.fight.rules.using import conditions_of
from hotfoot.games.fight.rules.weapons import may_reload, weapon_called
from hotfoot.games.fight.schticks import Schtick, given
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import BOOSTS
from hotfoot.games.fight.values import Situation, Values, holds

_HARM: Shape[Harm] = Shape(Harm)
_TARGET_GUARDS = {
    "attack": must_be_a_target,
    "chase": must_be_a_rival,
    "heal": must_be_a_patient,
    "boost": must_be_an_ally,
}


@dataclass(slots=True)
class Offer:
    label: str
    command: Json  # The command is complete, and will be accepted as it stands unless there is a `why_not`.
    cost: int | None = None
    why_not: str | None = None


def _why_not(guard: Callable[..., object], *arguments: object) -> str | None:
    try:
        guard(*arguments)
    except Refusal as refusal:
        return refusal.message
    return None


def targets(fight: Fight, actor: Combatant, action: str) -> Iterator[Combatant]:
    """Everyone at whom `actor` could aim `action`, the likelier side first."""
    friendly = action in ("heal", "boost")
    for other in sorted(fight.combatants, key=lambda c: (c.is_hero == actor.is_hero) != friendly):
        if not _why_not(_TARGET_GUARDS[action], actor, other):
            yield other


def _aimed(fight: Fight, actor: Combatant, action: str) -> tuple[Json, str | None]:
    """Picks a likely target for an action. Returns the command's fields for it, or the reason that there is none."""
    found = targets(fight, actor, action)
    if action == "attack":
        return next((({"targets": [c.id]}, None) for c in found), ({}, "There is nobody left to attack."))
    if action == "boost":
        boosts = (({"target": c.id, "to": to}, None) for c in found for to in BOOSTS if to not in c.boosts)
        return next(boosts, ({}, f"{actor} has no ally to boost."))
    if action == "heal":
        patients = (({"target": c.id}, None) for c in found if c.is_hero == actor.is_hero)
        return next(patients, ({}, f"Nobody on {actor}'s side has wounds to heal."))
    if on_foot := _why_not(vehicle_under, actor):
        return {}, on_foot
    return next((({"target": c.id}, None) for c in found), ({}, "Nobody is driving on the other end of the chase."))


def turn_offers(fight: Fight, actor: Combatant, seat: Seat) -> list[Offer]:
    blocked = _why_not(able_to_act, fight, actor.id, seat)
    own, values = {"actor": actor.id}, Values(fight, actor)
    offers = []
    for action in _TARGET_GUARDS:
        rest, why_not = ({}, blocked) if blocked else _aimed(fight, actor, action)
        offers.append(Offer(action.title(), {"type": action, **own, **rest}, values.cost(action).total, why_not))
    return [
        *offers,
        Offer("Cheese It", {"type": "cheese_it", **own}, values.cost("cheese_it").total, blocked),
        Offer("Wait", {"type": "wait", **own, "shots": 1}, None, blocked),
    ]


def _is_kind(schtick: Schtick) -> bool:
    """Whether its target is likely to want it."""
    aimed = [part for part in schtick.do if part.who == "target"]
    gains = (given(number, 1) > 0 for part in aimed for number in (part.add, part.points, part.shots) if number)
    return not schtick.counterattacks and all(p.wounds is p.set is p.times is None for p in aimed) and all(gains)


def schtick_targets(fight: Fight, owner: Combatant, schtick: Schtick) -> Iterator[Combatant]:
    """Everyone at whom a schtick could be aimed, the likelier side first."""
    kind, when = _is_kind(schtick), conditions_of(schtick)[0]
    for other in sorted(fight.combatants, key=lambda c: ((c.is_hero == owner.is_hero) != kind, c is owner)):
        if not _why_not(must_suit, owner, schtick, other) and holds(
            when, fight, Situation(several=when.several_targets), [other]
        ):
            yield other


def _use_offer(fight: Fight, owner: Combatant, schtick: Schtick, seat: Seat) -> Offer:
    likely = islice(schtick_targets(fight, owner, schtick), 2 if schtick.when.several_targets else 1)
    aimed = [target.id for target in likely] if schtick.is_aimed else []
    rest: Json = ({"targets": aimed} if aimed else {}) | ({} if schtick.lowest_x is None else {"x": 1})
    why_not = _why_not(may_use, fight, Use(actor=owner.id, schtick=schtick.name, **rest), seat)
    command = {"type": "use", "actor": owner.id, "schtick": schtick.name, **rest}
    if why_not and schtick.is_aimed and not aimed:
        why_not = f"There is nobody to use {isolated(schtick.name)} on."
    return Offer(schtick.name, command, given(schtick.cost.shots, 1), why_not)


def sheet_offers(fight: Fight, actor: Combatant, seat: Seat, in_turn: bool = True) -> list[Offer]:
    """What only this combatant's sheet allows: their schticks' buttons, and reloading.

    Without `in_turn`, it leaves out those that need the turn.
    """
    buttons = [each for each in buttons_of(fight, actor) if in_turn or each.use != "action"]
    offers = [_use_offer(fight, actor, schtick, seat) for schtick in buttons]
    for name in actor.empty if in_turn else ():
        label, command = f"Reload {isolated(name)}", Reload(actor=actor.id, weapon=name)
        cost = Values(fight, actor).cost("reload", weapon_called(actor, name).reload_cost).total
        why_not = _why_not(may_reload, fight, command, seat)
        offers.append(Offer(label, {"type": "reload", "actor": actor.id, "weapon": name}, cost, why_not))
    return offers


def interrupt_offers(fight: Fight, actor: Combatant, seat: Seat) -> list[Offer]:
    """What `actor` may do without waiting for their turn."""
    offers = []
    own = {"actor": actor.id}
    if actor.hidden and seat.runs_the_game:
        offers.append(Offer("Reveal", {"type": "reveal", **own}))
    if actor.shot is None and actor.able:
        offers.append(Offer("Initiative", {"type": "initiative", **own}))
    if "up_check_required" in actor.status and actor.present:
        why_not = _why_not(may_up_check, fight, UpCheck(actor=actor.id), seat)
        offers.append(Offer("Up Check", {"type": "up_check", **own}, None, why_not))
    if owes_a_check(actor) and not fight.has_left("foe"):
        why_not = _why_not(may_death_check, fight, DeathCheck(actor=actor.id), seat)
        offers.append(Offer("Death check", {"type": "death_check", **own}, None, why_not))
    for owed in fight.checks:
        if owed.actor == actor.id and actor.present:
            offers.append(Offer(f"{isolated(owed.skill)} check", {"type": "check", **asdict(owed), "asked": True}))
    for escape in fight.escapes:
        runner = {"runner": escape.runner}
        if escape.runner == actor.id:
            why_not = _why_not(may_get_away, fight, FinishEscape(runner=actor.id), seat)
            offers.append(Offer("Get away", {"type": "finish_escape", **runner}, None, why_not))
        elif fight.may_stop(actor, escape):
            why_not = _why_not(may_prevent, fight, PreventEscape(actor=actor.id, runner=escape.runner), seat)
            command = {"type": "prevent_escape", **own, **runner}
            label = f"Prevent Escape of {fight.find(escape.runner)}" if len(fight.escapes) > 1 else "Prevent Escape"
            offers.append(Offer(label, command, Values(fight, actor).cost("prevent_escape").total, why_not))
    return offers


def _stops_a_friend(fight: Fight, offer: Offer) -> bool:
    """Whether an offer stops the escape of an ally. That is allowed but seldom wanted, so it is offered last."""
    command = offer.command
    if command["type"] != "prevent_escape":
        return False
    return fight.find(command["actor"]).is_hero == fight.find(command["runner"]).is_hero


def open_offers(fight: Fight, seat: Seat, up: Combatant | None) -> list[Offer]:
    """Everything that this seat can do now without breaking the order of play."""
    offers = turn_offers(fight, up, seat) if up and seat.controls(up.id) else []
    # A game master is not offered everybody's buttons, though they may press any.
    if owner := up if seat.runs_the_game else next((c for c in fight.combatants if c.id == seat.character), None):
        offers += sheet_offers(fight, owner, seat, in_turn=owner is up)
    for crash in crashes(fight) if seat.runs_the_game else ():
        offers.append(Offer("Confirm the crash", _HARM.brief(crash) | {"type": "harm"}))
    if seat.runs_the_game and fight.awaited:
        offers.append(Offer("Roll the rest", {"type": "initiative"}))
    for combatant in fight.combatants:
        if seat.controls(combatant.id):
            offers += interrupt_offers(fight, combatant, seat)
    if up is None:
        why_not = _why_not(may_start_sequence, fight, NextSequence(), seat)
        offers.append(Offer("Next sequence", {"type": "next_sequence"}, None, why_not))
    allowed = [offer for offer in offers if offer.why_not is None]
    return sorted(allowed, key=lambda offer: _stops_a_friend(fight, offer))
