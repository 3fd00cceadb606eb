"""One seat's look at one step. A game makes that seat's screen from it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from hotfoot.core.seat import GM, SPECTATOR, Seat
from hotfoot.core.view import View
from hotfoot.table.snapshot import Snapshot
from hotfoot.web.table.log import Logged, live_log, whole_log
from hotfoot.web.table.people import Style, styles
from hotfoot.web.updates import Update

S = TypeVar("S")
V = TypeVar("V", bound=View)
T = TypeVar("T")


class Viewer(Generic[S, V]):
    """Parts are made from `view`, which is already filtered for the seat.

    `state` is not filtered. It is there to ask the rules what this seat may do.
    """

    def __init__(self, update: Update, seat: Seat, selected: str | None = None, head: Snapshot | None = None) -> None:
        """For a screen from the past, `head` is where the encounter stands now."""
        self._update, self._head = update, head
        self.snapshot = update.snapshot.in_hindsight(head or update.snapshot, seat)
        self.seat = self.snapshot.seated(seat)
        self.state: S = self.snapshot.state
        self.view = cast(V, self.snapshot.view(seat))
        self.selected = selected if self.seat.runs_the_game else None  # whom a game master acts for, out of turn
        self.player = self.snapshot.players.get(self.seat.name)  # their character's name
        self.free = not (self.view["ended"] or self.view["prompt"])  # the table takes a new command
        self.is_replay = head is not None
        self.has_seat = seat.character is not None  # even if they only watch this encounter
        self.screen = seat.screen
        self.is_up = self.free and not self.is_replay and self.player is not None and self.view["up"] == seat.character
        self.earliest = update.recent[0].step.seq  # of the steps in `log`

    def public(self, make: Callable[["Viewer[S, V]"], T]) -> T:
        """What `make` gives for a spectator. It is called once for all seats, and so can hold nobody's secret."""
        return self._update.once(make, lambda: make(Viewer(self._update, SPECTATOR, head=self._head)))

    @cached_property
    def styles(self) -> Mapping[str, Style]:
        """In the order that they came. The hidden have theirs already, so that revealing them changes nobody's."""
        players, everyone = self.snapshot.players, self.snapshot.game.cast(self.state, GM)
        party = (id_ for id_ in self._update.party if id_ in players or id_ not in everyone)
        return styles(tuple(dict.fromkeys((*party, *players))), tuple(id_ for id_ in everyone if id_ not in players))

    @cached_property
    def log(self) -> list[Logged]:
        """The recent steps that this seat knows of, the newest first. A player's replay leaves out the undone."""
        if self._head is None:
            return live_log(self._update, self.seat)
        past = whole_log(self._update, self.seat, self._head)
        return [entry for entry in past if self.seat.runs_the_game or not entry.undone]


AnyViewer = Viewer[Any, Any]
