"""A step in one sentence, as far as both games tell it alike, and the action that a question holds up."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from hotfoot.core.shapes import Json
from hotfoot.core.summary import Beat, DieKind, Heard, Summary, Throw, as_told, summed_up
from hotfoot.core.view import Line
from hotfoot.core.words import counted, isolated, number
from hotfoot.games.cthulhu import events as e
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.melee import VERBS
from hotfoot.games.cthulhu.scene import Scene
from hotfoot.games.cthulhu.view.narration import PURPOSES, People

_VERBS = {"melee": "attacks", "fire": "takes a shot at", "vehicle_conflict": "tries to ram", "first_aid": "tends"}
_STATES = {"unconscious": ("collapses", "Down!"), "dying": ("is dying", "Dying!"), "dead": ("dies", "Dead")}
_LEVELS = {"fumble": "Fumble!", "critical": "Critical!", "failure": "Failure", "regular": "Success"}
_ONLY_D6 = re.compile(r"(?:[+-]?(?:\d*D6|\d+))+")


def under_way(scene: Scene[Fighter], command: Json) -> tuple[str, str, list[str]] | None:
    if command["type"] == "move" and scene.participants[command["actor_id"]].player:
        return command["actor_id"], "takes on the road ahead", []
    if command["type"] not in _VERBS:
        return None
    verb = f"tries to {VERBS[command['maneuver']]}" if command.get("maneuver") else _VERBS[command["type"]]
    return command["actor_id"], verb, [command["target_id"]]


def _throw(people: People, event: Any) -> Throw | None:
    if isinstance(event, e.Checked):
        level = _LEVELS.get(event.outcome, f"{event.outcome.title()} success")
        if not event.passed and event.outcome not in ("failure", "fumble"):
            level = "Not enough"
        faces = f"{event.roll % 100:02}"
        label = f"{people[event.actor_id]}, {event.skill}" if event.actor_id in people else event.skill
        result = f"{level}, with Luck" if event.luck_spent else level
        return Throw(label, [("tens", f"{faces[0]}0"), ("units", faces[1])], result, event.passed)
    if isinstance(event, e.Rolled) and event.purpose in PURPOSES and (event.faces or event.typed):
        kind: DieKind = "d6" if _ONLY_D6.fullmatch(event.dice) else "other"
        dice: list[tuple[DieKind, str]] = [(kind if face > 0 else "other", number(face)) for face in event.faces]
        return Throw(event.dice, dice or [("typed", str(event.total))], f"{PURPOSES[event.purpose]} {event.total}")
    return None


def _of_wounds(people: People, wounds: list[e.Wounded]) -> Iterator[Beat]:
    """All of one person's wounds in a step, as one."""
    who, lost = people[wounds[0].actor_id], sum(wound.damage for wound in wounds)
    harm = f"loses {counted(lost, 'hit point')}" if lost else "is unhurt"
    yield Beat(f"{who} {harm}", "hit" if lost else "miss", who.actor_id)
    if lost and (state := _STATES.get(wounds[-1].state)):
        yield Beat(f"{who} {state[0]}", "out", who.actor_id, state[1])


def _of_the_mind(people: People, event: Any, line: Line) -> Beat | None:
    match event:
        case e.RollAsked():
            return Beat(f"{event.difficulty.title()} {isolated(event.skill)} roll".removeprefix("Regular "), "plain")
        case e.Shaken(lost=0):
            return as_told(line)
        case e.Shaken():
            return Beat(f"{people[event.actor_id]} loses {event.lost} Sanity", "hit", event.actor_id)
        case e.Maddened():
            return as_told(line, "Madness!")
    return None


def _beats(people: People, heard: list[Heard], own: Callable[[Any, Line], Beat | None]) -> Iterator[Beat | None]:
    wounds = [event for event, _ in heard if isinstance(event, e.Wounded)]
    passed = {event.actor_id for event, _ in heard if isinstance(event, e.Checked) and event.passed}
    is_a_check = any(isinstance(event, e.RollAsked) and event.loss is None for event, _ in heard)
    for event, line in heard:
        match event:
            case e.Wounded():
                theirs = [wound for wound in wounds if wound.actor_id == event.actor_id]
                yield from _of_wounds(people, theirs) if event is theirs[0] else ()
            case e.Checked() if is_a_check:
                text = f"{people[event.actor_id]} {'succeeds' if event.passed else 'fails'}"
                yield Beat(text, "stop" if event.passed else "miss", event.actor_id)
            case e.Corrected(what="hp", before=int(before)) if not line.words_only:
                gain = event.after - before
                change = f"{'regains' if gain > 0 else 'loses'} {counted(abs(gain), 'hit point')}"
                yield Beat(f"{people[event.actor_id]} {change}", "stop" if gain > 0 else "hit", event.actor_id)
            case e.Exchanged(result="miss", defense_kind="dodge") if event.target_id in passed:
                yield as_told(line)
                yield Beat(f"{people[event.target_id]} dodges", "miss", event.target_id)
            case e.Shaken(insanity=str()):
                yield _of_the_mind(people, event, line)
                yield Beat(f"{people[event.actor_id]} goes insane", "out", event.actor_id, "Insane!")
            case e.Exchanged() | e.Reloaded():
                yield as_told(line)
            case _:
                yield _of_the_mind(people, event, line) or own(event, line)


def sum_up_with(people: People, heard: list[Heard], own: Callable[[Any, Line], Beat | None]) -> Summary:
    """`own` gives the beat, if any, for one of the game's own events."""
    throws = [throw for event, _ in heard if (throw := _throw(people, event))]
    names = {id_: who.name for id_, who in people.items()}
    return summed_up(heard, list(filter(None, _beats(people, heard, own))), throws, names)
