"""Places, their people and their rumors: reading the cards, and updating them after play."""

from hotfoot.core.refusal import NotFound, quoted, suggest
from hotfoot.core.words import slug
from hotfoot.games.skirmish.gm_protocol import Met, NewPlace, Person, Place, Rumor
from hotfoot.games.skirmish.misplaced import must_have_no_namesake
from hotfoot.games.skirmish.tables import HARM
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, folded, link, markdown, one_line, slug_of, target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, NPCS, RUMORS, Vault, is_slug
from hotfoot.games.skirmish.words import said

MAX_PROSE = 4000
MAX_INHABITANTS = 20
_UNRATED_DANGER = 2


def wanted_slug(written: str) -> str:
    """A location as somebody typed it."""
    wanted = target(written).removesuffix(".md")
    if not is_slug(wanted):
        raise NotFound("bad_slug", f"{quoted(written)} is not a location's slug, such as ember-pass.")
    return wanted


def location(vault: Vault, written: str, generating: bool = False) -> Card:
    wanted = wanted_slug(written)
    card = vault.find(LOCATIONS, wanted) or vault.find(LOCATIONS, slug(wanted, wanted, limit=60))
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


def _knows(npc: Card, character: str) -> bool:
    return folded(character) in map(folded, npc.slugs("known_to"))


def _person(vault: Vault, written: str, character: str) -> Person:
    card = vault.find(NPCS, written)
    if card is None:
        return Person(slug=written[:80], name=written.replace("-", " ")[:80], has_card=False)
    return Person(
        slug=card.slug,
        name=card.name,
        has_card=True,
        disposition=card.word("disposition"),
        tags=card.tags,
        prose=card.prose[:MAX_PROSE],
        known=_knows(card, character),
    )


def read_place(vault: Vault, card: Card, character: str) -> Place:
    return Place(
        slug=card.slug,
        name=card.name,
        danger=danger_of(card),
        region=target(card.text("region")),
        state=card.text("state"),
        tags=card.tags,
        inhabitants=[_person(vault, who, character) for who in card.slugs("inhabitants")[:MAX_INHABITANTS]],
        exits=card.slugs("exits"),
        events=card.items("events"),
        triggers=[] if card.text("first_entered_by") else card.items("triggers"),
        prose=card.prose[:MAX_PROSE],
    )


def make_location(vault: Vault, written: str, new: NewPlace, reached_from: Card | None) -> Card:
    """It is linked both ways with wherever the character came from, so that there is a way back to rest."""
    wanted = slug(wanted_slug(written), "place", limit=60)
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


def _npc_card(vault: Vault, place: Card, met: Met) -> Card:
    """The NPC's card, which is written now if they have none."""
    wanted = target(met.slug or "") or slug(met.name, "stranger")
    listed = next((who for who in place.slugs("inhabitants") if folded(who) == folded(wanted)), None)
    card = vault.find(NPCS, wanted) or vault.find(NPCS, slug(wanted, "stranger"))
    if card and (met.slug or listed or card.name.casefold() == met.name.casefold()):
        return card
    for who in place.slugs("inhabitants")[-MAX_INHABITANTS:]:
        if (local := vault.find(NPCS, who)) and local.name.casefold() == one_line(met.name).casefold():
            return local
    stem = listed if listed and is_slug(listed) else vault.free_slug(slug(wanted, "stranger"))
    values: dict[str, Value] = {
        "type": "npc",
        "slug": stem,
        "name": one_line(met.name),
        "location": link(place.slug),
        "disposition": one_line(met.disposition or "neutral"),
        "attributes": {},
        "known_to": [],
        "tags": ["npc"],
    }
    if not listed:
        place.append("inhabitants", link(stem))
    about = markdown(met.description) if met.description else said(vault.lang, "met", place=link(place.slug))
    return vault.create(NPCS, stem, values, f"# {markdown(met.name)}\n\n{about}")


def meet(vault: Vault, place: Card, character: Card, people: list[Met]) -> list[str]:
    """Records a meeting with these people, and returns the slugs of those who are new to the character."""
    discoveries = []
    for met in people:
        npc = _npc_card(vault, place, met)
        if not _knows(npc, character.slug):
            npc.append("known_to", link(character.slug))
            discoveries.append(npc.slug)
    return discoveries


def hear(vault: Vault, place: Card, rumor: Rumor, stem: str | None = None) -> Card:
    teller = vault.find(NPCS, target(rumor.heard_from)) if rumor.heard_from else None
    free = vault.free_slug(stem or f"rumor-{slug(rumor.text, place.slug)}")
    values: dict[str, Value] = {"slug": free, "heard_at": link(place.slug)}
    values |= {"heard_from": teller.slug if teller else "wind", "tags": ["rumor"]}
    return vault.create(RUMORS, free, values, markdown(rumor.text))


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
