"""A view's participants, with what the templates need to know about each."""

from hotfoot.core.shapes import Json
from hotfoot.games.combat.state import GUN_REACH, Combat
from hotfoot.games.combat.view.records import CombatView
from hotfoot.web.viewer import Viewer

CombatViewer = Viewer[Combat, CombatView]
People = dict[str, Json]


def people_of(view: CombatView) -> People:
    """By id, in the round's order."""
    names = {who["id"]: who["name"] for who in view["participants"]}
    return {
        who["id"]: {
            **who,
            "tint": "hero" if who["side"] == "investigators" else "foe",
            "gone": bool({"fled", "gave_up", "unconscious"} & set(who["status"])),
            "within_reach": not ({"fled", "dead"} & set(who["status"]) or who["arrives_in"] > GUN_REACH),
            "holder": names.get(who["held_by"] or ""),
        }
        for who in view["participants"]
    }
