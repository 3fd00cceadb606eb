"""Hidden foes. The players learn nothing of one until it is revealed, or has to do with somebody whom they see."""

from collections.abc import Hashable

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.games.combat.commands import Reveal
from hotfoot.games.combat.events import Did
from hotfoot.games.combat.state import Combat, Combatant


def visibility(combat: Combat) -> dict[Hashable, bool]:
    return {id_: not who.hidden for id_, who in combat.participants.items()}


def conceal(combat: Combat, ids: frozenset[str]) -> None:
    for id_ in ids:
        combat.participants[id_].hidden = True


def come_to_light(one: Combatant, other: Combatant, play: Play) -> None:
    """Call it after any question to a player, so that the question does not name somebody who is still hidden."""
    if one.hidden != other.hidden:
        found = one if one.hidden else other
        found.hidden = False
        play.emit(Did("revealed", found.actor_id))


def reveal(combat: Combat, command: Reveal, play: Play) -> None:
    play.seat.must_run_the_game("reveal or hide somebody")
    who = combat.find(command.actor_id)
    if who.hidden == command.hidden:
        raise Refusal("no_change", f"{who} is {'hidden' if who.hidden else 'in plain sight'} already.")
    if command.hidden and (
        who.player or who.held_by or any(p.held_by == who.actor_id for p in combat.participants.values())
    ):
        raise Refusal("in_plain_sight", f"{who} cannot be hidden, being a player's character or in a hold.")
    who.hidden = command.hidden
    play.emit(Did("hidden" if who.hidden else "revealed", who.actor_id))
