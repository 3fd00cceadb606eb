"""The parts that come from a combatant's sheet: their own buttons, their numbers and their gear."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.core.words import counted
from hotfoot.games.fight.combatant import Combatant, main_of
from hotfoot.games.fight.rules.declaring import schtick_called
from hotfoot.games.fight.sentences import price_words
from hotfoot.games.fight.tables import COSTS, DODGE, STATS
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.offers import Offer, sheet_offers
from hotfoot.games.fight.web.people import FightViewer, picked_from
from hotfoot.web.parts import Part, part

_PARTS = "fight/sheet_cards.html:"


def _button(who: Combatant, offer: Offer, shared_reason: str | None) -> Json:
    command, price = offer.command, counted(offer.cost or 0, "shot")
    if "schtick" in command:
        price = price_words(schtick_called(who, command["schtick"]), who.pool_name)
    asked = {key: command[key] for key in ("actor", "schtick", "weapon") if key in command}
    why_not = "" if offer.why_not and offer.why_not == shared_reason else offer.why_not
    return {"label": offer.label, "price": price, "panel": command["type"], "asked": asked, "why_not": why_not}


def _out_of_turn(who: Combatant) -> Part:
    """What a waiting player will be asked about, and so has no button for."""
    reactions = [schtick.name for schtick in who.schticks if schtick.use == "reaction"]
    return part("out-of-turn", _PARTS + "out_of_turn", dodge=DODGE, cost=COSTS["dodge"], reactions=reactions)


def extras(viewer: FightViewer, who: Combatant, shared_reason: str | None, waiting: bool) -> Iterator[Part]:
    """The buttons of their schticks and weapons, and those for what Hotfoot leaves to the table."""
    fight = viewer.state
    offers = sheet_offers(fight, who, viewer.seat) if who.able else []
    own = [_button(who, offer, shared_reason) for offer in offers if not (waiting and offer.why_not)]
    may_ride = who.able and not who.driving and any(c.driving and c.present for c in fight.combatants)
    if waiting and who.present:
        yield _out_of_turn(who)
    data = {"id": who.id, "own": own, "present": who.present, "able": who.able, "may_ride": may_ride}
    yield part("extras", _PARTS + "extras", **data, gm=viewer.seat.is_gm)


def _numbers(c: Json, *stats: str) -> list[tuple[str, int, int]]:
    """Each one's label, what it now is, and how far that is from the sheet."""
    labels = {"attack": main_of(c["attacks"], c["attack"]) or "Attack"}
    return [(labels.get(stat, stat.title()), c["now"][stat], c["now"][stat] - c[stat]) for stat in stats]


def in_brief(c: Json) -> Part:
    """For the console, what the roster's row leaves out."""
    numbers = _numbers(c, "attack", "damage", "speed") + [("Marks", c["marks"], 0)] * bool(c["marks"])
    return part("sheet", _PARTS + "numbers", numbers=numbers)


def effects(viewer: FightViewer, id_: str) -> Part:
    borne = [(effect.name, effect_words(effect)) for effect in viewer.state.effects_on(viewer.state.find(id_))]
    return part("effects", _PARTS + "effects", effects=borne, id=id_ if viewer.seat.is_gm and borne else None)


def own_sheet(viewer: FightViewer, c: Json) -> Iterator[Part]:
    numbers = [*_numbers(c, *STATS), (c["pool"].title(), c["fortune"], 0)]
    yield part("sheet", _PARTS + "numbers", numbers=numbers + [("Marks", c["marks"], 0)] * bool(c["marks"]))
    yield effects(viewer, c["id"])
    gear = picked_from(c, "type", "pool", "max_fortune", "attacks", "weapons", "skills", "schticks", "empty", "spent")
    yield part("gear", _PARTS + "gear", c=gear)
