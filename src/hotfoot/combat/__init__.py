"""Call of Cthulhu 7e checks, melee and wounds. The names in `__all__` are public; the modules are not."""

from hotfoot.combat.session import CombatSession
from hotfoot.core.refusal import Refusal

__all__ = ["CombatSession", "Refusal"]
