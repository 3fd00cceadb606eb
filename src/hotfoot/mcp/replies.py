"""An encounter in few tokens: the AI seat's view, without what is empty or has not changed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hotfoot.core.seat import AI
from hotfoot.core.shapes import Json
from hotfoot.core.words import percent
from hotfoot.games.fight.view.offers import targets
from hotfoot.table.commands import command_shape
from hotfoot.table.snapshot import Snapshot

MOVES_OF_A_TYPE = 8
ROAD_AHEAD = 5  # as far as one action can go

_TABLE = ("sequence", "round", "up", "outcome", "escapes", "near", "held_up")
#: What play changes. The rest of a sheet is sent at the start, and in a briefing.
_LIVE = {
    "fight": ("id", "shot", "status", "wounds", "impairment", "fortune", "count", "marks", "boosts", "effects"),
    "chase": ("id", "position", "status", "hp", "luck", "movement_actions_remaining", "movement_debt", "rides_with"),
}
_LIVE_IN_BOTH = ("hidden", "dead", "vehicle")
_LIVE_OF_A_VEHICLE = ("chase_points", "condition_points", "out", "build", "impaired", "assisted")
_MEANS_SOMETHING_AT_ZERO = ("shot", "position", "hp", "count", "build")
_END: Json = {"type": "end"}


def lean(value: Any) -> Any:
    """Without the keys that hold nothing."""
    if isinstance(value, list):
        return [lean(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: lean(each) for key, each in value.items() if each or (each == 0 and key in _MEANS_SOMETHING_AT_ZERO)}


def lines(events: list[Json]) -> list[str]:
    return [f"{event['text']} [{event['math']}]" if event["math"] else event["text"] for event in events]


def _person(entry: Json, kind: str, whole: bool) -> Json:
    if kind == "fight" and entry["type"] != "mook":
        entry = entry | {"count": None}
    if whole:
        return entry | {"condition": None, "waiting": None}
    vehicle = {key: value for key, value in (entry.get("vehicle") or {}).items() if key in _LIVE_OF_A_VEHICLE}
    return {key: entry.get(key) for key in (*_LIVE[kind], *_LIVE_IN_BOTH)} | {"vehicle": vehicle}


def _road(view: Json, whole: bool) -> list[Json]:
    road: list[Json] = view["locations"]
    if whole:
        return road
    here = [who["position"] for who in view["participants"] if who["id"] == view["up"]]
    return [place for position in here for place in road[position + 1 :][:ROAD_AHEAD]]


def _is_decided(snapshot: Snapshot, view: Json) -> bool:
    if view["kind"] == "chase":
        return view["outcome"] is not None
    sides = {who.is_hero for who in snapshot.state.combatants if who.present}
    return len(sides) < 2


def _fight_actions(snapshot: Snapshot, view: Json) -> Iterator[Json]:
    """A screen has a panel behind each button. Here each says who acts, and an attack is listed for each opponent."""
    fight = snapshot.state
    for action in view["actions"]:
        command = action["command"]
        actor = fight.find(command["actor"]) if "actor" in command else None
        if actor and command["type"] == "attack":
            for other in (other for other in targets(fight, actor, "attack") if other.is_hero != actor.is_hero):
                aimed = command | {"targets": [other.id]}
                chance = snapshot.game.odds(fight, command_shape("fight").read(aimed), AI).chance
                yield action | {"label": f"Attack {other}", "command": aimed, "percent": chance and percent(chance)}
        elif actor and actor.id != view["up"]:
            yield action | {"label": f"{action['label']}: {actor}"}
        else:
            yield action


def _moves(snapshot: Snapshot, view: Json) -> list[Json]:
    if view["ended"]:
        return []
    if prompt := view["prompt"]:
        answer = {"type": "answer", "prompt": prompt["id"]}
        options = [option for option in prompt.get("options", []) if not option["value"].startswith("typed")]
        return [{"label": option["label"], "command": answer | {"value": option["value"]}} for option in options]
    moves, seen = [], Counter[str]()
    for action in _fight_actions(snapshot, view) if view["kind"] == "fight" else view["actions"]:
        seen[action["command"]["type"]] += 1
        if seen[action["command"]["type"]] <= MOVES_OF_A_TYPE:
            facts = lean({"label": action["label"], "cost": action.get("cost"), "chance": action.get("percent")})
            moves.append(facts | {"command": action["command"]})
    if not _is_decided(snapshot, view):
        return moves
    ending = {"label": f"End the {view['kind']}: it is decided", "command": _END}
    reveals = [move for move in moves if move["command"]["type"] == "reveal"]
    return [*reveals, ending, *(move for move in moves if move not in reveals)]


def _question(prompt: Json) -> Json:
    asked = {"for": prompt["for"], "text": prompt["text"]}
    if prompt["kind"] == "number":
        asked["how"] = "This is a real die, which only a person at the web table can type. Wait with catch_up."
    return asked


def board(snapshot: Snapshot, happened: list[str], *, whole: bool = False) -> Json:
    """`whole` adds the sheets and all of the road."""
    view = snapshot.view(AI)
    kind = view["kind"]
    people = "combatants" if kind == "fight" else "participants"
    state = {key: view.get(key) for key in _TABLE} | {people: [_person(who, kind, whole) for who in view[people]]}
    if kind == "chase":
        state["road" if whole else "ahead"] = _road(view, whole)
    if view["ended"]:
        state["up"] = state["ahead"] = None
    heading = {"kind": kind, "name": view["name"]} if whole else {}
    prompt = view["prompt"] and _question(view["prompt"])
    reply = {"encounter": view["id"], "seq": view["seq"], **heading, "happened": happened, "ended": view["ended"]}
    told: Json = lean(reply | state | {"prompt": prompt})
    return told | {"moves": _moves(snapshot, view)}
