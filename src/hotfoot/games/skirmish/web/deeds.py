"""Doing what a page asks for, with the same engine as the terminal."""

from hotfoot.core.refusal import Refusal, Stale
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import camp, solo
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.home import language, make_vault, open_vault
from hotfoot.games.skirmish.labels import Labels
from hotfoot.games.skirmish.odds import odds_of
from hotfoot.games.skirmish.trade import ERRANDS
from hotfoot.games.skirmish.vault.vault import Vault
from hotfoot.games.skirmish.web.routes import Deed
from hotfoot.games.skirmish.web.screen import drawn
from hotfoot.games.skirmish.words import said


def _read(vault: Vault, text: str) -> Json:
    """An option's number is played at once. Any other text is first shown as it was read."""
    reading = solo.read(vault, text)
    if isinstance(reading, solo.Answer):
        return {"question": text, "answer": reading.text}
    if not reading.gloss:
        solo.take_turn(vault, text)
        return {}
    odds = odds_of(Skirmish(vault).situation, reading.choice)
    return {
        "reading": {"text": text, "gloss": reading.gloss, "doubt": reading.doubt, "odds": odds},
        "is_leaving": reading.is_leaving,
    }


def _done(vault: Vault, deed: Deed) -> Json:
    """Gives what the page is to say of it, beyond what the cards now show."""
    if deed.seen != (vault.repository.head or ""):  # a second tap, or a page that the terminal has overtaken
        raise Stale("turn_over", said(vault.lang, "page_behind"))
    match deed.do:
        case "roll":
            camp.new_character(vault, deed.text.strip() or None)
        case "start":
            solo.begin(vault, deed.text, tier=deed.tier, sealed=deed.sealed, lead=deed.lead or None)
        case "read":
            return _read(vault, deed.text)
        case "turn":
            solo.take_turn(vault, deed.text, sure=True)
        case "resume":
            solo.resume(vault)
        case "rest":
            rested = camp.rest(vault)
            line = Labels(vault.lang).said("rested", name=rested.character.name, place=rested.place)
            return {"notice": " ".join([*rested.lines, line])}
        case errand:
            return {"notice": ERRANDS[errand](vault, deed.text).line}
    return {}


def perform(named: str | None, deed: Deed) -> Json:
    """Gives the page as it then stands. A refusal is shown on it, without the hint that is meant for a terminal."""
    try:
        if deed.do == "make":
            make_vault(named, language(deed.text))
            return drawn(named)
        with open_vault(named) as vault:
            response = _done(vault, deed)
    except Refusal as refusal:
        response = {"refusal" if deed.do == "read" else "notice": refusal.problem}
    return drawn(named, response=response) | {
        "notice": response.get("notice", ""),
        "keeps_text": bool(response.keys() & {"reading", "refusal"}),
    }
