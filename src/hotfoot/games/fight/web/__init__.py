"""A fight in the browser."""

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted
from hotfoot.games.fight.tables import TEMPLATES
from hotfoot.games.fight.web.panels import PANELS, panel
from hotfoot.games.fight.web.reading import kept_summary
from hotfoot.games.fight.web.screen import hint, screen
from hotfoot.games.fight.web.setup import CHOICES
from hotfoot.games.fight.web.writer import router
from hotfoot.web.game import GameWeb


def _summary(sheet: Json) -> str:
    notes = ["Dead"] if sheet.get("dead") else []
    if sheet["type"] == "mook":
        notes.append(counted(sheet["count"], "mook"))
    else:
        notes.append(counted(sheet["wounds"], "wound") if sheet["wounds"] else "Unhurt")
    if TEMPLATES[sheet["type"]].has_fortune or sheet.get("max_fortune"):
        notes.append(
            f"{sheet.get('pool', 'fortune').title()} {sheet['fortune']} of {sheet.get('max_fortune', sheet['fortune'])}"
        )
    if sheet["marks"]:
        notes.append(f"{counted(sheet['marks'], 'Mark')} of Death")
    return " · ".join(notes)


WEB = GameWeb(
    icon="attack",
    pitch="Kung fu and gunplay on the shot counter, with schticks that play themselves, and Cheese It for a way out.",
    hint=hint,
    screen=screen,
    panels=PANELS,
    panel=panel,
    choices=CHOICES,
    remembered=lambda view: view["settings"],
    character="Hero or foe",
    type_of=lambda sheet: TEMPLATES[sheet["type"]].label,
    summary=_summary,
    kept_summary=kept_summary,
    router=router,
)
