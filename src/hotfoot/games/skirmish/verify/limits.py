"""What each tier allows: its DCs, rolls and turns, opposed checks, and a saga's chapters and boss turn."""

import re

from hotfoot.core.words import counted
from hotfoot.games.skirmish.tables import ROLLS, Tier
from hotfoot.games.skirmish.verify.history import Past
from hotfoot.games.skirmish.verify.page import Page, Turn, line_of
from hotfoot.games.skirmish.verify.verdict import Tally


def _a(tier: Tier) -> str:
    return f"{'An' if tier.name[0] == 'e' else 'A'} {tier.name}"


def _check_dcs(tally: Tally, page: Page, tier: Tier, turn: Turn) -> None:
    faces = {cast.proof.label: cast.face for cast in turn.casts if cast.proof}
    for roll in turn.rolls:
        label, dc = roll.proof.label if roll.proof else "", roll.sum.dc if roll.sum else 0
        if tier.is_long and label.startswith("oppose-"):
            if dc <= faces.get(f"{label}-npc", dc):
                message = f"The DC of {label} must be above the total of the NPC's own roll."
                tally.wrong("dc_out_of_range", page.card.path, roll.line, message)
        elif not tier.dc[0] <= dc <= tier.dc[1]:
            message = f"{_a(tier)} has DCs from {tier.dc[0]} to {tier.dc[1]}, not {dc}."
            tally.wrong("dc_out_of_range", page.card.path, roll.line, message)


def _check_rolls(tally: Tally, page: Page, tier: Tier, turns: list[Turn]) -> None:
    boss = next((turn for turn in reversed(turns) if tier.boss_rolls and len(turn.rolls) > ROLLS[1]), None)
    for turn in turns:
        span, most = len(turn.numbers), tier.boss_rolls[1] if turn is boss else ROLLS[1]
        if len(turn.rolls) > most * span:
            which = f"Turns {turn.number} to {turn.numbers[-1]} have" if span > 1 else f"Turn {turn.number} has"
            message = f"{which} {len(turn.rolls)} rolls, and {_a(tier).lower()} allows {most * span}."
            tally.wrong("too_many_rolls", page.card.path, turn.line, message)
        elif len(turn.rolls) > most:
            tally.doubt("heading", page.card.path, "it covers several turns, so the rolls of each cannot be counted.")
    if tier.boss_rolls and not boss and page.card.word("status") == "survived":
        tally.wrong("wrong_turns", page.card.path, line_of(page.card, "status"), "The saga has no boss turn.")


def check_limits(tally: Tally, page: Page, tier: Tier) -> None:
    card, turns = page.card, [turn for turn in page.turns if turn.number and turn.casts]
    for turn in page.turns:
        _check_dcs(tally, page, tier, turn)
    _check_rolls(tally, page, tier, turns)
    stated, numbers = card.number("turns", 0), [number for turn in turns for number in turn.numbers]
    if (played := max([stated, *numbers])) > tier.max_turns:
        message = f"{_a(tier)} lasts {tier.max_turns} turns at most, not {played}."
        tally.wrong("too_many_turns", card.path, line_of(card, "turns"), message)
    elif turns and all(turn.proof for turn in turns):
        headed = {number for number in page.headed if number <= stated}  # another tool's turn may have no roll
        if len(set(numbers)) < len(numbers) or {*numbers, *headed} != set(range(1, stated + 1)):
            message = f"The card counts {counted(stated, 'turn')}, but has rolls for {', '.join(map(str, numbers))}."
            tally.wrong("wrong_turns", card.path, line_of(card, "turns"), message)


def check_chapters(tally: Tally, page: Page, tier: Tier, past: Past, has_history: bool) -> None:
    card, commits = page.card, [version.commit.message for version in past.versions]
    went_on_after = card.number("turns", 0) - (card.word("status") in ("dead", "survived"))
    for number, turn in enumerate(tier.chapters, 1):
        is_written = re.search(rf"(?m)^#+ *章节 *{number}\b", card.body)
        is_committed = not has_history or any(message.startswith(f"saga chapter {number}:") for message in commits)
        if turn <= went_on_after and not (is_written and is_committed):
            message = f"Chapter {number} must follow turn {turn}, with a section and a commit of its own."
            tally.wrong("missing_chapter", card.path, line_of(card, "turns"), message)
