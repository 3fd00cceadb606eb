"""Who may act, and what it costs them."""

from collections.abc import Iterator
from contextlib import contextmanager

from hotfoot.core.play import Play
from hotfoot.core.refusal import Forbidden, Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import listed
from hotfoot.games.fight.arithmetic import Value, if_changed
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Wait
from hotfoot.games.fight.events import ShotsSpent, Waited
from hotfoot.games.fight.state import TOP_SHOT, Fight


def controlled(fight: Fight, actor: str, seat: Seat) -> Combatant:
    combatant = fight.find(actor, seat)
    if not seat.controls(combatant.id):
        raise Forbidden("not_your_character", f"You can act only for your own character, not for {combatant}.")
    return combatant


def find_each(fight: Fight, ids: list[str], seat: Seat) -> list[Combatant]:
    found = [fight.find(id_, seat) for id_ in ids]
    for combatant in found:
        if ids.count(combatant.id) > 1:
            raise Refusal("repeated_target", f"{combatant} is named twice. Name each target once.")
    return found


def must_be_present(combatant: Combatant) -> None:
    if combatant.hidden:
        raise Refusal("hidden", f"{combatant} is hidden. Reveal them first.")
    if "cheesed_it" in combatant.status:
        raise Refusal("escaped", f"{combatant} has escaped the fight.")
    if not combatant.present:
        raise Refusal("out_of_fight", f"{combatant} is out of the fight.")


def must_be_able(combatant: Combatant) -> None:
    must_be_present(combatant)
    if not combatant.able:
        raise Refusal("escaping", f"{combatant} is running, and cannot act until stopped.")


def must_have_begun(fight: Fight) -> None:
    if awaited := fight.awaited:
        who = listed([str(c) for c in awaited]) if len(awaited) <= 4 else f"{len(awaited)} combatants"
        raise Refusal("initiative_first", f"Initiative is still to come for {who}.")


def able_to_act(fight: Fight, actor: str, seat: Seat) -> Combatant:
    """Finds the actor of a command that takes a turn, or refuses. Only a human game master may act out of order."""
    combatant = controlled(fight, actor, seat)
    must_be_able(combatant)
    must_have_begun(fight)
    if seat.is_gm:
        return combatant
    if "up_check_required" in combatant.status:
        raise Refusal("up_check_first", f"{combatant} must make an Up Check first.")
    up = fight.up
    if up is None:
        raise Refusal("sequence_over", "The sequence is over. The game master starts the next one.")
    if up is not combatant:
        raise Refusal("not_your_turn", f"{up} is up, on shot {up.shot}. {combatant} must wait.")
    return combatant


def must_be_allowed_a_cost(changed: int | None, seat: Seat) -> None:
    if changed is not None:
        seat.must_be_gm("change the cost of an action")


def move_by(combatant: Combatant, shots: int) -> None:
    """Moves somebody up the counter, or down it. Before they have rolled initiative, it counts towards that."""
    if combatant.shot is None:
        combatant.overspent -= shots
    else:
        combatant.shot = min(combatant.shot + shots, TOP_SHOT - 1)


def spend(
    fight: Fight, actor: Combatant, shots: int, usual: Value | None = None, interrupt: bool = False
) -> ShotsSpent:
    """Moves `actor` down the counter. The caller emits the returned event after the events of the action itself."""
    out_of_turn = not interrupt and fight.up is not actor
    move_by(actor, -shots)
    if usual is None or usual.total == shots:
        return ShotsSpent(
            actor.id, shots, actor.shot, out_of_turn, terms=if_changed(usual.counted(fight.sequence)) if usual else []
        )
    return ShotsSpent(actor.id, shots, actor.shot, out_of_turn, usual.total)


@contextmanager
def turn_kept(fight: Fight) -> Iterator[None]:
    """Whoever is up wins every tie on their shot, whatever happens inside the block."""
    up = fight.up
    shot = up.shot if up else None
    yield
    if up and shot and up.shot == shot and up.able and fight.up is not up:
        fight.held = (up.id, shot)


def wait(fight: Fight, command: Wait, play: Play) -> None:
    actor = able_to_act(fight, command.actor, play.seat)
    play.emit(Waited(actor.id))
    play.emit(spend(fight, actor, command.shots))
