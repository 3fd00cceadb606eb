"""The card that says whose turn it is, with the Action Bar."""

from collections.abc import Iterator
from dataclasses import replace

from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated, number
from hotfoot.games.fight.rules.declaring import suits
from hotfoot.games.fight.view.offers import Offer, interrupt_offers, turn_offers
from hotfoot.games.fight.web import sheet_cards
from hotfoot.games.fight.web.people import FightViewer, People, name_tag
from hotfoot.web.parts import Part, part
from hotfoot.web.table import cards

_PARTS = "fight/turn.html:"
_NOT_ON_THE_BAR = ("death_check", "initiative", "check")  # ending the fight asks for the first, and the rest have cards
_WHY_NO_TURN = {
    "out_of_fight": "You are out of the fight.",
    "cheesed_it": "You got away.",
    "cheesing_it": "You are running, and act again only if somebody stops you.",
}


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


def _action_bar(viewer: FightViewer, people: People, actor: str, picked: bool) -> Iterator[Part]:
    """A player who is waiting is shown only what they can do. The game master's bar stays, even through a question."""
    fight, seat, prompt = viewer.state, viewer.seat, viewer.view["prompt"]
    combatant, waiting = fight.find(actor, seat), bool(viewer.player) and viewer.view["up"] != actor
    offers = [o for o in interrupt_offers(fight, combatant, seat) if o.command["type"] not in _NOT_ON_THE_BAR]
    if waiting:
        offers = [offer for offer in offers if not offer.why_not]
    elif combatant.able:
        offers += turn_offers(fight, combatant, seat)
    if prompt:
        offers = [replace(offer, why_not="The table is waiting for an answer.") for offer in offers]
    reason = offers[-1].why_not if offers else None  # Wait needs only the turn, so its reason holds for the whole bar
    if offers:
        yield part("bar", _PARTS + "bar", buttons=[_button(viewer, people, offer, picked, reason) for offer in offers])
    if reason:
        yield part("why-not", _PARTS + "why_not", reason=reason)
    if not prompt:
        yield from sheet_cards.extras(viewer, combatant, reason, waiting)


def _when_you_act(viewer: FightViewer, people: People, own: Json) -> str:
    if why_not := next((words for status, words in _WHY_NO_TURN.items() if status in own["status"]), None):
        return why_not
    able = (c for c in people.values() if not c["gone"] and "cheesing_it" not in c["status"])
    ahead = cards.ahead_of_you(viewer, [c["person"] for c in able if (c["shot"] or 0) > 0])
    if ahead is None:
        return "You have no shots left, and act again in the next sequence."
    return f"You act next, on shot {own['shot']}." if ahead == "next" else f"You act on shot {own['shot']}, {ahead}."


def _what_comes_next(viewer: FightViewer, people: People, actor: Json | None) -> str:
    view = viewer.view
    if viewer.player and actor and actor["id"] != view["up"]:
        return _when_you_act(viewer, people, actor)
    next_ = people.get(view["next"] or "")
    return f"Next: {isolated(next_['name'])}, on shot {next_['shot']}" if next_ else "Last to act in this sequence"


def _contents(viewer: FightViewer, people: People, actor: Json | None, picked: bool) -> Iterator[Part]:
    view, gm = viewer.view, viewer.seat.is_gm
    if shown := actor if picked else people.get(view["up"] or ""):
        note = "" if picked else _what_comes_next(viewer, people, actor)
        shot = "" if shown["shot"] is None else f"Shot {number(shown['shot'])}"
        yield cards.headline(viewer, shown["person"], note, shot, sheet_cards.in_brief(shown) if gm else None)
    else:
        data = {"sequence": view["sequence"], "seq": view["seq"], "typed": view["settings"]["initiative"] == "typed"}
        yield part("headline", _PARTS + "sequence_over", **data, gm=gm and viewer.free)
    if actor:
        yield from _action_bar(viewer, people, actor["id"], picked)
    if actor and gm:
        yield sheet_cards.effects(viewer, actor["id"])


def turn(viewer: FightViewer, people: People, actor: Json | None) -> Part | None:
    view, seat = viewer.view, viewer.seat
    picked = seat.is_gm and actor is not None and actor["id"] != view["up"]
    if view["ended"] or (view["prompt"] and not seat.is_gm):
        return None
    if view["awaited"] and not picked:
        awaited = [name_tag(people[id_]) for id_ in view["awaited"]]
        mine = seat.character if seat.character in view["awaited"] else None
        data = {"sequence": view["sequence"], "awaited": awaited, "mine": mine, "gm": seat.is_gm}
        return part("initiative", _PARTS + "initiative", **data)
    return cards.turn(viewer, _contents(viewer, people, actor, picked))
