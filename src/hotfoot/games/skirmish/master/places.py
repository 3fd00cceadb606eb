"""Reading a location card for its terrain and its creatures, and inventing a card that is missing."""

import re

from hotfoot.games.skirmish.gm_protocol import Lang, NewPlace, Person, Place
from hotfoot.games.skirmish.lore.book import joined, pick, say
from hotfoot.games.skirmish.master.plot import short
from hotfoot.games.skirmish.master.script import as_text, mentions, script

_ANYWHERE = "wild"
_TITLE_WEIGHT = 5


def _terrain(title: str, prose: str = "") -> str:
    scores = {
        key: _TITLE_WEIGHT * len(mentions(terrain["words"], title)) + len(mentions(terrain["words"], prose))
        for key, terrain in script("places")["terrains"].items()
    }
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] else _ANYWHERE


def terrain_of(place: Place) -> str:
    return _terrain(as_text([place.slug, place.name, *place.tags]), place.prose)


def _nature(person: Person) -> str:
    """The words that say what an inhabitant is: a `wolf-hunter` is a hunter."""
    last = as_text([person.slug]).split()[-1:]
    return as_text([*(word if word.isascii() else word[-2:] for word in last), *person.tags])


def role_of(person: Person) -> str:
    """`pack`, `undead`, `monster`, `enemy`, `local`, or `gone`."""
    words, nature = script("places"), _nature(person)
    if mentions(words["gone"], as_text([person.disposition, *person.tags])):
        return "gone"
    if any(mentions(pack["words"], nature) for pack in words["packs"].values()):
        return "pack"
    hostile = mentions(words["hostile"], person.disposition or nature)
    if any(person.name in name.split(" | ") for name in words["strangers"]["undead"]["names"]):
        return "undead"
    for role, signs in words["natures"].items():
        if mentions(signs, nature) and (hostile or not person.disposition):
            return str(role)
    return "enemy" if hostile else "local"


def packs_at(place: Place) -> list[str]:
    """The beasts that the card names, even if only in its prose."""
    text = " ".join([place.prose, *place.events[-5:], *map(_nature, place.inhabitants)])
    return [key for key, pack in script("places")["packs"].items() if mentions(pack["words"], text)]


def invent_place(slug: str, lang: Lang, seed: str) -> NewPlace:
    title = re.sub(r"[-_\s]+", " ", slug).strip()
    key, words, seed = _terrain(title), script("places"), f"{seed}:{slug}"
    terrain = words["terrains"][key]
    parts = [
        pick(seed, "air", terrain["air"]),
        pick(seed, "past", words["pasts"]),
        words["packs"][pick(seed, "pack", terrain["packs"])]["sign"],
    ]
    return NewPlace(
        name=short(title.title()) or say(words["nameless"], lang),
        danger=pick(seed, "danger", terrain["danger"]),
        description=joined([say(part, lang) for part in parts], lang),
        tags=[key],
    )
