"""The turns, rolls and dice that one version of a card records."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.expedition import ROLL_LINE
from hotfoot.games.skirmish.headings import Line, outline
from hotfoot.games.skirmish.rules import SUCCESS
from hotfoot.games.skirmish.tables import SCAR_LABEL, TIERS
from hotfoot.games.skirmish.vault.card import Card

_COMMENT = re.compile(
    r"(?<!\\)<!--\s*(?P<kind>roll|die)\s+sha=(?P<sha>\w{1,64})\s+turn=(?P<turn>\d{1,4})\s+label=(?P<label>[^\s>]{1,200})"
    r"(?:\s+sides=(?P<sides>[1-9]\d{0,5})\s+face=(?P<face>\d{1,6}))?(?:\s+seal=(?P<seal>\w{1,64}))?\s*-->"
)
_CLOSING_TURNS = {tier.closing_turn for tier in TIERS.values()}
_LOOKS_ROLLED = re.compile(r"(?<!\\)\[[^\[\]]{0,80}d20[^\[\]]{0,80}DC", re.I)
_LOOT_LINE = re.compile(r"(?<!\w)(?:loot|战利品|掉落).{0,30}?d20[ *`]*[=:：][ *`]*(\d{1,2})(?!\d)", re.I)


@dataclass(frozen=True, slots=True)
class Proof:
    """What a die was computed from."""

    sha: str
    turn: int
    label: str


@dataclass(frozen=True, slots=True)
class Sum:
    """The arithmetic that a roll's line states, apart from the d20 itself."""

    attribute: str
    value: int
    more: str  # the modifiers that another tool spells out
    total: int
    dc: int
    success: bool  # as it was judged


@dataclass(frozen=True, slots=True)
class Cast:
    """A die. With a `sum` it is a roll, and only a roll can lack its `proof`."""

    sides: int
    face: int
    sum: Sum | None
    proof: Proof | None = None
    seal: str = ""
    copy: int = 0  # how many like it come earlier
    line: int = field(default=0, compare=False)
    under_ending: bool = field(default=False, compare=False)  # under `## 结算` or `## DEATH`

    @property
    def key(self) -> object:
        """Identifies this die in every version of the card."""
        return self.proof or self

    @property
    def is_of_a_turn(self) -> bool:
        """A die's comment names its turn, so moving a heading above it changes nothing."""
        if self.proof:
            return self.proof.turn not in _CLOSING_TURNS or (self.sum is not None and self.proof.label != SCAR_LABEL)
        return not self.under_ending

    @property
    def succeeds(self) -> bool:
        return self.sum is not None and self.sum.total >= self.sum.dc


@dataclass
class Turn:
    number: int | None  # None for what comes before any heading
    line: int
    span: int = 1  # how many turns its heading covers
    casts: list[Cast] = field(default_factory=list)

    @property
    def numbers(self) -> range:
        """A die's comment names one turn, whatever the heading above it says."""
        return range(self.number, self.number + (1 if self.proof else self.span)) if self.number else range(0)

    @property
    def rolls(self) -> list[Cast]:
        return [cast for cast in self.casts if cast.sum]

    @property
    def proof(self) -> Proof | None:
        return next((cast.proof for cast in self.casts if cast.proof), None)


def lines_of(text: str) -> list[str]:
    return re.split(r"\r{1,2}\n|\r|\n", text)


def split(card: Card) -> tuple[list[str], list[str]]:
    """The lines of its front matter and of its body. Front matter that never closes counts as body."""
    lines, size = lines_of(card.whole()), 0
    with suppress(Refusal):
        size = len(lines) - len(lines_of(card.body))
    return lines[:size], lines[size:]


def line_of(card: Card, key: str) -> int | None:
    starts = re.compile(rf"""\s*["']?{key}["']?\s*[:：]""", re.I)
    return next((number for number, line in enumerate(split(card)[0], 1) if starts.match(line)), None)


class Page:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.casts: list[Cast] = []
        self.headings: list[tuple[int, range]] = []  # the line, and the turns that it names
        self.unreadable = 0  # lines that look like rolls
        self.loot_shown: int | None = None
        front, body = split(card)
        for number, line in enumerate(outline(body), len(front) + 1):
            if not line.text.startswith("<!-- standing "):
                self._read(number, line)
        seen: Counter[object] = Counter()
        for index, cast in enumerate(self.casts):
            if seen[cast.key]:
                self.casts[index] = replace(cast, copy=seen[cast.key])
            seen[cast.key] += 1

    def _read(self, number: int, outlined: Line) -> None:
        line = outlined.text
        if outlined.turns:
            self.headings.append((number, outlined.turns))
        if "20" in line:
            rolls = list(ROLL_LINE.finditer(line))
            for roll in rolls:
                value, total, dc = (int(roll[name]) for name in ("value", "total", "dc"))
                sum_ = Sum(
                    roll["attribute"].lower(), value, roll["more"].strip(), total, dc, roll["verdict"] == SUCCESS
                )
                self.casts.append(Cast(20, int(roll["d20"]), sum_, line=number, under_ending=outlined.is_after_play))
            self.unreadable += max(len(_LOOKS_ROLLED.findall(line)) - len(rolls), 0)
            if not rolls and not self.closing and (loot := _LOOT_LINE.search(line)):
                self.loot_shown = int(loot[1])
        for comment in _COMMENT.finditer(line):
            proof, seal = Proof(comment["sha"], int(comment["turn"]), comment["label"]), comment["seal"] or ""
            if comment["kind"] == "die" and comment["sides"]:
                self.casts.append(Cast(int(comment["sides"]), int(comment["face"]), None, proof, seal, line=number))
            elif self.casts and self.casts[-1].proof is None:
                self.casts[-1] = replace(self.casts[-1], proof=proof, seal=seal)

    @property
    def rolls(self) -> list[Cast]:
        return [cast for cast in self.casts if cast.sum]

    @property
    def played_rolls(self) -> list[Cast]:
        """The rolls, without those that the ending makes or repeats, such as a roll for a scar."""
        return [roll for roll in self.rolls if roll.is_of_a_turn]

    @property
    def headed(self) -> set[int]:
        return {number for _, numbers in self.headings for number in numbers}

    @property
    def closing(self) -> list[Cast]:
        return [cast for cast in self.casts if cast.proof and not cast.is_of_a_turn]

    @property
    def turns(self) -> list[Turn]:
        """A comment names its own turn, so Hotfoot's headings may be reworded. Other rolls go by the heading above."""
        turns, headings = [Turn(None, 1)], self.headings[::-1]
        for cast in self.casts:
            while headings and headings[-1][0] <= cast.line:
                line, numbers = headings.pop()
                if not (cast.proof and turns[-1].proof and turns[-1].number == cast.proof.turn):
                    turns.append(Turn(numbers[0], line, len(numbers)))
            if cast.is_of_a_turn:
                if cast.proof and cast.proof.turn != turns[-1].number:
                    turns.append(Turn(cast.proof.turn, cast.line))
                turns[-1].casts.append(cast)
        turns += [Turn(numbers[0], line, len(numbers)) for line, numbers in reversed(headings)]
        return [turn for turn in turns if turn.number or turn.casts]

    def said(self, key: str) -> str:
        """A value from the front matter. It is empty if the front matter is broken, as an old version's may be."""
        with suppress(Refusal):
            return self.card.text(key)
        return ""
