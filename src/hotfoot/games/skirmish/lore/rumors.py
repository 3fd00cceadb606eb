"""Generating rumors about distant places."""

from dataclasses import dataclass

from hotfoot.games.skirmish.gm_protocol import Lang
from hotfoot.games.skirmish.lore.book import book, joined, pick, say


@dataclass(frozen=True)
class Hearsay:
    slug: str
    text: str


def make_rumor(seed: str, lang: Lang, about: str | None = None) -> Hearsay:
    """`about` is the name of a place in the vault; without one, the rumor is of somewhere off the map."""
    words = book("rumors")
    slug, claim = pick(seed, "claim", list(words["claims"].items()))
    place = about or say(pick(seed, "place", words["far"]), lang)
    return Hearsay(
        slug, joined([say(claim, lang).format(place=place), say(pick(seed, "doubt", words["doubts"]), lang)], lang)
    )
