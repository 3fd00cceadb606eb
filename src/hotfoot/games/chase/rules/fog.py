"""The concealed road. All that a player is shown is worked out from `as_seen`, which leaves that part out."""

from collections.abc import Hashable
from dataclasses import replace

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import SPECTATOR, Seat
from hotfoot.games.chase.commands import Conceal
from hotfoot.games.chase.events import Concealed
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Location
from hotfoot.games.chase.state import Chase, Fog
from hotfoot.games.chase.tables import PEDAL_PENALTY

#: This stands in for concealed road. It is as long as the longest move, so no offer reveals where the road ends.
_BLANK_ROAD = [Location() for _ in range(max(PEDAL_PENALTY))]


def in_sight(chase: Chase, seat: Seat) -> int:
    """How many locations this seat can see."""
    if chase.fog is None or seat.runs_the_game:
        return len(chase.location_chain)
    return min(chase.fog.reached + chase.fog.sight + 1, len(chase.location_chain))


def as_seen(chase: Chase, seat: Seat) -> Chase:
    """Returns the chase with clear road in place of what this seat cannot see. The result must not be changed."""
    seen = in_sight(chase, seat)
    if seen == len(chase.location_chain):
        return chase
    return replace(chase, location_chain=chase.location_chain[:seen] + _BLANK_ROAD)


def out_of_sight(chase: Chase, who: Participant, seat: Seat) -> bool:
    return who.position >= max(in_sight(chase, seat), 1) and not seat.runs_the_game


def visibility(chase: Chase) -> dict[Hashable, bool]:
    """Whether the players see each position on the road, and know of each participant."""
    seen = in_sight(chase, SPECTATOR)
    road: dict[Hashable, bool] = {position: position < seen for position in range(len(chase.location_chain))}
    return road | {id_: not who.hidden for id_, who in chase.participants.items()}


def conceal_from(chase: Chase, secrets: frozenset[int | str]) -> None:
    """Ends the players' sight just before the nearest secret position, though each still sees their next step."""
    if positions := [secret for secret in secrets if isinstance(secret, int)]:
        chase.fog = Fog(sight=1, reached=max(min(positions) - 2, 0))
        lift(chase, [])
    for id_, who in chase.participants.items():
        who.hidden |= id_ in secrets


def scouts(chase: Chase) -> list[Participant]:
    """Those from whom sight is counted: the players' characters, or everybody if there are none."""
    everyone = list(chase.participants.values())
    return [who for who in [who for who in everyone if who.player] or everyone if not who.escaped]


def lift(chase: Chase, before: list[Participant]) -> None:
    """Reveals the road up to the furthest that a scout has travelled, and whoever was hidden and is now in sight.

    Somebody who is hidden at the first location stays so until they leave it.

    `before` lists the scouts before the command. Anybody who had already escaped is left out, since they are carried
    to the end of any new road without seeing it.
    """
    if chase.fog:
        chase.fog.reached = max([chase.fog.reached, *(p.position for p in (*before, *scouts(chase)))])
    for who in chase.participants.values():
        if who.hidden:
            crew = [other for other in chase.participants.values() if chase.mover_of(other) is chase.mover_of(who)]
            unseen = who.position == 0 or out_of_sight(chase, who, SPECTATOR)
            who.hidden = unseen and all(member.hidden for member in crew)


def conceal(chase: Chase, command: Conceal, play: Play) -> None:
    play.seat.must_run_the_game("conceal or reveal the road")
    if command.sight == (chase.fog and chase.fog.sight):
        raise Refusal("no_change", "The players see that much of the road already.")
    reached = chase.fog.reached if chase.fog else 0
    chase.fog = None if command.sight is None else Fog(sight=command.sight, reached=reached)
    lift(chase, [])
    play.emit(Concealed(command.sight))
