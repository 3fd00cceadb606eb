"""Call of Cthulhu 7e checks, melee and wounds. The names in `__all__` are public; the modules are not."""

from hotfoot.core.refusal import Refusal
from hotfoot.games.cthulhu.session import CombatSession

__all__ = ["CombatSession", "Refusal"]
