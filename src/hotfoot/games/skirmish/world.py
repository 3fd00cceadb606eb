"""Places: reading their cards, making new ones, and finding the way between them."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from hotfoot.core.refusal import NotFound, Refusal, quoted, suggest
from hotfoot.core.words import slug
from hotfoot.games.skirmish.gm_protocol import NewPlace, Place
from hotfoot.games.skirmish.lore import far_places, starter_places
from hotfoot.games.skirmish.misplaced import must_have_no_namesake
from hotfoot.games.skirmish.npcs import MAX_INHABITANTS, MAX_PROSE, inhabitant
from hotfoot.games.skirmish.scenes.shapes import Site
from hotfoot.games.skirmish.tables import HARM
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, card_slug, folded, link, markdown, one_line, slug_of, target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, Vault, is_slug

_UNRATED_DANGER = 2


def wanted_slug(written: str) -> str:
    """A location as somebody typed it."""
    wanted = target(written).removesuffix(".md")
    if not is_slug(wanted):
        raise NotFound("bad_slug", f"{quoted(written)} is not a location's slug, such as ember-pass.")
    return wanted


def location(vault: Vault, written: str, generating: bool = False) -> Card:
    wanted = wanted_slug(written)
    spellings = (wanted, slug(wanted, wanted, limit=60), card_slug(wanted, wanted, 60))
    card = next(filter(None, (vault.find(LOCATIONS, spelling) for spelling in spellings)), None)
    if card is None:
        must_have_no_namesake(vault, slug(wanted, wanted, limit=60), LOCATIONS)
        known = [slug_of(path) for path in vault.paths(LOCATIONS)]
        offer = "To make it, add --generate." if generating else ""
        raise NotFound(
            "unknown_location", f"There is no location {quoted(wanted)}. {suggest(wanted, known)}", hint=offer
        )
    return card


def is_safe(place: Card) -> bool:
    return "safe" in place.tags or place.word("state") == "safe"


def change_state(place: Card, state: str) -> None:
    """Sets the place's state. A place where one can rest stays safe."""
    was_safe = is_safe(place)
    place.set("state", one_line(state))
    if was_safe and not is_safe(place):
        place.append("tags", "safe")


def danger_of(place: Card) -> int:
    danger = place.number("danger", 0 if is_safe(place) else _UNRATED_DANGER)
    if not 0 <= danger < len(HARM):
        raise place.broken("danger", f"danger must be from 0 to {len(HARM) - 1}, not {danger}.")
    return danger


def is_wild(vault: Vault, slug_: str) -> bool:
    """Whether a place has any danger. One whose card is broken is passed over."""
    with suppress(Refusal):
        return danger_of(location(vault, slug_)) > 0
    return False


def change_danger(place: Card, step: int) -> bool:
    """Danger stays within 1 of what it first was, and a harmless place stays so. Says whether it changed."""
    now = danger_of(place)
    first = place.number("first_danger", now)
    danger = min(max(now + step, first - 1, 1), first + 1, len(HARM) - 1)
    if not step or not now or (danger - now) * step <= 0:
        return False
    place.set("first_danger", first)
    place.set("danger", danger)
    return True


def read_place(vault: Vault, card: Card, character: str) -> Place:
    people = [inhabitant(vault, who, character) for who in card.slugs("inhabitants")[:MAX_INHABITANTS]]
    return replace(bare_place(card), inhabitants=people)


def bare_place(card: Card) -> Place:
    """Without its inhabitants, so that no other card is read."""
    return Place(
        slug=card.slug,
        name=card.name,
        danger=danger_of(card),
        region=target(card.text("region")),
        state=card.text("state"),
        tags=card.tags,
        exits=card.slugs("exits"),
        events=card.items("events"),
        triggers=[] if card.text("first_entered_by") else card.items("triggers"),
        prose=card.prose[:MAX_PROSE],
        is_worsened=danger_of(card) > card.number("first_danger", len(HARM)),
    )


def make_location(vault: Vault, written: str, new: NewPlace, reached_from: Card | None) -> Card:
    """It is linked both ways with wherever the character came from, so that there is a way back to rest."""
    wanted = card_slug(wanted_slug(written), "place", 60)
    values: dict[str, Value] = {
        "type": "location",
        "slug": wanted,
        "name": one_line(new.name),
        "region": new.region and one_line(new.region),
        "danger": new.danger,
        "state": "unexplored",
        "inhabitants": [],
        "exits": [link(reached_from.slug)] if reached_from else [],
        "triggers": [],
        "events": [],
        "first_entered_by": None,
        "first_entered_on": None,
        "tags": ["location", *(slug(tag, "place") for tag in new.tags if tag != "location")],
    }
    if reached_from:
        reached_from.append("exits", link(wanted))
    return vault.create(LOCATIONS, wanted, values, f"# {markdown(new.name)}\n\n{markdown(new.description)}")


def site_of(vault: Vault, slug_: str) -> Site | None:
    """How a place that has no card is described, in the lore or in any scene file."""
    books = (vault.library.book(name).places for name in vault.library.names)
    lists = chain([far_places(vault.lang), starter_places(vault.lang)], books)
    return next((sites[slug_] for sites in lists if slug_ in sites), None)


def open_site(vault: Vault, slug_: str, site: Site, reached_from: Card | None) -> Card:
    """The card of a place that a story or a rumor names, which is written now if the vault lacks it."""
    if card := vault.find(LOCATIONS, slug_):
        return card
    near = vault.find(LOCATIONS, site.near or "") or reached_from
    region = target(near.text("region"))[:80] if near else ""
    tags = [site.terrain, *["safe"] * (not site.danger)]
    new = NewPlace(name=site.name, danger=site.danger, description=site.prose, region=region or None, tags=tags)
    return make_location(vault, slug_, new, near)


def nearest_safe_place(vault: Vault, start: str) -> Card:
    """Follows `exits` to the nearest safe place. If they lead to none, any safe place will do."""
    queue, seen = [start], {folded(start)}
    for written in queue:
        if place := vault.find(LOCATIONS, written):
            if is_safe(place):
                return place
            onward = [exit_ for exit_ in place.slugs("exits") if folded(exit_) not in seen]
            seen.update(map(folded, onward))
            queue += onward
    for place in vault.cards(LOCATIONS):
        if "safe" in place.whole().casefold() and is_safe(place):
            return place
    raise NotFound("nowhere_safe", "No location is safe to rest in. Give one `state: safe`.")
