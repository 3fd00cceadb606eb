"""Who may act and when, and the turns that take no roll."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted
from hotfoot.games.combat.commands import Delay, EndTurn, Flee, GiveUp, PickUp
from hotfoot.games.combat.events import Did, TurnEnded
from hotfoot.games.combat.state import Combat, Combatant
from hotfoot.games.cthulhu.scene import controlled


def must_be_there(who: Combatant, reach: int = 0) -> None:
    if who.fled:
        raise Refusal("out_of_combat", f"{who} has fled.")
    if who.arrives_in > reach:
        raise Refusal("not_here", f"{who} is still {counted(who.arrives_in, 'round')} away.")


def able_to_act(combat: Combat, actor_id: str, seat: Seat) -> Combatant:
    actor = controlled(combat, actor_id, seat)
    if actor.unconscious:
        raise Refusal("unconscious", f"{actor} is down, and cannot act.")
    if actor.gave_up:
        raise Refusal("out_of_combat", f"{actor} has given up.")
    must_be_there(actor)
    return actor


def is_early(combat: Combat, actor: Combatant) -> bool:
    """Whether only their readied gun puts them ahead of somebody who has still to act."""
    ahead = (who for who in combat.queue if who is not actor and not who.delayed and not who.hidden)
    return actor.readied and not actor.delayed and any(who.initiative > actor.dex for who in ahead)


def _with_a_turn_left(combat: Combat, actor_id: str, seat: Seat) -> Combatant:
    """A human Keeper may take people out of order, but can give nobody a second turn."""
    actor = able_to_act(combat, actor_id, seat)
    if combat.over:
        raise Refusal("combat_over", "The combat is decided: only one side is left in it.")
    if actor.turn_over:
        raise Refusal("already_acted", f"{actor} has had their turn in this round.")
    up = combat.up
    if up and up is not actor and not seat.is_gm and not (actor.delayed and not up.attacks_made):
        known = seat.runs_the_game or not up.hidden
        raise Refusal("not_your_turn", f"{up} is up, so {actor} must wait." if known else "Wait for the Keeper.")
    return actor


def on_turn(combat: Combat, actor_id: str, seat: Seat, *, attack: bool = False, early: bool = False) -> Combatant:
    """Somebody who may take their turn now. `early` is for what they may do at a readied gun's place in the order."""
    actor = _with_a_turn_left(combat, actor_id, seat)
    if attack and not actor.attacks_left:
        raise Refusal("no_attacks", f"{actor} dived for cover, which costs them this attack.")
    if actor.attacks_made and not attack:
        raise Refusal("already_acted", f"{actor} has begun to attack, and can only attack again or end the turn.")
    if not (early or seat.is_gm or actor.attacks_made) and is_early(combat, actor):
        raise Refusal("gun_readied", f"{actor} is up this early only to use a gun. Lower it, and wait for their DEX.")
    return actor


def spend_turn(actor: Combatant, *, gun: bool = False, attack: bool = False) -> None:
    """Whoever acts gets up, and loses their aim. Using a `gun` leaves it readied."""
    actor.prone, actor.aiming_at, actor.readied = False, None, gun
    actor.attacks_made += attack
    if not (attack and actor.attacks_left):
        actor.turn_over, actor.lost_attacks = True, 0


def may_end_turn(combat: Combat, command: EndTurn, seat: Seat) -> Combatant:
    return _with_a_turn_left(combat, command.actor_id, seat)


def end_turn(combat: Combat, command: EndTurn, play: Play) -> None:
    actor = may_end_turn(combat, command, play.seat)
    spend_turn(actor, gun=actor.readied)
    play.emit(TurnEnded(actor.actor_id, command.note))


def may_delay(combat: Combat, command: Delay, seat: Seat) -> Combatant:
    actor = on_turn(combat, command.actor_id, seat, early=True)
    if actor.delayed:
        raise Refusal("already_delayed", f"{actor} has delayed once already in this round. Act, or end the turn.")
    return actor


def delay(combat: Combat, command: Delay, play: Play) -> None:
    actor = may_delay(combat, command, play.seat)
    actor.delayed = max(who.delayed for who in combat.participants.values()) + 1
    play.emit(Did("delay", actor.actor_id))


def may_pick_up(combat: Combat, command: PickUp, seat: Seat) -> Combatant:
    actor = on_turn(combat, command.actor_id, seat)
    if not actor.dropped:
        raise Refusal("no_change", f"{actor} has dropped nothing.")
    return actor


def pick_up(combat: Combat, command: PickUp, play: Play) -> None:
    actor = may_pick_up(combat, command, play.seat)
    spend_turn(actor)
    actor.dropped = ()
    play.emit(Did("pick_up", actor.actor_id))


def may_flee(combat: Combat, command: Flee, seat: Seat) -> Combatant:
    actor = on_turn(combat, command.actor_id, seat)
    if actor.held_by:
        raise Refusal("held", f"{actor} is held, and must break free first.")
    return actor


def flee(combat: Combat, command: Flee, play: Play) -> None:
    actor = may_flee(combat, command, play.seat)
    spend_turn(actor)
    actor.fled = True
    play.emit(Did("flee", actor.actor_id))


def may_give_up(combat: Combat, command: GiveUp, seat: Seat) -> Combatant:
    """It can be done at any time."""
    actor = controlled(combat, command.actor_id, seat)
    if not actor.standing:
        raise Refusal("out_of_combat", f"{actor} is out of the combat already.")
    return actor


def give_up(combat: Combat, command: GiveUp, play: Play) -> None:
    actor = may_give_up(combat, command, play.seat)
    actor.gave_up = True
    play.emit(Did("stay_away" if actor.arrives_in else "give_up", actor.actor_id))
