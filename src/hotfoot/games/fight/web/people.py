"""A view's combatants, with what the templates need to know about each."""

from hotfoot.core.shapes import Json
from hotfoot.games.fight.combatant import GONE
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import TEMPLATES
from hotfoot.games.fight.view.records import FightView
from hotfoot.web.viewer import Viewer

FightViewer = Viewer[Fight, FightView]
People = dict[str, Json]

_TEMPLATES = {
    type_: {"label": t.label, "chase_limit": t.chase_limit, "has_fortune": t.has_fortune}
    for type_, t in TEMPLATES.items()
}
_GEAR = frozenset({"schticks", "weapons", "skills", "attacks", "now", "reactions", "spent"})


def people_of(view: FightView, only: str | None = None) -> People:
    """By id, in shot order. With `only`, just that combatant."""
    eligible = {id_ for escape in view["escapes"] for id_ in escape["eligible"]}
    return {
        c["id"]: {
            **c,
            "side": TEMPLATES[c["type"]].side,
            "template": _TEMPLATES[c["type"]],
            "eligible": c["id"] in eligible,
            "gone": not GONE.isdisjoint(c["status"]),
        }
        for c in view["combatants"]
        if only is None or c["id"] == only
    }


def without_gear(c: Json) -> Json:
    """A part's data is compared at every step, and only a sheet shows these."""
    return {key: value for key, value in c.items() if key not in _GEAR}
