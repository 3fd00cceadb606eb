"""The cards on a fight's stage."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.view import NarratedEvent
from hotfoot.games.fight.rules.declaring import suits
from hotfoot.games.fight.view.offers import Offer, interrupt_offers, turn_offers
from hotfoot.games.fight.view.view import stoppers
from hotfoot.games.fight.web import sheet_cards
from hotfoot.games.fight.web.people import FightViewer, People, without_gear
from hotfoot.web import table_parts
from hotfoot.web.parts import Part, part

_CARDS = "fight/cards.html:"
_NOT_ON_THE_BAR = ("death_check", "initiative", "check")  # ending the fight asks for the first, and the rest have cards


def _tag(c: Json) -> Json:
    """Enough to name somebody. With their numbers too, a card would be drawn again at every wound."""
    return {key: c[key] for key in ("id", "name", "side", "shot")}


def _offered(viewer: FightViewer, type_: str) -> list[Json]:
    return [dict(action) for action in viewer.view["actions"] if action["command"]["type"] == type_]


def _escapes(viewer: FightViewer, people: People) -> Iterator[Part]:
    for escape in viewer.view["escapes"]:
        runner = people[escape["runner"]]
        stops, finishes = (
            [offer for offer in _offered(viewer, type_) if offer["command"]["runner"] == runner["id"]]
            for type_ in ("prevent_escape", "finish_escape")
        )
        offers = {offer["command"]["actor"]: offer for offer in stops}
        eligible = [(_tag(people[id_]), offers.get(id_)) for id_ in stoppers(viewer.view, escape)]
        data = {"runner": _tag(runner), "eligible": eligible, "finishes": finishes, "gm": viewer.seat.is_gm}
        yield part(f"escape-{runner['id']}", _CARDS + "escape", **data, mine=viewer.seat.character in offers)


def _up_checks(viewer: FightViewer, people: People, actor: Json | None) -> Iterator[Part]:
    for offer in _offered(viewer, "up_check"):
        c = people[offer["command"]["actor"]]
        if viewer.player or c is not actor:  # otherwise the Action Bar has the button
            data = {"c": _tag(c), "offer": offer, "mine": bool(viewer.player), "gm": viewer.seat.is_gm}
            yield part(f"up-check-{c['id']}", _CARDS + "up_check", **data)


def _button(viewer: FightViewer, people: People, offer: Offer, picked: bool, shared_reason: str | None) -> Json:
    command = offer.command
    runner = people[command["runner"]] if command["type"] == "prevent_escape" else None
    # Unless somebody was picked, P is for the other side, who come first on the escape's card.
    keyed = viewer.seat.is_gm and (picked or not runner or runner["side"] != people[command["actor"]]["side"])
    id_ = f"do-{command['type']}-{command.get('runner', '')}"
    # A panel asks for the rest of the command. Leaving that out spares drawing the button for each likely target.
    brief = {key: command[key] for key in ("type", "actor", "runner") if key in command}
    why_not = "" if offer.why_not and offer.why_not == shared_reason else offer.why_not
    shown = {"command": brief, "label": "Prevent Escape" if runner else offer.label, "cost": offer.cost}
    whom = runner["name"] if runner and len(viewer.view["escapes"]) > 1 else None
    owner = viewer.state.find(command.get("actor") or command["runner"])
    shown["has_options"] = command["type"] == "cheese_it" and any(suits(s, owner, "cheese_it") for s in owner.schticks)
    return {**shown, "why_not": why_not, "id": id_, "keyed": keyed, "whom": whom}


def _checks(viewer: FightViewer, people: People) -> Part | None:
    owed = [{**check, "name": people[check["actor"]]["name"]} for check in viewer.view["checks"]]
    if not owed or viewer.view["ended"]:
        return None
    mine = next((check for check in owed if check["actor"] == viewer.seat.character), None)
    return part("checks", _CARDS + "checks", owed=owed, mine=mine, gm=viewer.seat.is_gm)


def _crashes(viewer: FightViewer, people: People) -> Iterator[Part]:
    for offer in _offered(viewer, "harm") if viewer.seat.is_gm else ():
        driver, names = offer["command"]["crash"], [people[id_]["name"] for id_ in offer["command"]["targets"]]
        yield part(f"crash-{driver}", _CARDS + "crash", driver=driver, names=names)


def _action_bar(viewer: FightViewer, people: People, actor: str, picked: bool) -> Iterator[Part]:
    fight, seat = viewer.state, viewer.seat
    combatant = fight.find(actor, seat)
    offers = [o for o in interrupt_offers(fight, combatant, seat) if o.command["type"] not in _NOT_ON_THE_BAR]
    offers += turn_offers(fight, combatant, seat) if combatant.able else []
    if offers:
        reason = offers[-1].why_not  # Wait needs nothing but the turn, so its reason holds for the whole bar
        yield part("bar", _CARDS + "bar", buttons=[_button(viewer, people, offer, picked, reason) for offer in offers])
        if reason:
            yield part("why-not", _CARDS + "why_not", reason=reason)
    yield sheet_cards.extras(viewer, combatant, offers[-1].why_not if offers else None)


def _turn(viewer: FightViewer, people: People, actor: Json | None, picked: bool) -> Iterator[Part]:
    view, gm = viewer.view, viewer.seat.is_gm
    up, next_ = people.get(view["up"] or ""), people.get(view["next"] or "")
    if viewer.is_up:
        yield part("cue", _CARDS + "cue")
    if picked:
        yield part("headline", _CARDS + "picked", c=actor and without_gear(actor))
    elif up:
        data = {"c": _tag(up), "next": next_ and _tag(next_), "you": bool(viewer.player) and next_ is actor}
        yield part("headline", _CARDS + "headline", **data, mine=viewer.is_up, gm=gm)
    else:
        typed = view["settings"]["initiative"] == "typed"
        yield part("headline", _CARDS + "sequence_over", sequence=view["sequence"], seq=view["seq"], typed=typed, gm=gm)
    if actor:
        yield from _action_bar(viewer, people, actor["id"], picked)
        yield sheet_cards.sheet(viewer, actor)
    if picked:
        yield part("back", _CARDS + "back")


def _drivers(viewer: FightViewer, people: People) -> Part | None:
    drivers = [without_gear(c) for c in people.values() if "vehicle" in c and not c["gone"] and not c.get("hidden")]
    if not drivers:
        return None
    settable = viewer.seat.is_gm and viewer.free
    riders = [
        (c["rides_with"], c["name"])
        for c in people.values()
        if "rides_with" in c and not (c["gone"] or c.get("hidden"))
    ]
    return part(
        "drivers", _CARDS + "drivers", drivers=drivers, riders=riders, near=viewer.view["near"], settable=settable
    )


def _gist(events: list[NarratedEvent]) -> list[NarratedEvent]:
    return [] if events[0]["type"] == "escape_attempted" else events  # an escape has a card of its own


def cards(viewer: FightViewer, people: People) -> Iterator[Part | None]:
    view, seat = viewer.view, viewer.seat
    actor = people.get(((viewer.selected or view["up"]) if seat.runs_the_game else seat.character) or "")
    picked = seat.is_gm and actor is not None and actor["id"] != view["up"]
    yield from _escapes(viewer, people)
    yield from _up_checks(viewer, people, actor)
    yield from _crashes(viewer, people)
    yield _checks(viewer, people)
    if seat.is_gm and viewer.free and (beaten := viewer.state.beaten):
        yield part("won", _CARDS + "decided", beaten=beaten, seq=view["seq"])
    if view["ended"]:
        yield table_parts.ending(viewer)
    elif view["awaited"] and not picked:
        awaited = [_tag(people[id_]) for id_ in view["awaited"]]
        mine = seat.character if seat.character in view["awaited"] else None
        data = {"sequence": view["sequence"], "awaited": awaited, "mine": mine, "gm": seat.is_gm}
        yield part("initiative", _CARDS + "initiative", **data)
    elif not view["prompt"]:
        yield table_parts.turn(viewer, _turn(viewer, people, actor, picked))
    yield table_parts.outcome(viewer, _gist)
    yield _drivers(viewer, people)
