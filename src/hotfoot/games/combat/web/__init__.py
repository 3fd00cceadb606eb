"""A combat in the browser."""

from hotfoot.games.combat.web.panels import PANELS, panel
from hotfoot.games.combat.web.screen import screen
from hotfoot.games.cthulhu.web.sheets import USUAL, summary, type_of
from hotfoot.web.game import GameWeb

WEB = GameWeb(
    icon="up_check",
    pitch="When the running stops: blows, guns, wounds and Sanity, with the odds of every move.",
    hint=lambda viewer: "Open the other screens, then pick a move. Sanity, above, asks the players for a roll.",
    screen=screen,
    panels=PANELS,
    panel=panel,
    choices=USUAL,
    remembered=lambda view: {"real_dice": view["real_dice"]},
    character="Investigator",
    type_of=type_of,
    summary=summary,
)
