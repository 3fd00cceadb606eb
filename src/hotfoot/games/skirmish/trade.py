"""The pedlar, who can be found between any two outings."""

from dataclasses import dataclass

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.characters import read_hero
from hotfoot.games.skirmish.dice import digest
from hotfoot.games.skirmish.gear import Done, done, equip, in_pack, learn, named, use
from hotfoot.games.skirmish.gm_protocol import Gear, Hero
from hotfoot.games.skirmish.loot import carried, part_with, seeds, write_item
from hotfoot.games.skirmish.lore import Item, make_item, supplies
from hotfoot.games.skirmish.notoriety import notoriety_at
from hotfoot.games.skirmish.npcs import is_gone, read_person
from hotfoot.games.skirmish.rules import knacks_of
from hotfoot.games.skirmish.starting import between_outings
from hotfoot.games.skirmish.tables import NOTORIETY, RARITIES
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, LOOT, NPCS, Vault
from hotfoot.games.skirmish.words import said

_TRADES = {"pedlar", "peddler", "merchant", "trader", "商人", "货郎"}
_STOCK = ("common", "common", "uncommon")
_KEEPSAKE_PRICE = 9  # of a thing that adds nothing
_RESALE = 3  # the pedlar pays this fraction of the price


@dataclass(frozen=True)
class Ware:
    item: Item
    price: int
    seed: str


def pedlar(vault: Vault) -> Card | None:
    """A living NPC who is tagged as one. A vault that has none is served by a nameless pedlar."""
    for path in vault.paths(NPCS):
        with vault.passing_over():
            card = vault.card(path)
            may_be = any(trade in card.whole().casefold() for trade in _TRADES)
            if may_be and _TRADES & set(card.tags) and not is_gone(read_person(card, "")):
                return card
    return None


def pedlar_name(vault: Vault, card: Card | None) -> str:
    return card.name if card else said(vault.lang, "pedlar")


def shuns(vault: Vault, character: Card, trader: Card | None) -> bool:
    """Only a friend trades with somebody who is notorious where they were last seen."""
    here = vault.find(LOCATIONS, target(character.text("last_seen_at")))
    notoriety = notoriety_at(character, here) if here else read_hero(vault, character).notoriety
    is_friend = trader is not None and trader.word("disposition") in ("friendly", "loyal")
    return notoriety >= NOTORIETY["shunned"] and not is_friend


def _discount(hero: Hero) -> int:
    return sum(knack.discount for knack in knacks_of(hero))


def wares(vault: Vault, hero: Hero) -> list[Ware]:
    """Supplies, and a few pieces of gear that change with each outing survived."""
    found, sold = [(item, price, item.slug) for item, price in supplies(vault.lang)], seeds(vault)
    for index, rarity in enumerate(_STOCK):
        seed = digest(hero.slug, hero.expeditions_survived, f"ware-{index}")
        if seed not in sold:
            found.append((make_item(seed, rarity, vault.lang), RARITIES[rarity]["price"], seed))
    return [Ware(item, price * (100 - _discount(hero)) // 100, seed) for item, price, seed in found]


def worth(vault: Vault, hero: Hero, gear: Gear) -> int:
    """What the pedlar pays."""
    price = RARITIES.get(gear.rarity, RARITIES["common"])["price"]
    if gear.use:
        price = next((price for item, price in supplies(vault.lang) if item.use == gear.use), _KEEPSAKE_PRICE)
    elif not gear.mechanical and gear.rarity in ("", "common"):
        price = _KEEPSAKE_PRICE
    return price * (100 + _discount(hero)) // (100 * _RESALE)


def _at_the_pedlars(vault: Vault) -> tuple[Card, Card | None]:
    character, trader = between_outings(vault), pedlar(vault)
    if shuns(vault, character, trader):
        raise Refusal("shunned", said(vault.lang, "shunned", name=pedlar_name(vault, trader)))
    return character, trader


def buy(vault: Vault, item: str) -> Done:
    character, trader = _at_the_pedlars(vault)
    pack = carried(vault, character)
    hero = read_hero(vault, character, pack)
    stock = {ware.item.slug: ware for ware in wares(vault, hero)}
    ware = stock[
        named(item, {slug: ware.item.name for slug, ware in stock.items()}, "not_for_sale", "is not for sale.")
    ]
    if ware.price > hero.gold:
        raise Refusal("too_dear", said(vault.lang, "too_dear", what=ware.item.name, price=ware.price, gold=hero.gold))
    with vault.saving():
        character.set("gold", hero.gold - ware.price)
        same = next((gear for gear in pack if gear.use and gear.seed == ware.seed), None)
        if same and (card := vault.find(LOOT, same.slug)):
            card.set("uses", same.uses + 1)
        else:
            write_item(vault, character, ware.item, ware.seed, trader)
        return done(vault, character, "buy", ware.item.name, price=ware.price)


def sell(vault: Vault, item: str) -> Done:
    character, _ = _at_the_pedlars(vault)
    pack = carried(vault, character)
    hero, gear = read_hero(vault, character, pack), in_pack(pack, item)
    price = worth(vault, hero, gear)
    with vault.saving():
        character.set("gold", hero.gold + price)
        part_with(vault, character, gear, "sold_on")
        return done(vault, character, "sell", gear.name, price=price)


#: All that can be done with a named thing between outings, by the command's name.
ERRANDS = {"equip": equip, "use": use, "learn": learn, "buy": buy, "sell": sell}
