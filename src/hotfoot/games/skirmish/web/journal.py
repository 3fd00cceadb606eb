"""Expedition files as the page shows them. The file is the one record, so a turn played in a terminal shows too."""

import re
from dataclasses import dataclass, field

from hotfoot.core.shapes import Json
from hotfoot.core.summary import Throw
from hotfoot.games.skirmish.expedition import ROLL_LINE, Expedition, in_order
from hotfoot.games.skirmish.labels import Labels
from hotfoot.games.skirmish.loot import item_name
from hotfoot.games.skirmish.rules import SUCCESS
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import LINK, markdown, plain_text, target
from hotfoot.games.skirmish.vault.vault import EXPEDITIONS, GRAVEYARD, LOOT, Vault

_A_PAGE = 30
_COMMENT = re.compile(r"(?<!\\)<!--(?:.*?-->|.*)", re.DOTALL)
_BARE_DIE = re.compile(r"[a-z][a-z\d-]*: d\d+=\d+")  # by its label, for `verify`
_HP = re.compile(r"[−+]\d+ HP")


@dataclass
class Section:
    """The opening, a turn, a chapter or the ending."""

    heading: str = ""
    is_recap: bool = False
    action: str = ""
    throws: list[Throw] = field(default_factory=list)
    hp: list[str] = field(default_factory=list)  # such as `−2 HP`
    paragraphs: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it is an aside


def _throw(roll: re.Match[str]) -> Throw:
    label = f"{roll['attribute']} {roll['value']} + {roll['d20']} · DC {roll['dc']}"
    return Throw(label, [("other", roll["d20"])], roll["total"], roll["verdict"] == SUCCESS)


def _add(vault: Vault, section: Section, block: str) -> None:
    if rolls := list(ROLL_LINE.finditer(block)):
        section.throws += map(_throw, rolls)
        block = ROLL_LINE.sub("", block).strip(" `")
    if block.startswith(">") and not section.action:
        section.action = plain_text(block.lstrip("> "))
    elif _HP.fullmatch(block):
        section.hp.append(block)
    elif LINK.fullmatch(block) and (item := vault.find(LOOT, target(block))):
        section.paragraphs.append((f"+ {item_name(item)}", True))
    elif block and not _BARE_DIE.fullmatch(block):
        is_aside = block.startswith("*") or bool(re.search(r"d\d+=|^XP:|^经验：| \+ \d+ = \d+$", block))
        words = re.sub(rf"(?<=[.!?。！？」]) {LINK.pattern}$", "", re.sub(r"^\*+|(?<!\\)\*+$", "", block))
        section.paragraphs.append((plain_text(words), is_aside))


def sections(vault: Vault, card: Card) -> list[Section]:
    found, words = [Section()], Labels(vault.lang)
    for block in re.split(r"\n\s*\n|\n(?=#)", "\n".join(_COMMENT.sub("", card.body).splitlines())):
        if heading := re.match(r"\s*(#+) (.*)", block):
            block = block[heading.end() :]
            if heading[1] != "#":
                found.append(Section(words.heading(plain_text(heading[2])), heading[2].startswith("章节")))
        _add(vault, found[-1], " ".join(block.split()))
    return found


def _row(card: Card, words: Labels) -> Json:
    outing, status = Expedition(card), card.word("status")
    is_known = status in ("in-progress", "survived", "dead", "retreated")
    about = [card.text("date"), words.term(outing.tier), words.said(f"is_{status}") if is_known else status]
    title, outcome = plain_text(card.name), card.text("outcome")[:300]
    return {"slug": card.slug, "title": title, "about": " · ".join(filter(None, about)), "outcome": outcome}


def page(vault: Vault, pick: str) -> Json:
    """One entry, if `pick` is its slug. Otherwise the list, the latest first, from the place that `pick` counts to."""
    words = Labels(vault.lang)
    if card := vault.find(EXPEDITIONS, pick):
        return {"entry": _row(card, words) | {"sections": sections(vault, card)}}
    paths, rows = [path for _, path in reversed(in_order(vault))], []
    first = int(pick) if re.fullmatch("[0-9]{1,9}", pick) else 0
    for path in paths[first : first + _A_PAGE]:
        with vault.passing_over():
            rows.append(_row(vault.card(path), words))
    return {"entry": None, "rows": rows, "older": first + _A_PAGE if paths[first + _A_PAGE :] else None}


def last_ending(vault: Vault) -> Json | None:
    """How the latest outing ended. It is fresh until something else is done."""
    for _, path in in_order(vault)[-1:]:
        with vault.passing_over():
            card = vault.card(path)
            subjects = "rest: " if card.word("status") == "retreated" else r"\w+ end: |death: "
            is_fresh = re.match(subjects, vault.repository.subject)
            return _row(card, Labels(vault.lang)) | {"sections": sections(vault, card)[-2:], "is_fresh": bool(is_fresh)}
    return None


def past_of(vault: Vault, character: Card) -> list[str]:
    """What the card says of somebody who has not set out yet, with each link as its card's name."""

    def name(found: re.Match[str]) -> str:
        cards = (vault.find(folder, target(found[0])) for folder in (LOOT, GRAVEYARD))
        return markdown(next((card.name for card in cards if card), target(found[0])))

    if character.text("last_played"):
        return []
    blocks = re.split(r"\n\s*\n", _COMMENT.sub("", character.body))
    return [plain_text(LINK.sub(name, block)) for block in blocks if block.strip()[:1] not in ("", "#")][:3]
