"""A vault and its reports as plain JSON, for a screen or a program."""

from contextlib import suppress
from functools import cache
from typing import Any

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json, Record, Shape
from hotfoot.games.skirmish import expedition, master, world
from hotfoot.games.skirmish.characters import graves, living, must_have_lost_nobody, read_hero, the_living
from hotfoot.games.skirmish.engine import Report, Skirmish
from hotfoot.games.skirmish.gm_protocol import Hero
from hotfoot.games.skirmish.rules import chance
from hotfoot.games.skirmish.vault.text import target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, Vault

MAX_PLACES = 50


@cache
def _shape(kind: Any) -> Shape[Any]:
    return Shape(kind)


def plain(record: Record) -> Json:
    kind: Any = type(record)
    written: Json = _shape(kind).plain(record)
    return written


def _odds(hero: Hero, choice: master.Choice) -> Json:
    return {
        "attribute": choice.attribute,
        "risk": choice.risk,
        "chance": float(choice.chance),
        "status": choice.checks[0].status,
        "rolls": [{"chance": float(chance(hero, check)), "gain": check.gain} for check in choice.checks],
    }


def told(vault: Vault, report: Report) -> Json:
    """`odds` has a row for each option, where the options are the built-in game master's."""
    choices = master.choices(Skirmish(vault).situation) if report.status == "in-progress" else []
    ours = [choice.text for choice in choices] == report.options
    return plain(report) | {"odds": [_odds(report.character, choice) for choice in choices if ours]}


def places(vault: Vault) -> list[Json]:
    """The vault's first few places, leaving out any whose card is broken."""
    rows = []
    for path in vault.paths(LOCATIONS)[:MAX_PLACES]:
        with suppress(Refusal):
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


def the_fallen(vault: Vault) -> list[Json]:
    """The dead characters, starting with the latest to die."""
    return [
        {"slug": grave.slug, "name": grave.name, "level": grave.number("level", 1)}
        | {key: target(grave.text(key)) for key in ("class", "died_on", "died_in", "killed_by")}
        | {"epitaph": grave.text("epitaph"), "expeditions_survived": grave.number("expeditions_survived", 0)}
        for grave in reversed(graves(vault))
    ]
