"""Chases, as the table runs them."""

from contextlib import suppress

from hotfoot.core.game import Game
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Shape
from hotfoot.games.chase.commands import AddParticipant, AddPassenger, Command, RunAnyway
from hotfoot.games.chase.library.history import EVENT
from hotfoot.games.chase.library.saving import CHASE as STATE
from hotfoot.games.chase.library.saving import must_hang_together
from hotfoot.games.chase.people import PARTY, must_be_writable
from hotfoot.games.chase.rules.dispatch import apply
from hotfoot.games.chase.rules.fog import conceal_from, visibility
from hotfoot.games.chase.scenario import ChaseScenario, get_going, start
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.narration.events import tell
from hotfoot.games.chase.view.odds import prospect
from hotfoot.games.chase.view.view import view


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


GAME: Game[Chase] = Game(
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
