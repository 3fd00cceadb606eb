"""A Markdown file with front matter. Writing changes only what changed."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any

from hotfoot.core.refusal import Refusal, quoted
from hotfoot.files.text import CODE_PAGES, decode_exactly
from hotfoot.files.tree import at
from hotfoot.games.skirmish.vault.fences import find_fences
from hotfoot.games.skirmish.vault.front_matter import Entry, entries_of, values_of
from hotfoot.games.skirmish.vault.text import CONFLICT, LINK, Value, conflict_line, target, yaml

MAX_BYTES = 1024 * 1024

_LINES = re.compile(r"[^\r\n]*(?:\r{1,2}\n|\r|\n)|[^\r\n]+")
_NUMBER = re.compile(r"([-+]?\d{1,9})(?:\.0*)?")
#: Every turn reads mostly the same cards again, and detecting their encodings would add a tenth to its time.
_decoded = lru_cache(maxsize=256)(decode_exactly)


def _flat(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [" ".join(word for inner in value.values() for word in _flat(inner))]
    if isinstance(value, list):
        return [word for item in value for word in _flat(item)]
    return [value] if value else []


class Card:
    """`path` is relative to the vault. `source` is what was read from disk, or None for a new card."""

    def __init__(self, path: str, source: bytes | None, text: str = "") -> None:
        self.path, self.source = path, source
        self.encoding = "utf-8"
        if source is not None:
            text, self.encoding = _decoded(source, path)
        self.rewrite(text)

    @classmethod
    def new(cls, path: str, values: dict[str, Value], body: str) -> "Card":
        front = "".join(f"{key}: {yaml(value)}\n" for key, value in values.items())
        return cls(path, None, f"---\n{front}---\n\n{body.strip()}\n")

    def rewrite(self, text: str) -> None:
        self._text = text
        ending = re.search(r"\r?\n|\r(?!\r)", text)
        self.newline = ending[0] if ending else "\n"
        for parsed in ("_parts", "values"):
            vars(self).pop(parsed, None)

    @cached_property
    def _parts(self) -> tuple[str, list[Entry], str, list[str]]:
        """All up to the opening fence, the entries, the closing fence, and the body (in a list, to be replaced)."""
        lines = _LINES.findall(self._text)
        fences = find_fences(lines, self.path)
        if fences is None:
            return "", [], "", [self._text]
        start, end = fences
        entries = entries_of(lines[start + 1 : end], start + 2)
        return "".join(lines[: start + 1]), entries, lines[end], ["".join(lines[end + 1 :])]

    @cached_property
    def values(self) -> dict[str, Any]:
        entries = self._parts[1]
        try:
            return values_of(entries, self.path) if entries else {}
        except Refusal as refusal:
            if line := conflict_line(self._text):
                raise self.broken(line, CONFLICT) from None
            raise Refusal("broken_card", refusal.message) from None

    def broken(self, where: int | str, problem: str) -> Refusal:
        """`where` is a line or a key."""
        line = where if isinstance(where, int) else next((e.line for e in self._parts[1] if e.key == where), 1)
        return Refusal("broken_card", at(self.path, line, problem))

    @property
    def slug(self) -> str:
        """Links go by the file's name, whatever the card's `slug` says."""
        return PurePosixPath(self.path).stem

    @property
    def body(self) -> str:
        return self._parts[3][0]

    @body.setter
    def body(self, text: str) -> None:
        self._parts[3][0] = text

    @property
    def name(self) -> str:
        heading = re.search(r"(?<![^\r\n])[ \t\ufeff]*# +(\S[^\r\n]*)", self._parts[0] + self.body)
        return (self.text("name") or (heading[1].strip() if heading else self.slug.replace("-", " ").title()))[:80]

    @property
    def prose(self) -> str:
        """The body, without its headings."""
        return " ".join(" ".join(line for line in self.body.splitlines() if not line.lstrip().startswith("#")).split())

    def whole(self) -> str:
        if "_parts" not in vars(self):
            return self._text
        opening, entries, closing, (body,) = self._parts
        return opening + "".join(line for entry in entries for line in entry.lines) + closing + body

    def content(self) -> bytes:
        """In the card's own encoding, or in UTF-8 if that encoding lacks a character that play added."""
        if self.source is None or self.encoding not in CODE_PAGES:
            return self.whole().encode(self.encoding)
        # CP932 has two codes for some characters, so an unchanged line keeps its own bytes.
        kept = {line.decode(self.encoding): line for line in self.source.splitlines(keepends=True)}
        try:
            return b"".join(kept.get(line) or line.encode(self.encoding) for line in _LINES.findall(self.whole()))
        except UnicodeEncodeError:
            return self.whole().encode()

    def text(self, key: str) -> str:
        return " ".join(_flat(self.values.get(key)))

    def word(self, key: str) -> str:
        return self.text(key).casefold()

    def items(self, key: str) -> list[str]:
        """A list, however it is written. A lone value is a list of one."""
        value = self.values.get(key)
        if isinstance(value, str) and not LINK.sub("", value).strip(", "):
            return [found[0] for found in LINK.finditer(value)]
        if isinstance(value, dict):
            value = list(value.values())
        return _flat(value)

    def slugs(self, key: str) -> list[str]:
        return [slug for item in self.items(key) if (slug := target(item))]

    @property
    def tags(self) -> list[str]:
        written = " ".join(self.items("tags") + self.items("tag")).casefold()
        return [tag for tag in re.split(r"[\s,#]+", written) if tag]

    def number(self, key: str, default: int, inner: str | None = None) -> int:
        value = self.values.get(key)
        if inner and value is not None:
            if not isinstance(value, dict):
                raise self.broken(key, f"{key} must be a set of names and numbers.")
            value = value.get(inner)
        if value is None or value == "":
            return default
        found = _NUMBER.fullmatch(value) if isinstance(value, str) else None
        if found is None:
            raise self.broken(key, f"{inner or key} must be a whole number, not {quoted(value)}.")
        return int(found[1])

    def _entry(self, key: str) -> Entry:
        """The entry that is about to be changed. A broken card is refused first, and a missing key is added."""
        if not self._parts[0]:
            text = self.whole()
            mark = "\ufeff" * text.startswith("\ufeff")
            self.rewrite(f"{mark}---{self.newline}---{self.newline}{text.removeprefix(mark)}")
        known, entries = key in self.values, self._parts[1]
        del self.values
        entry = next((entry for entry in entries if entry.key == key), None)
        if entry is None:
            if known:
                raise self.broken(2, f"put {key!r} on a line of its own, so that it can be changed.")
            margin = min((len(e.lines[0]) - len(e.lines[0].lstrip()) for e in entries if e.key), default=0)
            entries.append(entry := Entry(key, [f"{' ' * margin}{key}:{self.newline}"], 0))
        return entry

    def set(self, key: str, value: Value) -> None:
        if key not in self.values or self.values[key] != (value if value is None else str(value)):
            self._entry(key).set(value)

    def set_inner(self, key: str, name: str, number: int) -> None:
        others = {k: int(v) if _NUMBER.fullmatch(str(v)) else v for k, v in (self.values.get(key) or {}).items()}
        entry = self._entry(key)
        if not entry.set_inner(name, number):
            entry.set(others | {name: number})

    def append(self, key: str, value: Value) -> None:
        written = self.values.get(key)
        old: list[Value] = written if isinstance(written, list) else [written] if isinstance(written, dict) else []
        old = old or list(self.items(key))
        self._entry(key).append(value, old, self.newline)

    def keep(self, key: str, wanted: Callable[[str], bool]) -> None:
        old = self.items(key)
        kept = [wanted(item) for item in old]
        if not all(kept):
            self._entry(key).keep(kept, list(old))

    def add(self, *paragraphs: str) -> None:
        """Adds paragraphs to the end of the body."""
        opening, entries, closing, (body,) = self._parts
        if closing and not closing.endswith(("\n", "\r")):
            self._parts = opening, entries, closing + self.newline, [body]
        gap = max(2 - len(re.findall(r"\r*\n|\r", body[len(body.rstrip("\r\n")) :])), 0) if body else 1
        self.body += ("\n" * gap + "\n\n".join(filter(None, paragraphs)) + "\n").replace("\n", self.newline)
