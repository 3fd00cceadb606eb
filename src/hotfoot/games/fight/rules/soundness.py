"""Whether a fight that came from a file is one that a scenario, and play, could have led to."""

from dataclasses import asdict

from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Name, Shape, keys_of
from hotfoot.games.fight.combatant import Combatant, Effect
from hotfoot.games.fight.commands import AddEffect, Adjust, Check
from hotfoot.games.fight.entries import ENTRY, MAX_COMBATANTS, Attacks, Entry, combatant_of
from hotfoot.games.fight.rules.effects import MAX_EFFECTS
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import SIDES

#: Play can take these numbers past a scenario's limits, so they are not checked if a step left them unchanged.
_RUNNING = ("shot", "wounds", "marks", "chase_points", "condition_points")

_EFFECT: Shape[AddEffect] = Shape(AddEffect)
_ADJUST: Shape[Adjust] = Shape(Adjust)
_CHECK: Shape[Check] = Shape(Check)
_COMBATANT: Shape[Combatant] = Shape(Combatant)
_ATTACKS: Shape[dict[str, int]] = Shape(Attacks)
_NAME: Shape[str] = Shape(Name)


def _must_be_writable(combatant: Combatant, before: Combatant | None) -> None:
    entry = {key: value for key, value in _COMBATANT.plain(combatant).items() if key in keys_of(Entry)}
    entry["schticks"] = combatant.schticks.written
    # A weapon may come back from another fight without its attack, so its name is checked apart.
    _ATTACKS.read(entry.pop("attacks"))
    for key in _RUNNING:
        if before and entry[key] == getattr(before, key):
            del entry[key]
    if combatant_of(ENTRY.read(entry), set()).id != combatant.id:
        raise BadInput("bad_value", "A combatant has spaces around their id.")
    _must_be_addable(combatant.effects, MAX_EFFECTS)


def _must_be_addable(effects: list[Effect], most: int) -> None:
    if sum(effect.source is None for effect in effects) > most:
        raise BadInput("bad_value", "There are too many effects.")
    for effect in effects:
        _EFFECT.read({"name": effect.name, "changes": effect.changes, "amount": effect.amount})


def must_be_sound(fight: Fight, before: Fight | None) -> None:
    _NAME.read(fight.name)
    if before is None or fight.sequence != before.sequence:
        _ADJUST.read({"sequence": fight.sequence})
    earlier = {c.id: c for c in before.everyone} if before else {}
    for combatant in fight.everyone:
        _must_be_writable(combatant, earlier.get(combatant.id))
    _must_be_addable(fight.effects, MAX_EFFECTS * len(SIDES))
    for owed in fight.checks:
        _CHECK.read(asdict(owed))
    ids = [c.id.casefold() for c in fight.combatants]
    if len(set(ids)) < len(ids) or len(ids) > MAX_COMBATANTS:
        raise BadInput("bad_value", "An id is repeated, or there are too many combatants.")
    runners = [c.id for c in fight.combatants if "cheesing_it" in c.status]
    named = {id_ for pair in fight.near for id_ in pair} | {owed.actor for owed in fight.checks}
    named |= {id_ for crash in fight.crashes for id_ in crash.aboard}
    named |= {c.rides_with for c in fight.combatants if c.rides_with and not c.hidden}
    seen = {c.id for c in fight.combatants if not c.hidden}
    escaping = [escape.runner for escape in fight.escapes]
    if sorted(runners) != sorted(escaping) or not seen.issuperset({*runners, *named}):
        raise BadInput("bad_value", "An escape, a gap, a check or a ride names somebody who is not there.")
