"""Loot. An item's form gives its trait, material and boon; its story gives the epithet, cost, origin and warning."""

import re
from dataclasses import dataclass

from hotfoot.core.words import slug
from hotfoot.games.skirmish.gm_protocol import Lang
from hotfoot.games.skirmish.lore.book import book, pick, say


@dataclass(frozen=True)
class Item:
    slug: str
    name: str
    slot: str
    rarity: str
    mechanical: str | None
    lines: list[str]  # the eight lines of its card, each with its leading mark


def make_item(seed: str, rarity: str, lang: Lang, name: str | None = None) -> Item:
    """With a `name`, it is a thing picked up in play, and has no bonus."""
    forms, stories = book("forms"), book("stories")
    mechanical = None
    if name is None:
        form, story = pick(seed, "form", forms["form"]), pick(seed, "story", stories["story"])
        english, chinese = (say(story["owner"], tongue) + gap + say(form["name"], tongue) for tongue, gap in _GAPS)
        name, stem, slot = chinese if lang == "zh" else english, english, form["slot"]
        if rarity != "common" or pick(seed, "bonus", range(4)) == 0:
            mechanical = f"{form['helps']} +1"
    else:
        name = " ".join(name.split())
        form, story = forms["found"], pick(seed, "story", stories["found"])
        stem, slot = name, _slot_for(name)
    if mechanical:
        boon = say(pick(seed, "boon", form["bonus"]), lang) + (
            f"（{mechanical}）" if lang == "zh" else f" ({mechanical})"
        )
    else:
        boon = say(pick(seed, "boon", form["boon"]), lang)
    lines = [
        name,
        say(story["epithet"], lang),
        f"[{say(pick(seed, 'trait', form['trait']), lang)}]",
        f"{{{say(pick(seed, 'material', form['material']), lang)}}}",
        f"+ {boon}",
        f"- {say(story['cost'], lang)}",
        f"~ {say(story['origin'], lang)}",
        f"‡ {say(story['warning'], lang)}",
    ]
    return Item(slug(re.sub("['’]", "", stem), "item"), name, slot, rarity, mechanical, lines)


_GAPS: tuple[tuple[Lang, str], ...] = (("en", " "), ("zh", "的"))


def _slot_for(name: str) -> str:
    """The slot comes from the last word that names a kind of gear. Any other item hangs at the belt."""
    found = [
        (match.end(), slot)
        for slot, pattern in book("forms")["slots"].items()
        for match in re.finditer(pattern, name, re.IGNORECASE)
    ]
    return str(max(found, default=(0, "waist"))[1])
