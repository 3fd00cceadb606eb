"""Helping the driver."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import Assist
from hotfoot.games.chase.events import Assisted
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.skills import must_leave_it_to_the_keeper, number_for
from hotfoot.games.chase.rules.turns import able_to_act, must_be_their_turn, take_turn
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import ASSIST_SKILLS
from hotfoot.games.cthulhu.checks import Check, make_check


def must_be_a_passenger(participant: Participant) -> None:
    if participant.vehicle_id is None:
        raise Refusal("not_a_passenger", f"{participant} is not a passenger.")


def must_have_a_free_action(actor: Participant) -> None:
    if actor.free_action_used:
        rule = (
            "A passenger acts once a round."
            if actor.vehicle_id
            else "Anyone fires on the move once a round, and not after stopping."
        )
        raise Refusal("already_acted", f"{actor} has had their go. {rule}")


def may_assist(chase: Chase, command: Assist, seat: Seat) -> tuple[Participant, Check]:
    passenger = able_to_act(chase, command.actor_id, seat)
    must_be_a_passenger(passenger)
    must_leave_it_to_the_keeper(seat, None if command.skill in ASSIST_SKILLS else command.skill, command.target)
    must_have_a_free_action(passenger)
    must_be_their_turn(chase, passenger, seat)
    skill = command.skill or max(ASSIST_SKILLS, key=lambda skill: passenger.usual(skill) or 0)
    return passenger, Check(skill, number_for(passenger, skill, command.target, seat))


def assist(chase: Chase, command: Assist, play: Play) -> Assisted:
    """Takes a penalty die off the driver's next Pedal to the Metal. Helping twice takes off no more."""
    passenger, check = may_assist(chase, command, play.seat)
    driver = chase.mover_of(passenger)
    take_turn(chase, passenger, play)
    passenger.free_action_used = True
    assisted = Assisted(passenger.actor_id, driver.actor_id)
    play.emit(assisted)
    assisted.passed = make_check(passenger, check, play).passed
    if assisted.passed:
        driver.assist_penalty_reduction = 1
    return assisted
