"""What a chase's panels show."""

from collections.abc import Mapping
from typing import get_args

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.core.shapes import Json
from hotfoot.games.chase.road.locations import Severity
from hotfoot.games.chase.road.terrain import TERRAINS, terrain_of
from hotfoot.games.chase.tables import BARRIER_HP, COLLISIONS, INJURIES
from hotfoot.games.chase.vehicles import TABLE_V
from hotfoot.games.chase.view.view import vehicle_label
from hotfoot.games.chase.web.people import ChaseViewer, people_of
from hotfoot.games.chase.web.setup import CHOICES, as_edited
from hotfoot.games.cthulhu.guns import guns_of
from hotfoot.games.cthulhu.scene import controlled
from hotfoot.games.cthulhu.web.sheets import SKILLS, SKILLS_WHEN_ASKED, scores_of

_OWN_PANELS = ("fire", "options")
PANELS = (*_OWN_PANELS, "roll", "correct", "location", "road", "join", "check", "sanity", "more")


def panel(viewer: ChaseViewer, name: str, asked: Mapping[str, str]) -> Json:
    chase, view, seat = viewer.state, viewer.view, viewer.seat
    if name not in _OWN_PANELS:
        seat.must_be_gm("open that panel")
    people = people_of(viewer)
    values: Json = {
        "people": people,
        "usual": CHOICES,
        "vehicles": {key: vehicle_label(chase, key) for key in (*chase.options.vehicles, *TABLE_V)},
        "skills": SKILLS,
        "skills_when_asked": SKILLS_WHEN_ASKED,
        "collisions": {severity: COLLISIONS[severity].text for severity in get_args(Severity)},
    }
    if name in (*_OWN_PANELS, "roll", "correct"):
        values["actor"] = people[controlled(chase, asked.get("actor", ""), seat).actor_id]
        who = chase.find(values["actor"]["id"])
        values |= {"scores": scores_of(who), "guns": list(guns_of(who))}
    if name == "road":
        last = view["locations"][-1:]
        values |= {"terrains": TERRAINS, "terrain": terrain_of(last[0]["label"] or "") if last else None}
    if name == "location":
        wanted = asked.get("position", "")
        found = [location for location in view["locations"] if str(location["position"]) == wanted]
        if not found:
            raise NotFound("no_location", f"There is no location {quoted(wanted)}.")
        values |= {"hazard": as_edited(chase.location(found[0]["position"]))["hazard"]}
        values |= {"location": found[0], "injuries": INJURIES, "barrier_hp": BARRIER_HP}
    return values
