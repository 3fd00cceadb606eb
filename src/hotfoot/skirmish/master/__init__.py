"""The built-in game master. All that it says follows from the situation and from its data files."""

from hotfoot.skirmish.master.judging import judge
from hotfoot.skirmish.master.narration import narrate
from hotfoot.skirmish.master.opening import open_scene
from hotfoot.skirmish.master.options import Choice, choices
from hotfoot.skirmish.master.places import invent_place

__all__ = ["Choice", "choices", "invent_place", "judge", "narrate", "open_scene"]
