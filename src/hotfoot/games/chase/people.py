"""People as a chase's scenario lists them, and as they come out of it."""

from dataclasses import dataclass
from typing import Annotated

from hotfoot.core.game import Party
from hotfoot.core.play import Play
from hotfoot.core.shapes import AnyCase, Json, Name
from hotfoot.games.chase.participant import Participant, Side
from hotfoot.games.chase.rules.outcome import end_if_over, fall_if_down
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.cthulhu.entries import USUAL_DEX, Entrant, catch_up, sheet_of
from hotfoot.games.cthulhu.handover import Fate
from hotfoot.games.cthulhu.sheet import NAMED_SKILLS


@dataclass(kw_only=True)
class Entry(Entrant):
    """Somebody who runs, drives a `vehicle`, or `rides_with` a driver and is on their side."""

    side: Annotated[Side, AnyCase] | None = None
    vehicle: Name | None = None
    rides_with: Name | None = None
    fate: Annotated[Fate, AnyCase] | None = None  # for somebody who is out of the chase from its start


def as_it_stands(who: Participant) -> Json:
    return sheet_of(who, who.foot_mov, who.foot_build if who.is_vehicle else who.build, who.own_armor)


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
        if not isinstance(sheet.get("armor"), str):  # dice are always the person's own
            sheet.pop("armor", None)
    if not riding:
        usual["side"] = "quarry" if entry["player"] else "pursuer"
    own = {keys.get(key, key): value for key, value in sheet.items()}
    skills = entry.get("skills") or {}
    return usual | {key: value for key, value in command.items() if NAMED_SKILLS.get(key) not in skills} | own


def _arrive(chase: Chase, id_: str, sheet: Json, play: Play) -> None:
    """Somebody who was caught stays so."""
    who = chase.find(id_)
    fields = {"mov": "foot_mov"} | ({"build": "foot_build", "armor": "foot_armor"} if who.is_vehicle else {})
    if "mov" in catch_up(who, as_it_stands(who), sheet, play, fields) and who.on_foot:  # their speed roll still counts
        who.mov_adjusted = max(who.mov_adjusted + who.foot_mov - who.mov_base, 0)
        who.mov_base = who.foot_mov
    if chase.outcome is None:
        fall_if_down(chase, who, play)
        end_if_over(chase, play)


PARTY: Party[Chase] = Party(
    key="participants",
    members=lambda chase: {id_: as_it_stands(who) for id_, who in chase.participants.items() if who.player},
    foes=lambda chase: {id_: as_it_stands(who) for id_, who in chase.participants.items() if not who.player},
    arrive=_arrive,
    joining=_joining,
    joining_as=_joining_as,
)
