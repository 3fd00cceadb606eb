"""Chases, as the table runs them."""

from contextlib import suppress

from hotfoot.chase.commands import AddParticipant, AddPassenger, Command, RunAnyway
from hotfoot.chase.history import EVENT
from hotfoot.chase.odds import prospect
from hotfoot.chase.people import PARTY
from hotfoot.chase.rules import apply
from hotfoot.chase.saving import CHASE as STATE
from hotfoot.chase.scenario import ChaseScenario, get_going, start
from hotfoot.chase.state import Chase
from hotfoot.chase.telling import tell
from hotfoot.chase.view import view
from hotfoot.core.game import Game
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Shape


def _rule(chase: Chase, command: Command, play: Play) -> None:
    apply(chase, command, play)
    if isinstance(command, AddParticipant | AddPassenger) and command.player and not command.spend_luck:
        chase.participants[command.actor_id].spend_luck = "ask"
    elif isinstance(command, RunAnyway):
        with suppress(Refusal):  # the road is too short to spread out on, and the Keeper must extend it first
            get_going(chase, play)


CHASE: Game[Chase] = Game(
    kind="chase",
    rules=2,
    scenario=Shape(ChaseScenario),
    state=STATE,
    command=Command,
    event=EVENT,
    start=start,
    rule=_rule,
    finish=lambda chase, play: None,  # a chase that is called off has no outcome
    view=view,
    tell=tell,
    odds=prospect,
    cast=lambda chase, seat: {id_: who.name for id_, who in chase.participants.items()},
    players=lambda chase: {id_: who.name for id_, who in chase.participants.items() if who.player},
    party=PARTY,
)
