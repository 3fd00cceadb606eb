"""People as a chase's scenario lists them, and as they come out of it."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Annotated

from hotfoot.core.game import Party
from hotfoot.core.play import Play
from hotfoot.core.shapes import AnyCase, Json, Name, between
from hotfoot.games.chase.events import Arrived
from hotfoot.games.chase.participant import Participant, Side
from hotfoot.games.chase.rules.arriving import arrive
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.cthulhu.fighter import Weapon
from hotfoot.games.cthulhu.investigator import CALL_OF_CTHULHU, Person
from hotfoot.games.cthulhu.sheet import NAMED_SKILLS

MAX_COPIES = 20
USUAL_DEX = 50


@dataclass(kw_only=True)
class Entry(Person):
    """Somebody who runs, drives a `vehicle`, or `rides_with` a driver and is on their side."""

    side: Annotated[Side, AnyCase] | None = None
    vehicle: Name | None = None
    rides_with: Name | None = None
    copies: Annotated[int, between(1, MAX_COPIES)] = 1


_WEAPON = [field.name for field in fields(Weapon)]
_weapon_values = attrgetter(*_WEAPON)


def _as_it_stands(who: Participant) -> Json:
    return {
        "id": who.actor_id,
        "name": who.name,
        "player": who.player,
        "dex": who.dex,
        "con": who.con,
        "mov": who.foot_mov,
        "hp": who.hp,
        "hp_max": who.hp_max,
        "major_wound": who.major_wound,
        "dead": who.dead,
        "build": who.foot_build if who.is_vehicle else who.build,
        "armor": who.own_armor,
        "luck": who.luck,
        "skills": dict(who.skills),
        "weapons": [dict(zip(_WEAPON, _weapon_values(weapon), strict=True)) for weapon in who.weapons],
    }


def must_be_writable(who: Participant) -> None:
    """Refuses somebody whom no scenario could list. Only a player's id has to be fit to name a seat."""
    sheet = _as_it_stands(who) | ({} if who.player else {"id": None})
    CALL_OF_CTHULHU.sheet(sheet)


def _joining(command: Json) -> Json | None:
    if command.get("type") not in ("add_participant", "add_passenger"):
        return None
    return {"id": command.get("actor_id")} | ({"name": command["name"]} if "name" in command else {})


def _joining_as(command: Json, entry: Json) -> Json:
    """The roster's numbers replace the command's, since a form fills in the usual ones without being asked."""
    if "player" not in entry:  # they are not on the roster
        # Two players' ids must differ in more than letter case, so the rules are given the spelling that is in use.
        return command | ({"actor_id": entry["id"]} if command.get("player") and "actor_id" in command else {})
    keys = {"id": "actor_id", "weapons": "weapon"}
    usual: Json = {"dex": USUAL_DEX}
    sheet = {key: value for key, value in entry.items() if value is not None}
    driving, riding = command.get("vehicle_key") or command.get("is_vehicle"), command["type"] == "add_passenger"
    if driving or riding:
        keys["mov"] = "foot_mov"
    else:
        usual["mov"] = FOOT_MOV
    if driving:  # the command's Build and armour are the vehicle's
        keys["build"] = "foot_build"
        sheet.pop("armor", None)
    if not riding:
        usual["side"] = "quarry" if entry["player"] else "pursuer"
    own = {keys.get(key, key): value for key, value in sheet.items()}
    skills = entry.get("skills") or {}
    return usual | {key: value for key, value in command.items() if NAMED_SKILLS.get(key) not in skills} | own


def _arrive(chase: Chase, id_: str, sheet: Json, play: Play) -> None:
    who = chase.find(id_)
    before = _as_it_stands(who)
    now = CALL_OF_CTHULHU.sheet(before | sheet | {"id": None})
    changed = {key: now[key] for key in before if key in sheet and key not in ("id", "player")}
    play.emit(Arrived(id_, [(key, before[key], now[key]) for key in changed if type(now[key]) is int], now["dead"]))
    arrive(chase, who, changed, play)


PARTY: Party[Chase] = Party(
    key="participants",
    members=lambda chase: {id_: _as_it_stands(who) for id_, who in chase.participants.items() if who.player},
    foes=lambda chase: {id_: _as_it_stands(who) for id_, who in chase.participants.items() if not who.player},
    arrive=_arrive,
    joining=_joining,
    joining_as=_joining_as,
)
