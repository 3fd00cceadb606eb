"""A combat's step in one sentence."""

from hotfoot.core.summary import Beat, Heard, Summary, as_told
from hotfoot.core.view import Line
from hotfoot.games.combat import events as e
from hotfoot.games.combat.state import Combat
from hotfoot.games.cthulhu.events import Joined, Shot
from hotfoot.games.cthulhu.view.summary import sum_up_with

_MOMENTS = {"flee": "Fled!", "died": "Dead", "give_up": "Surrender!"}


def _of_shots(combat: Combat, shots: list[Shot]) -> Beat:
    shooter, target = combat.find(shots[0].actor_id), combat.find(shots[0].target_id)
    text = f"{shooter} fires {sum(shot.bullets for shot in shots)} shots at {target}"
    if any(shot.hits for shot in shots):
        return Beat(text, "hit", shooter.actor_id)
    return Beat(f"{text}, and misses", "miss", shooter.actor_id)


def sum_up(combat: Combat, heard: list[Heard]) -> Summary:
    shots = [event for event, _ in heard if isinstance(event, Shot) and not event.malfunction]

    def beat(event: e.Event, line: Line) -> Beat | None:
        match event:
            case Shot(malfunction=False) if shots[1:]:
                return _of_shots(combat, shots) if event is shots[0] else None
            case e.Did(type="revealed") if event is not heard[0].event:  # what they did has shown them already
                return None
            case e.Did() if line.tone != "note":
                return as_told(line, _MOMENTS.get(event.type, ""))
            case Shot() | e.DidTo() | e.Dropped() | e.Treated() | Joined() | e.TurnEnded(note=str()):
                return as_told(line)
        return None

    return sum_up_with(combat.participants, heard, beat)
