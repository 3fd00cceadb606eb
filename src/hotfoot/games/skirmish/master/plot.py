"""What the game master remembers from turn to turn, and how it fills in a phrase."""

from dataclasses import asdict, dataclass, field

from hotfoot.games.skirmish.gm_protocol import Memo, Situation
from hotfoot.games.skirmish.lore.book import say
from hotfoot.games.skirmish.master.script import TAKEN_OVER, Encounter, encounters, script
from hotfoot.games.skirmish.vault.text import one_line, without_controls

_VERSION = 1
_MAX_NAME = 40


@dataclass(kw_only=True)
class Plot:
    encounter: str = TAKEN_OVER
    seed: str = ""  # kept from the opening, since HEAD changes every turn
    who: str = ""
    subject: str = "trouble"  # the noun in the dice labels, as in attack-wolf
    pack: str = "wolf"
    used: list[str] = field(default_factory=list)  # moves and lines, which are not to come again
    passed: list[str] = field(default_factory=list)  # the moves offered on earlier turns
    stale: list[str] = field(default_factory=list)  # shared moves played in recent skirmishes

    @classmethod
    def of(cls, memo: Memo) -> "Plot":
        """Reads a memo. One that the built-in game master did not write gives a blank plot."""
        blank = cls()
        values = {key: memo.get(key) for key in vars(blank)}
        for key, value in values.items():
            texts = value if isinstance(value, list) else [value]
            if type(value) is not type(getattr(blank, key)) or not all(isinstance(text, str) for text in texts):
                return blank
        plot = cls(**{key: memo[key] for key in values})
        known = plot.encounter in encounters() and plot.pack in script("places")["packs"]
        return plot if known and memo.get("master") == _VERSION else blank

    @classmethod
    def at(cls, situation: Situation) -> "Plot":
        return cls.of(situation.standing.memo if situation.standing else {})

    @property
    def memo(self) -> Memo:
        return {"master": _VERSION, **asdict(self)}

    @property
    def story(self) -> Encounter:
        return encounters()[self.encounter]

    def fill(self, situation: Situation, phrase: str, **more: str) -> str:
        lang, pack = situation.lang, script("places")["packs"][self.pack]
        names = {"who": self.who, "place": situation.place.name, "hero": situation.hero.name}
        names = {key: short(name) for key, name in names.items()}
        names |= {key: say(pack[key], lang) for key in ("pack", "leader")}
        names["foe"] = say(self.story.foe, lang).format_map(names)
        return say(phrase, lang).format_map(names | more)

    def tell(self, situation: Situation, phrase: str, **more: str) -> str:
        text = self.fill(situation, phrase, **more)
        return text[:1].upper() + text[1:]


def short(name: str) -> str:
    return one_line(without_controls(name))[:_MAX_NAME].strip()
