"""New characters' names and origins, and the epitaphs of the dead."""

from dataclasses import dataclass

from hotfoot.games.skirmish.lore.book import book, joined, pick, say
from hotfoot.games.skirmish.tables import Attribute, Lang


@dataclass(frozen=True)
class Calling:
    name: str
    past: str


@dataclass(frozen=True)
class Life:
    name: str
    calling: str
    place: str
    killed_by: str
    expeditions_survived: int
    turns: int  # of the last skirmish
    level: int
    best: Attribute
    item: str | None = None


def make_name(seed: str, lang: Lang) -> str:
    names = book("lives")["names"][lang]
    return joined([pick(seed, part, names[part].split()) for part in ("first", "last")], lang)


def make_calling(seed: str, lang: Lang, best: Attribute) -> Calling:
    words = book("lives")
    calling = pick(seed, "calling", words["callings"][best])
    past = [calling["past"], pick(seed, "leaving", words["leavings"])]
    return Calling(say(calling["name"], lang), joined([say(part, lang) for part in past], lang))


def make_epitaph(seed: str, lang: Lang, life: Life) -> str:
    words, returns = book("lives")["epitaph"], life.expeditions_survived
    record = "never" if returns < 1 else "once" if returns == 1 else "famed" if life.level > 1 else "often"
    parts = ["who", life.best, record, "quick" if life.turns <= 2 else "slow", "item" if life.item else "nothing"]
    return joined([say(pick(seed, part, words[part]), lang).format_map(vars(life)) for part in parts], lang)
