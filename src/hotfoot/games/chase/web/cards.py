"""The cards on a chase's stage."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.view import NarratedEvent
from hotfoot.games.chase.view.narration.events import OUTCOMES
from hotfoot.games.chase.view.offers import offers_for
from hotfoot.games.chase.view.records import ChaseView
from hotfoot.games.chase.web.people import ChaseViewer, People, is_on
from hotfoot.games.cthulhu.guns import is_armed
from hotfoot.games.cthulhu.view.records import Action
from hotfoot.web import table_parts
from hotfoot.web.parts import Part, part

_CARDS = "chase/cards.html:"
_MINOR = ("end_turn", "change_mode", "reload")


def _grouped(actions: list[Action], view: ChaseView, people: People) -> dict[str, list[Json]]:
    """Each action gains its `type`, and for a move, the place that it leads `to`, if that is in sight."""
    groups: dict[str, list[Json]] = {"major": [], "minor": []}
    for action in actions:
        deed, to = action["command"], None
        if deed["type"] == "move":
            deed, here = deed["actions"][0], people[deed["actor_id"]]["position"]
            beyond = view["locations"][here + deed.get("locations", 1) :]
            to = beyond[0]["label"] if beyond and deed["type"] != "hide" else None
        groups["minor" if deed["type"] in _MINOR else "major"].append({**action, "type": deed["type"], "to": to})
    return groups


def _gist(events: list[NarratedEvent]) -> list[NarratedEvent]:
    """The harm is told, so the dice behind it can wait in the log."""
    return [event for event in events if event.get("purpose") not in ("injury", "build")]


def _result(viewer: ChaseViewer, people: People, steps: list[Action]) -> Part | None:
    view = viewer.view
    if view["outcome"] is None:
        return None
    outran = view["outran"]
    listed = [who for who in people.values() if who["side"] == "quarry" or (outran and not who["rides_with"])]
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


def _up(viewer: ChaseViewer, people: People, shown: Json, actions: list[Action]) -> Iterator[Part]:
    view, next_ = viewer.view, people.get(viewer.view["next"] or "")
    data = {"who": shown, "picked": shown["id"] != view["up"], "mine": viewer.is_up, "next": next_ and next_["name"]}
    yield part("headline", _CARDS + "headline", **data, you=bool(next_) and view["next"] == viewer.seat.character)
    if view["held_up"] and view["held_up"]["actor_id"] == shown["id"]:
        yield part("held-up", _CARDS + "held_up", held_up=view["held_up"], gm=viewer.seat.is_gm)
    groups = _grouped(actions, view, people)
    yield part("choices", _CARDS + "choices", groups=groups, seq=view["seq"] if actions else None)


def _own(viewer: ChaseViewer, actor: Json, calls: list[Action]) -> Iterator[Part]:
    gm = viewer.seat.is_gm
    yield part("sheet", _CARDS + "sheet", who=actor, own=bool(viewer.player))
    may_fire = not actor["gone"] and (gm or is_armed(viewer.state.find(actor["id"])))
    data = {"id": actor["id"], "may_fire": may_fire, "may_roll": not (actor["gone"] or actor["rides_with"]), "gm": gm}
    calls = [] if gm else calls  # the Keeper calls a sudden hazard from the Road panel
    yield part("tools", _CARDS + "tools", **data, calls=calls, seq=viewer.view["seq"] if calls else None)


def cards(viewer: ChaseViewer, people: People, shown: Json | None, actor: Json | None) -> Iterator[Part | None]:
    """`shown` is whoever is up, or was picked out of turn. `actor` is whom this seat acts for."""
    view, seat = viewer.view, viewer.seat
    by_actor: dict[str | None, list[Action]] = {}
    for action in view["actions"]:
        by_actor.setdefault(action["command"].get("actor_id"), []).append(action)
    if shown and shown["id"] != view["up"] and is_on(viewer):
        offers = offers_for(viewer.state, viewer.state.find(shown["id"]), seat)
        by_actor = {shown["id"]: [offer.action() for offer in offers]}
    for_all, choices = by_actor.pop(None, []), by_actor.pop(shown["id"], []) if shown else []
    steps = [action for action in for_all if action["command"]["type"] != "sudden_hazard"]
    yield table_parts.outcome(viewer, _gist)
    yield _result(viewer, people, steps)
    for id_, actions in by_actor.items():
        data = {"who": people[id_ or ""], "groups": _grouped(actions, view, people), "own": bool(viewer.player)}
        yield part(f"aside-{id_}", _CARDS + "aside", **data, seq=view["seq"])
    yield table_parts.ending(viewer)
    if not is_on(viewer):
        return
    if shown:
        contents = list(_up(viewer, people, shown, choices))
    else:
        data = {"round": view["round"], "steps": steps, "seq": view["seq"], "gm": seat.is_gm}
        waiting = any(who["waiting"] for who in people.values())  # for an ambusher, whom this seat cannot see
        contents = [part("headline", _CARDS + "between_rounds", **data, more_to_come=waiting)]
    if actor:
        contents += _own(viewer, actor, [action for action in for_all if action not in steps])
    yield _caught_up(viewer, people)
    yield table_parts.turn(viewer, contents)
