"""A tree as plain data, spelt the way its record types expect. What cannot be coerced is left for them to refuse."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

from hotfoot.core.refusal import BadInput, Path, quoted
from hotfoot.core.shapes import Json, alternatives, keys_of, tag_of
from hotfoot.files.tree import Items, Node, Pairs, Scalar

_WHOLE = re.compile(r"([+-]?\d{1,18})(\.0*)?( ?%)?")
_DECIMAL = re.compile(r"[+-]?\d{0,18}\.\d{1,18}")
_MINUS = ("-", *map(chr, range(0x2010, 0x2015)))
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_FLAGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def _folded(word: str) -> str:
    return re.sub(r"[\s_\-\u0300-\u036f\u200b\u2010-\u2014]", "", unicodedata.normalize("NFKD", word)).casefold()


def spelt(word: str, valid: Iterable[object]) -> str:
    """The valid word that differs only in case, accents, spaces or dashes; or else `word`."""
    folded, negative = _folded(word), word.lstrip().startswith(_MINUS)
    alike = [name for name in valid if isinstance(name, str) and _folded(name) == folded]
    return max(alike, key=lambda name: name.startswith("-") == negative, default=word.strip())  # -x is not x


def word_under(key: str, node: Pairs) -> str | None:
    """The word that says what `node` is, needed before its type is known."""
    for name, value in node.pairs:
        if _folded(name.text) == key and isinstance(value, Scalar):
            return value.text.strip() or None
    return next(filter(None, (word_under(key, source) for source in node.merged)), None)


def _scalar(node: Scalar, types: list[Any]) -> object:
    text = node.text.strip()
    choices = [choice for type_ in types if get_origin(type_) is Literal for choice in get_args(type_)]
    if (word := spelt(text, choices)) in choices:
        return word
    if node.bare and text in ("", "~", "null"):
        return None
    if Any in types and not node.bare:
        return text
    wanted = {*types, *map(type, choices), *((int, float) if Any in types else ())}
    digits = text.replace("−", "-").replace("–", "-")
    if wanted & {int, float} and (whole := _WHOLE.fullmatch(digits)):
        return int(whole[1])
    if float in wanted and _DECIMAL.fullmatch(digits):
        return float(digits)
    if bool in wanted or (Any in types and text in ("true", "false")):
        return _FLAGS.get(text.casefold(), _text(text, types))
    return _text(text, types)


def _text(text: str, types: list[Any]) -> str | None:
    return None if str not in types and text.casefold() in ("", "null") else text


def _members(types: list[Any], container: type) -> list[Any]:
    """The types of what is inside a list or a dict."""
    inner = [get_args(type_)[-1] for type_ in types if get_origin(type_) is container]
    return [member for type_ in inner for member in alternatives(type_)] or ([Any] if Any in types else [])


def _keys(node: Pairs, types: list[Any]) -> dict[str, Any]:
    tag = spelt(word_under("type", node) or "", (tag for type_ in types for tag in tag_of(type_)))
    keys: dict[str, list[Any]] = {}
    for record in [type_ for type_ in types if tag in tag_of(type_)] or types:
        for key, type_ in keys_of(record).items():
            keys.setdefault(key, []).extend(alternatives(type_))
    return keys


class Coercer:
    """Coerces one tree, and notes the line of each place in it."""

    def __init__(self) -> None:
        self._lines: dict[Path, int] = {}

    def line_of(self, path: Path) -> int:
        """The line of `path`, or of the nearest place around it."""
        return next((self._lines[path[:n]] for n in range(len(path), -1, -1) if path[:n] in self._lines), 1)

    def coerce(self, node: Node, types: list[Any], path: Path = ()) -> Any:
        self._lines.setdefault(path, node.line)
        if isinstance(node, Scalar):
            return _scalar(node, types)
        if isinstance(node, Items):
            members = _members(types, list)
            return [self.coerce(item, members, (*path, index)) for index, item in enumerate(node.items)]
        keys, members = _keys(node, types), _members(types, dict)
        if not (keys or members):  # a record may stand for a list of one
            keys = _keys(node, _members(types, list))
        data: Json = {}
        for key, (line, child) in self._entries(node, keys, path).items():
            self._lines[(*path, key)] = line
            value = self.coerce(child, keys.get(key, members), (*path, key))
            if value is not None or (keys and key not in keys):  # a misspelt key is refused even when empty
                data[key] = value
        return data

    def _entries(self, node: Pairs, keys: Iterable[str], path: Path) -> dict[str, tuple[int, Node]]:
        entries: dict[str, tuple[int, Node]] = {}
        for name, child in node.pairs:
            key = spelt(name.text, keys)
            if key in entries:
                self._lines[path] = name.line
                problem = f"the key {quoted(key)} is repeated from line {entries[key][0]}. Keep one of them."
                raise BadInput("repeated_key", problem, path)
            entries[key] = (name.line, child)
        for source in node.merged:
            entries = self._entries(source, keys, path) | entries
        return entries
