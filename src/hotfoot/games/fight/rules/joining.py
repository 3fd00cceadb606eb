"""Combatants who come and go in the middle of a fight."""

from dataclasses import replace

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.seat import RESERVED, Seat
from hotfoot.core.shapes import MAX_NAME
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Add, Remove
from hotfoot.games.fight.entries import MAX_COMBATANTS, Entry, combatant_of
from hotfoot.games.fight.events import Joined, Removed
from hotfoot.games.fight.rules.initiative import enter_the_order, shot_in_play
from hotfoot.games.fight.rules.wounds import face_the_limit
from hotfoot.games.fight.state import Fight


def _copies(fight: Fight, entry: Entry, copies: int) -> list[Entry]:
    """Copies are numbered, skipping any name that is in use."""
    name = entry.name or entry.id
    if copies == 1 or name is None:
        return [entry]
    used = {c.name for c in fight.combatants}
    names = (f"{name[: MAX_NAME - 4]} {number}" for number in range(1, copies + len(used) + 1))
    return [replace(entry, id=None, name=free) for free in names if free not in used][:copies]


def _newcomers(fight: Fight, command: Add, seat: Seat) -> list[Combatant]:
    seat.must_run_the_game("add a combatant")
    entry = command.combatant
    if entry.shot is not None:
        seat.must_be_gm("choose a shot; leave it out, and Hotfoot rolls initiative")
    if len(fight.combatants) + command.copies > MAX_COMBATANTS:
        raise Refusal("fight_full", f"A fight holds {MAX_COMBATANTS} combatants. Remove somebody first.")
    taken = {*RESERVED, *(c.id.casefold() for c in fight.combatants)}
    if entry.id and command.copies == 1 and entry.id.casefold() in taken:
        raise BadInput("repeated_id", f"the id {entry.id!r} is in use. Pick another.", ("combatant", "id"))
    # A newcomer must not take a removed hero's id, since that hero's player would then control them.
    taken |= {c.id.casefold() for c in fight.departed if c.is_hero}
    newcomers = [combatant_of(copy, taken, ("combatant",)) for copy in _copies(fight, entry, command.copies)]
    if newcomers[0].is_hero:
        seat.must_be_gm("add a hero")
    return newcomers


def add(fight: Fight, command: Add, play: Play) -> None:
    newcomers = _newcomers(fight, command, play.seat)
    in_play = shot_in_play(fight)
    for newcomer in newcomers:
        if earlier := next((c for c in fight.departed if c.id == newcomer.id), None):
            fight.departed.remove(earlier)
            newcomer.owes_death_check, newcomer.old_marks = earlier.owes_death_check, earlier.old_marks
            newcomer.death_checked = earlier.death_checked
        fight.combatants.append(newcomer)
        play.emit(Joined(newcomer.id))
        face_the_limit(fight, newcomer, play)
        enter_the_order(newcomer, in_play, play, typed=True)


def remove(fight: Fight, command: Remove, play: Play) -> None:
    play.seat.must_be_gm("remove a combatant")
    leaver = fight.find(command.actor)
    fight.close_escape(leaver)
    fight.forget_gaps(leaver)
    fight.combatants.remove(leaver)
    if leaver.is_hero or leaver.hidden:
        fight.departed.append(leaver)
    play.emit(Removed(leaver.id, leaver.name, leaver.hidden))
