"""A seat's whole screen, and its panels. Templates are given only what the seat may see."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.table.snapshot import Snapshot, log_entries
from hotfoot.table.table import Table
from hotfoot.web.hub import Update, update_at
from hotfoot.web.rendering import render


class GameScreen(Protocol):
    """What `web/<kind>_screen.py` adds to the view, for the templates in `templates/<kind>/`."""

    PANELS: tuple[str, ...]

    def screen(self, snapshot: Snapshot, view: Any, seat: Seat, selected: str | None) -> Json: ...

    def panel(self, snapshot: Snapshot, view: Any, seat: Seat, name: str, asked: Mapping[str, str]) -> Json: ...


def _screen_of(snapshot: Snapshot) -> GameScreen:
    return cast(GameScreen, import_module(f"hotfoot.games.{snapshot.step.kind}.web.screen"))


def screen(update: Update, seat: Seat, selected: str | None = None, head: Snapshot | None = None) -> str:
    """For a screen from the past, `head` is where the encounter stands now."""
    skips_undone = head is not None and not seat.runs_the_game
    head = head or update.snapshot
    snapshot = update.snapshot.in_hindsight(head, seat)
    seat = snapshot.seated(seat)
    view = snapshot.view(seat)
    entries = log_entries(list(update.recent), head, seat)
    log = [entry for entry in reversed(entries) if entry["events"] and not (skips_undone and entry["undone"])]
    return render(
        f"{snapshot.step.kind}/screen.html",
        view=view,
        seat=seat,
        log=log,
        earlier=update.recent[0].step.seq,
        can_undo=snapshot.step.undo_to is not None,
        player=snapshot.players.get(seat.name),
        **_screen_of(snapshot).screen(snapshot, view, seat, selected),
    )


def replay(table: Table, id_: str, seat: Seat, seq: int) -> str:
    """The screen after a step. In place of a step that was undone, players get the one that the undo went back to."""
    shown = seq if seat.runs_the_game else table.standing(id_, seq)
    return screen(update_at(table, id_, shown), seat, head=table.head(id_))


def panel(snapshot: Snapshot, seat: Seat, name: str, asked: Mapping[str, str]) -> str:
    game, seat = _screen_of(snapshot), snapshot.seated(seat)
    if name not in game.PANELS:
        raise NotFound("unknown_panel", f"There is no panel called {quoted(name)}.")
    view = snapshot.view(seat)
    return render(
        f"{snapshot.step.kind}/{name}.html", view=view, seat=seat, **game.panel(snapshot, view, seat, name, asked)
    )
