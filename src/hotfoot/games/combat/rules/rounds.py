"""What follows from every command: the outcome, and the next round."""

from hotfoot.core.play import Play
from hotfoot.games.combat.commands import BeginRound
from hotfoot.games.combat.events import Concluded, Did, RoundBegan
from hotfoot.games.combat.rules.aid import roll_for_the_dying
from hotfoot.games.combat.rules.melee import keep_holds
from hotfoot.games.combat.state import Combat, Outcome


def _outcome(combat: Combat) -> Outcome | None:
    everyone = combat.participants.values()
    sides = {who.side for who in everyone if who.standing}
    if len(sides) > 1:
        return None
    if any(who.fled and not who.hidden and who.side not in sides for who in everyone):
        return "fled"
    return sides.pop() if sides else "nobody"


def _next_round(combat: Combat, play: Play) -> None:
    roll_for_the_dying(combat, play)
    combat.round += 1
    play.emit(RoundBegan(combat.round))
    for who in combat.participants.values():
        who.begin_round()
        who.turn_over, who.delayed = False, 0
        if who.arrives_in and not who.gave_up:
            who.arrives_in -= 1
            if not who.arrives_in and not who.unconscious:
                play.emit(Did("reached", who.actor_id))


def begin_round(combat: Combat, command: BeginRound, play: Play) -> None:
    play.seat.must_be_gm("cut a round short")
    _next_round(combat, play)


def settle(combat: Combat, play: Play) -> None:
    """The outcome is not final: it goes again if somebody joins, or is brought round."""
    keep_holds(combat, play)
    before, combat.outcome = combat.outcome, _outcome(combat)
    if combat.outcome and combat.outcome != before:
        play.emit(Concluded(combat.outcome))
    while not (combat.over or any(who.waiting for who in combat.participants.values())):
        _next_round(combat, play)
