"""Arranging a fight's view for the screen."""

from collections.abc import Mapping

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.fight.offers import Offer, interrupt_offers, targets, turn_offers
from hotfoot.fight.state import Fight
from hotfoot.fight.tables import TEMPLATES
from hotfoot.fight.turns import controlled
from hotfoot.table.views import Moment

PANELS = ("attack", "prevent_escape", "up_check", "wait", "correct", "more")
_LONGEST_GAP = 4  # a longer run of empty shots is left out of the counter


def _people(view: Json) -> dict[str, Json]:
    eligible = {id_ for escape in view["escapes"] for id_ in escape["eligible"]}
    return {
        c["id"]: c
        | {
            "side": "hero" if c["type"] in ("pc", "ally") else "foe",
            "template": TEMPLATES[c["type"]],
            "eligible": c["id"] in eligible,
            "gone": bool({"cheesed_it", "out_of_fight"} & set(c["status"])),
        }
        for c in view["combatants"]
    }


def _counter(people: dict[str, Json]) -> list[tuple[int, list[Json]]]:
    """Each shot from the highest down, with who stands on it. Shot 0 holds everyone who is spent."""
    standing: dict[int, list[Json]] = {}
    for c in people.values():
        if c["shot"] is not None and not c["gone"] and not c.get("hidden"):
            standing.setdefault(max(c["shot"], 0), []).append(c)
    shots = range(max(standing, default=0), -1, -1)
    near = [shot for shot in shots if any(abs(shot - taken) <= _LONGEST_GAP for taken in (0, *standing))]
    return [(shot, standing.get(shot, [])) for shot in near]


def _action_bar(fight: Fight, actor: str, seat: Seat) -> list[Offer]:
    combatant = fight.find(actor, seat)
    interrupts = interrupt_offers(fight, combatant, seat)
    return interrupts + turn_offers(fight, combatant, seat) if combatant.able else interrupts


def screen(moment: Moment, view: Json, seat: Seat, selected: str | None) -> Json:
    people = _people(view)
    actor = (selected or view["up"]) if seat.runs_the_game else seat.character
    free = not (view["ended"] or view["prompt"])
    offered: dict[str, list[Json]] = {}
    for action in view["actions"]:
        command = action["command"]
        if command["type"] in ("prevent_escape", "finish_escape", "up_check", "reveal"):
            offered.setdefault(command.get("actor") or command["runner"], []).append(action)
    return {
        "people": people,
        "counter": _counter(people),
        "actor": people.get(actor or ""),
        "bar": _action_bar(moment.state, actor, seat) if free and actor in people else [],
        "offered": offered,
        "free": free,
    }


def panel(moment: Moment, view: Json, seat: Seat, name: str, asked: Mapping[str, str]) -> Json:
    fight: Fight = moment.state
    if name in ("correct", "more"):
        seat.must_be_gm("open that panel")
    if name == "more":
        return {}
    people = _people(view)
    actor = controlled(fight, asked.get("actor", ""), seat)
    values: Json = {"actor": people[actor.id], "cost": actor.shot_cost}
    if name == "attack":
        values["targets"] = [people[target.id] for target in targets(fight, actor, "attack")]
    if name == "prevent_escape":
        values["runner"] = people[fight.find(asked.get("runner", ""), seat).id]
    return values
