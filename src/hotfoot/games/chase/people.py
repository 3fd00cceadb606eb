"""People as a chase's scenario lists them, and as they come out of it."""

from dataclasses import asdict, dataclass
from typing import Annotated

from hotfoot.core.game import Party
from hotfoot.core.shapes import AnyCase, Json, Name
from hotfoot.games.chase.participant import Participant, Side
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu.investigator import CALL_OF_CTHULHU, Person


@dataclass(kw_only=True)
class Entry(Person):
    """Somebody who runs, drives a `vehicle`, or `rides_with` a driver and is on their side."""

    side: Annotated[Side, AnyCase] | None = None
    vehicle: Name | None = None
    rides_with: Name | None = None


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
        "build": who.foot_build if who.is_vehicle else who.build,
        "armor": who.own_armor,
        "luck": who.luck,
        "skills": dict(who.skills),
        "weapons": [asdict(weapon) for weapon in who.weapons],
    }


def must_be_writable(who: Participant) -> None:
    """Refuses somebody whom no scenario could list. Only a player's id has to be fit to name a seat."""
    sheet = _as_it_stands(who) | ({} if who.player else {"id": None})
    CALL_OF_CTHULHU.sheet(sheet)


PARTY: Party[Chase] = Party(
    key="participants",
    members=lambda chase: {id_: _as_it_stands(who) for id_, who in chase.participants.items() if who.player},
)
