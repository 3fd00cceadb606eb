"""The `save/chase.json` of coc-chase, the first engine to have `ChaseSession`. It is marked `"schema_version": 4`."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal, TypeGuard

from hotfoot.core.refusal import BadInput, Refusal, quoted
from hotfoot.core.shapes import AnyCase, Flag, Json, Name, Shape, between, length
from hotfoot.core.words import listed
from hotfoot.games.chase.library.history import History
from hotfoot.games.chase.participant import Count, Participant
from hotfoot.games.chase.road.locations import MAX_LOCATIONS, Barrier, Hazard, Location, Position
from hotfoot.games.chase.state import Caller, Chase
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.chase.vehicles import TABLE_V
from hotfoot.games.cthulhu.commands import MAX_PARTICIPANTS
from hotfoot.games.cthulhu.entries import at
from hotfoot.games.cthulhu.numbers import Armor, Build, MaxHitPoints, Score
from hotfoot.games.cthulhu.sheet import NAMED_SKILLS

SCHEMA = 4

_CONDITIONS = ("major_wound", "unconscious", "dying", "dead")
#: Keys that only count or repeat what the others say, so that nothing is lost with them.
_BOOKKEEPING = (
    *("schema_version", "revision", "turn_counter", "roll_counter", "roll_history", "role", "position_origin"),
    *("index", "from_wreck", "from_debris", "sudden"),
)


# These are not `Record`s, since an unknown key is reported as left out and is not refused.
@dataclass(kw_only=True)
class _Person:
    actor_id: Name
    side: Literal["quarry", "pursuer", "passenger", "neutral"]
    mov_base: Annotated[int, between(0, 50)]
    mov_adjusted: Annotated[int, between(0, 51)]
    dex: Score
    position: Position
    hp: Score
    hp_max: MaxHitPoints
    con: Score | None = None
    luck: Score | None = None
    drive_auto: Score | None = None
    fight: Score | None = None
    dodge: Score | None = None
    firearms: Score | None = None
    spot_hidden: Score | None = None
    navigate: Score | None = None
    is_vehicle: Flag = False
    vehicle_key: Name | None = None
    vehicle_actor_id: Name | None = None
    build: Build = 0
    build_max: Build = 0
    armor: Armor = 0
    conditions: list[Name] = field(default_factory=list)
    movement_actions: Count = 0
    movement_actions_remaining: Count = 0
    movement_debt: Count = 0
    assist_penalty_reduction: Count = 0
    captured: Flag = False
    escaped: Flag = False
    wrecked: Flag = False


@dataclass(kw_only=True)
class _Round:
    dex_order: list[Name]
    turns: list[Json] = field(default_factory=list)


@dataclass(kw_only=True)
class _Save:
    chase_id: Name
    status: Literal["active", "concluded"]
    outcome: Annotated[Name, AnyCase] | None = None
    current_round: Count = 0
    initiative_cursor: Count = 0
    participants: Annotated[list[_Person], length(None, MAX_PARTICIPANTS)]
    location_chain: Annotated[list[Json], length(None, MAX_LOCATIONS)]
    rounds: list[_Round] = field(default_factory=list)
    sudden_hazard_last_caller: Caller | None = None


_SAVE: Shape[_Save] = Shape(_Save)
_LOCATION: Shape[Location] = Shape(Location)
_ALIKE = {field.name for field in fields(_Person)} & {field.name for field in fields(Participant)}


def is_first_engine(saved: object) -> TypeGuard[Json]:
    return isinstance(saved, dict) and "hotfoot_chase" not in saved and {"schema_version", "chase_id"} <= saved.keys()


def _known(written: Json, record: type, whose: str, left_out: list[str]) -> Json:
    """The keys that `record` has. Any other that holds something is noted in `left_out`."""
    names = [each.name for each in fields(record)]
    if others := [key for key, value in written.items() if value and key not in (*names, *_BOOKKEEPING)]:
        left_out.append(f"Not carried over from {whose}: {listed([quoted(key) for key in others])}.")
    return {key: value for key, value in written.items() if key in names and value is not None}


def _location(written: Json, position: int, left_out: list[str]) -> Location:
    place = _known(written, Location, f"location {position}", left_out)
    for key, record in (("hazard", Hazard), ("barrier", Barrier)):
        if isinstance(place.get(key), dict):
            place[key] = _known(place[key], record, f"the {key} at location {position}", left_out)
    if isinstance(place.get("barrier"), dict) and place["barrier"].get("hp") == 0:  # it has been smashed
        del place["barrier"]
    with at("location_chain", position):
        return _LOCATION.read(place)


def _participant(person: _Person, side: Any, left_out: list[str]) -> Participant:
    numbers: Json = {key: getattr(person, key) for key in _ALIKE} | {"side": side, "name": person.actor_id}
    skills = {skill: number for key, skill in NAMED_SKILLS.items() if (number := getattr(person, key)) is not None}
    who = Participant(**numbers, skills=skills, vehicle_id=person.vehicle_actor_id)
    who.major_wound, who.unconscious, who.dying, who.dead = (each in person.conditions for each in _CONDITIONS)
    who.unconscious |= who.hp == 0 or who.dead or who.dying
    who.hp_max, who.stranded = max(who.hp, who.hp_max), person.wrecked
    who.foot_mov = (who.on_foot and who.mov_base) or FOOT_MOV
    if (vehicle := TABLE_V.get(who.vehicle_key or "")) and not vehicle.room_in_back:
        who.passengers = vehicle.passengers
    if others := [quoted(each) for each in person.conditions if each not in _CONDITIONS]:
        left_out.append(f"Not carried over from {who}'s conditions: {listed(others)}.")
    return who


def _people(save: _Save, written: list[Json], left_out: list[str]) -> dict[str, Participant]:
    sides = {person.actor_id: person.side for person in save.participants}
    if len(sides) < len(save.participants):
        raise BadInput("repeated_id", "has an actor_id twice.", ("participants",))
    people = {}
    for person, keys in zip(save.participants, written, strict=True):
        side = sides.get(person.vehicle_actor_id or person.actor_id)
        if side in ("quarry", "pursuer"):
            _known(keys, _Person, quoted(person.actor_id), left_out)
            people[person.actor_id] = _participant(person, side, left_out)
        else:
            left_out.append(f"{quoted(person.actor_id)} is left out, being neither a quarry nor a pursuer.")
    return people


def _settle_fates(chase: Chase) -> None:
    """That engine marks only a driver's fate, and lets the unconscious run on."""
    for who in chase.participants.values():
        if who.unconscious and who.in_chase and not who.vehicle_id:
            who.captured, who.dropped_out = who.side == "quarry", who.side == "pursuer"
    for who in chase.participants.values():
        if (driver := chase.mover_of(who)) is not who and who.in_chase:
            who.escaped, who.captured, who.dropped_out = driver.escaped, driver.captured, driver.dropped_out
            who.wrecked, who.stranded = driver.wrecked, driver.stranded


def _conclude(chase: Chase, outcome: str | None, left_out: list[str]) -> None:
    quarries = [who for who in chase.participants.values() if who.side == "quarry"]
    if outcome not in ("escaped", "captured"):
        left_out.append(f"The outcome {quoted(outcome)} is not known, so any quarry who was still running got away.")
    for who in quarries:
        if who.in_chase:
            who.captured, who.escaped = outcome == "captured", outcome != "captured"
    escaped = [who.escaped for who in quarries]
    chase.outcome = "escaped" if all(escaped) else "split" if any(escaped) else "captured"
    chase.status, chase.dex_order = "concluded", []


def read_first_engine(saved: Json) -> tuple[Chase, History, list[str]]:
    """The chase as it stands, its rounds, and a sentence for each thing that could not be carried over."""
    if saved["schema_version"] != SCHEMA:
        version = quoted(saved["schema_version"])
        raise Refusal("bad_save", f"This coc-chase file has schema_version {version}, and only {SCHEMA} can be opened.")
    save, left_out = _SAVE.read(saved), list[str]()
    _known(saved, _Save, "the file", left_out)
    chase = Chase(chase_id=save.chase_id, round=save.current_round, last_caller=save.sudden_hazard_last_caller)
    chase.participants = _people(save, saved["participants"], left_out)
    chase.location_chain = [_location(place, at_, left_out) for at_, place in enumerate(save.location_chain)]
    everyone = chase.participants.values()
    chase.established = bool(
        chase.round or saved.get("roll_history") or any(p.mov_adjusted != p.mov_base for p in everyone)
    )
    order = save.rounds[-1].dex_order if save.rounds else []
    chase.dex_order = [id_ for id_ in order if id_ in chase.participants]
    for who in everyone:
        if who.actor_id in order[: save.initiative_cursor] or who.actor_id not in order:
            who.turn_over, who.movement_actions_remaining = True, 0
    _settle_fates(chase)
    if save.status == "concluded":
        _conclude(chase, save.outcome, left_out)
    if any(each.turns for each in save.rounds):
        left_out.append("The record of past turns is not carried over, only each round's order.")
    left_out.append("The file holds no dice and no past rolls, so new ones are rolled from here.")
    rounds = [{"round": number, "dex_order": each.dex_order, "turns": []} for number, each in enumerate(save.rounds, 1)]
    return chase, History(rounds=rounds), left_out
