"""Whether a fight that came from a file is one that a scenario, and play, could have led to."""

from dataclasses import asdict

from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Name, Shape, keys_of
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import AddEffect, Adjust
from hotfoot.games.fight.entries import ENTRY, MAX_COMBATANTS, Entry, combatant_of
from hotfoot.games.fight.rules.effects import MAX_EFFECTS
from hotfoot.games.fight.state import Fight

#: Play can take these numbers past a scenario's limits, so they are not checked if a step left them unchanged.
_RUNNING = ("shot", "wounds", "marks", "chase_points", "condition_points")

_EFFECT: Shape[AddEffect] = Shape(AddEffect)
_ADJUST: Shape[Adjust] = Shape(Adjust)
_NAME: Shape[str] = Shape(Name)


def _must_be_writable(combatant: Combatant, before: Combatant | None) -> None:
    entry = {key: value for key, value in asdict(combatant).items() if key in keys_of(Entry)}
    for key in _RUNNING:
        if before and entry[key] == getattr(before, key):
            del entry[key]
    if combatant_of(ENTRY.read(entry), set()).id != combatant.id or len(combatant.effects) > MAX_EFFECTS:
        raise BadInput("bad_value", "A combatant has spaces around their id, or too many effects.")
    for effect in combatant.effects:
        _EFFECT.read({"actor": combatant.id, "name": effect.name, "changes": effect.changes, "amount": effect.amount})


def must_be_sound(fight: Fight, before: Fight | None) -> None:
    _NAME.read(fight.name)
    if before is None or fight.sequence != before.sequence:
        _ADJUST.read({"sequence": fight.sequence})
    earlier = {c.id: c for c in before.everyone} if before else {}
    for combatant in fight.everyone:
        _must_be_writable(combatant, earlier.get(combatant.id))
    ids = [c.id.casefold() for c in fight.combatants]
    if len(set(ids)) < len(ids) or len(ids) > MAX_COMBATANTS:
        raise BadInput("bad_value", "An id is repeated, or there are too many combatants.")
    runners = [c.id for c in fight.combatants if "cheesing_it" in c.status]
    drivers = {id_ for pair in fight.near for id_ in pair}
    seen = {c.id for c in fight.combatants if not c.hidden}
    escaping = [escape.runner for escape in fight.escapes]
    if sorted(runners) != sorted(escaping) or not seen.issuperset({*runners, *drivers}):
        raise BadInput("bad_value", "An escape or a gap names somebody who is not there.")
