"""A chase's step in one sentence."""

from hotfoot.core.summary import Beat, Heard, Summary, as_told
from hotfoot.core.view import Line
from hotfoot.core.words import isolated
from hotfoot.games.chase import events as e
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.narration.deeds import the
from hotfoot.games.cthulhu.events import Joined, Wounded
from hotfoot.games.cthulhu.view.summary import sum_up_with

_MOMENTS = {"escaped": "Escaped!", "captured": "Caught!"}


def sum_up(chase: Chase, heard: list[Heard]) -> Summary:
    moves = [event for event, line in heard if isinstance(event, e.Moved) and line.tone != "note"]
    is_the_start = any(isinstance(event, e.Placed | e.Resumed) for event, _ in heard)
    is_called = any(isinstance(event, e.HazardCalled) for event, _ in heard)
    wrecked = {event.actor_id for event, _ in heard if isinstance(event, e.Wrecked)}
    fallen = {event.actor_id for event, _ in heard if isinstance(event, Wounded) and event.state != "standing"}

    def beat(event: e.Event, line: Line) -> Beat | None:
        match event:
            case e.Moved() if line.tone != "note":  # a plain step on the way to a later one adds nothing
                return as_told(line) if event is moves[-1] or line.tone != "plain" else None
            case e.Left() if not (is_the_start or event.actor_id in fallen):
                return as_told(line, _MOMENTS.get(event.fate, ""))
            case e.Dented() if event.build_lost and event.actor_id not in wrecked:
                who = chase.participants[event.actor_id]
                return Beat(f"{who}'s vehicle loses {event.build_lost} Build", "hit", who.actor_id)
            case Joined() if not is_the_start:
                return Beat(line.text, "time", event.actor_id)
            case e.Wrecked():
                return as_told(line, "Wrecked!")
            case e.HazardCalled():
                return as_told(line)._replace(who=None)
            case e.Rammed() | e.Fired() | e.Assisted() | e.ModeChanged() | e.Crashed() | e.RoadChanged(how="route"):
                return as_told(line)
            case e.HazardPlaced() if is_called:
                place = isolated(chase.location_chain[event.position].label)
                return Beat(f"{the(event.hazard_id or 'hazard')} now lies at {place}", "stop")
        return None

    return sum_up_with(chase.participants, heard, beat)
