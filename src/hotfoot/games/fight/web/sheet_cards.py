"""The parts of the turn's card that come from a combatant's sheet: their own buttons, and their numbers."""

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted
from hotfoot.games.fight.combatant import Combatant, main_of
from hotfoot.games.fight.rules.declaring import schtick_called
from hotfoot.games.fight.sentences import price_words
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.offers import Offer, sheet_offers
from hotfoot.games.fight.web.people import FightViewer, without_gear
from hotfoot.web.parts import Part, part

_CARDS = "fight/cards.html:"


def _button(who: Combatant, offer: Offer, shared_reason: str | None) -> Json:
    command, price = offer.command, counted(offer.cost or 0, "shot")
    if "schtick" in command:
        price = price_words(schtick_called(who, command["schtick"]), who.pool_name)
    asked = {key: command[key] for key in ("actor", "schtick", "weapon") if key in command}
    why_not = "" if offer.why_not and offer.why_not == shared_reason else offer.why_not
    return {"label": offer.label, "price": price, "panel": command["type"], "asked": asked, "why_not": why_not}


def extras(viewer: FightViewer, who: Combatant, shared_reason: str | None) -> Part:
    """The buttons of their schticks and weapons, and those for what Hotfoot leaves to the table."""
    fight = viewer.state
    own = [_button(who, offer, shared_reason) for offer in sheet_offers(fight, who, viewer.seat)] if who.able else []
    may_ride = who.able and not who.driving and any(c.driving and c.present for c in fight.combatants)
    data = {"id": who.id, "own": own, "present": who.present, "able": who.able, "may_ride": may_ride}
    return part("extras", _CARDS + "extras", **data, gm=viewer.seat.is_gm)


def sheet(viewer: FightViewer, actor: Json) -> Part:
    borne = viewer.state.effects_on(viewer.state.find(actor["id"]))
    # The sheet shows no shot, and would otherwise be drawn again for each one.
    c = without_gear(actor) | {"shot": None, "now": actor["now"]}
    data = {"main": main_of(actor["attacks"], actor["attack"]), "effects": [(e.name, effect_words(e)) for e in borne]}
    return part("sheet", _CARDS + "sheet", c=c, **data, own=bool(viewer.player), gm=viewer.seat.is_gm)
