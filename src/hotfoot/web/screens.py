"""A seat's whole screen, and its panels."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table
from hotfoot.web.game import web_of
from hotfoot.web.parts import ROOT, Part, group, html_of
from hotfoot.web.rendering import render
from hotfoot.web.updates import Update, update_at
from hotfoot.web.viewer import Viewer

_CUE = re.compile(r'data-cue="([^"]*)"')  # users' text cannot match, since its quotes are escaped


def screen_parts(update: Update, seat: Seat, selected: str | None = None, head: Snapshot | None = None) -> Part:
    return group(ROOT, web_of(update.snapshot.step.kind).screen(Viewer(update, seat, selected, head)))


def screen(update: Update, seat: Seat) -> Markup:
    return html_of(screen_parts(update, seat))


def cue_for(head: Snapshot, seat: Seat) -> str | None:
    """The words with which this seat's own screen would call its player, if it would."""
    found = _CUE.search(screen(Update((head,)), seat))
    return Markup(found[1]).unescape() if found else None


def replay(table: Table, id_: str, seat: Seat, seq: int) -> Markup:
    """The screen after a step. In place of a step that was undone, players get the one that the undo went back to."""
    shown = seq if seat.runs_the_game else table.standing(id_, seq)
    return html_of(screen_parts(update_at(table, id_, shown), seat, head=table.head(id_)))


def panel(
    update: Update, seat: Seat, name: str, asked: Mapping[str, str], roster: Callable[[], list[Json]] = list
) -> str:
    """A template calls `roster` if it offers the campaign's characters."""
    kind = update.snapshot.step.kind
    if name not in web_of(kind).panels:
        raise NotFound("unknown_panel", f"There is no panel called {quoted(name)}.")
    viewer: Viewer[Any, Any] = Viewer(update, seat)
    values = web_of(kind).panel(viewer, name, asked)
    return render(f"{kind}/{name}.html", view=viewer.view, seat=viewer.seat, roster=roster, **values)
