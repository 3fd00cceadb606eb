"""Links, and keeping other people's words from becoming links, markup or YAML."""

import json
import re
import unicodedata
from datetime import date
from functools import lru_cache

from hotfoot.core.refusal import Refusal
from hotfoot.core.words import escape_markdown, slug

LINK = re.compile(r"\[\[([^\[\]\n]{1,300})\]\]")
CONFLICT = "git left a conflict here. Keep what you want of it, and remove the <<<<<<<, ======= and >>>>>>> lines."

_CONFLICT = re.compile(r"^<{7} .*\n(?:(?!<{7} ).*\n)*?>{7} ", re.MULTILINE)
_SET_ASIDE = re.compile(r"(?:^|/)(?:[._]|templates?/)", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ue000\ue001\ufeff\ufffe\uffff]")
#: What a terminal sends for a colour or a cursor key.
_ESCAPE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1bO[A-Z]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_BARE = re.compile(r"[^\W\d_][\w +-]*(?<! )")
_YAML_WORDS = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"}

Value = str | int | date | None | list["Value"] | dict[str, "Value"]


def is_markdown(path: str) -> bool:
    return path[-3:].lower() == ".md"


def is_card(path: str) -> bool:
    """A card is any Markdown file, unless it is a template or a part of its path starts with a dot or underscore."""
    return is_markdown(path) and not _SET_ASIDE.search(path)


def must_be_unicode(path: str) -> None:
    """An archive from another system can leave a file name that no link or commit can hold."""
    if re.search("[\ud800-\udfff]", path):
        raise Refusal("bad_file_name", f"The name of {path!a} is not valid UTF-8. Rename the file.")


def slug_of(path: str) -> str:
    return path.rpartition("/")[2][:-3]


def conflict_line(text: str) -> int | None:
    """The line where the markers of a git conflict start, if the text has any."""
    found = _CONFLICT.search(text) if "<<<<<<<" in text else None
    return text.count("\n", 0, found.start()) + 1 if found else None


def link(slug: str) -> str:
    return f"[[{slug}]]"


@lru_cache(maxsize=4096)
def target(written: str) -> str:
    """The note that `[[folder/note#heading|alias]]` names. Plain text stands for itself."""
    found = LINK.search(written)
    if found is None:
        return written.strip()
    note = re.split(r"\\?[|#]", found[1])[0].rpartition("/")[2].strip()
    return note[:-3] if note.lower().endswith(".md") else note


@lru_cache(maxsize=4096)
def folded(slug: str) -> str:
    """A key that is the same for every way of writing one slug."""
    return re.sub(r"[\s_]+", "-", unicodedata.normalize("NFKC", slug).strip().casefold())


def without_controls(text: str) -> str:
    """As a terminal showed it: a backspace erases, and an escape sequence leaves nothing. Line ends and tabs stay."""
    kept: list[str] = []
    for character in _ESCAPE_SEQUENCE.sub("", text):
        if character in "\b\x7f":
            del kept[-1:]
        else:
            kept.append(character)
    return _CONTROL.sub(" ", "".join(kept))


def one_line(text: str) -> str:
    """The text on one line and with no links, for front matter and commit messages."""
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return re.sub(r"\[(?=\[)|\](?=\])", r"\g<0> ", text)


def markdown(text: str) -> str:
    """Paragraphs that show as they were typed."""
    paragraphs = (" ".join(_UNPRINTABLE.sub(" ", part).split()) for part in re.split(r"\n\s*\n", text))
    return "\n\n".join(escape_markdown(paragraph) for paragraph in paragraphs if paragraph)


def yaml(value: Value) -> str:
    """The value as YAML, on one line."""
    if isinstance(value, list):
        return f"[{', '.join(map(yaml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{yaml(key)}: {yaml(inner)}' for key, inner in value.items())}}}"
    if isinstance(value, str):
        bare = _BARE.fullmatch(value) and value.lower() not in _YAML_WORDS
        return value if bare else json.dumps(_UNPRINTABLE.sub(" ", value), ensure_ascii=False)
    return "null" if value is None else str(value)


def card_slug(name: str, fallback: str, limit: int = 32) -> str:
    """A slug for a new card. A long one is cut at a word, and a Chinese one at a syllable."""
    syllables = re.sub("[\u4e00-\u9fff]", r" \g<0> ", name) if len(slug(name, "", limit=limit + 1)) > limit else name
    longer = slug(syllables, fallback, limit=limit + 2)
    return longer if len(longer) <= limit else longer[: limit + 1].rpartition("-")[0] or longer[:limit]


def plain_text(written: str) -> str:
    """A card's Markdown as it reads: a link gives its words, and an escaped character stands for itself."""

    def words(found: re.Match[str]) -> str:
        return found[1].rpartition("|")[2] if "|" in found[1] else target(found[0])

    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", LINK.sub(words, written))
