"""A combat's screen: the order of play, and the cards on the stage."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.games.combat.view.narration import OUTCOMES
from hotfoot.games.combat.view.offers import moves_for
from hotfoot.games.combat.view.records import CombatAction
from hotfoot.games.combat.view.view import action_of
from hotfoot.games.combat.web.people import CombatViewer, People, people_of
from hotfoot.games.cthulhu.guns import is_armed
from hotfoot.web import table_parts
from hotfoot.web.parts import Part, part

_CARDS = "combat/cards.html:"


def _choices(viewer: CombatViewer, people: People, actor: Json) -> Part:
    """One choice for each action, which opens to its targets if it has several."""
    actions: list[CombatAction] = viewer.view["actions"]
    if viewer.seat.is_gm and actor["id"] != viewer.view["up"]:
        actions = list(map(action_of, moves_for(viewer.state, viewer.state.find(actor["id"]), viewer.seat)))
    deeds: dict[str, list[Json]] = {}
    for action in actions:
        target = people.get(action["command"].get("target_id", ""))
        deeds.setdefault(action["deed"], []).append({**action, "target": target and target["name"]})
    minor, seq = deeds.pop("", []), viewer.view["seq"] if actions else None
    return part("choices", _CARDS + "choices", deeds=list(deeds.items()), minor=minor, seq=seq)


def _turn(viewer: CombatViewer, people: People, shown: Json | None, actor: Json | None) -> Iterator[Part]:
    view, gm = viewer.view, viewer.seat.is_gm
    if shown:
        next_ = people.get(view["next"] or "")
        data = {
            "who": shown,
            "picked": shown["id"] != view["up"],
            "mine": viewer.is_up,
            "next": next_ and next_["name"],
        }
        yield part("headline", _CARDS + "headline", **data, you=bool(next_) and view["next"] == viewer.seat.character)
    elif not view["outcome"]:
        yield part("headline", _CARDS + "keepers_move")
    if actor:
        yield _choices(viewer, people, actor)
        yield part("sheet", _CARDS + "sheet", who=actor, own=bool(viewer.player))
        armed = gm or is_armed(viewer.state.find(actor["id"]))
        yield part(
            "tools",
            _CARDS + "tools",
            id=actor["id"],
            waiting=actor["waiting"],
            armed=armed,
            gm=gm,
            hidden="hidden" in actor["status"],
        )


def _result(viewer: CombatViewer, people: People) -> Part | None:
    """The outcome, or before there is one, that somebody has fled."""
    view, keeper = viewer.view, viewer.seat.is_gm and viewer.free
    fled = [who["name"] for who in people.values() if "fled" in who["status"]]
    data = {"fled": fled, "encounter": view["id"], "seq": view["seq"] if keeper else None}
    if view["outcome"] is None:
        return part("result", _CARDS + "fleeing", **data) if fled and keeper else None
    dying = [who["name"] for who in people.values() if "dying" in who["status"] and who["player"]]
    return part(
        "result", _CARDS + "result", **data, verdict=OUTCOMES[view["outcome"]], round=view["round"], dying=dying
    )


def _roster(viewer: CombatViewer, people: People, actor: Json | None) -> Part:
    view, keeper = viewer.view, viewer.seat.is_gm and viewer.free
    up = None if view["ended"] else view["up"]
    rows = []
    for who in sorted(people.values(), key=lambda who: who["gone"]):
        data = {"who": who, "up": who["id"] == up, "picked": who is actor, "pickable": keeper, "running": bool(up)}
        rows.append(part(f"c-{who['id']}", "combat/parts.html:row", **data))
    return part("roster", "combat/parts.html:roster", rows, tools=keeper)


def screen(viewer: CombatViewer) -> list[Part]:
    view, seat, people = viewer.view, viewer.seat, people_of(viewer.view)
    shown = people.get((viewer.selected if seat.is_gm else None) or view["up"] or "")
    actor = shown if seat.runs_the_game else people.get(seat.character or "")
    contents = list(_turn(viewer, people, shown, actor)) if viewer.free else []
    turn = table_parts.turn(viewer, contents) if contents else None
    stage = table_parts.stage(
        viewer, [table_parts.outcome(viewer), _result(viewer, people), table_parts.ending(viewer), turn]
    )
    board = table_parts.board(viewer, "cthulhu combat", stage, _roster(viewer, people, actor))
    return [table_parts.header(viewer, f"Round {view['round']}"), board]
