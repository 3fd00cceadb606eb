"""Choosing a scene that suits the place or the lead, and finding people for its parts."""

from itertools import count

from hotfoot.games.skirmish.gm_protocol import Appearance, Lead, Met, Person, Situation
from hotfoot.games.skirmish.lore import make_name, starter_people
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.places import packs_at, role_of, terrain_of
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import mentions, phrases, script
from hotfoot.games.skirmish.master.stage import Stage, capitalised, short
from hotfoot.games.skirmish.npcs import is_gone
from hotfoot.games.skirmish.scenes.library import Entry, Library
from hotfoot.games.skirmish.scenes.shapes import Figure, Scene, Terrain
from hotfoot.games.skirmish.vault.text import card_slug

_MAX_SLUG = 60
#: The parts that a newcomer can fill, and what sort of newcomer it takes.
_STRANGERS = {"local": "local", "stranger": "local", "enemy": "enemy", "undead": "undead"}


def _candidates(situation: Situation) -> dict[str, list[Person]]:
    """The inhabitants, by the part that they can play. A story's villain is kept for that story."""
    spoken_for = {who for entry in situation.library.entries() if entry.story for who in entry.scene.people}
    found: dict[str, list[Person]] = {}
    for person in situation.place.inhabitants:
        fits = short(person.name) and person.slug.isprintable() and len(person.slug) <= _MAX_SLUG
        if fits and ((role := role_of(person)) == "local" or person.slug not in spoken_for):
            found.setdefault(role, []).append(person)
    return found


def _suits(scene: Scene, danger: int, terrain: Terrain, occasion: str, lead: Lead | None) -> bool:
    if scene.occasion != occasion or scene.rumor:
        return False
    if lead and occasion == "revenge" and script("table")["kinds"][scene.kind]["facing"] != bool(lead.person):
        return False
    is_anywhere = occasion != "any" or scene.danger[0] <= danger <= scene.danger[1]
    return (
        is_anywhere and terrain in (scene.terrains or [terrain]) and not (scene.outdoors and terrain == "underground")
    )


def choose(situation: Situation, before: Plot, occasion: str, lead: Lead | None) -> Entry:
    """`before` is the plot of the last scene, which knows what has been heard."""
    if lead and (written := situation.library.entry(lead.scene)):
        return written
    place, weights, last = situation.place, script("table")["choosing"], situation.library.entry(before.encounter)
    present = {*_candidates(situation), *["pack"] * bool(packs_at(place))}
    card = " ".join([place.name, place.state, place.prose, *place.tags])

    def appeal(entry: Entry) -> float:
        scene = entry.scene
        score: float = pick(situation.seed, entry.id, range(weights["chance"]))
        if scene.cast:
            score += weights["cast_present" if scene.cast in present else "cast_absent"]
        score += weights["terrain"] * bool(scene.terrains)
        score += weights["signs"] * bool(mentions(" ".join(s.replace(" ", "_") for s in scene.signs).casefold(), card))
        score += weights["same_kind"] * bool(last and last.scene.kind == scene.kind)
        score += weights["heard"] * (before.staleness(entry.id) or before.staleness(entry.key))
        return float(score + weights["heard_here"] * bool(before.staleness(f"{entry.id}@{place.slug}")))

    def suited(library: Library) -> list[Entry]:
        castable, terrain = {None, "pack", *present, *_STRANGERS}, terrain_of(place)
        playable = (entry for entry in library.entries() if entry.scene.cast in castable)
        return [entry for entry in playable if _suits(entry.scene, place.danger, terrain, occasion, lead)]

    return max(suited(situation.library) or suited(Library(situation.lang)), key=appeal)


def _new_name(situation: Situation, sort: str) -> str:
    """A name that nobody in the vault has, so that a stranger is never somebody already met."""
    words, seed = phrases(situation.lang), situation.seed
    usual = [name for name in words["strangers"][sort].get("names", []) if not situation.person(card_slug(name, ""))]
    if usual:
        return str(pick(seed, "name", usual))
    form = words["late_names"][0] if sort == "undead" else "{text}"
    names = (form.format(text=make_name(f"{seed}:{n}", situation.lang)) + f" {n}" * (n > 99) for n in count())
    return str(next(name for name in names if not situation.person(card_slug(name, ""))))


def cast_who(situation: Situation, entry: Entry, before: Plot, lead: Lead | None) -> Met | None:
    """Picks whom the lead is about, an inhabitant who fits the part, or else a stranger, who becomes an inhabitant."""
    part = entry.scene.cast or ""
    subject = situation.person(lead.person) if lead and lead.occasion == "hearsay" and part == "local" else None
    if people := [subject] if subject else _candidates(situation).get(part, []) if part != "pack" else []:
        person = min(people, key=lambda p: (before.staleness(p.slug), pick(situation.seed, p.slug, range(100))))
        name = person.name if person.has_card else person.name.title()
        return Met(name=short(name), slug=person.slug, disposition="neutral" if part == "local" else "hostile")
    if part in ("", "pack"):
        return None
    sort = _STRANGERS.get(part, "enemy")
    about = pick(situation.seed, "about", phrases(situation.lang)["strangers"][sort]["about"])
    return Met(name=_new_name(situation, sort), disposition="wary" if sort == "local" else "hostile", description=about)


def _figure(stage: Stage, key: str) -> tuple[str, Figure]:
    """The slug that a part's card would have, and who they are. Outside stories, each place has its own."""
    place, starters = stage.situation.place, starter_people(stage.situation.lang)
    local = f"{key}-of-{card_slug(place.slug, 'place')}"
    if key == "leader":
        leader, about = capitalised(stage.names["leader"]), stage.tell(stage.words["leader_about"])
        return f"{stage.plot.pack}-{local}", Figure(name=leader, about=about, disposition="hostile", beast=True)
    if figure := stage.entry.book.people.get(key):
        return key if stage.entry.story or key in starters else local, figure
    unknown = Figure(name=key.replace("-", " ").title(), about=stage.tell(stage.words["unknown_about"]))
    return key, starters.get(key, unknown)


def appearance(stage: Stage, key: str) -> Appearance:
    """Who plays a part. The dead are replaced: in a story by their kin, and elsewhere by another of their sort."""
    situation, (first, figure) = stage.situation, _figure(stage, key)
    slugs = (first if n == 1 else f"{first}-{n}" for n in count(1))
    slug = stage.slug_of(key) or next(s for s in slugs if not ((who := situation.person(s)) and is_gone(who)))
    person, name, about = situation.person(slug), figure.name, figure.about
    if person:
        name = person.name
    elif slug != first and first == key and not figure.beast:
        name, about = _new_name(situation, "local"), stage.fill(stage.words["kin"], text=figure.name)
    disposition = "neutral" if figure.disposition == "dead" else figure.disposition
    return Appearance(
        slug=slug, name=short(name) or key, about=about, disposition=disposition, tags=["beast"] * figure.beast
    )


def cast_parts(stage: Stage, lead: Lead | None) -> list[Appearance]:
    """Fills the plot's cast, and gives those who are in the scene from its start."""
    scene, on_stage = stage.scene, []
    for key in [*["leader"] * (scene.cast == "pack"), *scene.people, *scene.found]:
        who = appearance(stage, key)
        stage.plot.cast[key] = who.slug, who.name
        on_stage += [who] * (key not in scene.found)
    if lead and scene.occasion == "revenge":
        stage.plot.cast |= {"forebear": ("", short(lead.forebear)), "killer": (lead.person, short(lead.killer))}
        if lead.person:
            on_stage.append(Appearance(slug=lead.person, name=short(lead.killer), about="…", disposition="hostile"))
    return on_stage
