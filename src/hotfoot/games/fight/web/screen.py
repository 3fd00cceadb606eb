"""Arranging a fight's view for the screen."""

from collections.abc import Mapping

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.games.fight.combatant import Effect, other_side_first
from hotfoot.games.fight.rules.aim import weapons_to_hand
from hotfoot.games.fight.rules.dodges import is_asked
from hotfoot.games.fight.rules.driving import MOVE_NAMES, gap_between, moves
from hotfoot.games.fight.rules.turns import controlled
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import BOOSTS, COSTS, TEMPLATES, VEHICLES
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.offers import Offer, interrupt_offers, targets, turn_offers
from hotfoot.table.snapshot import Snapshot

_GM_PANELS = ("add", "edit", "effect", "gaps", "keys", "more")
PANELS = ("attack", "chase", "heal", "boost", "prevent_escape", "up_check", "wait", *_GM_PANELS)
_NOT_ON_THE_BAR = ("death_check", "initiative")  # ending the fight asks for the one, and the other has a card
_CROWD = 12  # with more combatants than this, the screen packs them closer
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
            "effects": [effect | {"words": effect_words(Effect(**effect))} for effect in c.get("effects", [])],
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
    interrupts = [o for o in interrupt_offers(fight, combatant, seat) if o.command["type"] not in _NOT_ON_THE_BAR]
    return interrupts + turn_offers(fight, combatant, seat) if combatant.able else interrupts


def _escapes(fight: Fight) -> list[Json]:
    """Each runner, and who may stop them: the other side first."""
    runners = [(fight.find(escape.runner), fight.eligible(escape)) for escape in fight.escapes]
    return [{"runner": r.id, "eligible": [c.id for c in other_side_first(r, eligible)]} for r, eligible in runners]


def screen(snapshot: Snapshot, view: Json, seat: Seat, selected: str | None) -> Json:
    fight: Fight = snapshot.state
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
        "bar": _action_bar(fight, actor, seat) if free and actor in people else [],
        "offered": offered,
        "free": free,
        "crowded": len(people) > _CROWD,
        "drivers": [c for c in people.values() if "vehicle" in c and not c["gone"] and not c.get("hidden")],
        "escapes": _escapes(fight),
        "won": seat.is_gm and fight.beaten == "foe",
    }


def panel(snapshot: Snapshot, view: Json, seat: Seat, name: str, asked: Mapping[str, str]) -> Json:
    fight: Fight = snapshot.state
    if name in _GM_PANELS:
        seat.must_be_gm("open that panel")
    people = _people(view)
    values: Json = {"people": people, "templates": TEMPLATES, "vehicles": VEHICLES}
    if name in ("add", "gaps", "keys", "more"):
        return values
    actor = controlled(fight, asked.get("actor", ""), seat)
    values |= {"actor": people[actor.id], "cost": actor.shot_cost}
    if name in ("attack", "chase", "heal", "boost"):
        found = list(targets(fight, actor, name))
        values["targets"] = [people[target.id] for target in found]
    if name == "attack":
        values["weapons"] = weapons_to_hand(actor)
        values["asked"] = [target.id for target in found if is_asked(fight, target, seat)]
        values["dodge_cost"] = COSTS["dodge"]
    if name == "chase":
        values["gaps"] = {target.id: gap_between(fight, actor, target) for target in found}
        values["moves"] = {target.id: {m: MOVE_NAMES[m] for m in moves(fight, actor, target)} for target in found}
    if name == "boost":
        values["boosts"] = BOOSTS
    if name == "prevent_escape":
        values["runner"] = people[fight.find(asked.get("runner", ""), seat).id]
    return values
