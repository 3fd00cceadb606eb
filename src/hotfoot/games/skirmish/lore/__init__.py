"""Items, names, epitaphs, places and the starter world. The same seed always gives the same words."""

from hotfoot.games.skirmish.lore.items import Item, make_item, supplies, usual_use
from hotfoot.games.skirmish.lore.lives import Calling, Life, make_calling, make_epitaph, make_name
from hotfoot.games.skirmish.lore.world import far_places, starter_people, starter_places, starter_world

__all__ = [
    "Calling",
    "Item",
    "Life",
    "far_places",
    "make_calling",
    "make_epitaph",
    "make_item",
    "make_name",
    "starter_people",
    "starter_places",
    "starter_world",
    "supplies",
    "usual_use",
]
