"""A chase's scenario, and the steps that lead from it to round 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Forbidden, Refusal, quoted, suggest
from hotfoot.core.seat import RESERVED
from hotfoot.core.shapes import Flag, Json, Name, Record, between, length
from hotfoot.core.words import numbered, slug
from hotfoot.games.chase import commands as c
from hotfoot.games.chase.library.exchange import resume
from hotfoot.games.chase.people import USUAL_DEX, Entry
from hotfoot.games.chase.road.locations import MAX_LOCATIONS, Location
from hotfoot.games.chase.road.stretches import stretch_of
from hotfoot.games.chase.rules.dispatch import apply
from hotfoot.games.chase.rules.rounds import must_have_both_sides
from hotfoot.games.chase.rules.speed import must_have_room
from hotfoot.games.chase.state import MAX_PARTICIPANTS, Chase, Fog, Gap, Options, Sight
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.chase.vehicles import find_vehicle

UNNAMED = "A chase"

#: A clear location may be just its label.
Place = Annotated[Location, BeforeValidator(lambda given: {"label": given} if isinstance(given, str) else given)]
Course = Annotated[list[Place], length(1, MAX_LOCATIONS)]
Cast = Annotated[list[Entry], length(2, MAX_PARTICIPANTS)]


@dataclass(slots=True, kw_only=True)
class ChaseScenario(Record):
    """Give `participants`, with `locations` or a `terrain` and a `length`. Or give `saved`, a chase.json's contents."""

    kind: Literal["chase"]
    name: Name = UNNAMED
    participants: Cast | None = None
    locations: Course | None = None
    terrain: Name | None = None
    length: Annotated[int, between(4, c.MAX_STRETCH)] | None = None
    gap: Gap = 2
    speed_roll: Flag = True
    sight: Sight | None = None  # conceals the road beyond that many locations past the leader
    options: Options = field(default_factory=Options)
    saved: Json | None = None


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    """Adds `path` to any refusal from the block, so that it points to a place in the scenario."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        raise BadInput(refusal.code, refusal.problem, (*path, *refusal.path), hint=refusal.hint) from None


def _listed(entries: list[Entry]) -> list[tuple[int, Entry, str]]:
    """Each person, copies included, with their place in the scenario and their id."""
    if sum(entry.copies for entry in entries) > MAX_PARTICIPANTS:
        raise BadInput("bad_value", f"has more than {MAX_PARTICIPANTS}, counting the copies.", ("participants",))
    taken = set(RESERVED)
    for index, entry in enumerate(entries):
        if entry.id and entry.copies == 1:
            if entry.id.casefold() in taken:
                problem = f"the id {entry.id!r} is repeated. Give each participant their own."
                raise BadInput("repeated_id", problem, ("participants", index, "id"))
            taken.add(entry.id.casefold())
    listed, names = [], {entry.name or "" for entry in entries}
    for index, entry in enumerate(entries):
        copies = [replace(entry, id=None, name=name) for name in numbered(entry.name or entry.id, entry.copies, names)]
        for person in copies or [entry]:
            with _at("participants", index):
                id_ = person.id or slug(person.named(), "runner", taken)
            taken.add(id_.casefold())
            names.add(person.named())
            listed.append((index, person, id_))
    return listed


def _driver_of(chase: Chase, entry: Entry) -> str:
    """Finds a passenger's driver by id, or by a name that only one driver has."""
    drivers = [p for p in chase.participants.values() if p.is_vehicle]
    wanted = (entry.rides_with or "").casefold()
    found = [p for p in drivers if p.actor_id.casefold() == wanted] or [
        p for p in drivers if p.name.casefold() == wanted
    ]
    if len(found) != 1:
        hint = suggest(wanted, [p.actor_id for p in drivers]) if drivers else "Give the driver a vehicle."
        raise BadInput(
            "unknown_actor", f"{quoted(entry.rides_with)} is not the id of a driver. {hint}", ("rides_with",)
        )
    if entry.vehicle:
        raise BadInput("bad_value", "nobody can both drive and ride. Give vehicle or rides_with.", ("vehicle",))
    if entry.side not in (None, found[0].side):
        raise BadInput("bad_value", f"a passenger is on their driver's side, which is {found[0].side!r}.", ("side",))
    return found[0].actor_id


def _join(chase: Chase, entry: Entry, id_: str, play: Play) -> None:
    hp, hp_max = entry.health()
    sheet: Json = {"actor_id": id_, "name": entry.named(), "player": bool(entry.player), "hp_max": hp_max}
    sheet |= {"dex": USUAL_DEX if entry.dex is None else entry.dex, "con": entry.con, "luck": entry.luck}
    sheet |= {"skills": entry.skills, "weapon": entry.weapons, "major_wound": bool(entry.major_wound)}
    sheet |= {"dead": bool(entry.dead)}
    sheet |= {} if hp is None else {"hp": hp}
    body: Json = {"build": entry.build, "armor": entry.armor}
    if entry.rides_with:
        apply(chase, c.AddPassenger(**sheet, **body, vehicle_id=_driver_of(chase, entry), foot_mov=entry.mov), play)
    elif entry.side is None:
        raise BadInput("missing_key", "'side' is missing. Choose from: quarry, pursuer.")
    elif entry.vehicle:
        with _at("vehicle"):
            find_vehicle(entry.vehicle, chase.options.vehicles)
        sheet |= {"vehicle_key": entry.vehicle, "foot_mov": entry.mov, "foot_build": entry.build or 0}
        apply(chase, c.AddParticipant(**sheet, side=entry.side), play).foot_armor = entry.armor or 0
    else:
        apply(chase, c.AddParticipant(**sheet, **body, side=entry.side, mov=entry.mov or FOOT_MOV), play)
    if entry.player:
        chase.participants[id_].spend_luck = "ask"


def set_up(scenario: ChaseScenario, play: Play) -> Chase:
    """Makes a chase with its people and its road, as it stands before the speed roll."""
    if scenario.participants is None:
        raise BadInput("missing_key", "'participants' is missing.")
    chase = Chase(chase_id=scenario.name, options=scenario.options, gap=scenario.gap)
    chase.fog = Fog(sight=scenario.sight) if scenario.sight else None
    listed = _listed(scenario.participants)
    for riding in (False, True):
        for index, entry, id_ in listed:
            if bool(entry.rides_with) == riding:
                with _at("participants", index):
                    _join(chase, entry, id_, play)
    # This restores the scenario's order, which breaks ties in DEX.
    chase.participants = {id_: chase.participants[id_] for _, _, id_ in listed}
    with _at("participants"):
        must_have_both_sides(chase)
    road = c.Stretch(locations=scenario.locations, terrain=scenario.terrain, length=scenario.length)
    chase.location_chain = stretch_of(chase, road, play)
    with _at("locations" if scenario.locations else "length"):
        must_have_room(chase.location_chain, chase.gap)
    return chase


def get_going(chase: Chase, play: Play) -> None:
    """Takes a chase from the speed roll to round 1."""
    for command in (c.CutToTheChase(gap=chase.gap), c.BeginRound()):
        if chase.outcome is None:
            apply(chase, command, play)


def start(scenario: ChaseScenario, play: Play) -> Chase:
    if scenario.saved is not None:
        play.seat.must_be_gm("start from a saved chase")
        if scenario != ChaseScenario(kind="chase", name=scenario.name, saved=scenario.saved):
            raise BadInput("bad_value", "holds a whole chase, so give only a name with it.", ("saved",))
        return resume(scenario.saved, None if scenario.name == UNNAMED else scenario.name, play)
    chase = set_up(scenario, play)
    if scenario.speed_roll:
        apply(chase, c.Establish(), play)
    get_going(chase, play)
    return chase
