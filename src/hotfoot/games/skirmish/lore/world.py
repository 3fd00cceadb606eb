"""The cards that a new vault starts with, and the places that lie beyond them."""

import json
from typing import Any

from hotfoot.games.skirmish.lore.book import book, say, text_of
from hotfoot.games.skirmish.scenes.shapes import Figure, Site
from hotfoot.games.skirmish.tables import Lang


def starter_world(lang: Lang) -> dict[str, str]:
    """The text of each file, by its path in the vault."""
    world = book("world")
    files = {"README.md": text_of(f"readme.{lang}.md")}
    for slug, place in world["places"].items():
        keys = {
            "region": _quoted(say(world["region"], lang)),
            "danger": place["danger"],
            "state": place["state"],
            "inhabitants": _block([f"[[{npc}]]" for npc, card in world["people"].items() if card["home"] == slug]),
            "exits": _block([f"[[{a if b == slug else b}]]" for a, b in world["roads"] if slug in (a, b)]),
            "triggers": _block([say(trigger, lang) for trigger in place["triggers"]]),
            "events": "[]",
            "first_entered_by": "null",
            "first_entered_on": "null",
        }
        files[f"game/World/locations/{slug}.md"] = _card("location", slug, place, keys, lang)
    for slug, person in world["people"].items():
        keys = {
            "location": _quoted(f"[[{person['home']}]]"),
            "disposition": person["disposition"],
            "attributes": "".join(f"\n  {name}: {value}" for name, value in person["attributes"].items()),
            "known_to": "[]",
        }
        files[f"game/World/npcs/{slug}.md"] = _card("npc", slug, person, keys, lang)
    return files


def _site(place: dict[str, Any], lang: Lang) -> Site:
    name, prose = say(place["name"], lang), say(place["prose"], lang)
    return Site(name=name, danger=place["danger"], terrain=place["terrain"], prose=prose)


def starter_places(lang: Lang) -> dict[str, Site]:
    """By slug. Stories use them in any vault, so one that began elsewhere is given those that it needs."""
    return {slug: _site(place, lang) for slug, place in book("world")["places"].items()}


def starter_people(lang: Lang) -> dict[str, Figure]:
    return {
        slug: Figure(name=say(who["name"], lang), about=say(who["prose"], lang), disposition=who["disposition"])
        for slug, who in book("world")["people"].items()
    }


def far_places(lang: Lang) -> dict[str, Site]:
    """Places off the map, which rumors and longer outings open."""
    return {slug: _site(place, lang) for slug, place in book("far").items()}


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _block(entries: list[str]) -> str:
    return "".join(f"\n  - {_quoted(entry)}" for entry in entries) or "[]"


def _card(kind: str, slug: str, entry: dict[str, Any], keys: dict[str, Any], lang: Lang) -> str:
    name = say(entry["name"], lang)
    keys = {"type": kind, "name": name, "slug": slug, **keys, "tags": f"[{', '.join([kind, *entry['tags']])}]"}
    front = "".join(f"{key}: {value}\n" for key, value in keys.items()).replace(": \n", ":\n")
    return f"---\n{front}---\n\n# {name}\n\n{say(entry['prose'], lang)}\n"
