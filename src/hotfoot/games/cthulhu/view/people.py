"""A person's part of a view."""

import re
from dataclasses import asdict
from typing import cast

from hotfoot.core.seat import Seat
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.view.records import Condition, OwnNumbers, Shown

_AS_THEY_ARE = [key for key in OwnNumbers.__annotations__ if key not in ("skills", "weapons", "resists")]


#: A foe who costs no Sanity is still drawn as a monster if their name has one of these words.
_MONSTROUS = re.compile(
    r"\b(abomination|beast|byakhee|creature|dark young|deep one|demon|dhole|ghast|ghost|ghoul|gug|horror|hound|mi-go"
    r"|monster|mummy|nightgaunt|polyp|serpent|shambler|shoggoth|skeleton|spawn|thing|vampire|\w*wolf|zombie)s?\b",
    re.IGNORECASE,
)


def _condition(who: Fighter) -> Condition:
    return "down" if who.unconscious else "hurt" if who.hp < who.hp_max else "unhurt"


def _own_numbers(who: Fighter) -> OwnNumbers:
    """For the Keeper, and for their own player."""
    numbers = {key: getattr(who, key) for key in _AS_THEY_ARE}
    weapons = [weapon.plain() | {"name": name} for name, weapon in who.arms.items()]
    copies = {"skills": dict(who.skills), "weapons": weapons, "resists": who.resists and asdict(who.resists)}
    return cast(OwnNumbers, numbers | copies)


def shown_to(seat: Seat, who: Fighter) -> Shown:
    monster = not who.player and bool(who.sanity_loss or _MONSTROUS.search(who.name))
    shown: Shown = {
        "id": who.actor_id,
        "name": who.name,
        "player": who.player,
        "monster": monster,
        "condition": _condition(who),
    }
    if who.player:
        shown["health"] = {"left": who.hp, "of": who.hp_max}
    return cast(Shown, {**shown, **_own_numbers(who)}) if seat.controls(who.actor_id) else shown
