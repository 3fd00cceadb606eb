"""What the fight builder offers."""

from typing import get_args

from hotfoot.games.fight.party import FENG_SHUI
from hotfoot.games.fight.tables import COSTS, STATS, TEMPLATES, VEHICLES, Pool
from hotfoot.games.fight.web.reading import read_back

CHOICES = {
    "types": {type_: template.label for type_, template in TEMPLATES.items()},
    "usual": {
        type_: {what: getattr(template, what) for what in (*STATS, "fortune")} | {"wound_limit": template.limit}
        for type_, template in TEMPLATES.items()
    },
    "pools": {pool: pool.title() for pool in get_args(Pool)},
    "reload_cost": COSTS["reload"],
    "read_back": read_back,
    "vehicles": {model: vehicle["name"] for model, vehicle in VEHICLES.items()},
    # For each type, those under which somebody of that type is still recognised by name.
    "alike": {own: " ".join(t for t in TEMPLATES if FENG_SHUI.may_be({"type": own}, {"type": t})) for own in TEMPLATES},
    # The types whose sheets have each of these fields, as `data-only` lists them.
    "only": {
        "marks": " ".join(type_ for type_, template in TEMPLATES.items() if template.at_limit == "up_check"),
        "named": " ".join(type_ for type_ in TEMPLATES if type_ != "mook"),
        "hidden": " ".join(type_ for type_ in TEMPLATES if type_ != "pc"),
    },
}
