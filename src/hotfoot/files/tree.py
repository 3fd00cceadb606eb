"""YAML or JSON as a tree that remembers its lines. Every scalar is still text: `sheets.coerce` gives it a type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from hotfoot.core.refusal import Refusal, TooLarge, quoted

MAX_DEPTH = 20
MAX_ALIASES = 1_000
MAX_VALUES = 20_000  # keys included, and an alias counts as all that it stands for

_STANDARD_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_FENCE = re.compile(r"```\w*")
_CRAMPED = re.compile(r"[\s-]*(\w+):[^\s/]")
_QUOTED_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_SLASHES = re.compile(r"(^|[\s,])(//|/\*)")


@dataclass(slots=True)
class Scalar:
    line: int
    text: str
    bare: bool  # written without quotes


@dataclass(slots=True)
class Items:
    line: int
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Pairs:
    line: int
    pairs: list[tuple[Scalar, "Node"]] = field(default_factory=list)
    merged: list["Pairs"] = field(default_factory=list)  # by `<<`; the earlier one wins


Node = Scalar | Items | Pairs


def at(filename: str, line: int, problem: object) -> str:
    return f"{filename}, line {line}: {problem}"


class _Builder:
    def __init__(self, stream: Iterator[events.Event], filename: str) -> None:
        self.stream = stream
        self.filename = filename
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.values = 0
        self.aliases = 0

    def documents(self) -> Iterator[Node]:
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                node = self.node(event, 1)
                if not isinstance(node, Scalar) or node.text:
                    yield node
                self.anchors.clear()

    def refusal(self, line: int, problem: str) -> Refusal:
        return Refusal("bad_syntax", at(self.filename, line, problem))

    def within(self, count: int, limit: int, what: str, line: int) -> None:
        if count > limit:
            raise TooLarge("too_complex", at(self.filename, line, f"the limit is {limit:,} {what}."))

    def count(self, values: int, line: int) -> None:
        self.values += values
        self.within(self.values, MAX_VALUES, "keys and values, with aliases expanded", line)

    def node(self, event: events.NodeEvent, depth: int) -> Node:
        line = event.start_mark.line + 1
        self.within(depth, MAX_DEPTH, "levels of nesting", line)
        if isinstance(event, events.AliasEvent):
            return self.alias(event.anchor, line, depth)
        tag = getattr(event, "tag", None)
        if tag is not None and tag not in _STANDARD_TAGS:
            raise self.refusal(line, f"the tag {quoted(tag)} is not allowed. Put text that starts with '!' in quotes.")
        before = self.values
        self.count(1, line)
        node: Node
        if isinstance(event, events.ScalarEvent):
            # JSON writes an emoji as two escapes, which the parser leaves apart.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            node = Scalar(line, text, bare=not event.style and not str(tag).endswith(":str"))
        elif isinstance(event, events.SequenceStartEvent):
            node = Items(line, list(self.children(depth)))
        else:
            node = self.pairs(line, list(self.children(depth)))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - before)
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while isinstance(event := next(self.stream), events.NodeEvent):
            yield self.node(event, depth + 1)

    def alias(self, anchor: str, line: int, depth: int) -> Node:
        if anchor not in self.anchors:
            raise self.refusal(line, f"no anchor {quoted(anchor)} is complete yet. Put text with a '*' in quotes.")
        node, size = self.anchors[anchor]
        self.aliases += 1
        self.within(self.aliases, MAX_ALIASES, "aliases", line)
        self.count(size, line)
        self.within(depth + _height(node), MAX_DEPTH, "levels of nesting", line)
        return node

    def pairs(self, line: int, children: list[Node]) -> Pairs:
        node = Pairs(line)
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise self.refusal(key.line, "a key must be a word, not a list or a set of keys.")
            if key.bare and isinstance(value, Scalar) and not value.text and (cramped := _CRAMPED.match(key.text)):
                raise self.refusal(key.line, _needs_space(cramped))
            if key.text != "<<" or not key.bare:
                node.pairs.append((key, value))
                continue
            for source in value.items if isinstance(value, Items) else [value]:
                if not isinstance(source, Pairs):
                    raise self.refusal(key.line, "'<<' can merge only sets of keys and values.")
                node.merged.append(source)
        return node


def _height(node: Node) -> int:
    if isinstance(node, Scalar):
        return 0
    below = node.items if isinstance(node, Items) else [*node.merged, *(value for _, value in node.pairs)]
    return 1 + max(map(_height, below), default=0)


def _needs_space(cramped: re.Match[str]) -> str:
    return f"put a space after {quoted(cramped[1] + ':')}."


def _syntax_problem(error: MarkedYAMLError, lines: list[str]) -> tuple[int, str]:
    line = min(error.problem_mark.line + 1, len(lines))
    if "'\\t'" in error.problem:
        return line, "YAML does not allow a tab here. Use spaces."
    # The parser reads past these two slips, and stumbles on the next line that holds anything.
    previous = next((number for number in range(line - 1, 0, -1) if lines[number - 1]), line)
    for number in (previous, line):
        if cramped := _CRAMPED.match(lines[number - 1]):
            return number, _needs_space(cramped)
        if _SLASHES.search(_QUOTED_OR_COMMENT.sub("", lines[number - 1])):
            return number, "start a comment with '#', not with slashes."
    problem = f"this is not valid YAML or JSON: {error.problem}"
    if error.context_mark and error.context_mark.line + 1 != line:
        problem += f" ({error.context} from line {error.context_mark.line + 1})"
    if "mapping values" in error.problem:
        problem += ". Check the indentation, and put text with a ':' in quotes"
    return line, f"{problem}."


def parse(text: str, filename: str) -> Node:
    # Text copied from a web page or a chat brings no-break spaces and code fences with it.
    lines = [line.rstrip() for line in text.replace("\xa0", " ").rstrip().split("\n")]
    lines = ["" if _FENCE.fullmatch(line) else line for line in lines]
    text = "\n".join(lines)
    try:
        documents = list(_Builder(YAML(typ="safe", pure=True).parse(text), filename).documents())
    except MarkedYAMLError as error:
        raise Refusal("bad_syntax", at(filename, *_syntax_problem(error, lines))) from None
    except ReaderError as error:
        problem = f"remove the control character U+{error.character:04X}."
        raise Refusal("bad_syntax", at(filename, text.count("\n", 0, error.position) + 1, problem)) from None
    except Refusal:
        raise
    except (AssertionError, OverflowError, ValueError):  # how the parser meets `%YAML 1.9` and `"\UFFFFFFFF"`
        raise Refusal("bad_syntax", f"{filename} has a '%' directive or a '\\' escape that is not valid.") from None
    if not documents:
        raise Refusal("empty_file", f"{filename} is empty.")
    if len(documents) > 1:
        raise Refusal("bad_syntax", at(filename, documents[1].line, "a second document starts. Keep one to a file."))
    return documents[0]
