"""The words that the terminal and the browser both show, in the vault's language."""

import json
import pkgutil

from hotfoot.core.shapes import Json
from hotfoot.games.skirmish.rules import effect_of
from hotfoot.games.skirmish.tables import Lang
from hotfoot.games.skirmish.words import said, term

_WORDS: dict[str, dict[str, str]] = json.loads(pkgutil.get_data(__name__, "labels.json") or b"")


class Labels:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang

    def said(self, key: str, /, **values: object) -> str:
        return _WORDS[self.lang][key].format(**values)

    def term(self, word: str) -> str:
        return term(self.lang, word)

    def heading(self, written: str) -> str:
        """An expedition file's heading. Those that the format fixes in one language are shown in the vault's."""
        name, _, number = written.partition(" ")
        key = {"结算": "reckoning", "DEATH": "death", "章节": "chapter_heading"}.get(name)
        return f"{self.said(key)} {number}".strip() if key else written

    def chances(self, odds: Json) -> str:
        rolls = ", ".join(f"{roll['chance']:.0%} {'●' * roll['gain']}".strip() for roll in odds["rolls"])
        return f"{odds['attribute'].title()} {rolls}"

    def stakes(self, odds: Json) -> list[tuple[str, str]]:
        """What an option may cost and bring. Each has a tone: `good`, `stop` or `danger`."""
        risk = self.said("fatal" if odds["fatal"] else "harm" if odds["harm"] else "none", **odds)
        if odds["status"]:
            risk += self.said("may_leave", status=self.term(odds["status"]).removesuffix("-light"))
        brings = [key for key in ("bonus", "favored", "sets_up") if odds[key]]
        brings += [f"prize_{odds['prize']}"] if odds["prize"] else []
        costs = [key for key in ("cruel", "opposed") if odds[key]]
        tags = [("good", self.said(key, **odds)) for key in brings] + [("stop", self.said(key)) for key in costs]
        return [("danger" if odds["fatal"] else "stop" if odds["harm"] else "good", risk), *tags]

    def does(self, item: Json) -> str:
        """What an item adds when it is worn, or does when it is used."""
        effect, amount = effect_of(item["use"])
        return self.said(f"use_{effect}", amount=amount) if effect else self.adds(item["mechanical"])

    def adds(self, mechanical: str) -> str:
        return mechanical.replace("hp_max", self.said("most_hp")) or self.said("keepsake")

    def knack(self, name: str) -> str:
        """What it does. A card may list one that the rules lack."""
        return _WORDS[self.lang].get(f"knack_{name}", "")

    def using(self, item: Json) -> str:
        """What a player would type to use it."""
        return said(self.lang, "use_item", item=item["name"])

    def about_lead(self, lead: Json) -> str:
        parts = [self.said("danger", **lead) if lead["danger"] is not None else self.said("unvisited")]
        return " · ".join([*parts, *([self.said("chapter", **lead)] if lead["story"] else [])])
