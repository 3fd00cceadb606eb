"""What lasts from one fight to the next."""

from dataclasses import asdict
from typing import get_args

from hotfoot.core.game import Party, System
from hotfoot.core.seat import RESERVED
from hotfoot.core.shapes import Json, Shape
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.entries import Entry, combatant_of
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import Stat

_ENTRY: Shape[Entry] = Shape(Entry)
_CARRIED = ("wounds", "fortune", "marks", "dead")
_LASTING = ("id", "name", "type", *get_args(Stat), "max_fortune", *_CARRIED, "count", "weapons", "skills", "vehicle")


def _sheet(combatant: Combatant) -> Json:
    whole = asdict(combatant)
    return {key: whole[key] for key in _LASTING}


def _members(fight: Fight) -> dict[str, Json]:
    # Anybody with a vehicle counts as driving it, so a vehicle from this fight must not follow them into the next.
    return {c.id: _sheet(c) | {"vehicle": None} for c in (*fight.departed, *fight.combatants) if c.is_hero}


def _healed(sheet: Json) -> Json:
    """A full heal does not raise the dead."""
    return sheet | {"wounds": 0, "marks": 0, "fortune": max(sheet["fortune"], sheet.get("max_fortune", 0))}


FENG_SHUI = System(
    kind="fight",
    title="Feng Shui 2",
    sheet=lambda written: _sheet(combatant_of(_ENTRY.read(written), set(RESERVED))),
    carried=_CARRIED,
    healed=_healed,
    has_seat=lambda sheet: sheet["type"] == "pc",
)
PARTY: Party[Fight] = Party(key="combatants", members=_members)
