"""Chases, as the table runs them."""

from contextlib import suppress

from hotfoot.chase.commands import AddParticipant, AddPassenger, Command, RunAnyway
from hotfoot.chase.fog import conceal_from, visibility
from hotfoot.chase.history import EVENT
from hotfoot.chase.odds import prospect
from hotfoot.chase.people import PARTY, must_be_writable
from hotfoot.chase.rules import apply
from hotfoot.chase.saving import CHASE as STATE
from hotfoot.chase.saving import must_hang_together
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


def _check(chase: Chase, before: Chase | None) -> None:
    must_hang_together(chase)
    for who in chase.participants.values():
        must_be_writable(who)


CHASE: Game[Chase] = Game(
    kind="chase",
    rules=2,
    revisions={},
    scenario=Shape(ChaseScenario),
    state=STATE,
    command=Command,
    event=EVENT,
    start=start,
    rule=_rule,
    finish=lambda chase, play: None,  # a chase that is called off has no outcome
    check=_check,
    view=view,
    visibility=visibility,
    conceal=conceal_from,
    tell=tell,
    odds=prospect,
    cast=lambda chase, seat: {id_: who.name for id_, who in chase.participants.items()},
    players=lambda chase: {id_: who.name for id_, who in chase.participants.items() if who.player},
    party=PARTY,
)
