"""The expedition file: what people read, with comments under it that let every roll be checked."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Shape
from hotfoot.files.atomic import write_atomic
from hotfoot.games.skirmish.dice import Die
from hotfoot.games.skirmish.gm_protocol import Memo, Roll, Standing
from hotfoot.games.skirmish.headings import outline, turns_headed
from hotfoot.games.skirmish.rules import FAILURE, SUCCESS
from hotfoot.games.skirmish.tables import SCENE_TURNS, SKIRMISH, TIERS, Lang
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.index import indexed
from hotfoot.games.skirmish.vault.text import folded, slug_of, target
from hotfoot.games.skirmish.vault.vault import EXPEDITIONS, Vault
from hotfoot.games.skirmish.words import said

IN_PROGRESS = "in-progress"
RECENT = 12

#: A roll's line, whose form the rules fix. The pattern allows for the looser ways that other tools write it.
ROLL_LINE = re.compile(
    r"(?<!\\)\[ *(?P<attribute>[^\W\d_]{1,20}) *(?P<value>[-+]?\d{1,4})(?P<more>[^\[\]\n]{0,60}?) *\+ *d20 *= *"
    r"(?P<d20>\d{1,4}) *= *(?P<total>-?\d{1,4}) *vs\.? *DC *(?P<dc>\d{1,4}) *\][ *`→]*"
    rf"(?P<verdict>{SUCCESS}|{FAILURE})",
    re.IGNORECASE,
)
_STANDING = re.compile(r"(?<![^\r\n])[ \t]*<!-- standing ([^\r\n]*?) -->[ \t]*(?:\r*\n|\r)?")
_SAYS_IN_PROGRESS = re.compile(r"in[-_ ]?progress", re.IGNORECASE)
_LAST_BEGUN = "index-last-begun"
_NUMBER = re.compile(r'<!-- standing .*"number":(\d{1,9})')
_SHAPE: Shape[Standing] = Shape(Standing)


def turn_headed(line: str) -> int | None:
    """The first turn that this line is the heading of."""
    return next(iter(turns_headed(line)), None)


def _comment(kind: str, die: Die | Roll, seal: str, more: str = "") -> str:
    return f"<!-- {kind} sha={die.sha} turn={die.turn} label={die.label}{more}{f' seal={seal[:12]}' * bool(seal)} -->"


def die_comment(die: Die, seal: str) -> str:
    return _comment("die", die, seal, f" sides={die.sides} face={die.face}")


def roll_block(roll: Roll, seal: str, lang: Lang) -> str:
    block = f"`{roll.line}`\n{_comment('roll', roll, seal)}"
    if theirs := roll.opposing_die:
        sums = {"attribute": roll.attribute.title(), "value": roll.dc - 1 - theirs.face, "total": roll.dc - 1}
        block += f"\n\n{said(lang, 'opposed', d20=theirs.face, **sums)}\n{die_comment(theirs, seal)}"
    if roll.harm_die:
        block += f"\n\n{said(lang, 'harm', harm=roll.harm)}\n{die_comment(roll.harm_die, seal)}"
    return block


@dataclass
class Expedition:
    card: Card

    @property
    def in_progress(self) -> bool:
        return bool(_SAYS_IN_PROGRESS.fullmatch(self.card.text("status")))

    @property
    def tier(self) -> str:
        return self.card.word("tier") or "skirmish"

    @property
    def is_playable(self) -> bool:
        """A longer outing that another tool began has no scenes to take up, and can only be ended by rest."""
        is_ours = "<!-- standing " in self.card.body or "<!-- roll sha=" in self.card.body
        return self.tier == SKIRMISH.name or (self.tier in TIERS and is_ours)

    @property
    def allows_retreat(self) -> bool:
        return not self.is_playable or TIERS[self.tier].retreat

    @property
    def character(self) -> str:
        return target(self.card.text("character"))

    @property
    def location(self) -> str:
        return target(self.card.text("location"))

    def is_of(self, character: Card) -> bool:
        return folded(self.character) in ("", folded(character.slug), folded(character.name))

    @property
    def turns(self) -> int:
        """Other tools fill in `turns` only at the end, so the headings count too."""
        headed = (line.turns[-1] for line in outline(self.card.body.splitlines()) if line.turns)
        return max(0, self.card.number("turns", 0), *headed)

    @property
    def successes(self) -> list[str]:
        """The attribute of each successful roll. Rolls that the ending makes or repeats do not count."""
        played = (line.text for line in outline(self.card.body.splitlines()) if not line.is_after_play)
        rolls = ROLL_LINE.finditer("\n".join(played))
        return [roll["attribute"].lower() for roll in rolls if int(roll["total"]) >= int(roll["dc"])]

    @property
    def standing(self) -> Standing:
        """How the outing stands. If another tool began it, this is worked out from its turns and rolls."""
        kept = list(_STANDING.finditer(self.card.body))
        if not kept:
            turns = min(self.turns, TIERS.get(self.tier, SKIRMISH).max_turns - 1)
            began = turns - turns % SCENE_TURNS
            progress = 0 if began else len(self.successes)
            return Standing(turns=turns, began=began, progress=progress, needed=max(Standing().needed, progress + 1))
        try:
            return _SHAPE.read(json.loads(kept[-1][1]))
        except (ValueError, RecursionError):
            line = len(self.card.whole().splitlines()) - len(self.card.body[kept[-1].start() :].splitlines()) + 1
            raise self.card.broken(
                line, "the 'standing' comment is damaged. Restore it from git, or remove it."
            ) from None

    def write(self, standing: Standing, *paragraphs: str) -> None:
        """Add to the story. The one `standing` comment moves to the end."""
        self.card.body = _STANDING.sub("", self.card.body)
        record = json.dumps(_SHAPE.plain(standing), ensure_ascii=False, separators=(",", ":"))
        # Inside JSON these arise only in strings, where they could close the comment or open a link.
        record = re.sub(
            r'"(?:[^"\\]|\\.)*"', lambda text: re.sub(r"[<>\[\]%\u2028\u2029\x7f-\x9f]", _escape, text[0]), record
        )
        self.card.add(*paragraphs, f"<!-- standing {record.replace('[[', '[ [')} -->")


def _escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


def _facts(card: Card) -> tuple[bool, int]:
    """Whether it may be in progress, and its number. Nothing is parsed, so damage to an ended one cannot stop play."""
    number = _NUMBER.search(card.whole())
    return bool(_SAYS_IN_PROGRESS.search(card.whole())), int(number[1]) if number else 0


def _unfinished(vault: Vault) -> Iterator[Expedition]:
    """Unfinished expeditions, newest first."""
    for path in reversed(vault.paths(EXPEDITIONS)):
        if indexed(vault, EXPEDITIONS, path, _facts)[0] and (found := Expedition(vault.card(path))).in_progress:
            yield found


def in_order(vault: Vault) -> list[tuple[int, str]]:
    """The number and path of each, as they were played. Those with no number come first, by date."""
    numbered = [(indexed(vault, EXPEDITIONS, path, _facts)[1], path) for path in vault.paths(EXPEDITIONS)]
    return sorted(numbered, key=lambda pair: pair[0])


def under_way(vault: Vault) -> list[Expedition]:
    """Every expedition in progress, the newest last."""
    return list(_unfinished(vault))[::-1]


def note_as_begun(vault: Vault, path: str) -> None:
    with suppress(Refusal):  # play does not depend on it
        write_atomic(vault.repository.notes / _LAST_BEGUN, path.encode())


def current(vault: Vault) -> Expedition | None:
    """The one last begun in this folder is tried first, which spares a turn from looking at every other."""
    with suppress(OSError, ValueError, Refusal):
        path = (vault.repository.notes / _LAST_BEGUN).read_text("utf-8")
        is_there = path == f"{EXPEDITIONS}/{slug_of(path)}.md"
        if is_there and _facts(card := vault.card(path))[0] and Expedition(card).in_progress:
            return Expedition(card)
    return next(_unfinished(vault), None)


def _named_for(vault: Vault, character: str, location: str = "") -> list[str]:
    """The paths whose names say that they may be this character's expeditions."""
    part = f"-{folded(character)}-{folded(location)}"
    return [path for path in vault.paths(EXPEDITIONS) if part in folded(path)]


def has_been(vault: Vault, character: str, location: str) -> bool:
    for path in _named_for(vault, character, location):
        with suppress(Refusal):
            past = Expedition(vault.card(path))
            if (folded(past.character), folded(past.location)) == (folded(character), folded(location)):
                return True
    return False


def _successes(card: Card) -> tuple[str, Counter[str]]:
    return folded(Expedition(card).character), Counter(Expedition(card).successes)


def successes_of(vault: Vault, character: str) -> Counter[str]:
    """How often each attribute has succeeded, over a whole life."""
    total: Counter[str] = Counter()
    for path in _named_for(vault, character):
        with suppress(Refusal):
            whose, successes = indexed(vault, EXPEDITIONS, path, _successes)
            total.update(successes if whose == folded(character) else {})
    return total


def recent_memos(vault: Vault) -> list[Memo]:
    memos = []
    for _, path in in_order(vault)[-RECENT:]:
        with suppress(Refusal):
            memos.append(Expedition(vault.card(path)).standing.memo)
    return [memo for memo in memos if memo]
