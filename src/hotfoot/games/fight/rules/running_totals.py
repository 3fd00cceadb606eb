"""Noting in each event how far the rest of its step moved the same count of wounds or mooks."""

from collections import Counter

from hotfoot.games.fight.events import Event, Healed, MooksDropped, Tallied, Wounded


def note_later_changes(events: list[Event]) -> None:
    later = Counter[str]()
    for event in reversed(events):
        match event:
            case Wounded(wounds=moved) | Tallied(what="wounds", amount=moved):
                pass
            case Healed(wounds=fewer) | MooksDropped(dropped=fewer):
                moved = -fewer
            case _:
                continue
        event.later = later[event.target]
        later[event.target] += moved
