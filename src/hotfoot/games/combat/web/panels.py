"""What a combat's panels show."""

from collections.abc import Mapping

from hotfoot.core.shapes import Json
from hotfoot.games.combat.web.people import CombatViewer, people_of
from hotfoot.games.cthulhu.guns import guns_of
from hotfoot.games.cthulhu.melee import melee_weapons
from hotfoot.games.cthulhu.scene import controlled
from hotfoot.games.cthulhu.weapons import FISTS
from hotfoot.games.cthulhu.web.sheets import SKILLS, SKILLS_WHEN_ASKED, USUAL, scores_of

_OWN_PANELS = ("fire", "melee", "options")
PANELS = (*_OWN_PANELS, "correct", "join", "check", "sanity", "more")


def panel(viewer: CombatViewer, name: str, asked: Mapping[str, str]) -> Json:
    if name not in _OWN_PANELS:
        viewer.seat.must_be_gm("open that panel")
    values: Json = {"usual": USUAL, "skills": SKILLS, "skills_when_asked": SKILLS_WHEN_ASKED}
    if name not in (*_OWN_PANELS, "correct"):
        return values
    who, people = controlled(viewer.state, asked.get("actor", ""), viewer.seat), people_of(viewer)
    actor = people.pop(who.actor_id)
    others = [other for other in people.values() if other["within_reach"]]
    others.sort(key=lambda other: (other["side"] == who.side, other["gone"], other["id"] != who.aiming_at))
    weapons = {"guns": list(guns_of(who)), "melee_weapons": list({**melee_weapons(who), FISTS.name: FISTS})}
    return values | weapons | {"actor": actor, "others": others, "scores": scores_of(who)}
