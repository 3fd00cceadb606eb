"""Writing rumors' cards. `leads.py` reads them."""

from hotfoot.games.skirmish.gm_protocol import Rumor
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, card_slug, link, markdown, target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, NPCS, RUMORS, Vault
from hotfoot.games.skirmish.words import said


def hear(vault: Vault, place: Card, rumor: Rumor, stem: str | None = None, **lead: Value) -> Card:
    """`lead` holds the keys that say where it leads. Without them, that is worked out from its words."""
    teller = vault.find(NPCS, target(rumor.heard_from)) if rumor.heard_from else None
    free = vault.free_slug(stem or f"rumor-{card_slug(rumor.text, place.slug)}")
    values: dict[str, Value] = {"slug": free, "heard_at": link(place.slug)}
    values |= {"heard_from": teller.slug if teller else "wind", "tags": ["rumor"]}
    return vault.create(RUMORS, free, values | lead, markdown(rumor.text))


def killer_of(vault: Vault, grave: Card) -> str:
    return target(grave.text("killed_by"))[:80] or said(vault.lang, "unknown")


def tell_of_killer(vault: Vault, grave: Card) -> None:
    """Lets an heir face what killed their forebear, if the grave says where."""
    if place := vault.find(LOCATIONS, target(grave.text("died_in"))):
        text = said(vault.lang, "revenge_rumor", name=grave.name, place=place.name, killer=killer_of(vault, grave))
        stem = f"what-killed-{card_slug(grave.name, 'them')}"
        hear(vault, place, Rumor(text=text), stem, leads_to=link(place.slug), avenges=link(grave.slug))


def tell_of_misdeeds(vault: Vault, place: Card, character: Card) -> Card:
    text = said(vault.lang, "infamy_rumor", name=character.name, place=place.name)
    stem = f"what-{card_slug(character.name, 'they')}-did"
    return hear(vault, place, Rumor(text=text), stem, leads_to=link(place.slug), accuses=link(character.slug))
