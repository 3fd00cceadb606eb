"""Who may act, in what order, and with how many actions."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted
from hotfoot.games.chase.commands import EndTurn
from hotfoot.games.chase.events import TurnBegan, TurnEnded
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu.scene import controlled


def must_be_in_chase(participant: Participant) -> None:
    if not participant.in_chase:
        fate = "escaped" if participant.escaped else "been captured" if participant.captured else "dropped out"
        raise Refusal("out_of_chase", f"{participant} has {fate}, and is out of the chase.")


def able_to_act(chase: Chase, actor_id: str, seat: Seat) -> Participant:
    actor = chase.participants.get(actor_id)
    if not (actor and seat.runs_the_game and actor.able):
        actor = controlled(chase, actor_id, seat)
        _must_be_able(actor)
    return actor


def _must_be_able(actor: Participant) -> None:
    if not actor.able:
        must_be_in_chase(actor)
        if actor.unconscious:
            raise Refusal("unconscious", f"{actor} is down, and cannot act.")
        raise Refusal("stranded", f"{actor}'s vehicle is going nowhere. They can get out, and go on on foot.")


def must_afford(chase: Chase, actor: Participant, cost: int) -> None:
    if cost > actor.movement_actions_remaining:
        if chase.round == 0:
            raise Refusal("no_round", "Nobody has movement actions until a round begins. Begin one first.")
        price, left = counted(cost, "movement action"), actor.movement_actions_remaining
        raise Refusal("no_actions", f"That costs {price}, and {actor} has {left} left this round.")


def must_have_an_attack(chase: Chase, actor: Participant) -> None:
    if chase.options.attacks == "per_round" and actor.attacks_made >= actor.attacks_per_round:
        raise Refusal("no_attacks", f"{actor} has made their {counted(actor.attacks_per_round, 'attack')} this round.")


def count_attack(chase: Chase, actor: Participant, target: Participant) -> None:
    """An attack on a player's character gives away an ambush."""
    actor.attacks_made += chase.options.attacks == "per_round"
    actor.hidden &= not target.player


def _handed_over_by(chase: Chase, actor: Participant) -> Participant | None:
    """Whoever is part-way through their turn just before `actor`. That turn ends when the Keeper acts for `actor`."""
    queue = [p for p in map(chase.participants.__getitem__, chase.dex_order) if p.waiting]
    return queue[0] if len(queue) > 1 and queue[0].actor_id == chase.acting and queue[1] is actor else None


def _in_order(chase: Chase, actor: Participant, seat: Seat) -> bool:
    if chase.round == 0 or chase.up is actor:
        return True
    if actor.actor_id == chase.acting and not (actor.waiting or actor.turn_over):
        return True  # They may still fire after their last action, until somebody else begins a turn.
    return seat.is_gm and _handed_over_by(chase, actor) is not None


def must_be_their_turn(chase: Chase, actor: Participant, seat: Seat) -> None:
    if (chase.enforce_order or not seat.is_gm) and not _in_order(chase, actor, seat):
        up = chase.up
        said = f"{up} is up, so {actor} must wait." if up else "The round is over. The Keeper begins the next one."
        if up and up.hidden and not seat.runs_the_game:
            said = "Wait for the Keeper."
        raise Refusal("not_your_turn", said)


def take_turn(chase: Chase, actor: Participant, play: Play) -> None:
    if chase.acting == actor.actor_id:
        return
    in_order = chase.up is actor or chase.round == 0
    if not in_order and (before := _handed_over_by(chase, actor)):
        before.turn_over = in_order = True
    chase.acting = actor.actor_id
    play.emit(TurnBegan(actor.actor_id, not in_order))


def may_end_turn(chase: Chase, command: EndTurn, seat: Seat) -> Participant:
    actor = able_to_act(chase, command.actor_id, seat)
    if actor.waiting or not seat.is_gm:
        must_be_their_turn(chase, actor, seat)
    return actor


def end_turn(chase: Chase, command: EndTurn, play: Play) -> None:
    actor = may_end_turn(chase, command, play.seat)
    if actor.waiting:
        take_turn(chase, actor, play)
        play.emit(TurnEnded(actor.actor_id))
    actor.turn_over, actor.movement_actions_remaining = True, 0
