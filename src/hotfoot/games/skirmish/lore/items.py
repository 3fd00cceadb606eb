"""Loot. An item's form gives its trait, material and boon; its story gives the epithet, cost, origin and warning."""

import re
from dataclasses import dataclass

from hotfoot.games.skirmish.lore.book import book, pick, say
from hotfoot.games.skirmish.tables import RARITIES, Lang
from hotfoot.games.skirmish.vault.text import card_slug


@dataclass(frozen=True)
class Item:
    slug: str
    name: str
    slot: str
    rarity: str
    mechanical: str | None
    lines: list[str]  # the eight lines of its card, each with its leading mark
    use: str | None = None


def make_item(seed: str, rarity: str, lang: Lang, name: str | None = None) -> Item:
    """With a `name`, it is a thing picked up in play, and has no bonus."""
    forms, stories = book("forms"), book("stories")
    mechanical = None
    if name is None:
        form, story = pick(seed, "form", forms["form"]), pick(seed, "story", stories["story"])
        english, chinese = (say(story["owner"], tongue) + gap + say(form["name"], tongue) for tongue, gap in _GAPS)
        name, stem, slot = chinese if lang == "zh" else english, english, form["slot"]
        sizes = RARITIES[rarity]
        is_hardy = sizes["hp_max"] and pick(seed, "bonus", range(4)) == 0
        mechanical = f"hp_max +{sizes['hp_max']}" if is_hardy else f"{form['helps']} +{sizes['attribute']}"
    else:
        name = " ".join(name.split())
        form, story = forms["found"], pick(seed, "story", stories["found"])
        stem, slot = name, _slot_for(name)
    # Only an item that is more than common always boasts of its bonus.
    boasts = [] if not mechanical or "hp_max" in mechanical else form["bonus"]
    boon = say(pick(seed, "boon", boasts + form["boon"] * (rarity == "common" or not boasts)), lang)
    if mechanical:
        boon += f"（{mechanical}）" if lang == "zh" else f" ({mechanical})"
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
    return Item(card_slug(re.sub("['’]", "", stem), "item"), name, slot, rarity, mechanical, lines)


_GAPS: tuple[tuple[Lang, str], ...] = (("en", " "), ("zh", "的"))


def _slot_for(name: str) -> str:
    """The slot comes from the last word that names a kind of gear. Any other item hangs at the belt."""
    found = [
        (match.end(), slot)
        for slot, pattern in book("forms")["slots"].items()
        for match in re.finditer(pattern, name, re.IGNORECASE)
    ]
    return str(max(found, default=(0, "waist"))[1])


def supplies(lang: Lang) -> list[tuple[Item, int]]:
    """What a pedlar always has, with its price. Each is used up."""
    found = []
    for slug, ware in book("supplies").items():
        name, epithet, trait, material, *marked = (say(line, lang) for line in ware["lines"])
        lines = [name, epithet, f"[{trait}]", f"{{{material}}}", *map(" ".join, zip("+-~‡", marked, strict=True))]
        found.append((Item(slug, name, "waist", "common", None, lines, ware["use"]), ware["price"]))
    return found


def usual_use(name: str) -> str:
    """What a thing of this name does when its card does not say, as with a potion from another tool."""
    wares = book("supplies").values()
    return next((ware["use"] for ware in wares if re.search(ware["named"], name, re.IGNORECASE)), "")
