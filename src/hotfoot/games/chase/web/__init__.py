"""A chase in the browser."""

from hotfoot.games.chase.web.panels import PANELS, panel
from hotfoot.games.chase.web.routes import router
from hotfoot.games.chase.web.screen import screen
from hotfoot.games.chase.web.setup import CHOICES
from hotfoot.games.cthulhu.web.sheets import summary, type_of
from hotfoot.web.game import GameWeb

WEB = GameWeb(
    icon="cheese_it",
    pitch="On foot or by car, down a road of hazards and barriers, with a forecast of who gets away.",
    hint=lambda viewer: "Open the other screens, then pick a move. Forecast, above, says how it is likely to end.",
    screen=screen,
    panels=PANELS,
    panel=panel,
    choices=CHOICES,
    remembered=lambda view: {key: view[key] for key in ("real_dice", "options")},
    character="Investigator",
    type_of=type_of,
    summary=summary,
    router=router,
)
