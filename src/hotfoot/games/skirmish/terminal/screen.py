"""Skirmish as lines for a terminal, in the vault's language."""

import json
import pkgutil
import re
import shutil
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from hotfoot.cli.console import Line, columns, styled
from hotfoot.core.shapes import Json

_WORDS: dict[str, dict[str, str]] = json.loads(pkgutil.get_data(__name__, "words.json") or b"")
_RISK_COLOURS = {"none": "green", "light": "yellow", "heavy": "red"}
_END_COLOURS = {"dead": "red", "won": "green", "lost": "yellow"}
_INDENT = " " * 5
_BAR = 16
_MEASURE = 88
#: A Latin word, or one Chinese character, with the punctuation that must not start a line.
_UNBROKEN = re.compile(r"「?(?:[^\s\u2e80-\uffef]+|\S)[，。、；：？！」…—]*\s*")


def wrapped(text: str, indent: int = 0) -> Iterator[str]:
    """Rich breaks lines only at spaces, so it would start a line of Chinese with a comma or a full stop."""
    room = min(shutil.get_terminal_size().columns - 2, _MEASURE) - indent
    for paragraph in text.split("\n"):
        line = ""
        for word in _UNBROKEN.findall(paragraph):
            if line and cell_len(line + word.rstrip()) > room:
                yield line.rstrip()
                line = ""
            line += word
        yield line


class Screen:
    def __init__(self, lang: str) -> None:
        self.words = _WORDS[lang]

    def said(self, key: str, /, **values: object) -> str:
        return self.words[key].format(**values)

    def _status(self, status: str) -> str:
        return self.words.get(status, status) if "-" in status else status

    def hp_bar(self, hero: Json) -> list[str | Text]:
        share = min(max(hero["hp"] / max(hero["hp_max"], 1), 0), 1)
        filled = max(round(share * _BAR), hero["hp"] > 0)
        colour = "green" if share > 0.6 else "yellow" if share > 0.3 else "red"
        bar = [styled("█" * filled, colour), styled("░" * (_BAR - filled), "dim")]
        status = ", ".join(map(self._status, hero["status"]))
        return ["HP ", *bar, f" {hero['hp']}/{hero['hp_max']}  ", styled(status, "red")]

    def made(self, made: Json) -> list[Line]:
        return [self.said("made", **made), self.said("made_next")]

    def character(self, hero: Json) -> Iterator[Line]:
        yield [styled(hero["name"], "bold"), "  ", self.said("level", **hero).strip()]
        yield "  ".join(f"{name.title()} {value}" for name, value in hero["attributes"].items())
        yield self.hp_bar(hero)
        if hero["inventory"]:
            yield from wrapped(self.said("carries", items=", ".join(hero["inventory"])))

    def _rolls(self, report: Json) -> Iterator[Line]:
        for roll in report["rolls"]:
            colour, gloss = ("green", self.said("success")) if roll["success"] else ("red", self.said("failure"))
            harm = styled(f"  −{roll['harm']} HP", "bold red") if roll["harm"] else ""
            yield [styled(roll["line"], colour), styled(f" ({gloss})" if gloss else "", "dim"), harm]
        if report["bled"]:
            yield styled(self.said("bled", harm=report["bled"]), "red")

    def _item(self, item: Json) -> Iterator[Line]:
        name, *lines = item["lines"]
        kind = ", ".join(filter(None, (item["rarity"], item["mechanical"])))
        yield ["  ┃ ", styled(name, "bold cyan"), styled(f"  ({kind})", "dim")]
        yield from (f"  ┃ {line}" for line in lines)
        yield ""

    def _closing(self, report: Json) -> Iterator[Line]:
        closing = report["closing"]
        end = "dead" if closing["grave"] else "won" if closing["goal_won"] else "lost"
        yield [styled(f" {self.said(end)} ", f"black on {_END_COLOURS[end]}"), "  ", *self.hp_bar(report["character"])]
        yield ""
        *told, last = closing["lines"]
        yield from (line for sentence in told for line in wrapped(sentence))
        yield ""
        yield from (line for item in closing["loot"] for line in self._item(item))
        yield from (styled(line, "bold") for line in wrapped(last))

    def _choices(self, report: Json) -> Iterator[Line]:
        won = min(report["progress"], report["needed"])
        turn = self.said("turn", turn=report["turn"] + 1, max_turns=report["max_turns"])
        yield [styled(turn, "bold"), "   ", *self.hp_bar(report["character"])]
        pips = [styled("●" * won, "cyan"), styled("○" * (report["needed"] - won), "dim")]
        yield [f"{self.said('goal')} ", *pips, f" {report['goal']}"]
        yield ""
        for index, option in enumerate(report["options"]):
            first, *rest = wrapped(option, len(_INDENT))
            yield [styled(f"  {index + 1}  ", "bold cyan"), first]
            yield from (_INDENT + line for line in rest)
            yield from map(self._odds, report["odds"][index : index + 1])

    def _odds(self, odds: Json) -> Line:
        rolls = " + ".join(f"{roll['chance']:.0%} {'●' * roll['gain']}" for roll in odds["rolls"])
        risk = self.said(odds["risk"])
        if odds["status"]:
            risk += self.said("may_leave", status=self._status(odds["status"]))
        chances = styled(f"{_INDENT}{odds['attribute'].title()} {rolls} · ", "dim")
        return [chances, styled(risk, _RISK_COLOURS[odds["risk"]])]

    def turn(self, report: Json) -> Iterator[Line]:
        yield ""
        yield from (styled(line, "yellow") for note in report["notes"] for line in wrapped(note))
        if report["rolls"]:
            yield from self._rolls(report)
        else:
            yield styled(f"{report['place']} · {report['character']['name']}", "bold magenta")
        yield ""
        yield from wrapped(report["narration"])
        yield ""
        yield from (line for item in report["picked_up"] for line in self._item(item))
        yield from self._closing(report) if report["closing"] else self._choices(report)

    def rested(self, rested: Json) -> Iterator[Line]:
        yield from (line for sentence in rested["lines"] for line in wrapped(sentence))
        yield self.said("rested", name=rested["character"]["name"], place=rested["place"])
        yield self.hp_bar(rested["character"])

    def places(self, places: list[Json], numbered: bool = False) -> list[str]:
        def row(number: int, place: Json) -> tuple[str, ...]:
            danger = self.said("safe") if place["safe"] else self.said("danger", **place)
            unvisited = "" if place["visited"] else self.said("unvisited")
            return f"{number:3}" if numbered else "", place["slug"], place["name"], danger, unvisited

        return columns([row(number, place) for number, place in enumerate(places, 1)])

    def state(self, state: Json) -> Iterator[Line]:
        yield from self.character(state["character"]) if state["character"] else [self.said("nobody")]
        if state["expedition"]:
            yield from ("", styled(self.said("under_way", **state["expedition"]), "yellow"))
        yield from ("", styled(self.said("places"), "bold"))
        yield from self.places(state["locations"])

    def graveyard(self, graveyard: Json) -> Iterator[Line]:
        if not graveyard["fallen"]:
            yield self.said("no_graves")
        for grave in graveyard["fallen"]:
            yield ["† ", styled(grave["name"], "bold"), "  ", self.said("grave", **grave)]
            yield from (styled(f"  {line}", "dim") for line in wrapped(grave["epitaph"]))
