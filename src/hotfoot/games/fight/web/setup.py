"""What the fight builder offers."""

from typing import get_args

from hotfoot.games.fight.party import FENG_SHUI
from hotfoot.games.fight.tables import TEMPLATES, VEHICLES, Stat

_NUMBERS = (*get_args(Stat), "fortune")

CHOICES = {
    "types": {type_: template.label for type_, template in TEMPLATES.items()},
    "usual": {type_: {what: getattr(template, what) for what in _NUMBERS} for type_, template in TEMPLATES.items()},
    "vehicles": {model: vehicle["name"] for model, vehicle in VEHICLES.items()},
    # For each type, those under which somebody of that type is still recognised by name.
    "alike": {own: " ".join(t for t in TEMPLATES if FENG_SHUI.may_be({"type": own}, {"type": t})) for own in TEMPLATES},
    # The types whose sheets have each of these fields, as `data-only` lists them.
    "only": {
        "fortune": " ".join(type_ for type_, template in TEMPLATES.items() if template.has_fortune),
        "marks": " ".join(type_ for type_, template in TEMPLATES.items() if template.at_limit == "up_check"),
        "named": " ".join(type_ for type_ in TEMPLATES if type_ != "mook"),
        "hidden": " ".join(type_ for type_ in TEMPLATES if type_ != "pc"),
    },
}
