"""A chase's screen: the track, the order of play and the cards."""

from hotfoot.games.chase.web.cards import cards_and_turn, numbers_of
from hotfoot.games.chase.web.people import ChaseViewer, is_on, people_of
from hotfoot.games.chase.web.track import track
from hotfoot.games.cthulhu.web.cards import own_sheet
from hotfoot.games.cthulhu.web.people import COLUMNS, row_of
from hotfoot.web.parts import Part, part
from hotfoot.web.table.layout import Layout, arrange


def screen(viewer: ChaseViewer) -> list[Part]:
    view, seat, people = viewer.view, viewer.seat, people_of(viewer)
    shown = (viewer.selected if seat.is_gm else None) or view["up"]
    actor = people.get((shown if seat.runs_the_game else seat.character) or "")
    cards, turn = cards_and_turn(viewer, people, people.get(shown or ""), actor)
    sheets = viewer.state.participants if seat.runs_the_game else {}
    layout = Layout(
        when=f"Round {view['round']}" if view["round"] else "The speed roll" if view["outran"] else "Setting up",
        classes="cthulhu chase",
        rows=[row_of(who, str(who.get("dex", "")), sheets.get(id_)) for id_, who in people.items()],
        order="Who was there" if view["outcome"] else "In DEX order",
        columns=COLUMNS,
        picked=actor["id"] if actor else None,
        scene=track(viewer, people),
        turn=turn,
        cards=cards,
        tools=part("keeper", "chase/cards.html:keeper", running=is_on(viewer)) if seat.is_gm and viewer.free else None,
        sheet=list(own_sheet(actor, *numbers_of(actor))) if viewer.player and actor else [],
    )
    return arrange(viewer, layout)
