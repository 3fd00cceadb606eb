"""The built-in game master. All that it says follows from the situation and from its data files."""

from hotfoot.games.skirmish.master.judging import Reading, judge
from hotfoot.games.skirmish.master.narration import narrate
from hotfoot.games.skirmish.master.opening import next_scene, open_scene
from hotfoot.games.skirmish.master.options import Choice, choices
from hotfoot.games.skirmish.master.places import invent_place

__all__ = ["Choice", "Reading", "choices", "invent_place", "judge", "narrate", "next_scene", "open_scene"]
