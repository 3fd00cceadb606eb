"""The headings of an expedition file, in the many ways that tools write them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_NUMERALS = "一二三四五六七八九"
_NUMBER = rf"(?:\d{{1,3}}(?!\d)|[{_NUMERALS}]?十[{_NUMERALS}]?|[{_NUMERALS}])"
_MARK = r"[ \t]*(?:#+|\*\*)[ \t*]*"
_WORD = r"(?:turns?|t|回合)"
_THROUGH = r"(?:[-–—－~～〜至到]{1,2}|to)"
_TURN_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # With spaces around the dash, what follows may be a title, as in "Turn 1 - 3 wolves".
        rf"{_MARK}{_WORD} *(\d{{1,3}})(?!\d)(?:(?:{_THROUGH}| *{_THROUGH} *(?={_WORD}|\d+(?! *\w)))"
        rf"{_WORD}? *(\d{{1,3}})(?!\d))?",
        rf"{_MARK}第 *({_NUMBER}) *(?:{_THROUGH} *第? *({_NUMBER}) *)?(?:回合|轮)",
    )
]
_ENDING = re.compile(r"[ \t]*#+[ \t*]*(?:结算|DEATH\b(?![ \t]*\w))", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    turns: range  # those that it is the heading of
    is_after_play: bool  # whether it lies under `## 结算` or `## DEATH`


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.rpartition("十")
    return (10 * (_NUMERALS.index(tens) + 1) if ten else 0) + (_NUMERALS.index(units) + 1 if units else 0)


def turns_headed(line: str) -> range:
    """The turns that this line is the heading of: none, one, or a run such as `## 回合 11-16`."""
    for heading in _TURN_HEADINGS:
        if found := heading.match(line):
            first, last = _number(found[1]), _number(found[2] or found[1])
            return range(max(first, 1), max(first, last) + 1)
    return range(0)


def outline(lines: Iterable[str]) -> Iterator[Line]:
    """Lists the headings. An ending may repeat those of earlier turns, so only a new turn means that play went on."""
    latest, is_after_play = 0, False
    for text in lines:
        turns = turns_headed(text)
        if turns and turns[-1] > latest:
            latest, is_after_play = turns[-1], False
        elif _ENDING.match(text):
            is_after_play = True
        yield Line(text, range(0) if is_after_play else turns, is_after_play)
