"""A fight as its game master wrote it down, and the first sequence."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from hotfoot.core.limits import length
from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Path
from hotfoot.core.seat import RESERVED
from hotfoot.core.shapes import Flag, Name, NewId, Record
from hotfoot.core.words import slug
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.commands import MAX_COMBATANTS, Numbers
from hotfoot.fight.corrections import given_numbers
from hotfoot.fight.events import SequenceBegan
from hotfoot.fight.initiative import roll_initiative
from hotfoot.fight.state import Fight
from hotfoot.fight.tables import TEMPLATES, CharacterType
from hotfoot.fight.wounds import face_the_limit


@dataclass(slots=True, kw_only=True)
class Entry(Numbers):
    """Numbers left out come from the type's template. A `shot` skips the first initiative roll."""

    id: NewId | None = None
    name: Name | None = None
    type: CharacterType
    hidden: Flag = False


@dataclass(slots=True, kw_only=True)
class FightScenario(Record):
    kind: Literal["fight"]
    name: Name = "A fight"
    combatants: Annotated[list[Entry], length(1, MAX_COMBATANTS)]


def _combatant(entry: Entry, taken: set[str], path: Path) -> Combatant:
    name = entry.name or entry.id
    if name is None:
        raise BadInput("missing_key", "'name' is missing.", path)
    if entry.hidden and entry.type == "pc":
        raise BadInput("bad_value", "a player character cannot be hidden from the players.", (*path, "hidden"))
    id_ = entry.id or slug(name, entry.type, taken)
    taken.add(id_.casefold())
    template = TEMPLATES[entry.type]
    usual = {what: getattr(template, what) for what in ("attack", "defense", "toughness", "speed", "damage", "fortune")}
    numbers: dict[str, Any] = usual | given_numbers(entry, entry.type, path)
    return Combatant(id=id_, name=name, type=entry.type, hidden=entry.hidden, **numbers)


def start(scenario: FightScenario, play: Play) -> Fight:
    taken = set(RESERVED)
    for index, entry in enumerate(scenario.combatants):
        if entry.id is None:
            continue
        if entry.id.casefold() in taken:
            problem = f"the id {entry.id!r} is repeated. Give each combatant their own."
            raise BadInput("repeated_id", problem, ("combatants", index, "id"))
        taken.add(entry.id.casefold())
    entries = enumerate(scenario.combatants)
    fight = Fight(scenario.name, [_combatant(entry, taken, ("combatants", index)) for index, entry in entries])
    play.emit(SequenceBegan(fight.sequence))
    for combatant in fight.combatants:
        face_the_limit(fight, combatant, play)
        if combatant.able and combatant.shot is None:
            roll_initiative(combatant, play)
    return fight
