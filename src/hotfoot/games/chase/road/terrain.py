"""Laying out a course: named places, hazards and barriers, from `terrain.toml`."""

import pkgutil
import tomllib
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, quoted, suggest
from hotfoot.core.shapes import Json, Shape, between, keyword
from hotfoot.games.chase.road.locations import MAX_LOCATIONS, Barrier, Hazard, Location, roll_for_hazard
from hotfoot.games.chase.tables import INJURIES, SEVERITY_OF_DIFFICULTY
from hotfoot.games.cthulhu.tables import Difficulty

Roll = Callable[[int], int]

_DATA = tomllib.loads((pkgutil.get_data(__name__, "terrain.toml") or b"").decode())
_LENGTH: Shape[int] = Shape(Annotated[int, between(1, MAX_LOCATIONS)])
_OBSTACLES_TO_A_BARRIER = 4

TERRAINS: dict[str, str] = {key: terrain["name"] for key, terrain in _DATA.items()}


class _Dice:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll

    def randint(self, a: int, b: int, /) -> int:
        return a - 1 + self._roll(b - a + 1)


def _dealt(cards: list[Any], roll: Roll) -> Iterator[Any]:
    """Deals cards at random without end. Each pass uses up the deck, and no card comes twice in a row."""
    card = None
    while True:
        deck = [other for other in cards if other is not card]
        while deck:
            card = deck.pop(roll(len(deck)) - 1 if len(deck) > 1 else 0)
            yield card


def _hazard(card: list[Any], difficulty: Difficulty) -> Location:
    place, name, *skill = card
    severity: Any = SEVERITY_OF_DIFFICULTY[difficulty]
    hazard = Hazard(
        hazard_id=name,
        skill=skill[0] if skill else "Drive Auto",
        difficulty=difficulty,
        damage_dice=INJURIES[severity].text,
        collision_severity=severity,
    )
    return Location(label=place, hazard=hazard)


def _barrier(card: list[Any], difficulty: Difficulty) -> Location:
    place, name, *skill, hp = card
    barrier = Barrier(barrier_id=name, skill=skill[0] if skill else "Drive Auto", difficulty=difficulty, hp=hp)
    return Location(label=place, barrier=barrier)


def terrain_of(label: str) -> str | None:
    """The terrain that has a place of that name."""
    return next((key for key, ground in _DATA.items() if label in ground["places"]), None)


def lay_out(terrain: str, length: int, roll: Roll, *, by_vehicle: bool) -> list[Json]:
    """`length` locations. The first and last are clear, and the random-hazard table decides those between.

    If it leaves them all clear, the middle one gets a Regular obstacle. `roll(sides)` is the only source of chance.
    """
    ground = _DATA.get(str(keyword(terrain)))
    if ground is None:
        raise BadInput("bad_value", f"{quoted(terrain)} is not known. {suggest(terrain, TERRAINS)}", ("terrain",))
    play = Play(_Dice(roll))
    between_ends = [roll_for_hazard(ground["ground"], play)[0] for _ in range(_LENGTH.read(length) - 2)]
    if between_ends and not any(between_ends):
        between_ends[len(between_ends) // 2] = "regular"
    obstacles = ground["road" if by_vehicle else "foot"]
    places, hazards, barriers = (
        _dealt(cards, roll) for cards in (ground["places"], obstacles["hazards"], obstacles["barriers"])
    )
    chain: list[Location] = []
    for difficulty in [None, *between_ends, None][:length]:
        if difficulty is None:
            chain.append(Location(label=next(places)))
        elif chain[-1].barrier is None and roll(_OBSTACLES_TO_A_BARRIER) == 1:  # two in a row would stall the chase
            chain.append(_barrier(next(barriers), difficulty))
        else:
            chain.append(_hazard(next(hazards), difficulty))
    return [location.plain() for location in chain]
