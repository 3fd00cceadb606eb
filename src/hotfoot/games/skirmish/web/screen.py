"""What each view of the page shows."""

from contextlib import suppress

from markupsafe import Markup

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import expedition, solo, summary
from hotfoot.games.skirmish.characters import living, must_have_lost_nobody, the_living
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.home import open_vault, vault_folder
from hotfoot.games.skirmish.labels import Labels
from hotfoot.games.skirmish.tables import TIERS, Lang
from hotfoot.games.skirmish.vault.repository import Repository
from hotfoot.games.skirmish.vault.vault import Vault, is_vault
from hotfoot.games.skirmish.web import atlas, journal
from hotfoot.games.skirmish.words import said
from hotfoot.web.rendering import render

_MOST_WARNINGS = 5


def head_of(named: str | None) -> str:
    """It takes no lock, since every open page asks every few seconds."""
    folder = vault_folder(named)
    with suppress(Refusal):
        return Repository(folder).head or "" if is_vault(folder) else ""
    return ""


def _in_play(vault: Vault) -> Json:
    outing = Skirmish(vault)
    lead = outing.situation.lead()
    return {
        "report": summary.with_odds(outing, solo.as_it_stands(outing)),
        "sections": journal.sections(vault, outing.cards.expedition.card),
        "lead": summary.plain(lead) if lead else None,
        "is_rolled": outing.declared is not None,
        "how_to_play": said(vault.lang, "answer_help"),
        "MAX_ACTION": solo.MAX_ACTION,
        "may_retreat": outing.situation.tier.retreat,
    }


def _play(vault: Vault, pick: str) -> Json:
    found, is_alive = expedition.current(vault), bool(living(vault))
    if not is_alive:
        must_have_lost_nobody(vault)
    shown: Json = {"inventory": summary.inventory_of(vault) if is_alive else None, "report": None}
    if found and found.is_playable and is_alive:
        return shown | _in_play(vault)
    shown |= {"is_foreign": found is not None, "last": journal.last_ending(vault), "tiers": TIERS.values()}
    shown["past"] = journal.past_of(vault, the_living(vault)) if is_alive else []
    return shown | summary.leads_of(vault) | {"places": summary.places(vault), "pick": pick}


def _values(vault: Vault, view: str, pick: str) -> Json:
    if view == "map":
        return {"atlas": atlas.draw(vault), "place": atlas.about(vault, pick)}
    if view == "journal":
        return journal.page(vault, pick) | summary.leads_of(vault)
    return {"fallen": summary.the_fallen(vault)} if view == "graveyard" else _play(vault, pick)


def drawn(named: str | None, view: str = "play", pick: str = "", response: Json | None = None) -> Json:
    """The markup of a view, and the commit that it shows. A vault that cannot be read shows why."""
    lang: Lang = "en"
    head, template = head_of(named), view
    try:
        with open_vault(named) as vault:
            lang, head = vault.lang, vault.repository.head or ""
            values = _values(vault, view, pick) | {"passed_over": list(vault.passed_over)[:_MOST_WARNINGS]}
    except Refusal as refusal:
        is_new = refusal.code == "no_vault" and not (vault_folder(named) / "game").exists()
        template, values = "no_game", {"problem": "" if is_new else refusal.message, "folder": vault_folder(named)}
    html = render(f"skirmish/{template}.html", view=view, words=Labels(lang), response=response or {}, **values)
    return {"html": Markup(html), "head": head, "lang": lang}
