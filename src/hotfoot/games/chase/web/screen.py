"""Arranging a chase's view for the screen."""

from collections.abc import Mapping
from typing import get_args

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.games.chase.road.locations import Severity
from hotfoot.games.chase.road.terrain import TERRAINS, terrain_of
from hotfoot.games.chase.rules.gunfire import is_armed
from hotfoot.games.chase.rules.turns import controlled
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import BARRIER_HP, COLLISIONS, INJURIES
from hotfoot.games.chase.vehicles import TABLE_V
from hotfoot.games.chase.view.narration.events import OUTCOMES
from hotfoot.games.chase.view.offers import offers_for
from hotfoot.games.chase.view.view import action_of, vehicle_label
from hotfoot.games.cthulhu.tables import BASE_SKILLS
from hotfoot.table.snapshot import Snapshot

_OWN_PANELS = ("fire", "options")
PANELS = (*_OWN_PANELS, "roll", "correct", "location", "road", "join", "more")

#: A word in a vehicle's key, and the figure that stands for it. Any other is drawn as a car.
_FIGURES = {"cycle": "cycle", "truck": "truck", "wheeler": "truck", "boat": "boat", "horse": "horse"}
_MINOR = ("end_turn", "change_mode")


def _figure(who: Json) -> str:
    key = who["vehicle"] and (who["vehicle"]["key"] or "car")
    return next((figure for word, figure in _FIGURES.items() if word in key), "car") if key else "runner"


def _people(view: Json) -> dict[str, Json]:
    people = {
        who["id"]: who
        | {
            "tint": "hero" if who["side"] == "quarry" else "foe",
            "figure": _figure(who),
            "gone": bool({"escaped", "captured", "dropped_out"} & set(who["status"])),
            "crew": [],
        }
        for who in view["participants"]
    }
    for who in people.values():
        driver = people.get(who["rides_with"])
        who["aboard"] = bool(driver and "stranded" not in who["status"] and driver["gone"] == who["gone"])
        if driver and who["aboard"]:
            driver["crew"].append(who)
    return people


def _track(view: Json, people: dict[str, Json]) -> list[Json]:
    """Each location, with those who stand on it: pursuers behind, quarries in front."""
    movers = sorted((who for who in people.values() if not who["aboard"]), key=lambda w: (w["side"], w["id"]))
    return [
        location | {"movers": [who for who in movers if who["position"] == location["position"]]}
        for location in view["locations"]
    ]


def _grouped(actions: list[Json], view: Json, people: dict[str, Json]) -> dict[str, list[Json]]:
    """Each action gains its `type`, and for a move, the place that it leads `to`, if that is in sight."""
    groups: dict[str, list[Json]] = {"major": [], "minor": []}
    for action in actions:
        deed, to = action["command"], None
        if deed["type"] == "move":
            deed, here = deed["actions"][0], people[deed["actor_id"]]["position"]
            beyond = view["locations"][here + deed.get("locations", 1) :]
            to = beyond[0]["label"] if beyond and deed["type"] != "hide" else None
        groups["minor" if deed["type"] in _MINOR else "major"].append(action | {"type": deed["type"], "to": to})
    return groups


def screen(snapshot: Snapshot, view: Json, seat: Seat, selected: str | None) -> Json:
    chase: Chase = snapshot.state
    people = _people(view)
    free = not (view["ended"] or view["prompt"] or view["outcome"])
    picked = selected if seat.is_gm and selected != view["up"] else None
    shown = picked or view["up"]
    by_actor: dict[str | None, list[Json]] = {}
    for action in view["actions"]:
        by_actor.setdefault(action["command"].get("actor_id"), []).append(action)
    if picked and free:
        by_actor = {picked: [dict(action_of(offer)) for offer in offers_for(chase, chase.find(picked), seat)]}
    for_all = by_actor.pop(None, [])
    actor = shown if seat.runs_the_game else seat.character
    return {
        "people": people,
        "track": _track(view, people),
        "paved": any(who["vehicle"] or who["rides_with"] for who in people.values()),
        "free": free,
        "picked": picked,
        "shown": people.get(shown or ""),
        "actor": people.get(actor or ""),
        "armed": bool(actor and is_armed(chase.find(actor))),
        "choices": _grouped(by_actor.pop(shown, []), view, people),
        "asides": [(people[id_ or ""], _grouped(actions, view, people)) for id_, actions in by_actor.items()],
        "steps": [action for action in for_all if action["command"]["type"] != "sudden_hazard"],
        "calls": [action for action in for_all if action["command"]["type"] == "sudden_hazard"],
        "verdict": OUTCOMES.get(view["outcome"]),
    }


def panel(snapshot: Snapshot, view: Json, seat: Seat, name: str, asked: Mapping[str, str]) -> Json:
    chase: Chase = snapshot.state
    if name not in _OWN_PANELS:
        seat.must_be_gm("open that panel")
    people = _people(view)
    values: Json = {
        "people": people,
        "vehicles": {key: vehicle_label(chase, key) for key in (*chase.options.vehicles, *TABLE_V)},
        "skills": sorted({"DEX", "Dodge", *BASE_SKILLS}),
        "collisions": {severity: COLLISIONS[severity].text for severity in get_args(Severity)},
    }
    if name in (*_OWN_PANELS, "roll", "correct"):
        values["actor"] = people[controlled(chase, asked.get("actor", ""), seat).actor_id]
        who = chase.find(values["actor"]["id"])
        rated = (who.skill_with(weapon, "") for weapon in who.weapons)
        values["scores"] = who.skills | {skill: who.own(skill) for skill in rated if skill}
    if name == "road":
        last = view["locations"][-1:]
        values |= {"terrains": TERRAINS, "terrain": terrain_of(last[0]["label"] or "") if last else None}
    if name == "location":
        wanted = asked.get("position", "")
        found = [location for location in view["locations"] if str(location["position"]) == wanted]
        if not found:
            raise NotFound("no_location", f"There is no location {quoted(wanted)}.")
        values |= {"location": found[0], "injuries": INJURIES, "barrier_hp": BARRIER_HP}
    return values
