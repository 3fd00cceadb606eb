"""Skirmish in the browser, for the host."""

from hotfoot.games.skirmish.web.routes import router
from hotfoot.web.game import OwnPages

WEB = OwnPages(router)
