"""People as a scenario or a roster lists them."""

from dataclasses import asdict, dataclass
from typing import Annotated

from hotfoot.core.game import Party
from hotfoot.core.refusal import BadInput
from hotfoot.core.seat import RESERVED
from hotfoot.core.shapes import AnyCase, Flag, Json, Name, NewId, Record, Shape
from hotfoot.core.words import slug
from hotfoot.games.chase.participant import Participant, Side
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.vehicles import Mov
from hotfoot.games.cthulhu.fighter import Armor, Build, MaxHitPoints, Score, Skills, Weapons


@dataclass(kw_only=True)
class Person(Record):
    """Their own numbers, even if they drive. Only a name is needed."""

    id: NewId | None = None
    name: Name | None = None
    player: Flag | None = None
    dex: Score | None = None
    con: Score | None = None
    strength: Score | None = None  # kept among the skills, as STR
    mov: Mov | None = None
    hp: Score | None = None
    hp_max: MaxHitPoints | None = None
    major_wound: Flag | None = None
    build: Build | None = None
    armor: Armor | None = None
    luck: Score | None = None
    skills: Skills | None = None
    weapons: Weapons | None = None

    def __post_init__(self) -> None:
        if self.strength is not None:
            self.skills = {"STR": self.strength} | (self.skills or {})

    def named(self) -> str:
        if name := self.name or self.id:
            return name
        raise BadInput("missing_key", "'name' is missing.")

    def health(self) -> tuple[int | None, int | None]:
        """Hit points and their maximum, each standing in for the other."""
        if self.hp is not None and self.hp_max is not None and self.hp > self.hp_max:
            raise BadInput("bad_value", f"{self.hp} is above hp_max, which is {self.hp_max}.", ("hp",))
        return self.hp_max if self.hp is None else self.hp, self.hp_max or self.hp or None


@dataclass(kw_only=True)
class Entry(Person):
    """Somebody who runs, drives a `vehicle`, or `rides_with` a driver and is on their side."""

    side: Annotated[Side, AnyCase] | None = None
    vehicle: Name | None = None
    rides_with: Name | None = None


_PERSON: Shape[Person] = Shape(Person)


def _sheet(written: object) -> Json:
    """A number that was not given stays unknown. Somebody on a roster is a player's unless it says otherwise."""
    person = _PERSON.read(written)
    name, (hp, hp_max) = person.named(), person.health()
    sheet: Json = _PERSON.plain(person)
    del sheet["strength"]
    return sheet | {
        "id": person.id or slug(name, "investigator", RESERVED),
        "name": name,
        "player": person.player is not False,
        "hp": hp,
        "hp_max": hp_max,
        "major_wound": bool(person.major_wound),
        "skills": sheet["skills"] or {},
        "weapons": sheet["weapons"] or [],
    }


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
    _PERSON.read(sheet).health()


PARTY: Party[Chase] = Party(
    key="participants",
    sheet=_sheet,
    members=lambda chase: {id_: _as_it_stands(who) for id_, who in chase.participants.items() if who.player},
    carried=("hp", "hp_max", "major_wound", "luck"),
    healed=lambda sheet: sheet | {"hp": sheet["hp_max"], "major_wound": False},
    has_seat=lambda sheet: bool(sheet["player"]),
)
