"""Skirmish as lines for a terminal, in the vault's language."""

import re
import shutil
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from hotfoot.cli.console import Line, columns, styled
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish.labels import Labels

_TONES = {"good": "green", "stop": "yellow", "danger": "red"}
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


class Screen(Labels):
    def hp_bar(self, hero: Json) -> list[str | Text]:
        share = min(max(hero["hp"] / max(hero["hp_max"], 1), 0), 1)
        filled = max(round(share * _BAR), hero["hp"] > 0)
        colour = "green" if share > 0.6 else "yellow" if share > 0.3 else "red"
        bar = [styled("█" * filled, colour), styled("░" * (_BAR - filled), "dim")]
        status = ", ".join(map(self.term, hero["status"]))
        return ["HP ", *bar, f" {hero['hp']}/{hero['hp_max']}  ", styled(status, "red")]

    def made(self, made: Json) -> list[Line]:
        return [self.said("made", **made), self.said("made_next")]

    def character(self, hero: Json, with_pack: bool = True) -> Iterator[Line]:
        yield [styled(hero["name"], "bold"), "  ", self.said("level", **hero).strip()]
        yield "  ".join(f"{name.title()} {value}" for name, value in hero["attributes"].items())
        yield self.hp_bar(hero)
        yield "  ".join([self.said("gold", **hero), *[self.said("notoriety", **hero)] * bool(hero["notoriety"])])
        if hero["knacks"]:
            yield f"{self.said('knacks')}: {', '.join(map(self.term, hero['knacks']))}"
        yield from (f"{self.said('scars')}: {self.adds(scar['effect'])} ({scar['cause']})" for scar in hero["scars"])
        if hero["inventory"] and with_pack:
            yield from wrapped(self.said("carries", items=", ".join(hero["inventory"])))

    def _rolls(self, report: Json) -> Iterator[Line]:
        for roll in report["rolls"]:
            colour, gloss = ("green", self.said("success")) if roll["success"] else ("red", self.said("failure"))
            harm = styled(f"  −{roll['harm']} HP", "bold red") if roll["harm"] else ""
            yield [styled(roll["line"], colour), styled(f" ({gloss})" if gloss else "", "dim"), harm]
        if report["healed"]:
            yield styled(f"+{report['healed']} HP", "green")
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
        if closing["scar_roll"]:
            yield closing["scar_roll"]["line"]
        yield from (line for sentence in told for line in wrapped(sentence))
        yield ""
        yield from (line for item in closing["loot"] for line in self._item(item))
        yield from (styled(line, "bold") for line in wrapped(last))

    def _choices(self, report: Json) -> Iterator[Line]:
        won = min(report["progress"], report["needed"])
        turn = self.said("turn", turn=report["turn"] + 1, max_turns=report["max_turns"])
        if report["tier"] != "skirmish":
            turn += f" ({self.said('scene', **report)})"
        if report["boss_turn"]:
            yield styled(f" {self.said('boss')} ", "black on red")
        yield [styled(turn, "bold"), "   ", *self.hp_bar(report["character"])]
        pips = [styled("●" * won, "cyan"), styled("○" * (report["needed"] - won), "dim")]
        yield [f"{self.said('goal')} ", *pips, f" {report['goal']}"]
        yield ""
        for index, option in enumerate(report["options"]):
            first, *rest = wrapped(option, len(_INDENT))
            yield [styled(f"  {index + 1}  ", "bold cyan"), first]
            yield from (_INDENT + line for line in rest)
            for odds in report["odds"][index : index + 1]:
                yield from self.odds(odds)

    def odds(self, odds: Json) -> Iterator[Line]:
        (tone, risk), *more = self.stakes(odds)
        yield [styled(f"{_INDENT}{self.chances(odds)} · ", "dim"), styled(risk, _TONES[tone])]
        if more:
            yield [_INDENT, Text(" · ").join(styled(words, _TONES[tone]) for tone, words in more)]

    def turn(self, report: Json) -> Iterator[Line]:
        if "answer" in report:
            yield from wrapped(report["answer"])
            return
        yield ""
        yield from (styled(line, "yellow") for note in report["notes"] for line in wrapped(note))
        if report["read_as"]:
            yield styled(self.said("read_as", gloss=report["read_as"]), "dim")
        if report["rolls"]:
            yield from self._rolls(report)
        else:
            yield styled(f"{report['place']} · {report['character']['name']}", "bold magenta")
        if lead := report["lead"]:
            following = self.said("chapter", **lead) if lead["story"] else self.said("following")
            yield from (styled(line, "dim") for line in wrapped(f"{following}: {lead['text']}"))
        yield ""
        yield from wrapped(report["narration"].removesuffix(report["next_scene"]).rstrip())
        yield ""
        for aside in filter(None, (" · ".join(report["changes"]), "\n".join(report["chapter"]))):
            yield from (styled(line, "cyan") for line in wrapped(f"{aside}\n"))
        yield from (line for item in report["picked_up"] for line in self._item(item))
        yield from wrapped(f"{report['next_scene']}\n") if report["next_scene"] else ()
        yield from self._closing(report) if report["closing"] else self._choices(report)

    def done(self, done: Json) -> Iterator[Line]:
        yield done["line"]
        yield [*self.hp_bar(done["character"]), self.said("gold", **done["character"])]

    def _goods(self, items: list[Json], price: str) -> list[str]:
        def row(item: Json) -> tuple[str, ...]:
            name = item["name"] + f" ×{item.get('uses')}" * (item.get("uses", 1) > 1)
            slot = "" if item["use"] else self.term(item["slot"]) + f" ({self.said('worn')})" * item.get("worn", False)
            return "", name, slot, self.does(item), self.said(price, gold=item["price"], **item)

        return columns(map(row, items))

    def wares(self, inventory: Json) -> Iterator[Line]:
        yield styled(self.said("wares" if inventory["trades"] else "shunned", **inventory), "bold")
        yield from self._goods(inventory["wares"] * inventory["trades"], "gold")

    def knacks(self, inventory: Json) -> Iterator[Line]:
        if not inventory["knacks"]:
            yield self.said("no_knack")
            return
        yield [styled(self.said("choose_knack"), "bold"), "  ", styled(self.said("learn_how"), "dim")]
        yield from columns(("", self.term(name), self.knack(name)) for name in inventory["knacks"])

    def inventory(self, inventory: Json) -> Iterator[Line]:
        yield from (*self.character(inventory["character"], with_pack=False), "")
        yield from self._goods(inventory["items"], "sells_for") or [self.said("empty_pack")]
        yield from ("", *self.wares(inventory))
        if inventory["knacks"]:
            yield from ("", *self.knacks(inventory))

    def leads(self, known: Json, first_number: int = 0) -> Iterator[Line]:
        """Each lead shows its number, if they are numbered, or else the arguments that follow it."""
        yield styled(self.said("leads"), "bold")
        for index, lead in enumerate(known["leads"]):
            is_behind = any(other["location"] == lead["location"] for other in known["leads"][:index])
            arguments = lead["location"] + f" --lead {lead['rumor']}" * is_behind
            how = f"{first_number + index:3}" if first_number else arguments
            yield ["  ", styled(how, "bold cyan"), f"  {lead['place']}  ", styled(self.about_lead(lead), "dim")]
            yield from (_INDENT + line for line in wrapped(lead["text"], len(_INDENT)))
        if not known["leads"]:
            yield self.said("no_leads")
        if known["stories"] and not first_number:
            yield from ("", styled(self.said("stories"), "bold"))
            for story in known["stories"]:
                marks = "".join("✓" if won else "✗" for won in story["results"]).ljust(story["chapters"], "○")
                yield f"  {story['title']}  {marks}"
                yield from (styled(_INDENT + line, "dim") for line in wrapped(story["ending"], len(_INDENT)) if line)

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

    def scenes(self, checked: Json) -> list[Line]:
        lines: list[Line] = [
            self.said("scenes_sound", file=f["file"], count=len(f["scenes"])) for f in checked["files"]
        ]
        return lines or [self.said("no_scenes")]
