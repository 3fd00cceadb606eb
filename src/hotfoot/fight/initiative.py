"""Sequences, and getting onto the shot counter."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.commands import NextSequence, Reveal
from hotfoot.fight.escapes import complete_escapes
from hotfoot.fight.events import InitiativeRolled, Revealed, SequenceBegan
from hotfoot.fight.state import Fight


def roll_initiative(combatant: Combatant, play: Play, *, ask: bool = False) -> None:
    key = f"initiative:{combatant.id}"
    if ask:
        die = play.typed(key, combatant.id, f"Roll a die for {combatant}'s initiative. What does it show?", 1, 6)
    else:
        die = play.roll(6, key)
    carried = min(combatant.shot or 0, 0)
    combatant.shot = max(die + combatant.speed + carried, 0)
    play.emit(InitiativeRolled(combatant.id, die, combatant.speed, carried, combatant.shot, typed=ask))


def may_start_sequence(fight: Fight, command: NextSequence, seat: Seat) -> None:
    seat.must_run_the_game("start the next sequence")
    if command.ask_players:
        seat.must_be_trusted_with_dice()
    if not seat.is_gm and (up := fight.up):
        raise Refusal("sequence_not_over", f"{up} still has to act, on shot {up.shot}.")


def next_sequence(fight: Fight, command: NextSequence, play: Play) -> None:
    may_start_sequence(fight, command, play.seat)
    early = fight.up is not None
    complete_escapes(fight, "sequence_ended", play)
    fight.sequence += 1
    play.emit(SequenceBegan(fight.sequence, early))
    for combatant in fight.combatants:
        if combatant.able:
            roll_initiative(combatant, play, ask=command.ask_players and combatant.type == "pc")
        else:
            combatant.shot = None


def reveal(fight: Fight, command: Reveal, play: Play) -> None:
    play.seat.must_run_the_game("reveal someone")
    combatant = fight.find(command.actor)
    if not combatant.hidden:
        raise Refusal("not_hidden", f"{combatant} is already in plain sight.")
    combatant.hidden = False
    play.emit(Revealed(combatant.id))
    if combatant.able and combatant.shot is None:
        roll_initiative(combatant, play)
