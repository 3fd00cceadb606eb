"""A screen as a tree of parts, so that only what changed is drawn again and sent.

A part is an id, and the HTML that one macro makes of some data. The data is frozen as JSON, which is all that the
macro is given. So each distinct value is drawn once, and that HTML serves everybody who is shown the same value.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup
from pydantic_core import from_json, to_json

from hotfoot.web.rendering import SLOT, macro

#: The browser finds the whole screen under this id.
ROOT = "screen"


class Part(NamedTuple):
    id: str  # no other part of the screen may have it
    html: str
    children: "tuple[Part, ...] | None" = None  # they take the place of the macro's `{{ slot }}`


@lru_cache(maxsize=8192)
def _drawn(name: str, frozen: bytes) -> str:
    return str(macro(name)(**from_json(frozen))).strip()


def part(id_: str, name: str, children: Iterable[Part | None] | None = None, /, **data: object) -> Part:
    """`name` is a template and its macro, as in `table/cards.html:turn`. Children that are None are left out."""
    return Part(id_, _drawn(name, to_json(data)), None if children is None else tuple(filter(None, children)))


def group(id_: str, children: Iterable[Part | None]) -> Part:
    """Parts side by side, with no markup around them."""
    return Part(id_, SLOT, tuple(filter(None, children)))


def html_of(whole: Part) -> Markup:
    return Markup(whole.html.replace(SLOT, "".join(map(html_of, whole.children or ()))))


class Patch:
    """What turns the screen that a browser holds, or None, into a new one. `parts.js` applies it."""

    def __init__(self, old: Part | None, new: Part) -> None:
        self.html: dict[str, str] = {}
        self.children: dict[str, list[str]] = {}
        self._compare(old, new)

    def _compare(self, old: Part | None, new: Part) -> None:
        if old is None or old.html != new.html:
            self.html[new.id] = new.html
        if new.children is None:
            return
        before = {child.id: child for child in old.children or ()} if old else {}
        ids = [child.id for child in new.children]
        if old is None or old.children is None or ids != list(before):
            self.children[new.id] = ids
        for child in new.children:
            if (was := before.get(child.id)) != child:
                self._compare(was, child)

    def message(self, **more: object) -> str:
        return to_json({**more, "parts": self.html, "children": self.children}).decode()
