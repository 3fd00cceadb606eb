"""Links that lead nowhere, resolved as Obsidian resolves them."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from hotfoot.core.refusal import quoted
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import LINK
from hotfoot.games.skirmish.verify.page import split
from hotfoot.games.skirmish.verify.verdict import Tally

#: An escaped character, a fenced block, a comment, or a span of code.
_HOLDS_NO_LINK = re.compile(
    r"\\[\\\[`<]|^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*$(?s:.*?)(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|<!--(?s:.*?)(?:-->|\Z)|(?<!`)(?P<ticks>`{1,2})(?!`)[^\n]{1,1000}?(?P=ticks)",
    re.MULTILINE,
)
_MARKDOWN_LINK = re.compile(r"""\[[^\[\]\n]{0,300}\]\((?:<([^<>\n]{1,500})>|([^\s()]{1,500}))(?: +"[^"\n]*")?\)""")
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\xa0", " ")).lower()


def files_in(root: Path) -> Iterator[str]:
    """Obsidian shows nothing whose name starts with a dot."""
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "."]
        inside = Path(folder).relative_to(root).as_posix()
        yield from (posixpath.normpath(f"{inside}/{name}") for name in names if name[0] != ".")


def _links(card: Card) -> Iterator[tuple[int, str, bool]]:
    """The line, the file that is named, and whether it is a Markdown link."""
    front, body = split(card)
    shown = _HOLDS_NO_LINK.sub(lambda found: " " + "\n" * found[0].count("\n"), "\n".join(body)).split("\n")
    for number, line in enumerate(front, 1):
        # A YAML comment starts at a `#` that follows a space, outside quotes and links.
        masked = re.sub(r'\[\[.{0,300}?\]\]|"[^"]*"', lambda found: "x" * len(found[0]), line)
        comment = re.search(r"(?:^|\s)#", masked)
        for found in LINK.finditer(line[: comment.start()] if comment else line):
            yield number, re.split(r"\\?[|#]", found[1])[0].strip(), False
    for number, line in enumerate(shown, len(front) + 1):
        for found in LINK.finditer(line):
            yield number, re.split(r"\\?[|#]", found[1])[0].strip(), False
        for found in _MARKDOWN_LINK.finditer(line):
            if not _HAS_SCHEME.match(written := found[1] or found[2]):
                yield number, unquote(written.partition("#")[0]), True


def check_links(tally: Tally, root: Path, files: Iterable[str], cards: Iterable[Card]) -> None:
    """A link names the end of a path, in any letter case, with or without `.md`. Aliases do not count."""
    ends: set[str] = set()
    for path in map(_plain, files):
        parts = f"/{path}".split("/")
        ends.update("/".join(parts[start:]) for start in range(len(parts)))
    for card in cards:
        for line, name, is_markdown in _links(card):
            beside = posixpath.normpath(posixpath.join("/", posixpath.dirname(card.path), name))
            wanted = _plain(beside if name.startswith(("./", "../")) else name)
            if not name or wanted in ends or f"{wanted}.md" in ends:
                continue
            if not (is_markdown and os.path.exists(f"{root}{beside}")):  # a folder or a hidden file, for a git host
                tally.wrong("dangling_link", card.path, line, f"The link to {quoted(name)} leads nowhere.")
