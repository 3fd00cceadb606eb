"""Stories: which rumor is heard next, how a followed lead is settled, and how a story ends."""

from dataclasses import dataclass, field

from hotfoot.core.shapes import Record
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.consequences import apply_changes
from hotfoot.games.skirmish.gm_protocol import Changes, Rumor
from hotfoot.games.skirmish.leads import Thread, entry_of, open_leads, threads
from hotfoot.games.skirmish.lore import far_places, starter_places
from hotfoot.games.skirmish.lore.book import joined, pick
from hotfoot.games.skirmish.master.places import invent_place
from hotfoot.games.skirmish.outing import Cards
from hotfoot.games.skirmish.rumors import hear
from hotfoot.games.skirmish.scenes.library import Entry
from hotfoot.games.skirmish.scenes.reading import BLANK
from hotfoot.games.skirmish.scenes.shapes import Story, StoryEnding
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, link, slug_of, target
from hotfoot.games.skirmish.vault.vault import GRAVEYARD, LOCATIONS, RUMORS, Vault
from hotfoot.games.skirmish.words import said

#: More stories at once would be hard to keep in mind.
_MOST_UNDER_WAY = 2


@dataclass(slots=True)
class Progress(Record):
    """A story that has begun."""

    file: str
    title: str
    chapters: int
    results: list[bool]  # of each chapter played
    ending: str = ""  # its text
    good: bool = False


@dataclass
class Settled:
    """What came of following a lead."""

    lines: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rumor: Card | None = None  # of the next chapter


def _chapters(known: list[Thread], file: str) -> dict[str, Thread]:
    return {thread.scene.partition("/")[2]: thread for thread in known if thread.scene.partition("/")[0] == file}


def _ending_reached(vault: Vault, known: list[Thread], file: str) -> StoryEnding | None:
    story = vault.library.stories().get(file)
    reached = {thread.ending for thread in _chapters(known, file).values()}
    return next((ending for ending in story.endings if ending.id in reached), None) if story else None


def _told(ending: StoryEnding, hero: str) -> str:
    return BLANK.sub(lambda _: hero, ending.text)


def progress(vault: Vault) -> list[Progress]:
    known, found = threads(vault), []
    for file, story in vault.library.stories().items():
        heard = _chapters(known, file)
        if played := [heard[key] for key in story.chapters if key in heard]:
            row = Progress(file, story.title, len(story.chapters), [t.followed == "won" for t in played if t.followed])
            if ending := _ending_reached(vault, known, file):
                row.ending, row.good = _told(ending, vault.card(played[-1].path).text("followed_by")), ending.good
            found.append(row)
    return found


def _place_of(vault: Vault, entry: Entry, here: Card, seed: str) -> Card:
    """The place that a scene's rumor opens. Without one of its own, it takes a place that no other lead has."""
    if wanted := entry.scene.place:
        if site := (starter_places(vault.lang) | entry.book.places).get(wanted):
            return world.open_site(vault, wanted, site, here)
        missing = invent_place(wanted, vault.lang, seed)
        return vault.find(LOCATIONS, wanted) or world.make_location(vault, wanted, missing, here)
    busy = {here.slug, *(lead.location for lead in open_leads(vault))}
    busy |= {other.scene.place for other in vault.library.entries() if other.scene.place}  # a story's own places
    far = far_places(vault.lang)
    free = [slug for slug in map(slug_of, vault.paths(LOCATIONS)) if slug not in busy and world.is_wild(vault, slug)]
    slug = pick(seed, "place", free or [slug for slug in far if slug not in busy] or list(far))
    return vault.find(LOCATIONS, slug) or world.open_site(vault, slug, far[slug], here)


def _tell(vault: Vault, entry: Entry, here: Card, seed: str, teller: str | None = None, lost: bool = False) -> Card:
    place, scene = _place_of(vault, entry, here, seed), entry.scene
    text = BLANK.sub(lambda _: place.name, (lost and scene.rumor_after_loss) or scene.rumor or "")
    lead: dict[str, Value] = {"leads_to": link(place.slug), "scene": entry.id}
    if lost:
        lead["after"] = "lost"
    stem = f"rumor-{entry.key}" if entry.story else entry.key
    return hear(vault, here, Rumor(text=text, heard_from=teller), stem, **lead)


def _next_story(vault: Vault, most_under_way: int) -> Entry | None:
    known, stories = threads(vault), vault.library.stories()
    heard = {file: _chapters(known, file) for file in stories}
    under_way = [f for f in stories if any(k in stories[f].chapters and not t.followed for k, t in heard[f].items())]
    if len(under_way) >= most_under_way:
        return None
    for file, story in stories.items():
        is_ready = all(other not in stories or (heard[other] and other not in under_way) for other in story.after)
        # A story goes on from its last rumor, so deleting one's card does not strand it.
        due = max((number for number, key in enumerate(story.chapters, 1) if key in heard[file]), default=0)
        if is_ready and story.chapters[due:] and file not in under_way:
            return vault.library.entry(f"{file}/{story.chapters[due]}")
    return None


def start_story(vault: Vault, here: Card, seed: str) -> Card | None:
    """Tells the first rumor of the next story, if none is under way."""
    entry = _next_story(vault, 1)
    return _tell(vault, entry, here, seed) if entry else None


def new_rumor(vault: Vault, here: Card, seed: str, teller: str | None = None) -> Card:
    """Starts a story if there is room for one. Otherwise it is one of the side tales that have been heard least."""
    entry = _next_story(vault, _MOST_UNDER_WAY)
    if entry is None:
        slugs = [slug_of(path) for path in vault.paths(RUMORS)]
        tales = [tale for tale in vault.library.entries() if tale.scene.rumor and not tale.story]
        times = [sum(slug.startswith(tale.key) for slug in slugs) for tale in tales]
        entry = pick(seed, "tale", [tale for tale, count in zip(tales, times, strict=True) if count == min(times)])
    return _tell(vault, entry, here, seed, teller)


def _end_story(cards: Cards, rumor: Card, file: str, story: Story) -> Settled:
    vault, known = cards.vault, threads(cards.vault)
    won = {key for key, thread in _chapters(known, file).items() if thread.followed == "won"}
    earlier = list(filter(None, (_ending_reached(vault, known, other) for other in story.after)))
    good = sum(ending.good for ending in earlier)
    ending = next(e for e in story.endings if won >= set(e.needs) and len(won) >= e.at_least and good >= e.good_stories)
    rumor.set("ending", ending.id)
    outcome = ending.outcome
    changes = Changes(
        dispositions=dict(outcome.people), danger=outcome.danger, gold=outcome.gold, notoriety=outcome.notoriety
    )
    echoes = joined([ending.echo for ending in earlier if ending.echo], vault.lang)
    lines = [_told(ending, cards.character.name), echoes, said(vault.lang, "story_ends", title=story.title)]
    return Settled(list(filter(None, lines)), apply_changes(cards, changes, outcome.state, []).lines)


def _recover_purse(cards: Cards, rumor: Card) -> Settled:
    grave = cards.vault.find(GRAVEYARD, target(rumor.text("avenges")))
    gold = min(max(grave.number("gold", 0), 0), 500) if grave else 0
    return Settled(changes=apply_changes(cards, Changes(gold=gold), None, []).lines)


def settle(cards: Cards, rumor_slug: str, won: bool, seed: str) -> Settled:
    """Closes the lead that an outing followed. A chapter leads on to the next, or to its story's ending."""
    vault = cards.vault
    rumor = vault.find(RUMORS, rumor_slug)
    if rumor is None:
        return Settled()
    entry = entry_of(vault, rumor)
    rumor.set("followed", "won" if won else "lost")
    rumor.set("followed_by", cards.character.name)
    rumor.set("followed_in", link(cards.expedition.card.slug))
    if not (entry and entry.story):
        return _recover_purse(cards, rumor) if won else Settled()
    later = entry.story.chapters[entry.story.chapters.index(entry.key) + 1 :]
    if not later:
        return _end_story(cards, rumor, entry.file, entry.story)
    return Settled(rumor=_tell(vault, Entry(entry.file, later[0], entry.book), cards.place, seed, lost=not won))
