"""A view's participants, with what the templates need to know about each."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted, isolated
from hotfoot.games.combat.state import GUN_REACH, Combat
from hotfoot.games.combat.view.records import CombatView
from hotfoot.games.cthulhu.web.people import People, ailments, person_of
from hotfoot.web.table.people import Side, Tag
from hotfoot.web.viewer import Viewer

CombatViewer = Viewer[Combat, CombatView]

_STANCES = {
    "prone": "On the ground",
    "disarmed": "Disarmed",
    "dived": "Dived",
    "cover": "In cover",
    "aiming": "Aiming",
    "readied": "Gun ready",
    "delayed": "Delaying",
}


def _tags(who: Json, holder: str | None) -> Iterator[Tag]:
    status = who["status"]
    if "fled" in status:
        yield Tag("FLED", "escape")
    elif "gave_up" in status:
        yield Tag("STAYED AWAY" if who["arrives_in"] else "GAVE UP")
    elif who["arrives_in"]:
        yield Tag(f"{counted(who['arrives_in'], 'round')} away", "stop")
    yield from ailments(who)
    if "held" in status:
        yield Tag(f"Held by {isolated(holder)}" if holder else "Held", "danger")
    if not who["gone"]:
        yield from (Tag(words, "stop") for stance, words in _STANCES.items() if stance in status)


def people_of(viewer: CombatViewer) -> People:
    """By id, in the round's order."""
    view = viewer.view
    people: People = {who["id"]: dict(who) for who in view["participants"]}
    for id_, who in people.items():
        who["gone"] = bool({"fled", "gave_up", "unconscious"} & set(who["status"]))
        who["within_reach"] = not ({"fled", "dead"} & set(who["status"]) or who["arrives_in"] > GUN_REACH)
        has_acted = view["up"] and not (view["ended"] or who["waiting"] or who["gone"] or who["arrives_in"])
        side: Side = "hero" if who["side"] == "investigators" else "foe"
        tags = _tags(who, who["held_by"] and people[who["held_by"]]["name"])
        who["person"] = person_of(who, viewer.styles[id_], side, who["gone"], "Has acted" if has_acted else "", tags)
    return people
