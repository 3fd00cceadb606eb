"""Leaving a chase, and its end."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.games.chase.commands import Conclude, GiveUp
from hotfoot.games.chase.events import Cause, Concluded, Left
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import is_escape
from hotfoot.games.chase.rules.turns import must_be_in_chase
from hotfoot.games.chase.state import Chase, Outcome
from hotfoot.games.cthulhu.handover import Fate
from hotfoot.games.cthulhu.scene import controlled


def leave(chase: Chase, participant: Participant, fate: Fate, cause: Cause, play: Play) -> None:
    """Passengers share their driver's fate, unless they were stranded first."""
    for leaver in (participant, *chase.riding_with(participant)):
        if leaver.in_chase:
            setattr(leaver, fate, True)
            leaver.movement_actions_remaining = 0
            play.emit(Left(leaver.actor_id, fate, cause))


def lose(chase: Chase, participant: Participant, cause: Cause, play: Play) -> None:
    leave(chase, participant, "captured" if participant.side == "quarry" else "dropped_out", cause, play)


def strand(chase: Chase, crew: list[Participant], play: Play) -> None:
    for member in crew:
        member.stranded = True
        member.movement_actions_remaining = 0
    for member in crew:
        if member.unconscious:
            lose(chase, member, "down", play)


def fall_if_down(chase: Chase, participant: Participant, play: Play) -> None:
    """An unconscious passenger is carried along. Anyone else who is down is out."""
    if participant.unconscious and participant.in_chase and (participant.vehicle_id is None or participant.stranded):
        strand(chase, chase.riding_with(participant), play)
        lose(chase, participant, "down", play)


def put_at(chase: Chase, mover: Participant, position: int) -> None:
    mover.position = position
    if mover.is_vehicle:
        for passenger in chase.riding_with(mover):
            if passenger.in_chase:
                passenger.position = position


def escape_if_there(chase: Chase, mover: Participant, play: Play) -> None:
    if mover.side == "quarry" and is_escape(chase.location_chain, mover.position):
        leave(chase, mover, "escaped", "reached", play)


def leave_the_stranded(chase: Chase, play: Play) -> None:
    for participant in chase.participants.values():
        if participant.stranded:
            lose(chase, participant, "stranded", play)


def _end(chase: Chase, rest: Fate, cause: Cause, play: Play) -> None:
    quarries = [p for p in chase.participants.values() if p.side == "quarry"]
    for quarry in quarries:
        leave(chase, quarry, rest, cause, play)
    known = [quarry for quarry in quarries if not quarry.hidden] or quarries  # a split would give the others away
    escaped = [quarry.escaped for quarry in known] or [rest == "escaped"]
    chase.outcome = "escaped" if all(escaped) else "split" if any(escaped) else "captured"
    chase.status, chase.dex_order = "concluded", []
    play.emit(Concluded(chase.outcome))


def end_if_over(chase: Chase, play: Play) -> None:
    """A chase ends when either side has nobody left in it."""
    everyone = chase.participants.values()
    still_in = None
    for participant in everyone:
        if participant.side != still_in and participant.in_chase:
            if still_in:
                return
            still_in = participant.side
    if chase.outcome is None and len({p.side for p in everyone}) == 2:
        _end(chase, "escaped", "unpursued", play)


def give_up(chase: Chase, command: GiveUp, play: Play) -> None:
    quitter = controlled(chase, command.actor_id, play.seat)
    must_be_in_chase(quitter)
    strand(chase, chase.riding_with(quitter), play)
    lose(chase, quitter, "gave_up", play)


def _fate_of_the_rest(chase: Chase, outcome: Outcome) -> Fate:
    if outcome != "split":
        return outcome
    quarries = [p for p in chase.participants.values() if p.side == "quarry"]
    escaped, captured = any(p.escaped for p in quarries), any(p.captured for p in quarries)
    if escaped == captured:
        raise Refusal("bad_outcome", "Say what becomes of the quarries who are still running: escaped or captured.")
    return "captured" if escaped else "escaped"


def conclude(chase: Chase, command: Conclude, play: Play) -> None:
    play.seat.must_be_gm("decide how a chase ends")
    _end(chase, _fate_of_the_rest(chase, command.outcome), "ruled", play)
