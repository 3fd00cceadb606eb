"""The character: finding the one who lives, rolling a new one, and growing."""

import re

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Name, Shape
from hotfoot.core.words import listed
from hotfoot.games.skirmish import expedition
from hotfoot.games.skirmish.dice import Dice, Die, digest
from hotfoot.games.skirmish.expedition import die_comment
from hotfoot.games.skirmish.gm_protocol import Gear, Hero, Scar
from hotfoot.games.skirmish.loot import bonuses, carried, give_item, worn_bonuses
from hotfoot.games.skirmish.lore import make_calling, make_name
from hotfoot.games.skirmish.misplaced import misplaced, refusal_for
from hotfoot.games.skirmish.notoriety import notoriety_of
from hotfoot.games.skirmish.rumors import tell_of_killer
from hotfoot.games.skirmish.tables import ATTRIBUTES, BASE_HP, FIRST_LEVEL_XP, MORE_XP_A_LEVEL, Attribute
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, card_slug, folded, link, markdown, one_line, slug_of
from hotfoot.games.skirmish.vault.vault import CHARACTERS, GRAVEYARD, Vault
from hotfoot.games.skirmish.words import said

_ATTRIBUTE_DIE = 5
_HP_LINE = re.compile(rb"^[ \t]*hp *:", re.IGNORECASE | re.MULTILINE)
_NAME: Shape[str] = Shape(Name)


def is_buried(vault: Vault, slug_: str) -> bool:
    """Whether this character has died, which holds even if somebody puts back a copy of their old card."""
    grave = f"{slug_}-died-".casefold()
    has_grave = any(slug_of(path).casefold().startswith(grave) for path in vault.paths(GRAVEYARD))
    return has_grave or vault.repository.has_tag(death_tag(slug_))


def death_tag(slug_: str) -> str:
    """Git allows no space or run of dots in a tag."""
    return f"death/{''.join(letter if letter.isalnum() or letter == '_' else '-' for letter in slug_)}"


def lives(vault: Vault, card: Card) -> bool:
    looks_alive = "alive" in card.tags or "hp" in card.values or "attributes" in card.values
    return looks_alive and not {"dead", "retired", "template"} & set(card.tags) and not is_buried(vault, card.slug)


def living(vault: Vault) -> list[Card]:
    """Subfolders count only when nobody is alive above them, since people keep old characters in one."""
    paths = vault.paths(CHARACTERS)
    top = [path for path in paths if path.rpartition("/")[0] == CHARACTERS]
    alive = [card for card in map(vault.card, top) if lives(vault, card)]
    return alive or [card for card in map(vault.card, paths) if lives(vault, card)]


def must_have_lost_nobody(vault: Vault) -> None:
    """When nobody seems to be alive, this refuses if a character's card was only moved, emptied or mangled."""
    for card, home in misplaced(vault):
        if home == CHARACTERS and lives(vault, card):
            raise refusal_for(card, home)
    for card in vault.cards(CHARACTERS):
        versions = card.whole().encode(), vault.repository.committed(card.path)
        if not card.values and any(map(_HP_LINE.search, versions)) and not is_buried(vault, card.slug):
            remedy = "Put it between two lines of '---' at the top, or restore the card from git."
            other = "If this is no character, start its name with an underscore."
            raise card.broken(1, f"no front matter can be read. {remedy} {other}")


def the_living(vault: Vault) -> Card:
    alive = living(vault)
    if not alive:
        must_have_lost_nobody(vault)
        raise Refusal("no_character", "Nobody is alive in this vault.", hint="`hotfoot roll-character` makes somebody.")
    if len(alive) > 1:
        paths = listed([card.path for card in alive])
        raise Refusal(
            "several_characters", f"Only one character may be alive, but {paths} all are. Tag the others `retired`."
        )
    return alive[0]


def _own(card: Card, attribute: str) -> int:
    return card.number("attributes", 1, attribute)


def _scars(card: Card) -> list[Scar]:
    written = card.values.get("scars")
    entries = written if isinstance(written, list) else [written]
    return [
        Scar(cause=str(scar.get("cause") or ""), effect=str(scar.get("effect") or ""))
        if isinstance(scar, dict)
        else Scar(cause="", effect=str(scar))
        for scar in filter(None, entries)
    ]


def read_hero(vault: Vault, card: Card, pack: list[Gear] | None = None) -> Hero:
    pack, scars = carried(vault, card) if pack is None else pack, _scars(card)
    more = worn_bonuses(pack)
    more.update(bonuses(scar.effect for scar in scars))
    level = card.number("level", 1)
    hp_max = max(_own_hp_max(card) + more["hp_max"], 1)
    return Hero(
        slug=card.slug,
        name=one_line(card.name),
        calling=card.text("class"),
        level=level,
        xp=card.number("xp", 0),
        xp_to_next=max(card.number("xp_to_next", FIRST_LEVEL_XP + MORE_XP_A_LEVEL * (level - 1)), 1),
        hp=card.number("hp", hp_max),
        hp_max=hp_max,
        attributes={attribute: max(_own(card, attribute) + more[attribute], 0) for attribute in ATTRIBUTES},
        status=card.items("status"),
        inventory=[gear.name for gear in pack],
        expeditions_survived=card.number("expeditions_survived", 0),
        gold=card.number("gold", 0),
        notoriety=max(notoriety_of(card).values(), default=0),
        scars=scars,
        knacks=list(map(folded, card.items("knacks"))),
    )


def _own_hp_max(card: Card) -> int:
    return card.number("hp_max", BASE_HP + _own(card, "body"))


def raise_hp_max(card: Card, more: int) -> None:
    card.set("hp_max", _own_hp_max(card) + more)


def keep_hp_in_bounds(vault: Vault, card: Card) -> None:
    """Called when a scar, or parting with an item, may have lowered the most HP that the character can have."""
    hero = read_hero(vault, card)
    if hero.hp > hero.hp_max:
        card.set("hp", hero.hp_max)


def best_of(numbers: dict[str, int]) -> Attribute:
    return max(ATTRIBUTES, key=lambda attribute: numbers.get(attribute, 0))


def gain_xp(vault: Vault, card: Card, gained: int) -> list[str]:
    """Adds the XP, and returns a sentence for each level gained."""
    hero, sentences = read_hero(vault, card), []
    hero.xp += gained
    while hero.xp >= hero.xp_to_next:
        best = best_of(expedition.successes_of(vault, card.slug))
        hero.xp -= hero.xp_to_next
        hero.xp_to_next += MORE_XP_A_LEVEL
        hero.level += 1
        hero.hp_max += 1
        raise_hp_max(card, 1)
        card.set_inner("attributes", best, _own(card, best) + 1)
        card.set("level", hero.level)
        card.set("xp_to_next", hero.xp_to_next)
        card.set("hp", hero.hp_max)
        sentences.append(said(vault.lang, "level", level=hero.level, attribute=best.title()))
    card.set("xp", hero.xp)
    return sentences


def graves(vault: Vault) -> list[Card]:
    """The cards of the dead, in the order that they died."""
    cards = [card for card in vault.cards(GRAVEYARD) if card.values]
    return sorted(cards, key=lambda card: (card.text("died_on"), card.number("generation", 0)))


def _inherit(vault: Vault, heir: Card) -> None:
    """The heir of the last to die gets one common item, or a keepsake if they carried none, and word of the killer."""
    for grave in graves(vault)[-1:]:
        heirs = (card.slugs("heir_of") for card in vault.cards(CHARACTERS))
        if grave.text("heir") or [grave.slug] in heirs:  # earlier graves name their heir
            return
        heir.set("heir_of", link(grave.slug))
        common = [gear for gear in carried(vault, grave) if gear.rarity == "common"]
        if common:
            heir.append("inventory", link(max(reversed(common), key=lambda gear: bool(gear.mechanical)).slug))
        else:
            give_item(vault, heir, digest(vault.head, 0, "keepsake"), "common", grave)
        heir.add(said(vault.lang, "inherited", name=link(grave.slug), item=heir.items("inventory")[-1]))
        tell_of_killer(vault, grave)


def roll_character(vault: Vault, name: str | None = None) -> Card:
    """Drafts the card. The dice do not depend on the name, so trying names gains nothing."""
    if alive := living(vault):
        raise Refusal("already_alive", f"{alive[0].name} is still alive, and there is one character at a time.")
    must_have_lost_nobody(vault)
    name = make_name(vault.head, vault.lang) if name is None else one_line(_NAME.read(name))
    dice = Dice(vault.head, 0)
    rolled: dict[str, Die] = {
        attribute: dice.roll(f"attribute-{attribute}", _ATTRIBUTE_DIE) for attribute in ATTRIBUTES
    }
    faces = {attribute: die.face for attribute, die in rolled.items()}
    calling = make_calling(vault.head, vault.lang, best_of(faces))
    free = vault.free_slug(card_slug(name, "wanderer"))
    values: dict[str, Value] = {
        "name": name,
        "slug": free,
        "class": calling.name,
        "level": 1,
        "xp": 0,
        "xp_to_next": FIRST_LEVEL_XP,
        "hp": BASE_HP + faces["body"],
        "hp_max": BASE_HP + faces["body"],
        "status": [],
        "attributes": dict(faces),
        "inventory": [],
        "gold": 0,
        "expeditions_survived": 0,
        "generation": len(vault.paths(GRAVEYARD)) + 1,
        "created": vault.today,
        "last_played": None,
        "last_rested": None,
        "last_seen_at": None,
        "tags": ["character", "alive"],
    }
    proof = "\n".join(die_comment(die, "") for die in rolled.values())
    card = vault.create(CHARACTERS, free, values, f"# {markdown(name)}\n\n{calling.past}\n\n{proof}")
    _inherit(vault, card)
    return card
