"""The pages around the table: home, a campaign, claiming a character, and setting an encounter up."""

from importlib import import_module
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from hotfoot.core.refusal import Forbidden, NotFound, Refusal, quoted
from hotfoot.core.seat import GM, RESERVED
from hotfoot.core.shapes import Json
from hotfoot.games import KINDS
from hotfoot.table.campaigns import JOIN
from hotfoot.table.store.store import HOST
from hotfoot.table.table import Table
from hotfoot.web.access import grants_of, must_be_host, must_run_campaign, remember, seats_in
from hotfoot.web.campaign_api import overview
from hotfoot.web.context import context_of, site_for
from hotfoot.web.rendering import page

router = APIRouter(include_in_schema=False)


def _place_of(table: Table, campaign: str, seat: str) -> str:
    """Where the table is now, for this seat."""
    if seat == HOST:
        return "/"
    if seat == JOIN:
        return f"/campaigns/{quote(campaign)}/join"
    playing = table.campaigns.get(campaign).playing
    place = f"/encounters/{quote(playing)}" if playing else f"/campaigns/{quote(campaign)}"
    return f"{place}?{urlencode({'as': seat})}"


def _choices(kind: str) -> Json:
    """What `web/<kind>_setup.py` offers in the forms of `templates/setup/<kind>*.html`."""
    if kind not in KINDS:
        raise NotFound("unknown_game", f"There is no game called {quoted(kind)}.")
    choices: Json = import_module(f"hotfoot.games.{kind}.web.setup").CHOICES
    return choices


def _last_settings(table: Table, campaign: str | None, kind: str) -> Json:
    """A table's way of playing lasts from one encounter to the next."""
    alike = [e.id for e in table.store.encounters(campaign) if e.kind == kind] if campaign else []
    try:
        settings: Json = table.head(alike[0]).result(GM).get("settings", {}) if alike else {}
    except Refusal:  # a damaged encounter must not stand in the way of the next
        return {}
    return settings


@router.get("/s/{token}")
def take_seat(request: Request, token: str, to: str | None = None) -> Response:
    """Trade a link's token for a cookie, and leave the token out of the address bar."""
    table = context_of(request).table
    grants = table.store.grants([token])
    if not grants:
        raise Forbidden("unknown_link", "This link opens no seat here. Ask your game master for a new one.")
    grant = grants[0]
    table.campaigns.mark_claimed(grant)
    place = f"/encounters/{quote(to, safe='')}" if to else _place_of(table, grant.campaign, grant.seat)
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
        return RedirectResponse(_place_of(table, strongest.campaign, strongest.seat), 303)
    played: dict[str, list[Json]] = {}
    for encounter in table.listing():
        played.setdefault(encounter["campaign"], []).append(encounter)
    campaigns = [(campaign, played.get(campaign.id, [])) for campaign in table.campaigns.all()]
    campaigns.sort(key=lambda row: max([row[0].created, *(e.get("played", "") for e in row[1])]), reverse=True)
    return page("campaign/home.html", campaigns=campaigns)


@router.get("/campaigns/{id}")
def campaign_page(request: Request, id: str) -> Response:
    table = context_of(request).table
    held = seats_in(table, request, id)
    runs_it = held[0] in (HOST, "gm")
    seat = request.query_params.get("as", "gm" if runs_it else held[0])
    if seat not in held and not (runs_it and seat in table.store.seats(id)):
        raise Forbidden("wrong_seat", "Your link is not for that seat. Ask your game master for a new one.")
    if seat == "gm":
        whole = overview(table, id)
        return page("campaign/overview.html", 503 if whole["damaged"] else 200, campaign=whole, site=site_for(request))
    campaign = table.campaigns.get(id)
    if campaign.playing or seat == JOIN:
        return RedirectResponse(_place_of(table, id, seat), 303)
    member = table.campaigns.roster(id).members.get(seat)
    return page("campaign/lobby.html", name=campaign.name, character=member and member.plain())


@router.get("/campaigns/{id}/join")
def join_page(request: Request, id: str) -> Response:
    table = context_of(request).table
    held = seats_in(table, request, id)
    if JOIN not in held:
        raise Forbidden("join_only", "This join link has been replaced. Ask your game master for the new one.")
    members = table.campaigns.roster(id).members.values()
    seats = [(member.id, member.name, member.claimed) for member in members if member.has_seat]
    mine = [seat for seat in held if seat not in RESERVED]
    return page("campaign/join.html", campaign=table.campaigns.get(id), seats=seats, mine=mine)


@router.get("/campaigns/{id}/panels/seats")
def seats_panel(request: Request, id: str) -> Response:
    context = context_of(request)
    must_run_campaign(context.table, request, id)
    return page("campaign/seats.html", campaign=overview(context.table, id), site=site_for(request))


@router.get("/campaigns/{id}/panels/character")
def character_panel(request: Request, id: str, kind: str = "fight", who: str | None = None) -> Response:
    table = context_of(request).table
    must_run_campaign(table, request, id)
    roster = table.campaigns.roster(id)
    member = roster.find_even_damaged(who) if who else None
    kind = member.kind if member else kind
    damaged = who in roster.damaged
    return page(
        "campaign/character.html", choices=_choices(kind), campaign=id, kind=kind, member=member, damaged=damaged
    )


@router.get("/new/{kind}")
def setup_page(request: Request, kind: str, campaign: str | None = None) -> Response:
    table = context_of(request).table
    if campaign is None:
        must_be_host(table, request)
    else:
        must_run_campaign(table, request, campaign)
    choices = _choices(kind)
    members = table.campaigns.roster(campaign).members.values() if campaign else []
    return page(
        f"{kind}/setup.html",
        kind=kind,
        choices=choices,
        settings=_last_settings(table, campaign, kind),
        campaign=campaign and table.campaigns.get(campaign),
        campaigns=table.campaigns.all() if grants_of(table, request)[0].is_host else [],
        roster=[member.plain() for member in members if member.kind == kind],
    )
