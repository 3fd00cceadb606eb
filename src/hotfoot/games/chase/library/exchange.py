"""Converting between a table's encounter and the library's `save/chase.json`."""

from collections.abc import Iterable
from contextlib import suppress

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Json, NewId, Shape
from hotfoot.games.chase.events import Arrived, Resumed
from hotfoot.games.chase.library.history import EVENT, History
from hotfoot.games.chase.library.saving import HISTORY, document, read_document
from hotfoot.games.chase.rules.fog import lift
from hotfoot.games.chase.state import Chase

_SEAT_NAME: Shape[str] = Shape(NewId)


def saved_document(chase: Chase, events: Iterable[Json]) -> Json:
    """What `ChaseSession.save` would write after these events. It holds no dice, since a table's are secret."""
    history = History()
    for event in map(EVENT.read, events):
        if isinstance(event, Resumed):
            history = HISTORY.read(event.history)
        elif not isinstance(event, Arrived):  # the library has no roster, and its format has no such event
            history.record([event])
    return document(chase, history)


def resume(saved: object, name: str | None, play: Play) -> Chase:
    """The state that a saved document holds. If it names no players, the quarries get the seats."""
    chase, history, _ = read_document(saved, "The saved chase")
    chase.chase_id = name or chase.chase_id
    everyone = chase.participants.values()
    named = [who for who in everyone if who.player]
    for who in named or [who for who in everyone if who.side == "quarry"]:
        who.player = False
        with suppress(BadInput):  # the library takes ids that cannot name a seat
            who.player = _SEAT_NAME.read(who.actor_id) == who.actor_id
    lift(chase, [])
    seated = [] if named else [who.actor_id for who in everyone if who.player]
    play.emit(Resumed(chase.round, seated, HISTORY.plain(history)))
    return chase
