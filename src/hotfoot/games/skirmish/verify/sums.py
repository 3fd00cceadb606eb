"""The rules that need no history: each roll's arithmetic, the tier's limits, loot and XP."""

import re
from collections.abc import Iterator

from hotfoot.core.words import counted
from hotfoot.games.skirmish.dice import CLOSING_TURN, digest
from hotfoot.games.skirmish.expedition import Expedition
from hotfoot.games.skirmish.rules import loot_for, xp_for
from hotfoot.games.skirmish.tables import FIRST_LEVEL_XP, MORE_XP_A_LEVEL, SKIRMISH, XP
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import folded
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


def check_limits(tally: Tally, page: Page) -> None:
    """Checks a skirmish's limits. Hotfoot knows of none for the longer tiers."""
    card, (easiest, hardest), most = page.card, SKIRMISH.dc, SKIRMISH.rolls[1]
    for roll in page.played_rolls:
        if roll.sum and not easiest <= roll.sum.dc <= hardest:
            message = f"A skirmish has DCs from {easiest} to {hardest}, not {roll.sum.dc}."
            tally.wrong("dc_out_of_range", card.path, roll.line, message)
    turns = [turn for turn in page.turns if turn.number and turn.casts]
    for turn in turns:
        span = len(turn.numbers)
        if len(turn.rolls) > most * span:
            which = f"Turns {turn.number} to {turn.numbers[-1]} have" if span > 1 else f"Turn {turn.number} has"
            message = f"{which} {len(turn.rolls)} rolls, and a skirmish allows {most * span}."
            tally.wrong("too_many_rolls", card.path, turn.line, message)
        elif len(turn.rolls) > most:
            tally.doubt("heading", card.path, "it covers several turns, so the rolls of each cannot be counted.")
    stated, numbers = card.number("turns", 0), [number for turn in turns for number in turn.numbers]
    if (played := max([stated, *numbers])) > SKIRMISH.max_turns:
        message = f"A skirmish lasts {SKIRMISH.max_turns} turns at most, not {played}."
        tally.wrong("too_many_turns", card.path, line_of(card, "turns"), message)
    elif turns and all(turn.proof for turn in turns):
        headed = {number for number in page.headed if number <= stated}  # another tool's turn may have no roll
        if len(set(numbers)) < len(numbers) or {*numbers, *headed} != set(range(1, stated + 1)):
            message = f"The card counts {counted(stated, 'turn')}, but has rolls for {', '.join(map(str, numbers))}."
            tally.wrong("wrong_turns", card.path, line_of(card, "turns"), message)


def _loot_faults(page: Page, items: list[Card]) -> Iterator[str]:
    """The seed on an item's card says which die gave it."""
    closing = {cast.proof.label: cast for cast in page.closing if cast.proof}
    drop = closing.get("loot-drop")
    if drop is None or drop.proof is None or drop.sides != 20 or not 1 <= drop.face <= 20:
        yield "The skirmish was survived, but it has no loot roll."
        return
    result, secret = loot_for(drop.face), page.said("seal_secret") or None
    if page.loot_shown not in (None, drop.face):
        yield f"The loot roll is shown as {page.loot_shown}, but its die is {drop.face}."
    if result == "rumor" and "rumor" not in closing:
        yield f"A loot roll of {drop.face} gives a rumor, and none was rolled."
    won = [turn.proof for turn in page.turns if turn.proof and any(roll.succeeds for roll in turn.rolls)]
    earned = {digest(proof.sha, proof.turn, "picked-up"): "common" for proof in won}
    dropped = digest(drop.proof.sha, CLOSING_TURN, "loot-0", secret)
    if result not in ("rumor", "nothing"):
        earned[dropped] = result
    for item in items:
        rarity = earned.pop(item.text("seed"), None)
        if rarity is None and all(roll.proof for roll in page.played_rolls):
            yield f"{item.slug} was not picked up on a success, and the loot roll of {drop.face} does not give it."
        elif rarity and rarity != item.word("rarity"):
            yield f"{item.slug} was rolled {rarity}, but its card says {item.word('rarity') or 'no rarity'}."
    if dropped in earned:
        yield f"A loot roll of {drop.face} gives one {result} item, and it is not among the loot gained."


def check_loot(tally: Tally, page: Page, loot: dict[str, Card]) -> None:
    """Checks the loot of a skirmish that was survived. `loot` is keyed by folded slug."""
    card, shown = page.card, page.loot_shown
    items = [loot[slug] for slug in map(folded, card.slugs("loot_gained")) if slug in loot]
    faults = []
    if page.closing or (page.played_rolls and page.played_rolls[-1].proof):
        faults = list(_loot_faults(page, items))
    else:
        tally.doubt("loot roll", card.path, "no comment gives the SHA to compute the die from.")
        result = loot_for(shown) if shown and shown <= 20 else "nothing"
        if result not in ("rumor", "nothing") and result not in (item.word("rarity") for item in items):
            faults = [f"A loot roll of {shown} gives one {result} item, and the loot gained has no such card."]
    for fault in faults:
        tally.wrong("wrong_loot", card.path, line_of(card, "loot_gained"), fault)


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
            who = {"dead": "The dead gain no XP", "retreated": "A skirmish has no retreat, so it gives no XP"}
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
