"""The cards that every game's screen has."""

from collections.abc import Iterable, Mapping, Sequence

from hotfoot.core.summary import Summary
from hotfoot.core.view import Prompt
from hotfoot.core.words import isolated, listed
from hotfoot.games import samples
from hotfoot.web.game import web_of
from hotfoot.web.parts import Part, part
from hotfoot.web.table.log import words_of
from hotfoot.web.table.people import Person
from hotfoot.web.updates import LOG_STEPS
from hotfoot.web.viewer import AnyViewer

_PARTS = "table/cards.html:"
_MOST_EMBLEMS = 5
_MOST_NAMES = 3


def log(viewer: AnyViewer) -> Part:
    before = viewer.earliest + -viewer.earliest % 10  # rounded up, so that the link does not change with every step
    where = {"encounter": viewer.view["id"], "seat": viewer.seat.name, "before": before}
    entries = part("entries", "table/log.html:entries", [entry.part for entry in viewer.log])
    earlier = part("earlier", "table/log.html:earlier", **where) if viewer.earliest > 1 else None
    return part("log", "table/log.html:log", [entries, earlier], announced=viewer.screen == "console")


def prompt(viewer: AnyViewer) -> Part | None:
    if not (asked := viewer.view["prompt"]):
        return None
    return part("prompt", _PARTS + "prompt", prompt=asked, gm=viewer.seat.is_gm, on_stage=viewer.screen == "stage")


def turn(viewer: AnyViewer, contents: Iterable[Part | None]) -> Part:
    """The card that says whose turn it is. It cues the player who is up, through `cue.js`."""
    return part("turn", _PARTS + "turn", contents, mine=viewer.is_up)


def headline(viewer: AnyViewer, who: Person, note: str, when: str = "", tools: Part | None = None) -> Part:
    """Names whoever is up, or whom the game master has picked out of turn. `when` is where they stand in the order."""
    picked = viewer.screen == "console" and who.id != viewer.view["up"]
    eyebrow = "Out of turn" if picked else "Your turn" if viewer.is_up else "Up now"
    data = {"name": who.name, "look": who.look, "eyebrow": eyebrow, "when": when, "note": note}
    return part("headline", _PARTS + "headline", [tools], **data, picked=picked, mine=viewer.is_up)


def ahead_of_you(viewer: AnyViewer, queue: Sequence[Person]) -> str | None:
    """For a waiting player, such as "after Ada and Bo". `queue` is those who have still to act, from whoever is up."""
    ids = [person.id for person in queue]
    if viewer.seat.character not in ids:
        return None
    names = [isolated(person.name) for person in queue[1 : ids.index(viewer.seat.name)]]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} others"]
    return f"after {listed(names)}" if names else "next"


def _suspense(asked: Prompt, ending: bool) -> Summary:
    if "during" in asked:
        return Summary(f"{asked['during']['text']}…", "plain", asked["during"]["about"], is_aimed=True)
    names = [isolated(name) for name in (asked["name"] or "", *asked.get("others", ()))]
    return Summary(
        f"{'The last rolls fall to' if ending else 'Over to'} {listed(names)}…",
        "plain",
        [] if names[1:] else [asked["for"]],
    )


def outcome(viewer: AnyViewer, people: Mapping[str, Person]) -> Part:
    """The last thing that happened in the story. On the stage, an action that waits for an answer takes its place."""
    view, on_stage = viewer.view, viewer.screen == "stage"
    last = next((entry for entry in viewer.log if entry.is_news), None)
    if on_stage and (asked := view["prompt"]) and ("during" in asked or asked["name"]):
        waiting = viewer.snapshot.step.pending
        key, summary = asked["id"], _suspense(asked, ending=waiting is not None and waiting.command["type"] == "end")
    elif last and last.summary:
        key, summary = last.seq, last.summary
    elif on_stage:
        key, summary = 0, Summary(view["name"], "time")
    else:
        return part("outcome", _PARTS + "outcome", key=None, summary=None, looks=[], lines=[])
    looks = [people[id_].look for id_ in summary.cast if id_ in people][:_MOST_EMBLEMS]
    lines = words_of(last.events) if last and not on_stage else []
    return part("outcome", _PARTS + "outcome", key=key, summary=summary, looks=looks, lines=lines)


def ending(viewer: AnyViewer) -> Part | None:
    view = viewer.view
    if not view["ended"]:
        return None
    return part("ending", _PARTS + "ending", kind=view["kind"], seq=view["seq"], dice=view["dice"])


def tour(viewer: AnyViewer) -> Part | None:
    """In a sample, leads somebody who is alone at a laptop to the other screens, and to what is worth trying."""
    view, players = viewer.view, viewer.snapshot.players
    if view["id"] not in samples() or viewer.is_replay or not (viewer.seat.is_gm and players):
        return None
    if view["ended"] or view["seq"] > LOG_STEPS or viewer.snapshot.game.decided(viewer.state):  # they have got the idea
        return None
    seat = view["up"] if view["up"] in players else next(iter(players))
    data = {"encounter": view["id"], "seat": seat, "name": players[seat], "hint": web_of(view["kind"]).hint(viewer)}
    return part("tour", _PARTS + "tour", **data)
