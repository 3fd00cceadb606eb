"""A combat's screen: the order of play, the turn, and how it ends."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted
from hotfoot.games.combat.view.narration import OUTCOMES
from hotfoot.games.combat.view.offers import moves_for
from hotfoot.games.combat.web.people import CombatViewer, people_of
from hotfoot.games.cthulhu.guns import is_armed
from hotfoot.games.cthulhu.view.records import Action
from hotfoot.games.cthulhu.web import cards as shared
from hotfoot.games.cthulhu.web.people import COLUMNS, People, row_of
from hotfoot.web.parts import Part, part
from hotfoot.web.table import cards
from hotfoot.web.table.layout import Layout, arrange

_CARDS = "combat/cards.html:"
_RARE = ("grab", "trip", "disarm", "aim", "ready", "delay")
_ICONS = {"melee": "attack", "aim": "fire", "first_aid": "heal"}


def _as_drawn(action: Action) -> Json:
    command = action["command"]
    icon = "maneuver" if command.get("maneuver") else _ICONS.get(command["type"], command["type"])
    rare = (command.get("maneuver") or command["type"]) in _RARE
    return {**action, "type": command["type"], "icon": icon, "notes": action["lines"], "rare": rare}


def _choices(viewer: CombatViewer, people: People, actor: Json) -> Part | None:
    actions = viewer.view["actions"]
    if viewer.seat.is_gm and actor["id"] != viewer.view["up"]:
        actions = [move.action() for move in moves_for(viewer.state, viewer.state.find(actor["id"]), viewer.seat)]
    major, minor = (
        [_as_drawn(action) for action in actions if bool(action["deed"]) == aimed] for aimed in (True, False)
    )
    return shared.choices(viewer, shared.grouped(major, minor, people))


def _headline(viewer: CombatViewer, people: People, shown: Json) -> Part:
    if viewer.seat.runs_the_game and shown["id"] != viewer.view["up"]:
        note = "Has still to act" if shown["waiting"] else "No turn left"
    else:
        note = shared.what_comes_next(viewer, people)
    several = shown.get("attacks_per_round", 1) > 1 and shown["waiting"]
    left = f"{counted(shown['attacks_left'], 'attack')} left" if several else ""
    numbers = shared.sheet(shown, ("Build", shown["build"])) if viewer.seat.runs_the_game else None
    return cards.headline(viewer, shown["person"], note, left, numbers)


def _turn(viewer: CombatViewer, people: People, shown: Json | None, actor: Json | None) -> Iterator[Part | None]:
    gm = viewer.seat.is_gm
    if shown:
        yield _headline(viewer, people, shown)
    elif not viewer.view["outcome"]:
        yield part("headline", _CARDS + "keepers_move")
    if actor:
        yield _choices(viewer, people, actor)
        yield None if viewer.view["outcome"] else shared.out_of_turn(viewer, actor)
        may_act = actor["waiting"] and (gm or viewer.is_up or "delayed" in actor["status"])
        data = {"id": actor["id"], "may_act": may_act, "armed": gm or is_armed(viewer.state.find(actor["id"]))}
        yield part("tools", _CARDS + "tools", **data, gm=gm)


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


def screen(viewer: CombatViewer) -> list[Part]:
    view, seat, people = viewer.view, viewer.seat, people_of(viewer)
    shown = people.get((viewer.selected if seat.is_gm else None) or view["up"] or "")
    actor = shown if seat.runs_the_game else people.get(seat.character or "")
    contents = list(filter(None, _turn(viewer, people, shown, actor))) if viewer.free else []
    sheets = viewer.state.participants if seat.runs_the_game else {}
    rows = [row_of(who, str(who.get("initiative", "")), sheets.get(id_)) for id_, who in people.items()]
    for row in (row for row in rows if "hidden" in people[row.person.id]["status"]):
        row.button = "Reveal", {"type": "reveal", "actor_id": row.person.id}
    layout = Layout(
        when=f"Round {view['round']}",
        classes="cthulhu combat",
        rows=rows,
        order="In DEX order",
        columns=COLUMNS,
        picked=actor["id"] if actor else None,
        turn=cards.turn(viewer, contents) if contents else None,
        cards=[_result(viewer, people), cards.ending(viewer)],
        tools=part("keeper", _CARDS + "keeper") if seat.is_gm and viewer.free else None,
        sheet=list(shared.own_sheet(actor, ("Build", actor["build"]))) if viewer.player and actor else [],
    )
    return arrange(viewer, layout)
