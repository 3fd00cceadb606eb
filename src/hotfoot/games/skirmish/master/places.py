"""Reading a location card for its terrain and its creatures, and inventing a card that is missing."""

import re

from hotfoot.games.skirmish.gm_protocol import NewPlace, Person, Place
from hotfoot.games.skirmish.lore.book import joined, pick
from hotfoot.games.skirmish.master.script import as_text, mentions, phrases, script
from hotfoot.games.skirmish.master.stage import short
from hotfoot.games.skirmish.npcs import is_gone
from hotfoot.games.skirmish.scenes.shapes import Site, Terrain
from hotfoot.games.skirmish.tables import Lang
from hotfoot.games.skirmish.vault.text import card_slug

_ANYWHERE: Terrain = "wild"
_TITLE_WEIGHT = 5


def _terrain(title: str, prose: str = "") -> Terrain:
    scores = {
        key: _TITLE_WEIGHT * len(mentions(terrain["words"], title)) + len(mentions(terrain["words"], prose))
        for key, terrain in script("places")["terrains"].items()
    }
    best: Terrain = max(scores, key=scores.__getitem__)
    return best if scores[best] else _ANYWHERE


def terrain_of(place: Place) -> Terrain:
    """A tag that names a terrain settles it."""
    tagged: list[Terrain] = [terrain for terrain in script("places")["terrains"] if terrain in place.tags]
    return tagged[0] if tagged else _terrain(as_text([place.slug, place.name, *place.tags]), place.prose)


def _nature(person: Person) -> str:
    """The words that say what an inhabitant is: a `wolf-hunter` is a hunter."""
    last = as_text([person.slug]).split()[-1:]
    return as_text([*(word if word.isascii() else word[-2:] for word in last), *person.tags])


def role_of(person: Person) -> str:
    """The part that they can be cast in: `pack`, `undead`, `monster`, `enemy`, `rival` or `local`. Otherwise `gone`."""
    words, nature = script("places"), _nature(person)
    if is_gone(person):
        return "gone"
    if any(mentions(pack, nature) for pack in words["packs"].values()):
        return "pack"
    hostile = mentions(words["hostile"], person.disposition or nature)
    is_undead = "undead" if person.name in words["undead_names"] else ""
    if creature := next((role for role, signs in words["natures"].items() if mentions(signs, nature)), is_undead):
        return str(creature) if hostile or not person.disposition else "gone" if person.memory else "local"
    if not hostile:
        return "local"
    return "rival" if person.known else "enemy"


def packs_at(place: Place) -> list[str]:
    """The beasts that the card names, even if only in its prose."""
    text = " ".join([place.prose, *place.events[-5:], *map(_nature, place.inhabitants)])
    return [key for key, pack in script("places")["packs"].items() if mentions(pack, text)]


def _invented(name: str, key: Terrain, lang: Lang, seed: str) -> Site:
    terrain, words = script("places")["terrains"][key], phrases(lang)
    parts = [
        pick(seed, "air", words["terrains"][key]["air"]),
        pick(seed, "past", words["pasts"]),
        words["packs"][pick(seed, "pack", terrain["packs"])]["sign"],
    ]
    return Site(name=name, danger=pick(seed, "danger", terrain["danger"]), terrain=key, prose=joined(parts, lang))


def invent_place(slug: str, lang: Lang, seed: str) -> NewPlace:
    title = re.sub(r"[-_\s]+", " ", slug).strip()
    site = _invented(short(title.title()) or phrases(lang)["nameless"], _terrain(title), lang, f"{seed}:{slug}")
    return NewPlace(name=site.name, danger=site.danger, description=site.prose, tags=[site.terrain])


def invent_neighbour(lang: Lang, seed: str) -> tuple[str, Site]:
    """A slug and a place, for when every place off the map has been found."""
    words, key = phrases(lang), pick(seed, "terrain", list(script("places")["terrains"]))
    name = pick(seed, "name", words["neighbours"]).format(text=words["terrains"][key]["noun"])
    return card_slug(name, "place"), _invented(name, key, lang, seed)
