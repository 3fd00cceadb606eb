"""What lasts from one fight to the next."""

from hotfoot.core.game import Party
from hotfoot.core.shapes import Json, Shape
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.scenario import Entry, _combatant
from hotfoot.fight.state import Fight

_ENTRY: Shape[Entry] = Shape(Entry)
_LASTING = (
    "id",
    "name",
    "type",
    "attack",
    "defense",
    "toughness",
    "speed",
    "damage",
    "fortune",
    "wounds",
    "marks",
    "count",
)


def _sheet(combatant: Combatant) -> Json:
    return {key: getattr(combatant, key) for key in _LASTING}


PARTY: Party[Fight] = Party(
    key="combatants",
    sheet=lambda written: _sheet(_combatant(_ENTRY.read(written), set(), ())),
    members=lambda fight: {c.id: _sheet(c) for c in fight.combatants if c.is_hero},
    carried=("wounds", "fortune", "marks"),
    healed=lambda sheet: sheet | {"wounds": 0, "marks": 0},
    has_seat=lambda sheet: sheet["type"] == "pc",
)
