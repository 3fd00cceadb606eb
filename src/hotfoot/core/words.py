"""Small helpers for sentences and arithmetic that people read."""

import re
from collections.abc import Collection, Container, Sequence
from fractions import Fraction

from hotfoot.core.shapes import MAX_NAME

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2068\ufb1d-\ufdff\ufe70-\ufefc]")
#: What Markdown, or Obsidian's additions to it, could read as markup. Each match ends with the character to escape.
_MARKUP = re.compile(r"[\\`*_\[\]<#|~$^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|&(?=#?\w+;)|^[-+>]|^\d+[.)]")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def term(label: str, value: int) -> str:
    """One more term of a sum, such as ` − Impairment 2`; nothing when it is 0."""
    return f" {'+' if value > 0 else '−'} {label} {abs(value)}" if value else ""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def isolated(name: str) -> str:
    """A name that cannot reorder the sentence around it, whichever way it is written."""
    return f"\u2068{name}\u2069" if _RIGHT_TO_LEFT.search(name) else name


def escape_markdown(line: str) -> str:
    """One line of somebody's text, escaped so that Markdown shows it as it was typed."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line)


def numbered(name: str | None, copies: int, used: Collection[str]) -> list[str]:
    """Names for several copies of somebody, skipping any that is `used`. There are none for a single one."""
    if copies == 1 or name is None:
        return []
    names = (f"{name[: MAX_NAME - 4]} {number}" for number in range(1, copies + len(used) + 1))
    return [free for free in names if free not in used][:copies]


def slug(name: str, fallback: str, taken: Container[str] = (), limit: int = 32) -> str:
    """A lower-case ASCII id for `name`, with a number added if it is taken."""
    from anyascii import anyascii

    stem = re.sub(r"[^a-z0-9]+", "-", anyascii(name).lower())[:limit].strip("-") or fallback
    free, copy = stem, 1
    while free in taken:
        copy += 1
        free = f"{stem}-{copy}"
    return free
