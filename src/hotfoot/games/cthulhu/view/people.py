"""A person's part of a view."""

from dataclasses import asdict
from typing import cast

from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.view.records import Condition, OwnNumbers

_AS_THEY_ARE = [key for key in OwnNumbers.__annotations__ if key not in ("skills", "weapons", "resists")]


def condition_of(who: Fighter) -> Condition:
    return "down" if who.unconscious else "hurt" if who.hp < who.hp_max else "unhurt"


def own_numbers(who: Fighter) -> OwnNumbers:
    """For the Keeper, and for their own player."""
    numbers = {key: getattr(who, key) for key in _AS_THEY_ARE}
    weapons = [weapon.plain() | {"name": name} for name, weapon in who.arms.items()]
    copies = {"skills": dict(who.skills), "weapons": weapons, "resists": who.resists and asdict(who.resists)}
    return cast(OwnNumbers, numbers | copies)
