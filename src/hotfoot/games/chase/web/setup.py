"""What the chase form offers."""

from hotfoot.games.chase.people import USUAL_DEX
from hotfoot.games.chase.road.terrain import TERRAINS
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.chase.vehicles import TABLE_V

CHOICES = {
    "terrains": TERRAINS,
    "vehicles": {key: f"{vehicle.label} (MOV {vehicle.mov})" for key, vehicle in TABLE_V.items()},
    "dex": USUAL_DEX,
    "mov": FOOT_MOV,
}
