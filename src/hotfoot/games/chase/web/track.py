"""The picture of the road, with everybody on it."""

from collections.abc import Collection

from hotfoot.core.shapes import Json
from hotfoot.games.chase.view.records import LocationView
from hotfoot.games.chase.web.people import ChaseViewer, is_on
from hotfoot.games.cthulhu.web.people import People
from hotfoot.web.parts import Part, part

_TRACK = "chase/track.html:"
_ON_STAGE = 8  # locations; the TV cannot scroll, so it leaves out those that matter least
_DRAWN = (
    "id",
    "name",
    "side",
    "status",
    "figure",
    "crew",
    "movement_actions",
    "movement_actions_remaining",
    "movement_debt",
)


def _mover(viewer: ChaseViewer, who: Json) -> Part:
    view = viewer.view
    aboard = {who["id"], *(rider["id"] for rider in who["crew"])}
    up = view["up"] if view["up"] in aboard and not view["ended"] else None
    data = {
        "who": {key: who[key] for key in _DRAWN},
        "look": who["person"].look,
        "up": up,
        "mine": viewer.seat.character in aboard,
        "begun": bool(view["round"]),
    }
    return part(f"mover-{who['id']}", _TRACK + "mover", **data)


def _place(viewer: ChaseViewer, at: LocationView, movers: list[Json]) -> Part:
    unseen = at["position"] >= viewer.view.get("players_see", at["position"] + 1)
    data = {"at": at, "movers": len(movers), "unseen": unseen, "editable": viewer.seat.is_gm and is_on(viewer)}
    return part(f"location-{at['position']}", _TRACK + "place", [_mover(viewer, who) for who in movers], **data)


def _most_telling(length: int, taken: Collection[int | None]) -> set[int]:
    """The last location, all that have somebody on them, and then the nearest, those ahead before those behind."""
    people = [position for position in taken if position is not None] or [0]

    def distance(position: int) -> int:
        return min(position - at if position >= at else 2 * (at - position) + 1 for at in people)

    shown = {length - 1, *sorted(range(length), key=distance)[: max(_ON_STAGE - 1, len(people))]}
    return shown | {at for at in range(length) if {at - 1, at + 1} <= {-1, *shown}}  # a gap of one would save no room


def track(viewer: ChaseViewer, people: People) -> Part:
    """Each location, with those who stand on it: pursuers behind, quarries in front."""
    view = viewer.view
    standing: dict[int, list[Json]] = {}
    for who in sorted(people.values(), key=lambda who: (who["side"], who["id"])):
        if not who["aboard"]:
            standing.setdefault(who["position"], []).append(who)
    places, marks, skipped = [], [], 0
    shown = _most_telling(len(view["locations"]), standing) if viewer.screen == "stage" else None
    for at in view["locations"]:
        movers = standing.get(at["position"], [])
        if shown is not None and at["position"] not in shown:
            skipped += 1
        else:
            places += [part(f"before-{at['position']}", _TRACK + "gap", count=skipped)] * bool(skipped)
            places.append(_place(viewer, at, movers))
            skipped = 0
        kind = "barred" if at["barrier"] else "risky" if at["hazard"] else "exit" if at["escape"] else ""
        marks.append((kind, list(dict.fromkeys(who["tint"] for who in movers if not who["gone"]))))
    scene = part("scene", _TRACK + "scene", places, concealed=view["concealed"], empty=not places)
    overview = part("overview", _TRACK + "overview", marks=marks, concealed=view["concealed"])
    paved = any(who["vehicle"] or who["rides_with"] for who in people.values())
    return part("track", _TRACK + "track", [scene, overview], paved=paved)
