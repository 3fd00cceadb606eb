"""Finding a card's front matter between its `---` lines, even where an edit has moved them."""

import re
from itertools import pairwise, takewhile

from hotfoot.core.refusal import Refusal
from hotfoot.files.tree import at

MAX_FRONT_MATTER_LINES = 2000
MAX_LINE = 10_000
_MAX_LINES_ABOVE = 40

_SPACE = "\ufeff \t\r\n\xa0"
#: Keys that a card has and an ordinary note does not.
_GAME_KEYS = (
    r"(?:slug|hp|hp_max|xp|attributes|inventory|died_on|danger|exits|inhabitants|tier|max_turns|rarity|slot|mechanical"
    r"|disposition|known_to|heard_at) *:(?!:)|type: *(?:location|npc)|state: *safe|status: *in-progress"
)
_GAME_KEY = re.compile(_GAME_KEYS)
_CARD_KEY = re.compile(rf"{_GAME_KEYS}|(?:name|tags?) *:", re.IGNORECASE)
#: A key, a list item, an indented line, a comment or heading, or nothing.
_COULD_BE_YAML = re.compile(r"""["']?[\w-]+["']? *[:：]|[-#\]}\s]|$""")
_RULE = re.compile(r"[-–—_+=]{2,}|[–—]")
_CODE_FENCE = ("```", "~~~")


def _broken(path: str, index: int, problem: str) -> Refusal:
    return Refusal("broken_card", at(path, index + 1, problem))


def _closing(lines: list[str], start: int, path: str) -> int:
    for end, line in enumerate(lines[start + 1 : start + MAX_FRONT_MATTER_LINES], start + 1):
        if len(line) > MAX_LINE:
            raise _broken(path, end, f"the line is longer than the limit of {MAX_LINE:,} characters.")
        if line.rstrip() == "..." or line.strip() == "---":
            return end
    raise _broken(path, start, f"no '---' closes the front matter within {MAX_FRONT_MATTER_LINES:,} lines.")


def _displaced_opening(lines: list[str]) -> int | None:
    """Finds front matter that has a heading, a remark or a second `---` above it. Code blocks are skipped."""
    top = takewhile(lambda line: not line.startswith(_CODE_FENCE), lines[:MAX_FRONT_MATTER_LINES])
    rules = [index for index, line in enumerate(top) if line.strip(_SPACE) == "---"]
    for start, end in pairwise(rules):
        block = lines[start + 1 : end]
        is_yaml = start <= _MAX_LINES_ABOVE and all(map(_COULD_BE_YAML.match, block))
        if is_yaml and any(_CARD_KEY.match(line.lstrip()) for line in block):
            return start
    return None


def _must_have_no_stray_keys(lines: list[str], body: int, path: str) -> None:
    """Refuses keys at the top of the body. They were meant as front matter, and would otherwise be ignored."""
    stray = None
    for index, line in enumerate(lines[body : body + MAX_FRONT_MATTER_LINES], body):
        text = line.strip(_SPACE)
        is_rule = bool(_RULE.fullmatch(text))
        if stray is None and _GAME_KEY.match(text):
            stray = index
        if stray is not None and not body:
            raise _broken(path, stray, "this is not read as front matter. Put a line of '---' above and below it all.")
        if stray is not None and is_rule:
            problem = "this lies below the front matter's closing '---'. Keep all the keys between one pair of '---'."
            raise _broken(path, stray, problem)
        if not (is_rule or text.startswith(_CODE_FENCE) or _COULD_BE_YAML.match(line.lstrip("\ufeff"))):
            return


def find_fences(lines: list[str], path: str) -> tuple[int, int] | None:
    """The indexes of the lines that open and close the front matter, or None if the card has none."""
    first = next((index for index, line in enumerate(lines) if line.strip(_SPACE)), None)
    fences = None
    if first is not None and lines[first].strip(_SPACE) == "---":
        fences = first, _closing(lines, first, path)
    has_keys = fences and any(":" in line or "：" in line for line in lines[fences[0] : fences[1]])
    if not has_keys and (start := _displaced_opening(lines)) is not None:
        fences = start, _closing(lines, start, path)
    _must_have_no_stray_keys(lines, fences[1] + 1 if fences else 0, path)
    return fences
