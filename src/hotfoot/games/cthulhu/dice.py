"""Dice as Keepers write them: `d6`, `1D6+1D4`, `1D3 - 1`."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from hotfoot.core.play import Play
from hotfoot.games.cthulhu.events import Rolled

MAX_LENGTH = 40
MAX_DICE = 100
MAX_SIDES = 100
MAX_PLUS = 999

_TERM = re.compile(r" ?([+-]?) ?(?:([0-9]*) ?D ?([0-9]+)|([0-9]+)) ?")
_NOT_DICE = "is not dice, such as 1D6, 2D10+1 or 1D6+1D4"


@dataclass(frozen=True, slots=True)
class Dice:
    dice: tuple[int, ...]  # the sides of each die, negative if it is subtracted
    plus: int
    text: str

    @property
    def lowest(self) -> int:
        return max(sum(min(sides, 1) for sides in self.dice) + self.plus, 0)

    @property
    def highest(self) -> int:
        return max(sum(max(sides, -1) for sides in self.dice) + self.plus, 0)

    def __add__(self, other: "Dice") -> "Dice":
        if not other.dice and not other.plus:
            return self
        text = f"{self.text}{'' if other.text.startswith('-') else '+'}{other.text}"
        return Dice(self.dice + other.dice, self.plus + other.plus, text)

    def roll(self, play: Play, actor_id: str, purpose: str) -> int:
        """Rolls the dice, and returns a total that is never below 0."""
        key = f"{purpose}:{actor_id}"
        faces = [play.roll(sides, key) if sides > 0 else -play.roll(-sides, key) for sides in self.dice]
        total = max(sum(faces) + self.plus, 0)
        play.emit(Rolled(actor_id, purpose, self.text, faces, total))
        return total


@lru_cache(maxsize=1024)
def dice_of(written: str) -> Dice:
    """Parses dice. The message of its `ValueError` is worded to come after the quoted text."""
    if len(written) > MAX_LENGTH:
        raise ValueError(f"is longer than {MAX_LENGTH} characters")
    text = " ".join(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", written).upper()).split())
    dice: list[int] = []
    plus = at = 0
    terms: list[str] = []
    while at < len(text) or not terms:
        term = _TERM.match(text, at)
        if term is None or (terms and not term[1]):
            raise ValueError(_NOT_DICE)
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            plus += sign * int(term[4])
            terms.append(f"{term[1]}{int(term[4])}")
        else:
            count, sides = int(term[2] or 1), int(term[3])
            if not (1 <= count <= MAX_DICE - len(dice) and 1 <= sides <= MAX_SIDES):
                raise ValueError(f"is out of range: use 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES} sides")
            dice += [sign * sides] * count
            terms.append(f"{term[1]}{count}D{sides}")
        at = term.end()
    if abs(plus) > MAX_PLUS:
        raise ValueError(f"is out of range: add or take at most {MAX_PLUS}")
    return Dice(tuple(dice), plus, "".join(terms).removeprefix("+"))
