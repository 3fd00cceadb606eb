"""Choosing an encounter that suits the place, casting it, and setting the scene."""

import re

from hotfoot.core.words import slug
from hotfoot.games.skirmish.gm_protocol import Met, Opening, Person, Situation
from hotfoot.games.skirmish.lore import make_name
from hotfoot.games.skirmish.lore.book import joined, pick, say
from hotfoot.games.skirmish.master.options import option_texts
from hotfoot.games.skirmish.master.places import packs_at, role_of, terrain_of
from hotfoot.games.skirmish.master.plot import Plot, short
from hotfoot.games.skirmish.master.script import TAKEN_OVER, Encounter, encounters, script
from hotfoot.games.skirmish.vault.text import LINK, target

_MAX_QUOTED = 160
_MAX_SLUG = 60
_CHINESE = re.compile("[\u4e00-\u9fff]")


def _inhabitants(situation: Situation) -> list[Person]:
    """The inhabitants whose names fit in a sentence and on a card."""
    people = situation.place.inhabitants
    return [p for p in people if short(p.name) and p.slug.isprintable() and len(p.slug) <= _MAX_SLUG]


def _choose(situation: Situation, terrain: str, earlier: list[Plot]) -> Encounter:
    place, weights = situation.place, script("table")["choosing"]
    played = [plot.encounter for plot in earlier]
    present = {role_of(person) for person in _inhabitants(situation)} | ({"pack"} if packs_at(place) else set())
    castable = {"", "pack", *present, *script("places")["strangers"]}

    def appeal(story: Encounter) -> int:
        score = pick(situation.seed, story.id, range(weights["chance"]))
        if story.cast:
            score += weights["cast_present" if story.cast in present else "cast_absent"]
        score += weights["terrain"] * bool(story.where)
        score += weights["same_kind"] * any(plot.story.kind == story.kind for plot in earlier[-1:])
        score += weights["played"] * max((n + 1 for n, key in enumerate(played) if key == story.id), default=0)
        goal = say(story.goal, situation.lang).partition("{")[0].casefold()
        score += weights["in_events"] * any(goal and goal in event.casefold() for event in place.events)
        return int(score)

    suited = (
        story
        for story in encounters().values()
        if story.id != TAKEN_OVER
        and story.danger[0] <= place.danger <= story.danger[1]
        and terrain in (story.where or [terrain])
        and not (story.outdoors and terrain == "underground")
        and story.cast in castable
    )
    return max(suited, key=appeal)


def _cast(situation: Situation, story: Encounter, earlier: list[Plot]) -> Met | None:
    """Picks an inhabitant who fits the part, or else a stranger, who then becomes an inhabitant."""
    strangers, seed, lang = script("places")["strangers"], situation.seed, situation.lang
    if people := [person for person in _inhabitants(situation) if role_of(person) == story.cast]:
        lately = [plot.who for plot in earlier[-3:]]
        person = pick(seed, "who", [p for p in people if not p.known or short(p.name) not in lately] or people)
        name = person.name if person.has_card else person.name.title()
        disposition = "neutral" if story.cast == "local" else "hostile"
        return Met(name=short(name), slug=person.slug, disposition=disposition)
    if story.cast not in strangers:
        return None
    stranger = strangers[story.cast]
    name = say(pick(seed, "name", stranger["names"]), lang) if "names" in stranger else make_name(f"{seed}:who", lang)
    about = say(pick(seed, "about", stranger["about"]), lang)
    return Met(name=name, disposition=stranger["disposition"], description=about)


def _first_sentence(situation: Situation, written: str) -> str:
    """The first sentence without its full stop, if it is short plain prose in the vault's language. Else empty."""
    lines = (line.strip() for line in LINK.sub(lambda found: target(found[0]), written).splitlines())
    text = " ".join(line for line in lines if not line.startswith(("#", "|", "- ", "<", "!", "`")))
    sentence = re.split(r"[.!?](?:\s|$)|[。！？]", re.sub(r"[*>]", "", text).strip())[0].strip()
    fits = len(sentence) <= _MAX_QUOTED and bool(_CHINESE.search(sentence)) == (situation.lang == "zh")
    return sentence if fits and sentence.count("「") == sentence.count("」") else ""


def _setting(situation: Situation, plot: Plot, terrain: str, earlier: list[Plot]) -> list[str]:
    words, place = script("places"), situation.place
    heard = {line for past in earlier for line in past.used}

    def fresh(name: str, phrases: list[str], **more: str) -> str:
        keys = {f"{name}.{n}": phrase for n, phrase in enumerate(phrases)}
        key = pick(plot.seed, name, [key for key in keys if key not in heard] or list(keys))
        plot.used.append(key)
        return plot.tell(situation, keys[key], **more)

    arrival = fresh("arrival", words["arrivals"])
    prose = _first_sentence(situation, place.prose)
    if prose and not place.events:
        return [arrival, plot.tell(situation, words["quoted"], text=prose)]
    air = fresh(terrain, words["terrains"][terrain]["air"])
    event = _first_sentence(situation, re.sub(r"^[\d-]+\s*[:：]?", "", place.events[-1])) if place.events else ""
    you = say(words["you"], situation.lang)
    recalled = bool(earlier) and any(line.startswith("memory") for line in earlier[-1].used)
    if event and not recalled:
        event = re.sub(rf"^{re.escape(short(situation.hero.name))}(?= [a-z]+ed |[要想在])", you, event)
        return [arrival, fresh("memory", words["memories"], event=event)]
    return [arrival, air]


def open_scene(situation: Situation) -> Opening:
    place, seed = situation.place, situation.seed
    earlier, terrain = [Plot.of(memo) for memo in situation.earlier], terrain_of(place)
    story = _choose(situation, terrain, earlier)
    met = _cast(situation, story, earlier)
    pack = pick(seed, "pack", packs_at(place) or script("places")["terrains"][terrain]["packs"])
    subject = pack if story.cast == "pack" else story.id
    if met and story.foe.startswith("{who}"):
        subject = slug(met.slug or met.name, subject)
    shared = {move.id for move in story.shared}
    stale = sorted({key for past in earlier for key in past.used if key in shared})
    plot = Plot(
        encounter=story.id, seed=seed[:12], who=met.name if met else "", subject=subject, pack=pack, stale=stale
    )
    setting = joined(_setting(situation, plot, terrain, earlier), situation.lang)
    return Opening(
        scene=f"{setting}\n\n{plot.tell(situation, story.hook)}",
        goal=plot.tell(situation, story.goal),
        needed=script("table")["needed"][place.danger],
        met=[met] if met else [],
        options=option_texts(situation, plot),
        memo=plot.memo,
    )
