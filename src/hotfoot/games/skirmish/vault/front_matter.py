"""Front matter as a list of entries, one for each top-level key, so that an edit touches only its own lines."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hotfoot.core.refusal import Refusal
from hotfoot.files.tree import Items, Node, Pairs, Scalar, at, parse
from hotfoot.games.skirmish.vault.text import LINK, Value, yaml

_KEY = re.compile(r"""([ \t\xa0]*+)("[^"]+"|'[^']+'|[^\s#"'\[\]{},:：|<>&*!-][^:：#]*+)[ \t]*[:：][ \t\xa0]*""")
_SIMPLE = re.compile(r"-?\w[\w -]*")
_ITEM = re.compile(r"[ \t]*-(?:[ \t]+|$)")
_QUOTED = r"""(?<![^\s\[{,:])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_COMMENT = re.compile(rf"{_QUOTED}|((?:^|[ \t]+)#.*)")
_STAND_IN = re.compile("\ue000([0-9]+)\ue001")
_NULLS = ("", "~", "null")
_TEXTS = re.compile(r'\[\s*+(?:"[^"\\\r\n]*+"(?:,\s*+|\s*+(?=\])))++\]\s*')
_ALIAS = re.compile(r"[\s\[{,]\*\w")
_WRAP_AT = 500  # a list on one line would in time pass the limit on a line's length


def _split_comment(line: str) -> tuple[str, str]:
    """A line's content, and all that trails it."""
    text = line.rstrip()
    if "#" not in text:
        return text, line[len(text) :]
    masked = LINK.sub(lambda found: "x" * len(found[0]), text)
    cut = next((found.start() for found in _COMMENT.finditer(masked) if found[1]), len(text))
    return line[:cut], line[cut:]


def _plain(node: Node, links: list[str]) -> Any:
    if isinstance(node, Items):
        return [_plain(item, links) for item in node.items]
    if isinstance(node, Pairs):
        merged = {key: value for source in node.merged[::-1] for key, value in _plain(source, links).items()}
        return merged | {str(_plain(key, links)).strip().casefold(): _plain(value, links) for key, value in node.pairs}
    if node.bare and node.text.lower() in _NULLS:
        return None
    return _STAND_IN.sub(lambda found: links[int(found[1])] if int(found[1]) < len(links) else "", node.text).strip()


@lru_cache(maxsize=2048)
def _read(text: str, filename: str = "") -> dict[str, Any]:
    """Every scalar is text or None. Links are set aside first, since YAML reads an unquoted one as nested lists."""
    links: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        links.append(found[0])
        return f"\ue000{len(links) - 1}\ue001"

    root = parse(LINK.sub(set_aside, text), filename)
    if isinstance(root, Scalar | Items):
        raise Refusal("bad_syntax", at(filename, root.line, "front matter is a set of keys and values."))
    values: dict[str, Any] = _plain(root, links)
    return values


@dataclass
class Entry:
    key: str  # in lower case; empty for the comments before the first key
    lines: list[str]  # with their own line ends
    line: int

    @property
    def head(self) -> tuple[str, str, str]:
        """The first line: its key, its value, and what trails it."""
        found = _KEY.match(self.lines[0])
        start = found.end() if found else 0
        value, trail = _split_comment(self.lines[0][start:])
        return self.lines[0][:start], value, trail

    @property
    def below(self) -> list[int]:
        """The later lines that hold something."""
        return [index for index, line in enumerate(self.lines) if index and line.strip()[:1] not in ("", "#")]

    @property
    def is_complete(self) -> bool:
        """Whether its value is a finished number, link or list, so that no indented line can belong to it."""
        value = self.head[1]
        return bool(re.fullmatch(r"""-?\d+|[\w-]+|\[.*\]|\{.*\}|".*"|'.*'""", value))

    def as_yaml(self) -> str:
        """The entry as valid YAML, with any tab, missing space or stray space mended."""
        if not self.key:
            return "".join(line.rstrip() + "\n" for line in self.lines)
        rest = (line.rstrip().expandtabs(2) for line in self.lines[1:])
        return "".join(f"{line}\n" for line in (f"{yaml(self.key)}: {self.head[1]}", *rest))

    def _with_value(self, value: str) -> str:
        key, old, trail = self.head
        if not old:
            key, trail = f"{key.rstrip()} ", f" {trail}" if trail.startswith("#") else trail
        return key + value + trail

    def set(self, value: Value) -> None:
        below = self.below
        comments = [line for index, line in enumerate(self.lines) if index and index not in below]
        self.lines = [self._with_value(yaml(value)), *comments]

    def append(self, value: Value, old: list[Value], newline: str) -> None:
        below, inline = self.below, self.head[1]
        if below and not inline and (dash := _ITEM.match(self.lines[below[0]])):
            self.lines.insert(below[-1] + 1, f"{dash[0].rstrip()} {yaml(value)}{newline}")
            return
        last = below[-1] if below else 0
        content, trail = _split_comment(self.lines[last])
        if not (old and LINK.sub("x", inline).startswith("[") and content.endswith("]")):
            self.set([*old, value])
        elif content.strip() != "]":
            start, end = f"{content[:-1].rstrip().removesuffix(',')},", f"{yaml(value)}]"
            wrapped = [start + trail, f"{re.sub(r'[^ ].*', '', self.head[0])}  {end}{newline}"]
            self.lines[last : last + 1] = wrapped if len(start) > _WRAP_AT else [f"{start} {end}{trail}"]
        else:
            before = below[-2] if len(below) > 1 else 0
            content, trail = _split_comment(self.lines[before])
            indent = content[: len(content) - len(content.lstrip())] or "  "
            self.lines[before : before + 1] = [
                f"{content.removesuffix(',')},{trail}",
                f"{indent}{yaml(value)}{newline}",
            ]

    def keep(self, kept: list[bool], old: list[Value]) -> None:
        below = self.below
        if any(kept) and len(below) == len(kept) and all(_ITEM.match(self.lines[index]) for index in below):
            dropped = [index for index, keep in zip(below, kept, strict=True) if not keep]
            self.lines = [line for index, line in enumerate(self.lines) if index not in dropped]
        else:
            self.set([value for value, keep in zip(old, kept, strict=True) if keep])

    def set_inner(self, name: str, number: int) -> bool:
        """Says whether the mapping had that key."""
        inner = re.compile(rf"""(?i)((?<![\w-])["']?{name}["']?[ \t]*:[ \t]*)(?:["']?[-+]?\d+["']?|null|~)""")
        for index, line in enumerate(self.lines):
            content, trail = _split_comment(line)
            content, count = inner.subn(rf"\g<1>{number}", content, 1)
            if count:
                self.lines[index] = content + trail
                return True
        return False


def entries_of(lines: list[str], first_line: int) -> list[Entry]:
    entries = [Entry("", [], first_line)]
    margin = None
    for number, line in enumerate(lines, first_line):
        found, last = _KEY.match(line), entries[-1]
        if found and margin is None:
            margin = len(found[1])
        if found and (len(found[1]) <= (margin or 0) or (not last.below and last.is_complete)):
            entries.append(Entry(found[2].strip("\"'").strip().casefold(), [line], number))
        else:
            last.lines.append(line)
    return entries


@lru_cache(maxsize=64)
def _texts(value: str) -> tuple[str, ...]:
    """Play makes lists of hundreds of quoted links, which the YAML parser would spend most of a turn on."""
    return tuple(text.strip() for text in value.split('"')[1::2]) if _TEXTS.fullmatch(value) else ()


def values_of(entries: list[Entry], filename: str) -> dict[str, Any]:
    """Parses each entry on its own, so that the cache serves the keys that have not changed."""
    seen: dict[str, Entry] = {}
    for entry in entries[1:]:
        if seen.setdefault(entry.key, entry) is not entry:
            raise Refusal("bad_syntax", at(filename, entry.line, f"{entry.key!r} is given twice. Keep one."))
    values: dict[str, Any] = {}
    for entry in entries:
        if entry.key and not entry.below and _SIMPLE.fullmatch(value := entry.head[1]):
            values[entry.key] = None if value.lower() in _NULLS else value
        elif entry.key and (texts := _texts("".join(entry.lines)[len(entry.head[0]) :])):
            values[entry.key] = list(texts)
        elif entry.key or any(line.strip()[:1] not in ("", "#") for line in entry.lines):
            try:
                values |= _read(entry.as_yaml())
            except Refusal:
                return _read_whole(entries, entry, filename)
    return values


def _read_whole(entries: list[Entry], failed: Entry, filename: str) -> dict[str, Any]:
    """Parses all entries together, as one may need another's anchor or quote. If that fails, `failed` is blamed."""
    try:
        return dict(_read("\n" * (entries[0].line - 1) + "".join(entry.as_yaml() for entry in entries), filename))
    except Refusal:
        if _ALIAS.search(failed.as_yaml()):
            raise
    return _read("\n" * (failed.line - 1) + failed.as_yaml().rstrip(), filename)
