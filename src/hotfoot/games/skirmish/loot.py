"""Items: their cards, which of them are worn, and what that adds."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from hotfoot.core.shapes import Json, Record
from hotfoot.games.skirmish.gm_protocol import Gear
from hotfoot.games.skirmish.lore import Item, make_item, usual_use
from hotfoot.games.skirmish.rules import effect_of
from hotfoot.games.skirmish.tables import ATTRIBUTES, MOST_WORN_BONUS
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.index import indexed, memo
from hotfoot.games.skirmish.vault.text import Value, folded, link, markdown, one_line, slug_of, target
from hotfoot.games.skirmish.vault.vault import LOOT, Vault

_WHAT = "(body|mind|edge|luck|hp_max)"
_BONUS = re.compile(rf"{_WHAT}\W{{0,3}}?([-+]) ?(\d{{1,2}})|([-+]) ?(\d{{1,2}}) ?{_WHAT}")
_NO_SLOT = "other"


@dataclass(slots=True)
class Find(Record):
    slug: str
    name: str
    rarity: str
    mechanical: str
    lines: list[str]

    @classmethod
    def of(cls, item: Card) -> "Find":
        name = item_name(item)
        lines = [name, *item.body.strip().splitlines()[1:]]
        return cls(item.slug, name, item.word("rarity"), item.text("mechanical"), lines)


def item_name(item: Card) -> str:
    first_line = next((line for line in item.body.splitlines() if line.strip(" `")), item.slug)
    return (item.text("name") or first_line.strip(" #*"))[:80]


def bonuses(written: Iterable[str]) -> Counter[str]:
    """The sum of texts such as `edge +1` and `body -1 perm`."""
    total: Counter[str] = Counter()
    for text in filter(None, written):
        for name, sign, size, sign_first, size_first, name_last in _BONUS.findall(text.casefold().replace("−", "-")):
            total[name or name_last] += int(sign + size if name else sign_first + size_first)
    return total


@lru_cache(maxsize=256)
def _total(mechanical: str) -> int:
    return bonuses([mechanical]).total()


def worn_bonuses(pack: list[Gear]) -> Counter[str]:
    total = bonuses(gear.mechanical for gear in pack if gear.worn)
    for attribute in ATTRIBUTES:
        total[attribute] = min(total[attribute], MOST_WORN_BONUS)
    return total


def _facts(item: Card) -> Json:
    name, use = item_name(item), item.word("use")
    if use and not effect_of(use)[0]:
        use = ""  # another tool's prose
    words = {key: item.word(key) for key in ("rarity", "mechanical", "seed")}
    uses = item.text("uses")
    facts = {"name": name, "slot": item.word("slot") or _NO_SLOT, "uses": int(uses) if uses.isdecimal() else 1}
    return facts | words | {"use": use or ("" if bonuses([words["mechanical"]]) else usual_use(name))}


def _gear(vault: Vault, entry: str) -> Gear:
    if path := vault.path_of(LOOT, entry):
        return Gear(slug=slug_of(path), **indexed(vault, LOOT, path, _facts))
    return Gear(slug=entry, name=entry, use=usual_use(entry))


def carried(vault: Vault, character: Card) -> list[Gear]:
    """All that the character carries. It is cached, since every turn asks and a pack may hold hundreds."""
    packs, listed = memo(vault, LOOT), (str(character.values.get("inventory")), str(character.values.get("worn")))
    key = listed, vault.texts_read(LOOT)
    if key not in packs:
        packs[key] = _pack(vault, character)
        packs[listed, vault.texts_read(LOOT)] = packs[key]  # `_pack` may have read more cards
    return list(packs[key])


def _pack(vault: Vault, character: Card) -> list[Gear]:
    """A slot holds the item that `worn` names, or else the best that fits it."""
    entries = {folded(entry): entry for entry in character.slugs("inventory")}  # one that is listed twice counts once
    pack = [_gear(vault, entry) for entry in entries.values()]
    chosen = set(map(folded, character.slugs("worn")))
    slots: dict[str, tuple[tuple[bool, int], Gear]] = {}
    for key, gear in zip(entries, pack, strict=True):
        rank = key in chosen, _total(gear.mechanical)
        if gear.slot and not gear.use and rank > slots.get(gear.slot, ((False, -1), gear))[0]:
            slots[gear.slot] = rank, gear
    for _, gear in slots.values():
        gear.worn = True
    return pack


def seeds(vault: Vault) -> set[str]:
    """Those of every item in the vault."""
    return {indexed(vault, LOOT, path, _facts)["seed"] for path in vault.paths(LOOT)}


def write_item(vault: Vault, character: Card, item: Item, seed: str, source: Card | None) -> Card:
    """Writes an item's card, and adds it to the character's inventory."""
    slug = vault.free_slug(item.slug)
    values: dict[str, Value] = {
        "slug": slug,
        "name": item.name,
        "slot": item.slot,
        "rarity": item.rarity,
        "seed": seed,
        **({"mechanical": item.mechanical} if item.mechanical else {}),
        **({"use": item.use, "uses": 1} if item.use else {}),
        "acquired_at": vault.today,
        "acquired_from": link(source.slug) if source else None,
        "tags": ["loot"],
    }
    character.append("inventory", link(slug))
    return vault.create(LOOT, slug, values, "\n".join([markdown(item.name), *item.lines[1:]]))


def give_item(vault: Vault, character: Card, seed: str, rarity: str, source: Card, name: str | None = None) -> Card:
    return write_item(vault, character, make_item(seed, rarity, vault.lang, name and one_line(name)), seed, source)


def part_with(vault: Vault, character: Card, gear: Gear, why: str) -> None:
    """Takes one from the pack. The card of the last stays, with the date under `why`, so that links to it hold."""
    card = vault.find(LOOT, gear.slug)
    if card and gear.uses > 1:
        card.set("uses", gear.uses - 1)
        return
    if card:
        card.set(why, vault.today)
    for key in ("inventory", "worn"):
        character.keep(key, lambda entry: folded(target(entry)) != folded(gear.slug))
