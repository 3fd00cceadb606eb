"""The parts that every game's screen has. Their macros are in `parts.html`."""

from collections.abc import Callable, Iterable
from typing import Any

from hotfoot.core.view import NarratedEvent
from hotfoot.web.game import web_of
from hotfoot.web.log_parts import words_of
from hotfoot.web.parts import Part, part
from hotfoot.web.viewer import Viewer

AnyViewer = Viewer[Any, Any]


def header(viewer: AnyViewer, when: str) -> Part:
    """`when` says how far play has come, such as "Round 2"."""
    view, gm = viewer.view, viewer.seat.is_gm
    can_undo = viewer.snapshot.step.undo_to is not None
    undo = [part("undo", "parts.html:undo", seq=view["seq"], can_undo=can_undo)] if gm else []
    who = {"gm": gm, "player": viewer.player, "has_seat": viewer.has_seat}
    who["has_sheet"] = bool(viewer.player) and "character" in web_of(view["kind"]).panels
    return part("top", "parts.html:top", undo, name=view["name"], when=when, replay=viewer.is_replay, **who)


def board(viewer: AnyViewer, classes: str, *sections: Part) -> Part:
    """A game's sections, and then the log."""
    before = viewer.earliest + -viewer.earliest % 10  # rounded up, so that the link does not change with every step
    where = {"encounter": viewer.view["id"], "seat": viewer.seat.name, "before": before}
    entries = part("entries", "parts.html:log_entries", [entry.part for entry in viewer.log])
    earlier = part("earlier", "parts.html:earlier", **where) if viewer.earliest > 1 else None
    log = part("log", "parts.html:log", [entries, earlier])
    return part("board", "parts.html:board", [*sections, log], classes=classes)


def stage(viewer: AnyViewer, cards: Iterable[Part | None]) -> Part:
    """A game's cards, under the open question if there is one."""
    prompt = viewer.view["prompt"] and part(
        "prompt", "parts.html:prompt", prompt=viewer.view["prompt"], gm=viewer.seat.is_gm
    )
    return part("stage", "parts.html:stage", [prompt, *cards])


def turn(viewer: AnyViewer, contents: Iterable[Part | None]) -> Part:
    """The card that says whose turn it is. It cues the player who is up, through `cue.js`."""
    return part("turn", "parts.html:turn", contents, mine=viewer.is_up)


def outcome(viewer: AnyViewer, gist: Callable[[list[NarratedEvent]], list[NarratedEvent]] = list) -> Part:
    """What just happened. `gist` picks the events of the last step that are worth showing here."""
    last = viewer.log[0] if viewer.log else None
    events = gist(last.events) if last and last.seq > 1 and not last.undone else []
    if not last or not events or events[0]["type"] in ("asked", "ended"):
        return part("outcome", "parts.html:outcome", seq=None, events=[])
    return part("outcome", "parts.html:outcome", seq=last.seq, events=words_of(events))


def ending(viewer: AnyViewer) -> Part | None:
    view = viewer.view
    if not view["ended"]:
        return None
    return part("ending", "parts.html:ending", kind=view["kind"], seq=view["seq"], dice=view["dice"])
