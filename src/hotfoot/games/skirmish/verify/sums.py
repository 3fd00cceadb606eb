"""The rules that need no history: each roll's arithmetic, and XP."""

import re

from hotfoot.core.words import counted
from hotfoot.games.skirmish.expedition import Expedition
from hotfoot.games.skirmish.rules import xp_for
from hotfoot.games.skirmish.tables import FIRST_LEVEL_XP, MORE_XP_A_LEVEL, XP
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.verify.page import Page, line_of
from hotfoot.games.skirmish.verify.verdict import Tally

_MAX_DISCOVERIES = 100


def check_rolls(tally: Tally, page: Page) -> None:
    path = page.card.path
    for _ in range(page.unreadable):
        tally.doubt("roll", path, "the line is not in the forced form.")
    for roll in page.casts:
        if (line := roll.sum) is None:
            continue
        modifiers = [int(sign + size) for sign, size in re.findall(r"([-+]) *(\d{1,4})", line.more.replace("−", "-"))]
        if line.total - line.value - roll.face not in (0, sum(modifiers)):
            message = f"The total is {line.value + sum(modifiers) + roll.face}, not {line.total}."
            tally.wrong("wrong_total", path, roll.line, message)
        if line.success != roll.succeeds:
            judged = "a success, but it fails" if line.success else "a failure, but meeting the DC succeeds"
            tally.wrong("wrong_verdict", path, roll.line, f"{line.total} against DC {line.dc} is judged {judged}.")


def _discoveries(card: Card) -> int | None:
    if card.values.get("discoveries") is None:
        return None
    if re.fullmatch(r"\d{1,9}", card.text("discoveries")):
        return card.number("discoveries", 0)
    return len(card.items("discoveries"))


def check_xp(tally: Tally, page: Page) -> None:
    card, expedition = page.card, Expedition(page.card)
    status, gained, line = card.word("status"), card.number("xp_gained", 0), line_of(card, "xp_gained")
    if status == "dead" or expedition.in_progress or (status == "retreated" and not expedition.allows_retreat):
        if gained:
            who = {"dead": "The dead gain no XP", "retreated": f"A {expedition.tier} has no retreat, so it gives no XP"}
            tally.wrong(
                "wrong_xp", card.path, line, f"{who.get(status, 'XP comes at the end')}, but {gained} is given."
            )
        return
    if page.unreadable or not (card.text("xp_gained") or page.closing) or not card.text("turns"):
        tally.doubt("XP award", card.path, "the award, the turns or the successes cannot be read from the card.")
        return
    turns, successes = card.number("turns", 0), sum(roll.succeeds for roll in page.played_rolls)
    share, discoveries = 2 if status == "retreated" else 1, _discoveries(card)
    counts = f"{counted(turns, 'turn')}, {successes} of {counted(len(page.played_rolls), 'roll')} won"
    half = ", halved for the retreat," if share == 2 else ""
    if discoveries is not None:
        if (due := xp_for(turns, successes, discoveries) // share) != gained:
            message = f"{counts} and {discoveries} discovered{half} give {due} XP, not {gained}."
            tally.wrong("wrong_xp", card.path, line, message)
    elif any(xp_for(turns, successes, found) // share == gained for found in range(_MAX_DISCOVERIES)):
        tally.doubt("XP award", card.path, "the card does not list its discoveries, so any number may be meant.")
    else:
        base = xp_for(turns, successes, 0)
        message = f"{counts}: {base} XP and {XP['discovery']} for each discovery{half} cannot make {gained}."
        tally.wrong("wrong_xp", card.path, line, message)


def check_growth(tally: Tally, page: Page, awarded: int) -> None:
    """Checks a character's level and XP against all that their expeditions awarded."""
    card, levels = page.card, page.card.number("level", 1) - 1
    held = card.number("xp", 0) + levels * FIRST_LEVEL_XP + MORE_XP_A_LEVEL * levels * (levels - 1) // 2
    if held == awarded:
        return
    if any(cast.proof for cast in page.casts):
        message = f"The level and XP come to {held} XP, but this character's expeditions gave {awarded}."
        tally.wrong("wrong_xp", card.path, line_of(card, "xp"), message)
    else:
        tally.doubt("XP total", card.path, "Hotfoot did not roll the character, and the expeditions give another sum.")
