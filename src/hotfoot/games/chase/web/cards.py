"""A chase's turn, and its other cards."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted, isolated, number
from hotfoot.games.chase.view.narration.events import OUTCOMES
from hotfoot.games.chase.view.offers import offers_for
from hotfoot.games.chase.view.records import ChaseView
from hotfoot.games.chase.web.people import ChaseViewer, is_on
from hotfoot.games.cthulhu.guns import is_armed
from hotfoot.games.cthulhu.view.records import Action
from hotfoot.games.cthulhu.web import cards as shared
from hotfoot.games.cthulhu.web.people import People
from hotfoot.web.parts import Part, part
from hotfoot.web.table import cards

_CARDS = "chase/cards.html:"
_MINOR = ("end_turn", "change_mode", "reload")
_ICONS = {"hide": "hidden", "melee": "attack", "vehicle_conflict": "attack", "advance": "onward"}


def _as_drawn(action: Action, view: ChaseView, people: People) -> Json:
    """Under its label, an action says what it costs, and a move says where it leads, if that is in sight."""
    deed, price = action["command"], counted(action["cost"], "action") if action["cost"] else "Free"
    if deed["type"] == "move":
        deed, here = deed["actions"][0], people[deed["actor_id"]]["position"]
        beyond = view["locations"][here + deed.get("locations", 1) :]
        price += f" to {isolated(beyond[0]['label'])}" if beyond and deed["type"] != "hide" else ""
    if deed["type"] in _MINOR:
        notes = [price] * bool(action["cost"] and action["lines"]) + action["lines"][:1]
    else:
        notes = [price if action["percent"] or action["lines"] else f"{price} · no roll", *action["lines"]]
    icon, rare = _ICONS.get(deed["type"], deed["type"]), deed.get("maneuver") == "trip" or deed.get("at") == "tyre"
    return {**action, "type": deed["type"], "icon": icon, "notes": notes, "rare": rare}


def _grouped(actions: list[Action], view: ChaseView, people: People) -> Json:
    drawn = [_as_drawn(action, view, people) for action in actions]
    minor = [action for action in reversed(drawn) if action["type"] in _MINOR]
    return shared.grouped([action for action in drawn if action["type"] not in _MINOR], minor, people)


def numbers_of(who: Json) -> list[tuple[str, object]]:
    build = number(who["build"]) + (f"/{who['vehicle']['build_max']}" if who["vehicle"] else "")
    return [("MOV", who["mov_adjusted"])] * (not who["rides_with"]) + [("Build", build)]


def _result(viewer: ChaseViewer, people: People, steps: list[Action]) -> Part | None:
    view = viewer.view
    if view["outcome"] is None:
        return None
    outran = view["outran"]
    named = (who for who in people.values() if who["side"] == "quarry" or (outran and not who["rides_with"]))
    listed = [who["person"] for who in named]
    data = {"verdict": OUTCOMES[view["outcome"]], "outran": outran, "round": view["round"], "people": listed}
    data |= {"encounter": view["id"], "caught": view["outcome"] != "escaped"}
    may_end = viewer.seat.is_gm and viewer.free
    return part("result", _CARDS + "result", **data, steps=steps, seq=view["seq"] if may_end else None)


def _caught_up(viewer: ChaseViewer, people: People) -> Part | None:
    """For the Keeper, once somebody is caught or the two sides are at one place on foot."""
    afoot = {
        (who["position"], who["side"])
        for who in people.values()
        if not (who["gone"] or who["vehicle"] or who["aboard"])
    }
    met = len(afoot) > len({position for position, _ in afoot}) or any(
        "captured" in who["status"] for who in people.values()
    )
    if not (met and viewer.seat.is_gm and viewer.view["round"]):
        return None
    return part("caught-up", _CARDS + "caught_up", encounter=viewer.view["id"], seq=viewer.view["seq"])


def _up(viewer: ChaseViewer, people: People, shown: Json, actions: list[Action]) -> Iterator[Part | None]:
    view, keeper = viewer.view, viewer.seat.runs_the_game
    note = "" if keeper and shown["id"] != view["up"] else shared.what_comes_next(viewer, people)
    left = "Passenger" if shown["rides_with"] else f"{counted(shown['movement_actions_remaining'], 'action')} left"
    yield cards.headline(
        viewer, shown["person"], note, left, shared.sheet(shown, *numbers_of(shown)) if keeper else None
    )
    if view["held_up"] and view["held_up"]["actor_id"] == shown["id"]:
        yield part("held-up", _CARDS + "held_up", held_up=view["held_up"], gm=viewer.seat.is_gm)
    yield shared.choices(viewer, _grouped(actions, view, people))


def _tools(viewer: ChaseViewer, actor: Json, calls: list[Action]) -> Part:
    gm = viewer.seat.is_gm
    has_a_shot = viewer.is_up or any(action["command"]["type"] == "fire" for action in viewer.view["actions"])
    may_fire = not actor["gone"] and (gm or (has_a_shot and is_armed(viewer.state.find(actor["id"]))))
    data = {"id": actor["id"], "may_fire": may_fire, "may_roll": not (actor["gone"] or actor["rides_with"]), "gm": gm}
    calls = [] if gm else calls  # the Keeper calls a sudden hazard from the Road panel
    return part("tools", _CARDS + "tools", **data, calls=calls, seq=viewer.view["seq"] if calls else None)


def cards_and_turn(
    viewer: ChaseViewer, people: People, shown: Json | None, actor: Json | None
) -> tuple[list[Part | None], Part | None]:
    """`shown` is whoever is up, or was picked out of turn. `actor` is whom this seat acts for."""
    view, seat = viewer.view, viewer.seat
    by_actor: dict[str | None, list[Action]] = {}
    for action in view["actions"]:
        by_actor.setdefault(action["command"].get("actor_id"), []).append(action)
    if shown and seat.runs_the_game and shown["id"] != view["up"] and is_on(viewer):
        offers = offers_for(viewer.state, viewer.state.find(shown["id"]), seat)
        by_actor = {shown["id"]: [offer.action() for offer in offers]}
    for_all, choices = by_actor.pop(None, []), by_actor.pop(shown["id"], []) if shown else []
    steps = [action for action in for_all if action["command"]["type"] != "sudden_hazard"]
    others = [_result(viewer, people, steps), cards.ending(viewer)]
    for id_, actions in by_actor.items():
        who, groups = people[id_ or ""], _grouped(actions, view, people)
        data = {"id": id_, "name": who["name"], "stranded": "stranded" in who["status"], "own": bool(viewer.player)}
        others.append(part(f"aside-{id_}", _CARDS + "aside", **data, groups=groups, seq=view["seq"]))
    if not is_on(viewer):
        return others, None
    if shown:
        contents = list(_up(viewer, people, shown, choices))
    else:
        data = {"round": view["round"], "steps": steps, "seq": view["seq"], "gm": seat.is_gm}
        waiting = any(who["waiting"] for who in people.values())  # for an ambusher, whom this seat cannot see
        contents = [part("headline", _CARDS + "between_rounds", **data, more_to_come=waiting)]
    if actor:
        calls = [action for action in for_all if action not in steps]
        contents += [shared.out_of_turn(viewer, actor), _tools(viewer, actor, calls)]
    return [*others, _caught_up(viewer, people)], cards.turn(viewer, contents)
