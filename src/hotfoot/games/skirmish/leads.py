"""Rumors as leads: where each goes, and which have been followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hotfoot.core.refusal import NotFound, quoted, suggest
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.gm_protocol import Lead
from hotfoot.games.skirmish.lore import far_places
from hotfoot.games.skirmish.npcs import is_gone, read_person
from hotfoot.games.skirmish.rumors import killer_of
from hotfoot.games.skirmish.scenes.library import Entry
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.index import indexed
from hotfoot.games.skirmish.vault.text import LINK, folded, plain_text, slug_of, target
from hotfoot.games.skirmish.vault.vault import CHARACTERS, GRAVEYARD, LOCATIONS, NPCS, RUMORS, Vault

MAX_LEADS = 50
_MAX_TEXT = 300


@dataclass(frozen=True)
class Thread:
    """What a rumor's card records of its scene."""

    path: str
    scene: str
    followed: str  # `won`, `lost`, or empty while it is open
    ending: str  # of its story, if it was the last chapter


def _facts(rumor: Card) -> list[str]:
    return [rumor.word(key) for key in ("scene", "followed", "ending")]


def threads(vault: Vault) -> list[Thread]:
    """One for each rumor whose card can be read."""
    found = []
    for path in vault.paths(RUMORS):
        with vault.passing_over():
            found.append(Thread(path, *indexed(vault, RUMORS, path, _facts)))
    return found


def _name(card: Card) -> str:
    return card.name


def _named_in(vault: Vault, folder: str, rumor: Card) -> Iterator[Card]:
    """The cards that a rumor's words link to, and then those that they name, the longest name first."""
    yield from filter(None, (vault.find(folder, target(found[0])) for found in LINK.finditer(rumor.body)))
    text, named = rumor.prose.casefold(), []
    for path in vault.paths(folder):
        with vault.passing_over():
            name = indexed(vault, folder, path, _name).casefold()
            if name[1:] and name in text and re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text):
                named.append((len(name), path))
    yield from (vault.card(path) for _, path in sorted(named, reverse=True))


def _destination(vault: Vault, rumor: Card) -> tuple[str, Card | None]:
    """The slug of the place that a rumor opens, and whom it is about. Other tools' rumors say so only in words."""
    stated = target(rumor.text("leads_to"))
    if stated and (vault.find(LOCATIONS, stated) or world.site_of(vault, stated)):
        return stated, None
    people = [*filter(None, [vault.find(NPCS, stated)]), *_named_in(vault, NPCS, rumor)]
    people += filter(None, [vault.find(NPCS, target(rumor.text("heard_from")))])
    person = next((card for card in people if not is_gone(read_person(card, ""))), None)
    places = [card.slug for card in _named_in(vault, LOCATIONS, rumor)]
    places += [slug for slug, site in far_places(vault.lang).items() if site.name in rumor.prose]
    if places:
        return places[0], person
    known = [target(person.text("location")) if person else "", target(rumor.text("heard_at"))]
    known += map(slug_of, vault.paths(LOCATIONS)[:1])
    return next((slug for slug in known if vault.find(LOCATIONS, slug)), ""), person


def entry_of(vault: Vault, rumor: Card) -> Entry | None:
    """The scene written for a rumor. One from an earlier Hotfoot has the scene's name as its slug."""
    if rumor.text("scene") or rumor.text("leads_to"):
        return vault.library.entry(rumor.word("scene"))
    entry = vault.library.entry(re.sub(r"-\d+$", "", rumor.slug))
    return entry if entry and entry.scene.rumor and not entry.story else None


def _with_revenge(vault: Vault, lead: Lead, grave: Card) -> None:
    lead.occasion, lead.forebear, lead.killer = "revenge", grave.name, killer_of(vault, grave)
    killer = vault.find(NPCS, target(grave.text("killer"))) or vault.find(NPCS, folded(lead.killer))
    lead.person = killer.slug if killer and not is_gone(read_person(killer, "")) else ""


def read_lead(vault: Vault, rumor: Card) -> Lead | None:
    """None for a rumor that leads nowhere any more, such as one that accuses somebody who has died."""
    location, person = _destination(vault, rumor)
    accused = target(rumor.text("accuses"))
    if not location or not rumor.prose or (accused and not vault.find(CHARACTERS, accused)):
        return None
    place = vault.find(LOCATIONS, location)
    described = place or world.site_of(vault, location)
    lead = Lead(
        rumor=rumor.slug,
        location=place.slug if place else location,
        text=plain_text(rumor.prose)[:_MAX_TEXT],
        place=described.name if described else location,
        danger=world.danger_of(place) if place else None,
        occasion="infamy" if accused else "hearsay",
        person=person.slug if person else "",
        after_loss=rumor.word("after") == "lost",
    )
    if grave := vault.find(GRAVEYARD, target(rumor.text("avenges"))):
        _with_revenge(vault, lead, grave)
    elif entry := entry_of(vault, rumor):
        lead.scene = entry.id
        if story := entry.story:
            lead.story, lead.chapters = story.title, len(story.chapters)
            lead.chapter = story.chapters.index(entry.key) + 1
    return lead


def _open(vault: Vault) -> list[Lead]:
    # Read first, so that a broken scene file is refused rather than left to hide its leads.
    order = {story.title: place for place, story in enumerate(vault.library.stories().values())}
    leads = []
    for thread in threads(vault):
        with vault.passing_over():  # a broken card far away need not hide the other leads
            if not thread.followed and (lead := read_lead(vault, vault.card(thread.path))):
                leads.append(lead)
    return sorted(leads, key=lambda lead: (lead.occasion != "revenge", order.get(lead.story, len(order))))


def open_leads(vault: Vault) -> list[Lead]:
    """Revenge first, then stories in their order. Where two share a place, going there follows the earlier."""
    return _open(vault)[:MAX_LEADS]


def lead_at(vault: Vault, location: str, rumor: str | None = None) -> Lead | None:
    """The lead that going to a place follows: the one named, or else the most pressing there."""
    here = [lead for lead in _open(vault) if folded(lead.location) == folded(location)]
    if rumor is None:
        return next(iter(here), None)
    for lead in here:
        if folded(lead.rumor) == folded(target(rumor)):
            return lead
    choices = suggest(rumor, (lead.rumor for lead in here))
    raise NotFound("unknown_lead", f"{quoted(rumor)} is no open lead to {location}. {choices}")
