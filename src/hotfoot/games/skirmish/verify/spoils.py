"""What the closing dice gave: loot, new places and scars."""

from collections.abc import Iterator

from hotfoot.core.words import counted
from hotfoot.games.skirmish.dice import digest
from hotfoot.games.skirmish.rules import drops
from hotfoot.games.skirmish.tables import SCAR_DC, SCAR_LABEL, UNLOCK_DC, Tier
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import folded
from hotfoot.games.skirmish.verify.page import Page, line_of
from hotfoot.games.skirmish.verify.verdict import Tally


def _face(page: Page, tier: Tier, label: str, sides: int) -> int:
    """Raises `KeyError` with the label, if the ending has no such die."""
    for cast in page.closing:
        is_it = cast.proof and (cast.proof.label, cast.proof.turn, cast.sides) == (label, tier.closing_turn, sides)
        if is_it and 1 <= cast.face <= sides:
            return cast.face
    raise KeyError(label)


def _dropped(page: Page, tier: Tier) -> dict[str, str]:
    """The rarity of each item that the loot roll gives, by its seed."""
    sha, secret = next((cast.proof.sha for cast in page.closing if cast.proof), ""), page.said("seal_secret") or None
    found = list(drops(tier, lambda label, sides: _face(page, tier, label, sides)))
    if "rumor" in found:
        _face(page, tier, "rumor", 20)
    return {
        digest(sha, tier.closing_turn, f"loot-{n}", secret): drop for n, drop in enumerate(found) if drop != "rumor"
    }


def _loot_faults(page: Page, tier: Tier, items: list[Card]) -> Iterator[str]:
    """The seed on an item's card says which die gave it."""
    dropped, giver = {}, "a retreat"
    if page.card.word("status") != "retreated":
        try:
            dropped, face = _dropped(page, tier), _face(page, tier, "loot-drop", 20)
        except KeyError as missing:
            yield f"The {tier.name} was survived, but it has no {missing.args[0].removesuffix('-drop')} roll."
            return
        giver = f"a loot roll of {face}"
        if page.loot_shown not in (None, face):
            yield f"The loot roll is shown as {page.loot_shown}, but its die is {face}."
    won = [turn.proof for turn in page.turns if turn.proof and any(roll.succeeds for roll in turn.rolls)]
    earned = {digest(proof.sha, proof.turn, "picked-up"): "common" for proof in won} | dropped
    for item in items:
        rarity = earned.pop(item.text("seed"), None)
        if rarity is None and all(roll.proof for roll in page.played_rolls):
            yield f"{item.slug} was not picked up on a success, and {giver} does not give it."
        elif rarity and rarity != item.word("rarity"):
            yield f"{item.slug} was rolled {rarity}, but its card says {item.word('rarity') or 'no rarity'}."
    for seed in dropped.keys() & earned.keys():
        yield f"{giver.capitalize()} gives one {dropped[seed]} item, and it is not among the loot gained."


def check_loot(tally: Tally, page: Page, tier: Tier, loot: dict[str, Card]) -> None:
    """Checks the loot of an outing that was survived, or given up. `loot` is keyed by folded slug."""
    card, shown = page.card, page.loot_shown
    items = [loot[slug] for slug in map(folded, card.slugs("loot_gained")) if slug in loot]
    if page.closing or (page.played_rolls and page.played_rolls[-1].proof):
        faults = list(_loot_faults(page, tier, items))
    else:
        tally.doubt("loot roll", card.path, "no comment gives the SHA to compute the die from.")
        due = set(drops(tier, lambda *_: shown or 0) if shown and shown <= 20 else ()) - {"rumor"}
        lacking = due - {item.word("rarity") for item in items}
        faults = [f"A loot roll of {shown} gives one {r} item, and the loot gained has no such card." for r in lacking]
    for fault in faults:
        tally.wrong("wrong_loot", card.path, line_of(card, "loot_gained"), fault)


def check_new_places(tally: Tally, page: Page, tier: Tier) -> None:
    card = page.card
    try:
        due = tier.new_places[_face(page, tier, "unlock", 20) >= UNLOCK_DC]
    except KeyError:
        tally.wrong("wrong_loot", card.path, None, f"The {tier.name} was survived, but it has no unlock roll.")
        return
    if (found := len(card.items("unlocked"))) != due:
        message = f"The unlock roll opens {counted(due, 'place')}, and the card lists {found}."
        tally.wrong("wrong_loot", card.path, line_of(card, "unlocked"), message)


def scars_from(tally: Tally, page: Page) -> int:
    """How many scars the outing left."""
    rolls = [cast for cast in page.closing if cast.proof and cast.proof.label == SCAR_LABEL]
    for roll in rolls:
        if not roll.sum or (roll.sum.attribute, roll.sum.dc) != ("luck", SCAR_DC):
            message = f"The roll for a scar is Luck against DC {SCAR_DC}."
            tally.wrong("dc_out_of_range", page.card.path, roll.line, message)
    return sum(not roll.succeeds for roll in rolls)


def check_scars(tally: Tally, card: Card, earned: int) -> None:
    if (found := len(card.items("scars"))) < earned:
        message = f"Nothing removes a scar. The dice gave {earned}, and the card has {found}."
        tally.wrong("scar_removed", card.path, line_of(card, "scars"), message)
