"""The game master's eraser."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.fight.commands import Adjust, Correct
from hotfoot.fight.entries import given_numbers
from hotfoot.fight.events import Corrected
from hotfoot.fight.initiative import roll_initiative
from hotfoot.fight.state import Fight
from hotfoot.fight.wounds import face_the_limit, put_out


def correct(fight: Fight, command: Correct, play: Play) -> None:
    play.seat.must_be_gm("correct a number")
    combatant = fight.find(command.actor)
    given = given_numbers(command, combatant.type)
    changes = {what: value for what, value in given.items() if value != getattr(combatant, what)}
    was_out, was_at_limit = "out_of_fight" in combatant.status, combatant.at_limit
    if not changes and command.out in (None, was_out):
        raise Refusal("nothing_to_correct", f"That would leave {combatant} unchanged.")
    if command.out is False and changes.get("count", combatant.count) == 0:
        raise Refusal("empty_group", f"Give {combatant} a head count to bring them back.")

    for what, value in changes.items():
        play.emit(Corrected(combatant.id, what, getattr(combatant, what), value))
        setattr(combatant, what, value)
    if not combatant.at_limit:
        combatant.clear("up_check_required")
    out = command.out
    if out is None:
        out = was_out and not (was_at_limit and not combatant.at_limit)
    if out and not was_out:
        play.emit(Corrected(combatant.id, "out", False, True))
        put_out(fight, combatant, play)
    elif was_out and not out:
        combatant.clear("out_of_fight")
        play.emit(Corrected(combatant.id, "out", True, False))
        if combatant.able and combatant.shot is None:
            roll_initiative(combatant, play)
    elif not was_at_limit:
        face_the_limit(fight, combatant, play)


def adjust(fight: Fight, command: Adjust, play: Play) -> None:
    play.seat.must_be_gm("correct a number")
    if command.sequence == fight.sequence:
        raise Refusal("nothing_to_correct", f"It is already sequence {fight.sequence}.")
    play.emit(Corrected(None, "sequence", fight.sequence, command.sequence))
    fight.sequence = command.sequence
