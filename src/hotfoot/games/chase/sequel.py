"""From a chase to the combat in which it ends, and from a combat back to a chase."""

from collections.abc import Iterable, Mapping
from itertools import product

from hotfoot.core.game import Sequel
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json, Shape
from hotfoot.games.chase.commands import MAX_STRETCH
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.people import as_it_stands
from hotfoot.games.chase.road.locations import Location, is_escape
from hotfoot.games.chase.road.terrain import TERRAINS, terrain_of
from hotfoot.games.chase.rules.rounds import must_have_both_sides
from hotfoot.games.chase.scenario import SHORTEST_ROAD
from hotfoot.games.chase.state import Chase, Options
from hotfoot.games.cthulhu.entries import entry_of
from hotfoot.games.cthulhu.handover import Handover

_GAP = 1  # Whoever breaks away from a combat has only a short lead.
_ROAD_KEYS = ("locations", "terrain", "length", "sight", "options", "speed_roll")
_LOCATIONS: Shape[list[Location]] = Shape(list[Location])
_OPTIONS: Shape[Options] = Shape(Options)


def _holds(chase: Chase, events: Iterable[Json]) -> dict[str, Participant]:
    """For each quarry who was caught by a grab, whoever still has hold of them."""
    everyone = chase.participants
    holds = {id_: everyone[who.held_by] for id_, who in everyone.items() if who.held_by and who.held_by in everyone}
    for event in events:
        if event["type"] == "melee" and event["result"] == "grabbed":
            holds[event["target_id"]] = everyone[event["actor_id"]]
        elif event["type"] == "left" and event["cause"] != "grabbed":
            holds.pop(event["actor_id"], None)
    here = {id_: who.position for id_, who in chase.participants.items() if who.captured}
    return {id_: by for id_, by in holds.items() if by.position == here.get(id_) and not by.unconscious}


def _meeting_place(quarries: list[Participant], pursuers: list[Participant], holds: Mapping[str, Participant]) -> int:
    """Where somebody is held, or else where a pursuer is closest to a quarry who has not got away."""

    def remoteness(pair: tuple[Participant, Participant]) -> tuple[int, ...]:
        quarry, pursuer = pair
        apart = abs(quarry.position - pursuer.position)
        return quarry.actor_id not in holds, quarry.escaped, pursuer.dropped_out, apart, not quarry.captured

    return min(product(quarries, pursuers), key=remoteness)[0].position


def _road_from(chase: Chase, position: int) -> Json:
    """What is left of the road, or if that is too short for a chase, more of the same terrain."""
    road: Json = {"options": _OPTIONS.brief(chase.options), "sight": chase.fog and chase.fog.sight}
    road["speed_roll"] = chase.established or not chase.round  # a Keeper who skipped it once would again
    rest = chase.location_chain[position:][:MAX_STRETCH]
    if len(rest) >= SHORTEST_ROAD and not any(is_escape(rest, place) for place in range(SHORTEST_ROAD - 1)):
        return road | {"locations": _LOCATIONS.brief(rest)}
    return road | ({"terrain": terrain} if rest and (terrain := terrain_of(rest[-1].label)) else {})


def _hand_over(chase: Chase, events: Iterable[Json], ids: Mapping[str, str]) -> Handover:
    must_have_both_sides(chase)
    people = [who for who in chase.participants.values() if who.player or not who.dead]
    quarries, pursuers = ([who for who in people if who.side == side] for side in ("quarry", "pursuer"))
    if not (quarries and pursuers):
        raise Refusal("one_sided", "One side is dead, so there is nobody to fight.")
    holds = _holds(chase, events)
    place = _meeting_place(quarries, pursuers, holds)

    def entry(who: Participant) -> Json:
        held = {"held_by": ids[holds[who.actor_id].actor_id]} if who.actor_id in holds else {}
        return entry_of(who, as_it_stands(who)) | {"id": ids[who.actor_id]} | held

    return Handover(
        real_dice=chase.real_dice,
        fleeing=list(map(entry, quarries)),
        following=list(map(entry, pursuers)),
        distances={ids[who.actor_id]: abs(who.position - place) for who in people},
        fates={ids[who.actor_id]: "dropped_out" for who in people if who.away and not who.in_chase},
        road=_road_from(chase, place),
    )


def _take_over(handover: Handover) -> Json:
    """Everybody is on foot."""
    sides = {"quarry": handover.fleeing, "pursuer": handover.following}
    people = [
        entry | {"side": side, "fate": handover.fates.get(entry["id"])}
        for side, entries in sides.items()
        for entry in entries
    ]
    road = {key: value for key, value in (handover.road or {}).items() if key in _ROAD_KEYS}
    usual = {} if "locations" in road else {"terrain": next(iter(TERRAINS))}
    scenario = {"kind": "chase", "real_dice": handover.real_dice, "gap": _GAP}
    return scenario | usual | road | {"participants": people}


SEQUEL: Sequel[Chase] = Sequel(hand_over=_hand_over, take_over=_take_over)
