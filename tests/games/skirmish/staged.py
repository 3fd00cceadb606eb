"""Situations for the built-in game master, with no vault behind them."""

import re
from dataclasses import replace
from functools import cache

from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.dice import digest
from hotfoot.games.skirmish.gm_protocol import Hero, Lead, Person, Place, Situation, Standing
from hotfoot.games.skirmish.scenes.library import Library

LANGS = ("en", "zh")
CHINESE = re.compile("[\u4e00-\u9fff]")
HERO = Hero(
    slug="ash",
    name="Ash",
    calling="",
    level=1,
    xp=0,
    xp_to_next=300,
    hp=12,
    hp_max=12,
    attributes={"body": 2, "mind": 3, "edge": 4, "luck": 1},
    status=[],
    inventory=[],
)
library = cache(Library)


def has_sentences(text, fewest, most):
    """A speech and the words that carry it are one sentence. In Chinese, those words may follow its full stop."""
    text = re.sub(r"(?<=「)[^」]*(?=.」)", "…", text)
    count = len(re.findall(r"[.!?]」?(?= [A-Z「]|\n|$)|[。！？]", text))
    return count >= fewest and count - len(re.findall(r"[。！？]」[^\n「]", text)) <= most


def at(lang="en", seed="0", earlier=(), **place):
    place = Place(**{"slug": "gap", "name": "Gap", "danger": 2} | place)
    people = {person.slug: person for person in place.inhabitants if person.has_card}
    situation = Situation(lang=lang, seed=digest(str(seed), 0, ""), hero=HERO, place=place, library=library(lang))
    return replace(situation, earlier=list(earlier), person=people.get)


def opened(scene, lang="en", seed="0"):
    """The opening of a scene that is named, and the situation that follows it, with cards for its people."""
    entry, situation = library(lang).entry(scene), at(lang, seed)
    lead = Lead(rumor="r", location="gap", text="So they say.", place="Gap", scene=entry.id, forebear="Bo", killer="Ug")
    opening = master.open_scene(replace(situation, lead=lambda: lead))
    people = [Person(slug="who", name=m.name, has_card=True, disposition=m.disposition) for m in opening.met]
    people += [
        Person(slug=c.slug, name=c.name, has_card=True, disposition=c.disposition, tags=c.tags) for c in opening.cast
    ]
    standing = Standing(goal=opening.goal, needed=opening.needed, options=opening.options, memo=opening.memo)
    standing.present, standing.told = [person.slug for person in people], opening.scene
    return opening, replace(situation, standing=standing, person={person.slug: person for person in people}.get)


def within(scene, lang="en", seed="0", **standing):
    situation = opened(scene, lang, seed)[1]
    return replace(situation, standing=replace(situation.standing, **standing))
