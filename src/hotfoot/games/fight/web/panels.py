"""What a fight's panels show."""

from collections.abc import Mapping

from hotfoot.core.shapes import Json
from hotfoot.games.fight.rules.aim import weapons_to_hand
from hotfoot.games.fight.rules.dodges import is_asked
from hotfoot.games.fight.rules.driving import MOVE_NAMES, gap_between, moves
from hotfoot.games.fight.rules.turns import controlled
from hotfoot.games.fight.tables import BOOSTS, COSTS, TEMPLATES, VEHICLES
from hotfoot.games.fight.view.offers import targets
from hotfoot.games.fight.web.people import FightViewer, people_of

_GM_PANELS = ("add", "edit", "effect", "gaps", "keys", "more")
PANELS = ("attack", "chase", "heal", "boost", "prevent_escape", "up_check", "wait", *_GM_PANELS)


def panel(viewer: FightViewer, name: str, asked: Mapping[str, str]) -> Json:
    fight, seat = viewer.state, viewer.seat
    if name in _GM_PANELS:
        seat.must_be_gm("open that panel")
    people = people_of(viewer.view)
    values: Json = {"people": people, "templates": TEMPLATES, "vehicles": VEHICLES, "costs": COSTS}
    if name in ("add", "gaps", "keys", "more"):
        return values
    actor = controlled(fight, asked.get("actor", ""), seat)
    values |= {"actor": people[actor.id], "cost": actor.shot_cost}
    if name in ("attack", "chase", "heal", "boost"):
        found = list(targets(fight, actor, name))
        values["targets"] = [people[target.id] for target in found]
    if name == "attack":
        values["weapons"] = weapons_to_hand(actor)
        values["asked"] = [target.id for target in found if is_asked(fight, target, seat)]
        values["dodge_cost"] = COSTS["dodge"]
    if name == "chase":
        values["gaps"] = {target.id: gap_between(fight, actor, target) for target in found}
        values["moves"] = {target.id: {m: MOVE_NAMES[m] for m in moves(fight, actor, target)} for target in found}
    if name == "boost":
        values["boosts"] = BOOSTS
    if name == "prevent_escape":
        values["runner"] = people[fight.find(asked.get("runner", ""), seat).id]
    return values
