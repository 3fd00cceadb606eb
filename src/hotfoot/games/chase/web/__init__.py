"""A chase in the browser."""

from hotfoot.core.shapes import Json
from hotfoot.games.chase.web.panels import PANELS, panel
from hotfoot.games.chase.web.routes import router
from hotfoot.games.chase.web.screen import screen
from hotfoot.games.chase.web.setup import CHOICES
from hotfoot.web.game import GameWeb


def _summary(sheet: Json) -> str:
    labels = {"hp": "HP", "luck": "Luck", "mov": "MOV", "dex": "DEX"}
    notes = {key: f"{label} {sheet[key]}" for key, label in labels.items() if sheet.get(key) is not None}
    if "hp" in notes and sheet.get("hp_max"):
        notes["hp"] += f" of {sheet['hp_max']}"
    states = [word for key, word in (("dead", "Dead"), ("major_wound", "Major wound")) if sheet.get(key)]
    return " · ".join([*states[:1], *notes.values()])


WEB = GameWeb(
    icon="cheese_it",
    screen=screen,
    panels=PANELS,
    panel=panel,
    choices=CHOICES,
    character="Investigator",
    type_of=lambda sheet: "Investigator" if sheet["player"] else "Foe",
    summary=_summary,
    router=router,
)
