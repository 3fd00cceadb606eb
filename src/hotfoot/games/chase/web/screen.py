"""A chase's screen: the track, the stage and the roster."""

from hotfoot.core.shapes import Json
from hotfoot.games.chase.view.records import LocationView
from hotfoot.games.chase.web.cards import cards
from hotfoot.games.chase.web.people import ChaseViewer, People, is_on, people_of
from hotfoot.web import table_parts
from hotfoot.web.parts import Part, part

_TRACK = "chase/track.html:"


def _mover(viewer: ChaseViewer, who: Json) -> Part:
    view = viewer.view
    aboard = {who["id"], *(rider["id"] for rider in who["crew"])}
    up = view["up"] if view["up"] in aboard and not view["ended"] else None
    data = {"who": who, "up": up, "mine": viewer.seat.character in aboard, "begun": bool(view["round"])}
    return part(f"mover-{who['id']}", _TRACK + "mover", **data)


def _place(viewer: ChaseViewer, at: LocationView, movers: list[Json]) -> Part:
    unseen = at["position"] >= viewer.view.get("players_see", at["position"] + 1)
    data = {"at": at, "movers": len(movers), "unseen": unseen, "editable": viewer.seat.is_gm and is_on(viewer)}
    return part(f"at-{at['position']}", _TRACK + "place", [_mover(viewer, who) for who in movers], **data)


def _track(viewer: ChaseViewer, people: People) -> Part:
    """Each location, with those who stand on it: pursuers behind, quarries in front."""
    view = viewer.view
    standing: dict[int, list[Json]] = {}
    for who in sorted(people.values(), key=lambda who: (who["side"], who["id"])):
        if not who["aboard"]:
            standing.setdefault(who["position"], []).append(who)
    places, marks = [], []
    for at in view["locations"]:
        movers = standing.get(at["position"], [])
        places.append(_place(viewer, at, movers))
        kind = "barred" if at["barrier"] else "risky" if at["hazard"] else "exit" if at["escape"] else ""
        marks.append((kind, list(dict.fromkeys(who["tint"] for who in movers if not who["gone"]))))
    scene = part("scene", _TRACK + "scene", places, concealed=view["concealed"], empty=not places)
    overview = part("overview", _TRACK + "overview", marks=marks, concealed=view["concealed"])
    paved = any(who["vehicle"] or who["rides_with"] for who in people.values())
    return part("track", _TRACK + "track", [scene, overview], paved=paved)


def _roster(viewer: ChaseViewer, people: People, actor: Json | None) -> Part:
    view, keeper = viewer.view, viewer.seat.is_gm and is_on(viewer)
    up, running = None if view["ended"] else view["up"], bool(view["round"]) and not view["outcome"]
    rows = []
    for who in sorted(people.values(), key=lambda who: who["gone"]):
        data = {"who": who, "up": who["id"] == up, "picked": who is actor, "pickable": keeper, "running": running}
        rows.append(part(f"c-{who['id']}", "chase/parts.html:row", **data))
    return part("roster", "chase/parts.html:roster", rows, tools=keeper, over=bool(view["outcome"]))


def screen(viewer: ChaseViewer) -> list[Part]:
    view, seat, people = viewer.view, viewer.seat, people_of(viewer.view)
    shown = (viewer.selected if seat.is_gm else None) or view["up"]
    actor = people.get((shown if seat.runs_the_game else seat.character) or "")
    when = f"Round {view['round']}" if view["round"] else "The speed roll" if view["outran"] else "Setting up"
    stage = table_parts.stage(viewer, cards(viewer, people, people.get(shown or ""), actor))
    return [
        table_parts.header(viewer, when),
        table_parts.board(viewer, "cthulhu chase", _track(viewer, people), stage, _roster(viewer, people, actor)),
    ]
