"""Beginning a round."""

from operator import attrgetter

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import BeginRound
from hotfoot.games.chase.events import RoundBegan
from hotfoot.games.chase.rules.outcome import end_if_over, escape_if_there, fall_if_down, leave_the_stranded
from hotfoot.games.chase.state import Chase

_DEX = attrgetter("dex")


def must_have_both_sides(chase: Chase) -> None:
    sides = [participant.side for participant in chase.participants.values()]
    for side in ("quarry", "pursuer"):
        if side not in sides:
            raise Refusal("one_sided", f"A chase needs a {side}. Add one first.")


def must_have_a_road(chase: Chase) -> None:
    if not chase.location_chain:
        raise Refusal("no_locations", "There are no locations yet. Cut to the chase first.")


def may_begin_round(chase: Chase, seat: Seat) -> None:
    if not seat.is_gm:
        seat.must_run_the_game("begin a round")
        if up := chase.up:
            raise Refusal("round_not_over", f"{up} has still to act, or to end their turn.")
    if chase.round == 0:
        must_have_both_sides(chase)
        must_have_a_road(chase)


def begin_round(chase: Chase, command: BeginRound, play: Play) -> dict[str, int]:
    """Starts a round, and returns everyone's movement actions in DEX order."""
    may_begin_round(chase, play.seat)
    if chase.round == 0:
        for participant in chase.participants.values():
            fall_if_down(chase, participant, play)
            escape_if_there(chase, participant, play)
    able = [participant for participant in chase.participants.values() if participant.able]
    if len(able) < len(chase.participants):
        leave_the_stranded(chase, play)
        end_if_over(chase, play)
        if chase.outcome:
            return {}
    # Somebody hidden does not set the pace, which would give them away.
    slowest = min([(p.hidden, p.mov_adjusted) for p in able if p.vehicle_id is None])[1]
    able.sort(key=_DEX, reverse=True)  # stable, so ties go to whoever was added first
    actions = {}
    for participant in able:
        participant.turn_over = participant.free_action_used = False
        participant.begin_round()
        earned = 0 if participant.vehicle_id else 1 + max(participant.mov_adjusted - slowest, 0)
        if participant.movement_debt:
            paid = min(participant.movement_debt, earned)
            participant.movement_debt -= paid
            earned -= paid
        actions[participant.actor_id] = participant.movement_actions = participant.movement_actions_remaining = earned
    chase.round += 1
    chase.dex_order, chase.acting = list(actions), None
    play.emit(RoundBegan(chase.round, list(actions), actions))
    return actions
