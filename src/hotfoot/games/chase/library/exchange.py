"""Converting between a table's encounter and the library's `save/chase.json`."""

from collections.abc import Iterable

from hotfoot.core.play import Play
from hotfoot.core.shapes import Json, is_usable_id
from hotfoot.games.chase.events import NotCarried, Resumed
from hotfoot.games.chase.library.history import EVENT, History
from hotfoot.games.chase.library.saving import HISTORY, document, read_document
from hotfoot.games.chase.rules.fog import lift
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu.events import Arrived


def saved_document(chase: Chase, events: Iterable[Json]) -> Json:
    """What `ChaseSession.save` would write after these events. It holds no dice, since a table's are secret."""
    history = History()
    for event in map(EVENT.read, events):
        if isinstance(event, Resumed):
            history = HISTORY.read(event.history)
        elif not isinstance(event, Arrived | NotCarried):  # these belong to a table, and not to the record of play
            history.record([event])
    return document(chase, history)


def resume(saved: object, name: str | None, play: Play) -> Chase:
    """The state that a saved document holds. If it names no players, the quarries get the seats."""
    chase, history, _, left_out = read_document(saved, "The saved chase")
    chase.chase_id = name or chase.chase_id
    everyone = chase.participants.values()
    named = [who for who in everyone if who.player]
    for who in named or [who for who in everyone if who.side == "quarry"]:
        who.player = is_usable_id(who.actor_id)
        if not who.player:
            left_out.append(f"{who} gets no seat, since a seat's id may hold only letters, digits, '-' and '_'.")
    lift(chase, [])
    seated = [] if named else [who.actor_id for who in everyone if who.player]
    play.emit(Resumed(chase.round, seated, HISTORY.plain(history)))
    play.events += map(NotCarried, left_out)
    return chase
