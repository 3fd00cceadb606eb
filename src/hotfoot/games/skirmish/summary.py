"""A vault and its reports as plain JSON, for a screen or a program."""

from functools import cache
from typing import Any

from hotfoot.core.shapes import Json, Record, Shape
from hotfoot.games.skirmish import expedition, master, stories, trade, world
from hotfoot.games.skirmish.characters import graves, living, must_have_lost_nobody, read_hero, the_living
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.gear import knacks_offered
from hotfoot.games.skirmish.leads import open_leads
from hotfoot.games.skirmish.loot import carried
from hotfoot.games.skirmish.odds import odds_of
from hotfoot.games.skirmish.outing import Report
from hotfoot.games.skirmish.solo import Answer, as_it_stands
from hotfoot.games.skirmish.vault.text import target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, Vault

MAX_PLACES = 80


@cache
def _shape(kind: Any) -> Shape[Any]:
    return Shape(kind)


def plain(record: Record) -> Json:
    kind: Any = type(record)
    written: Json = _shape(kind).plain(record)
    return written


def with_odds(outing: Skirmish, report: Report) -> Json:
    """`odds` has a row for each option, where the options are the built-in game master's."""
    choices = master.choices(outing.situation)
    ours = [choice.text for choice in choices] == report.options
    return plain(report) | {"odds": [odds_of(outing.situation, choice) for choice in choices if ours]}


def told(vault: Vault, result: Report | Answer) -> Json:
    """An answer comes with how things stand, and with no rolls."""
    if isinstance(result, Report) and result.status != "in-progress":
        return plain(result) | {"odds": []}
    outing = Skirmish(vault)
    if isinstance(result, Report):
        return with_odds(outing, result)
    standing = with_odds(outing, as_it_stands(outing))
    return {key: value for key, value in standing.items() if key != "rolls"} | {"answer": result.text}


def inventory_of(vault: Vault) -> Json:
    """What is carried, what the pedlar offers, and the knacks that there are to choose from."""
    character, trader = the_living(vault), trade.pedlar(vault)
    pack = carried(vault, character)
    hero = read_hero(vault, character, pack)
    wares = [
        {key: getattr(ware.item, key) or "" for key in ("slug", "name", "slot", "rarity", "mechanical", "use")}
        | {"price": ware.price}
        for ware in trade.wares(vault, hero)
    ]
    return {
        "character": plain(hero),
        "gold": hero.gold,
        "items": [plain(gear) | {"price": trade.worth(vault, hero, gear)} for gear in pack],
        "pedlar": trade.pedlar_name(vault, trader),
        "trades": not trade.shuns(vault, character, trader),
        "wares": wares,
        "knacks": knacks_offered(hero),
    }


def leads_of(vault: Vault) -> Json:
    return {"leads": list(map(plain, open_leads(vault))), "stories": list(map(plain, stories.progress(vault)))}


def places(vault: Vault) -> list[Json]:
    """The vault's first few places, leaving out any whose card is broken."""
    rows = []
    for path in vault.paths(LOCATIONS)[:MAX_PLACES]:
        with vault.passing_over():
            card = vault.card(path)
            row = {"slug": card.slug, "name": card.name, "danger": world.danger_of(card), "safe": world.is_safe(card)}
            rows.append(row | {"visited": bool(card.text("first_entered_by"))})
    return sorted(rows, key=lambda row: (not row["safe"], row["danger"]))


def _under_way(found: expedition.Expedition) -> Json:
    turns = found.card.number("turns", 0)
    return {"slug": found.card.slug, "tier": found.tier, "location": found.location, "turns": turns}


def state_of(vault: Vault) -> Json:
    card, found = the_living(vault) if living(vault) else None, expedition.current(vault)
    if card is None:
        must_have_lost_nobody(vault)
    return {
        "vault": str(vault.root),
        "lang": vault.lang,
        "character": plain(read_hero(vault, card)) if card else None,
        "last_seen_at": target(card.text("last_seen_at")) or None if card else None,
        "expedition": _under_way(found) if found else None,
        "locations": places(vault),
    }


def _place_name(vault: Vault, written: str) -> str:
    with vault.passing_over():
        if card := vault.find(LOCATIONS, target(written)):
            return card.name
    return target(written)


def the_fallen(vault: Vault) -> list[Json]:
    """The dead characters, starting with the latest to die."""
    return [
        {"slug": grave.slug, "name": grave.name, "level": grave.number("level", 1)}
        | {key: target(grave.text(key)) for key in ("class", "died_on", "died_in", "killed_by")}
        | {"place": _place_name(vault, grave.text("died_in"))}
        | {"epitaph": grave.text("epitaph"), "expeditions_survived": grave.number("expeditions_survived", 0)}
        for grave in reversed(graves(vault))
    ]
