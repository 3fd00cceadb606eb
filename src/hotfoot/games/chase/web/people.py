"""A view's participants, with what the templates need to know about each."""

from hotfoot.core.shapes import Json
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.records import ChaseView, ParticipantView
from hotfoot.web.viewer import Viewer

ChaseViewer = Viewer[Chase, ChaseView]
People = dict[str, Json]

#: A word in a vehicle's key, and the figure that stands for it. Any other is drawn as a car.
_FIGURES = {"cycle": "cycle", "truck": "truck", "wheeler": "truck", "boat": "boat", "horse": "horse"}


def _figure(who: ParticipantView) -> str:
    key = who["vehicle"] and (who["vehicle"]["key"] or "car")
    return next((figure for word, figure in _FIGURES.items() if word in key), "car") if key else "runner"


def people_of(view: ChaseView) -> People:
    """By id, in DEX order. A passenger who is `aboard` is drawn as one of their driver's `crew`."""
    people: People = {
        who["id"]: {
            **who,
            "tint": "hero" if who["side"] == "quarry" else "foe",
            "figure": _figure(who),
            "gone": bool({"escaped", "captured", "dropped_out"} & set(who["status"])),
            "crew": [],
        }
        for who in view["participants"]
    }
    for who in people.values():
        driver = people.get(who["rides_with"])
        who["driver"] = driver and driver["name"]
        who["aboard"] = bool(driver and "stranded" not in who["status"] and driver["gone"] == who["gone"])
        if driver and who["aboard"]:
            driver["crew"].append({"id": who["id"], "name": who["name"]})
    return people


def is_on(viewer: ChaseViewer) -> bool:
    """Whether the chase takes a new command just now."""
    return viewer.free and not viewer.view["outcome"]
