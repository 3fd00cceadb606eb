"""Call of Cthulhu 7e chases. The names in `__all__` are public; the modules are not."""

from hotfoot.core.refusal import Refusal
from hotfoot.files.atomic import write_json_atomic
from hotfoot.games.chase.library.session import ChaseSession
from hotfoot.games.chase.road.locations import generate_location_chain
from hotfoot.games.chase.vehicles import get_vehicle_stats

__all__ = ["ChaseSession", "Refusal", "generate_location_chain", "get_vehicle_stats", "write_json_atomic"]
