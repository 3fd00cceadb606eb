"""What a game puts on a screen, and the three ways in which that is arranged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hotfoot.web.game import web_of
from hotfoot.web.parts import Part, part
from hotfoot.web.table import cards, roster
from hotfoot.web.table.people import Person, Row
from hotfoot.web.viewer import AnyViewer

_PARTS = "table/layout.html:"
_FEW = 8  # With more people than this, the console's roster takes the whole height, and the scene moves aside.


@dataclass(kw_only=True)
class Layout:
    when: str  # how far play has come, such as "Round 2"
    classes: str = ""
    rows: Sequence[Row]  # in the order of play
    order: str  # what the roster is called, such as "In shot order"
    columns: Sequence[str] = ()  # the console's, besides health
    picked: str | None = None  # whom this seat acts for
    scene: Part | None = None  # a picture of where everybody stands
    turn: Part | None = None  # who is up, and what this seat can do
    cards: Sequence[Part | None] = ()  # whatever else is open
    tools: Part | None = None  # the game master's buttons, for the header
    sheet: Sequence[Part | None] = ()  # a player's own


def _header(viewer: AnyViewer, layout: Layout) -> Part:
    view, gm = viewer.view, viewer.seat.is_gm
    can_undo = viewer.snapshot.step.undo_to is not None
    tools = [layout.tools, part("undo", _PARTS + "undo", seq=view["seq"], can_undo=can_undo)] if gm else []
    who = {"gm": gm, "player": viewer.player, "has_seat": viewer.has_seat}
    who["has_sheet"] = bool(viewer.player) and "character" in web_of(view["kind"]).panels
    who["log"] = view["id"] if viewer.screen == "stage" else None
    return part("top", _PARTS + "top", tools, name=view["name"], when=layout.when, replay=viewer.is_replay, **who)


def _column(name: str, *parts: Part | None) -> Part:
    return part(name, _PARTS + "column", parts, name=name)


def _console(viewer: AnyViewer, layout: Layout, people: Mapping[str, Person]) -> list[Part | None]:
    rows = roster.console(viewer, layout.rows, layout.order, layout.columns, layout.picked)
    open_cards = _column("cards", cards.prompt(viewer), *layout.cards, cards.tour(viewer))
    if layout.scene and len(layout.rows) <= _FEW:
        return [layout.scene, _column("main", layout.turn, open_cards), _column("side", rows, cards.log(viewer))]
    return [_column("main", layout.scene, layout.turn, open_cards, cards.log(viewer)), _column("side", rows)]


def _hand(viewer: AnyViewer, layout: Layout, people: Mapping[str, Person]) -> list[Part | None]:
    own = people.get(viewer.seat.character or "")
    sheet = part("own", "table/people.html:own", layout.sheet, person=own) if own else None
    story = cards.outcome(viewer, people)
    main = _column("main", cards.prompt(viewer), layout.scene, story, *layout.cards, layout.turn, sheet)
    return [main, _column("side", roster.hand(viewer, layout.rows, layout.order), cards.log(viewer))]


def _stage(viewer: AnyViewer, layout: Layout, people: Mapping[str, Person]) -> list[Part | None]:
    main = _column("main", cards.outcome(viewer, people), _column("cards", *layout.cards))
    side = _column("side", cards.prompt(viewer), layout.turn, roster.stage(viewer, layout.rows, "foe"))
    return [layout.scene, main, side, roster.stage(viewer, layout.rows, "hero")]


def arrange(viewer: AnyViewer, layout: Layout) -> list[Part]:
    """The seat's whole screen."""
    people = {row.person.id: row.person for row in layout.rows}
    sections = {"console": _console, "hand": _hand, "stage": _stage}[viewer.screen](viewer, layout, people)
    board = part("board", _PARTS + "board", sections, classes=f"{viewer.screen} {layout.classes}")
    return [_header(viewer, layout), board]
