"""The pages around the table: home, a campaign, claiming a character, and setting an encounter up."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from hotfoot.core.refusal import Forbidden, NotFound, Refusal, quoted
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json
from hotfoot.games import KINDS, game_of
from hotfoot.table.table import Table
from hotfoot.web.access import grants_of, must_be_host, must_run_campaign, remember
from hotfoot.web.campaign_screens import PAGES, place_of
from hotfoot.web.context import context_of
from hotfoot.web.game import GameWeb, web_of
from hotfoot.web.parts import html_of
from hotfoot.web.rendering import page

router = APIRouter(include_in_schema=False)


def _web_of(kind: str) -> GameWeb:
    if kind not in KINDS:
        raise NotFound("unknown_game", f"There is no game called {quoted(kind)}.")
    return web_of(kind)


def _last_settings(table: Table, campaign: str | None, kind: str) -> Mapping[str, object]:
    """A table's way of playing lasts from one encounter to the next."""
    alike = [e.id for e in table.store.encounters(campaign) if e.kind == kind] if campaign else []
    try:
        return web_of(kind).remembered(table.head(alike[0]).view(GM)) if alike else {}
    except Refusal:  # a damaged encounter must not stand in the way of the next
        return {}


def live_page(request: Request, id_: str, name: str) -> Response:
    """One of a campaign's pages, with the address of the socket that keeps it up to date."""
    shown = PAGES[name](request, id_)
    if isinstance(shown, str):
        return RedirectResponse(shown, 303)
    query = {"page": name} | ({"as": request.query_params["as"]} if "as" in request.query_params else {})
    socket = f"/campaigns/{quote(id_)}/screen?{urlencode(query)}"
    return page(shown.template, shown.status, id=id_, page=shown, screen=html_of(shown.screen), socket=socket)


@router.get("/s/{token}")
def take_seat(request: Request, token: str, to: str | None = None) -> Response:
    """Trade a link's token for a cookie, and leave the token out of the address bar."""
    table = context_of(request).table
    grants = table.store.grants([token])
    if not grants:
        raise Forbidden("unknown_link", "This link opens no seat here. Ask your game master for a new one.")
    grant = grants[0]
    table.campaigns.mark_claimed(grant)
    place = f"/encounters/{quote(to, safe='')}" if to else place_of(table, grant.campaign, grant.seat)
    response = RedirectResponse(place, 303)
    remember(request, response, grant)
    return response


@router.get("/")
def home(request: Request) -> Response:
    table = context_of(request).table
    strongest = grants_of(table, request)[0]
    if strongest.seat == "gm":
        return RedirectResponse(f"/campaigns/{quote(strongest.campaign)}", 303)
    if not strongest.is_host:
        return RedirectResponse(place_of(table, strongest.campaign, strongest.seat), 303)
    played: dict[str, list[Json]] = {}
    for encounter in table.listing():
        played.setdefault(encounter["campaign"], []).append(encounter)
    campaigns = [(campaign, played.get(campaign.id, [])) for campaign in table.campaigns.all()]
    campaigns.sort(key=lambda row: max([row[0].created, *(e.get("played", "") for e in row[1])]), reverse=True)
    return page("campaign/home.html", campaigns=campaigns)


@router.get("/campaigns/{id}")
def campaign_page(request: Request, id: str) -> Response:
    return live_page(request, id, "main")


@router.get("/campaigns/{id}/join")
def join_page(request: Request, id: str) -> Response:
    return live_page(request, id, "join")


@router.get("/campaigns/{id}/panels/seats")
def seats_panel(request: Request, id: str) -> Response:
    return live_page(request, id, "seats")


@router.get("/campaigns/{id}/panels/character")
def character_panel(request: Request, id: str, kind: str = KINDS[0], who: str | None = None) -> Response:
    table = context_of(request).table
    must_run_campaign(table, request, id)
    roster = table.campaigns.roster(id)
    member = roster.find_even_damaged(who) if who else None
    kind = member.kind if member else kind
    values = {"campaign": id, "kind": kind, "member": member, "damaged": who in roster.damaged}
    return page("campaign/character.html", choices=_web_of(kind).choices, **values)


@router.get("/new/{kind}")
def setup_page(request: Request, kind: str, campaign: str | None = None) -> Response:
    table = context_of(request).table
    if campaign is None:
        must_be_host(table, request)
    else:
        must_run_campaign(table, request, campaign)
    choices = _web_of(kind).choices
    members = table.campaigns.roster(campaign).members.values() if campaign else []
    return page(
        f"{kind}/setup.html",
        kind=kind,
        choices=choices,
        settings=_last_settings(table, campaign, kind),
        campaign=campaign and table.campaigns.get(campaign),
        campaigns=table.campaigns.all() if grants_of(table, request)[0].is_host else [],
        roster=[member.plain() for member in members if member.system is game_of(kind).system],
    )
