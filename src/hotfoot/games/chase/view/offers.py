"""The legal actions of whoever is up. Each is checked by the same guard that its rule calls."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Shape
from hotfoot.core.words import isolated
from hotfoot.games.chase.commands import Command
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.fog import as_seen
from hotfoot.games.chase.rules.movement import impact
from hotfoot.games.chase.rules.rounds import may_begin_round
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import PEDAL_PENALTY
from hotfoot.games.chase.view.odds import prospect
from hotfoot.games.cthulhu.guns import guns_of, is_armed
from hotfoot.games.cthulhu.melee import melee_weapons
from hotfoot.games.cthulhu.view.offers import Offer, Prospect
from hotfoot.games.cthulhu.weapons import Weapon

COMMAND: Shape[Command] = Shape(Command)


class Idea(NamedTuple):
    label: str
    command: Json
    deed: str = ""


def _moves(chase: Chase, mover: Participant) -> Iterator[tuple[str, Json]]:
    ahead = chase.location_chain[mover.position + 1 :][: max(PEDAL_PENALTY)]
    if ahead and ahead[0].barrier:
        yield "Get past", {"type": "barrier"}
        yield "Smash through", {"type": "break_barrier"}
    elif ahead:
        yield "Advance", {"type": "advance"}
        if ahead[0].hazard:
            yield "Advance with care", {"type": "advance", "cautious_bonus_actions": 1}
            yield "Advance with great care", {"type": "advance", "cautious_bonus_actions": 2}
        for locations in range(2, len(ahead) + 1):
            if ahead[locations - 1].barrier:
                break
            yield f"Pedal to the Metal: {locations}", {"type": "pedal_to_the_metal", "locations": locations}
    yield "Hide", {"type": "hide"}


def _by_name(weapons: Mapping[str, Weapon]) -> list[tuple[str, Json]]:
    """For each weapon, words for a label and keys for a command. Neither is needed where there is no choice."""
    return [(f" with {isolated(name)}", {"weapon": name}) for name in weapons] if len(weapons) > 1 else [("", {})]


def _attacks(actor: Participant, foe: Participant) -> Iterator[Idea]:
    if foe.position == actor.position:
        if foe.side == "quarry":
            yield Idea(f"Grab {foe}", {"type": "melee", "maneuver": "grab"}, "Grab")
        for with_, weapon in _by_name(melee_weapons(actor)):
            yield Idea(f"Strike {foe}{with_}", {"type": "melee", **weapon}, f"Strike{with_}")
        yield Idea(f"Trip {foe}", {"type": "melee", "maneuver": "trip"}, "Trip")
        yield Idea(f"Ram {foe}", {"type": "vehicle_conflict"}, "Ram")
    if is_armed(actor):
        for with_, weapon in _by_name(guns_of(actor)):
            yield Idea(f"Fire at {foe}{with_}", {"type": "fire", **weapon}, f"Fire{with_}")
            if actor.vehicle_id is None:
                stopped = {"type": "fire", "moving": False, **weapon}
                yield Idea(f"Stop and fire at {foe}{with_}", stopped, f"Stop and fire{with_}")
        if foe.is_vehicle:
            yield Idea(f"Shoot {foe}'s tyre", {"type": "fire", "at": "tyre"}, "Shoot a tyre")


def _ideas(chase: Chase, actor: Participant) -> Iterator[Idea]:
    own = {"actor_id": actor.actor_id}
    for label, action in _moves(chase, actor):
        yield Idea(label, {"type": "move", **own, "actions": [action]})
    yield Idea("Assist the driver", {"type": "assist_driver", **own})
    others = [other for other in chase.participants.values() if other.in_chase]
    for foe in others:
        if foe.side != actor.side and not foe.unconscious:
            for label, attack, deed in _attacks(actor, foe):
                yield Idea(label, attack | own | {"target_id": foe.actor_id}, deed)
    yield Idea("Reload", {"type": "reload", **own})
    yield Idea("Go on, on foot" if actor.stranded else "Get out", {"type": "change_mode", **own})
    for driver in others:
        if driver.is_vehicle and driver.position == actor.position and (actor.on_foot or actor.stranded):
            yield Idea(f"Ride with {driver}", {"type": "change_mode", **own, "vehicle_id": driver.actor_id})
    if actor.waiting:
        yield Idea("End turn", {"type": "end_turn", **own})


def offers_for(chase: Chase, actor: Participant, seat: Seat) -> list[Offer]:
    offers = []
    for label, command, deed in _ideas(as_seen(chase, seat), actor):
        with suppress(Refusal):
            odds = prospect(chase, COMMAND.read(command), seat)
            if odds.chance != 0:
                offers.append(Offer(label, command, odds, deed))
            elif actor.on_foot and impact(actor).highest:  # a barrier that no one blow can break can still be worn down
                offers.append(Offer("Batter it", command, Prospect(lines=odds.lines, cost=odds.cost)))
    return offers


def open_offers(chase: Chase, seat: Seat) -> list[Offer]:
    """What this seat can do now without breaking the order of play. Never empty for a Keeper in mid-chase."""
    if chase.outcome:
        overruling = Offer("Run it anyway", {"type": "run_anyway"}, Prospect())
        return [overruling] if chase.outran and seat.runs_the_game else []
    up = chase.up
    actors = [p for p in chase.participants.values() if p is up or (p.stranded and p.in_chase)]
    offers = [offer for actor in actors if seat.controls(actor.actor_id) for offer in offers_for(chase, actor, seat)]
    if up is None:
        with suppress(Refusal):
            may_begin_round(chase, seat)
            offers.append(Offer(f"Begin round {chase.round + 1}", {"type": "begin_round"}, Prospect()))
    return offers
