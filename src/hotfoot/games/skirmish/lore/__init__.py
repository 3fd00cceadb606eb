"""Items, rumors, names, epitaphs and the starter world. The same seed always gives the same words."""

from hotfoot.games.skirmish.lore.items import Item, make_item
from hotfoot.games.skirmish.lore.lives import Calling, Life, make_calling, make_epitaph, make_name
from hotfoot.games.skirmish.lore.rumors import Hearsay, make_rumor
from hotfoot.games.skirmish.lore.world import starter_world

__all__ = [
    "Calling",
    "Hearsay",
    "Item",
    "Life",
    "make_calling",
    "make_epitaph",
    "make_item",
    "make_name",
    "make_rumor",
    "starter_world",
]
