"""What the fight builder offers."""

from typing import get_args

from hotfoot.games.fight.tables import TEMPLATES, UNARMED, VEHICLES, Stat

_NUMBERS = (*get_args(Stat), "fortune")

CHOICES = {
    "types": {type_: template.label for type_, template in TEMPLATES.items()},
    "usual": {type_: {what: getattr(template, what) for what in _NUMBERS} for type_, template in TEMPLATES.items()},
    "vehicles": {model: vehicle["name"] for model, vehicle in VEHICLES.items()},
    "unarmed": UNARMED,
}
