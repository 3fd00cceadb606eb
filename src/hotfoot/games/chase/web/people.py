"""A view's participants, with what the templates need to know about each."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted, isolated
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.records import ChaseView, ParticipantView
from hotfoot.games.cthulhu.web.people import People, ailments, person_of
from hotfoot.web.table.people import Side, Tag
from hotfoot.web.viewer import Viewer

ChaseViewer = Viewer[Chase, ChaseView]

#: A word in a vehicle's key, and the figure that stands for it. Any other is drawn as a car.
_FIGURES = {"cycle": "cycle", "truck": "truck", "wheeler": "truck", "boat": "boat", "horse": "horse"}
_FATES = {
    "escaped": Tag("ESCAPED", "escape", "flag"),
    "captured": Tag("CAUGHT", "danger"),
    "dropped_out": Tag("OUT", "", "out"),
    "stranded": Tag("STRANDED", "danger"),
}


def _figure(who: ParticipantView, side: Side) -> str:
    if not who["vehicle"]:
        return "monster" if who["monster"] else "runner" if side == "hero" else "stalker"
    return next((figure for word, figure in _FIGURES.items() if word in (who["vehicle"]["key"] or "")), "car")


def _tags(who: Json) -> Iterator[Tag]:
    status, vehicle = who["status"], who["vehicle"]
    if fate := next((fate for fate in _FATES if fate in status), None):
        yield Tag("WRECKED", "danger") if fate == "stranded" and "wrecked" in status else _FATES[fate]
    yield from ailments(who)
    if vehicle and not fate:
        yield from [Tag("Penalty die", "danger")] * vehicle["impaired"]
        yield from [Tag("Guided", "stop", "assist_driver")] * vehicle["assisted"]
    if who["movement_debt"] and not fate:
        yield Tag(f"Owes {counted(who['movement_debt'], 'action')}", "stop")


def _how_they_travel(who: Json) -> str:
    if who["driver"]:
        return f"With {isolated(who['driver'])}"
    vehicle = who["vehicle"]
    driving = f" · Build {vehicle['build']}/{vehicle['build_max']} · {isolated(vehicle['label'])}" if vehicle else ""
    return f"MOV {who['mov_adjusted']}{driving}"


def people_of(viewer: ChaseViewer) -> People:
    """By id, in DEX order. A passenger who is `aboard` is drawn as one of their driver's `crew`."""
    everyone = viewer.view["participants"]
    heroes = next((who["side"] for who in everyone if who["id"] in list(viewer.snapshot.players)[:1]), "quarry")
    people: People = {}
    for entry in everyone:
        side: Side = "hero" if entry["player"] or entry["side"] == heroes else "foe"
        gone = bool({"escaped", "captured", "dropped_out"} & set(entry["status"]))
        people[entry["id"]] = {**entry, "tint": side, "figure": _figure(entry, side), "gone": gone, "crew": []}
    for id_, who in people.items():
        driver = people.get(who["rides_with"])
        who["driver"] = driver and driver["name"]
        who["aboard"] = bool(driver and "stranded" not in who["status"] and driver["gone"] == who["gone"])
        if driver and who["aboard"]:
            driver["crew"].append({"id": id_, "name": who["name"]})
        who["person"] = person_of(who, viewer.styles[id_], who["tint"], who["gone"], _how_they_travel(who), _tags(who))
    return people


def is_on(viewer: ChaseViewer) -> bool:
    """Whether the chase takes a new command just now."""
    return viewer.free and not viewer.view["outcome"]
