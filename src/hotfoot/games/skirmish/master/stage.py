"""A scene in play: its data, who is in it, and how its phrases are filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hotfoot.games.skirmish.gm_protocol import Person, Situation
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.plot import TAKEN_OVER, Plot
from hotfoot.games.skirmish.master.script import phrases
from hotfoot.games.skirmish.scenes.library import Entry, Library
from hotfoot.games.skirmish.scenes.reading import BLANK
from hotfoot.games.skirmish.scenes.shapes import Move, Scene
from hotfoot.games.skirmish.vault.text import one_line, without_controls

_MAX_NAME = 40


def short(name: str) -> str:
    return one_line(without_controls(name))[:_MAX_NAME].strip()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass
class Stage:
    situation: Situation
    plot: Plot
    entry: Entry

    @classmethod
    def at(cls, situation: Situation) -> "Stage":
        """A scene that has since been taken out of its file is finished as one that another game master opened."""
        plot = Plot.of(situation.standing.memo)
        entry = situation.library.entry(plot.encounter) if plot.pack in phrases(situation.lang)["packs"] else None
        if entry is None:
            plot, entry = Plot(heard=plot.heard), Library(situation.lang).entry(TAKEN_OVER)
            assert entry
        return cls(situation, plot, entry)

    @property
    def scene(self) -> Scene:
        return self.entry.scene

    @property
    def words(self) -> dict[str, Any]:
        return phrases(self.situation.lang)

    @cached_property
    def own_moves(self) -> dict[str, Move]:
        return {f"{self.entry.key}.{index}": move for index, move in enumerate(self.scene.moves)}

    @cached_property
    def moves(self) -> dict[str, Move]:
        return self.own_moves | self.situation.library.borrowed(self.entry)

    @cached_property
    def names(self) -> dict[str, str]:
        """What each name in braces stands for, as it reads in mid-sentence."""
        situation, pack = self.situation, self.words["packs"][self.plot.pack]
        people = {key: figure.name for key, figure in self.entry.book.people.items()} | {"who": self.plot.who}
        people |= {key: name for key, (_, name) in self.plot.cast.items()}
        names = {key: re.sub("^The |^An? (?=[a-z])", lambda the: the[0].lower(), name) for key, name in people.items()}
        names |= {"place": situation.place.name, "hero": situation.hero.name}
        names = {key: short(name) for key, name in names.items()} | {"pack": pack["pack"], "leader": pack["leader"]}
        return names | {"foe": BLANK.sub(lambda found: names.get(found[1].lower(), found[1]), self.scene.foe)}

    def fill(self, phrase: str, **more: str) -> str:
        def name(found: re.Match[str]) -> str:
            text = (self.names | more).get(found[1].lower(), found[1])
            return capitalised(text) if re.search(r"(?:[.!?]」? |「)$", phrase[: found.start()]) else text

        return BLANK.sub(name, phrase)

    def tell(self, phrase: str, **more: str) -> str:
        return capitalised(self.fill(phrase, **more))

    def fresh(self, lines: Sequence[str]) -> str:
        """Picks the line that was heard longest ago, or never, and remembers it."""
        stalenesses = list(map(self.plot.staleness, lines))
        freshest = [line for line, staleness in zip(lines, stalenesses, strict=True) if staleness == min(stalenesses)]
        line = pick(self.plot.seed, lines[0], freshest)
        self.plot.hear(line)
        return line

    def slug_of(self, key: str) -> str:
        """The slug of the card behind a name in braces, or nothing. An inhabitant who is cast is the first present."""
        present = self.situation.standing.present
        if key == "who" and self.plot.who:
            return present[0] if present else self.plot.subject
        return self.plot.cast.get(key, ("", ""))[0]

    @cached_property
    def foe_key(self) -> str:
        """The name in braces that the foe is, or nothing if the foe is a thing."""
        found = BLANK.fullmatch(self.scene.foe)
        return found[1].lower() if found else ""

    @cached_property
    def people(self) -> dict[str, Person]:
        """Those in the scene who have cards, by their names in braces."""
        keys = [key for key in ("who", "leader", "killer", *self.scene.people) if self.slug_of(key)]
        return {key: person for key in keys if (person := self.situation.person(self.slug_of(key)))}
