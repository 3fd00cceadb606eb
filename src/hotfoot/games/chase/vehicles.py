"""Table V, and the vehicles that users add to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.shapes import AnyCase, Flag, Json, Name, Record, Shape, between, keyword, length
from hotfoot.games.chase.tables import ALIASES, VEHICLES
from hotfoot.games.cthulhu.numbers import Armor, Mov

Seats = Annotated[int, between(0, 99)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Vehicle(Record):
    label: Name | None = None
    mov: Mov
    build: Annotated[int, between(1, 99)]
    armor: Armor = 0
    passengers: Seats = 0
    room_in_back: Flag = False  # Table V marks such a vehicle's passengers with a plus sign, as in "2+".


Garage = Annotated[dict[Annotated[Name, AnyCase], Vehicle], length(None, 100)]

_GARAGE: Shape[dict[str, Vehicle]] = Shape(Garage)
TABLE_V = {key: Vehicle(**numbers) for key, numbers in VEHICLES.items()}
_LABELS = {str(keyword(vehicle.label)): key for key, vehicle in TABLE_V.items()}


def find_vehicle(key: object, more: Mapping[str, Vehicle]) -> tuple[str, Vehicle]:
    """Returns a vehicle's standard key and its numbers. A user's own vehicle wins over one in Table V."""
    name = str(keyword(key))
    if name not in more:
        name = ALIASES.get(name) or _LABELS.get(name, name)
    vehicle = more.get(name) or TABLE_V.get(name)
    if vehicle is None:
        raise Refusal("unknown_vehicle", f"There is no vehicle {quoted(key)}. {suggest(key, [*more, *TABLE_V])}")
    return name, vehicle


def get_vehicle_stats(key: str, vehicles: Mapping[str, Json] | None = None) -> dict[str, int]:
    """`mov`, `build`, `armor` and `passengers`, from Table V or from your own `vehicles`."""
    _, vehicle = find_vehicle(key, _GARAGE.read(vehicles or {}))
    return {"mov": vehicle.mov, "build": vehicle.build, "armor": vehicle.armor, "passengers": vehicle.passengers}
