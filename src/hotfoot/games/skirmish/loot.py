"""Items: their cards, and what carrying them adds."""

import re

from hotfoot.games.skirmish.lore import make_item
from hotfoot.games.skirmish.tables import ATTRIBUTES
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, folded, link, markdown, one_line, target
from hotfoot.games.skirmish.vault.vault import LOOT, Vault

_BONUS = re.compile(r"(body|mind|edge|luck)\W{0,3}?([-+]) ?(\d{1,2})|([-+]) ?(\d{1,2}) ?(body|mind|edge|luck)")


def carried(vault: Vault, character: Card) -> list[tuple[str, Card | None]]:
    """Each entry's name, and its card if it has one. An item that is listed twice counts once."""
    entries = {folded(target(entry)): target(entry) for entry in character.items("inventory")}
    cards = [(entry, vault.find(LOOT, entry)) for entry in entries.values()]
    return [(item_name(card) if card else entry, card) for entry, card in cards]


def item_name(item: Card) -> str:
    first_line = next((line for line in item.body.splitlines() if line.strip(" `")), item.slug)
    return (item.text("name") or first_line.strip(" #*"))[:80]


def bonuses(items: list[Card]) -> dict[str, int]:
    total: dict[str, int] = dict.fromkeys(ATTRIBUTES, 0)
    for item in items:
        for name, sign, size, sign_first, size_first, name_last in _BONUS.findall(
            item.word("mechanical").replace("−", "-")
        ):
            total[name or name_last] += int(sign + size if name else sign_first + size_first)
    return total


def give_item(vault: Vault, character: Card, seed: str, rarity: str, source: Card, name: str | None = None) -> Card:
    """Generates an item, writes its card, and adds it to the character's inventory."""
    item = make_item(seed, rarity, vault.lang, name and one_line(name))
    slug = vault.free_slug(item.slug)
    values: dict[str, Value] = {
        "slug": slug,
        "name": item.name,
        "slot": item.slot,
        "rarity": item.rarity,
        "seed": seed,
        **({"mechanical": item.mechanical} if item.mechanical else {}),
        "acquired_at": vault.today,
        "acquired_from": link(source.slug),
        "tags": ["loot"],
    }
    character.append("inventory", link(slug))
    return vault.create(LOOT, slug, values, "\n".join([markdown(item.name), *item.lines[1:]]))
