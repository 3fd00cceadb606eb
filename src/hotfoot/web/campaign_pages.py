"""The pages around the table: home, and a campaign's own."""

from collections.abc import Callable
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse

from hotfoot.core.shapes import Json
from hotfoot.table.store.store import HOST, no_such_encounter
from hotfoot.table.table import Table
from hotfoot.web.access import grants_of, seat_in, seats_in
from hotfoot.web.admission import run_by
from hotfoot.web.campaign_screens import Page, join_page, main_page, place_of, seats_panel
from hotfoot.web.context import context_of
from hotfoot.web.notices import notices, notices_page
from hotfoot.web.parts import html_of
from hotfoot.web.rendering import page

router = APIRouter(include_in_schema=False)


PAGES: dict[str, Callable[[HTTPConnection, str], Page | str]] = {
    "main": main_page,
    "join": join_page,
    "seats": seats_panel,
    "notices": notices_page,
}


def live_page(request: Request, id_: str, name: str) -> Response:
    """One of a campaign's pages, with the address of the socket that keeps it up to date."""
    shown = PAGES[name](request, id_)
    if isinstance(shown, str):
        return RedirectResponse(shown, 303)
    query = {"page": name} | ({"as": request.query_params["as"]} if "as" in request.query_params else {})
    socket = f"/campaigns/{quote(id_)}/screen?{urlencode(query)}"
    bar = notices(request, id_, seat_in(context_of(request).table, request, id_)) if shown.seated else ""
    values = {"id": id_, "page": shown, "screen": html_of(shown.screen), "socket": socket, "notices": bar}
    return page(shown.template, shown.status, **values)


@router.get("/")
def home(request: Request) -> Response:
    table = context_of(request).table
    grants = grants_of(table, request)
    if not grants[0].is_host:
        kept = [grant for grant in grants if grant.campaign == HOST or not _is_binned(table, grant.campaign)]
        grant = (kept or grants)[0]
        own = grant.seat == "gm"
        return RedirectResponse(
            f"/campaigns/{quote(grant.campaign)}" if own else place_of(table, grant.campaign, grant.seat), 303
        )
    played: dict[str, list[Json]] = {}
    for encounter in table.listing():
        played.setdefault(encounter["campaign"], []).append(encounter)
    rows = [(campaign, played.get(campaign.id, [])) for campaign in table.campaigns.all()]
    rows.sort(key=lambda row: max([row[0].created, *(e.get("played", "") for e in row[1])]), reverse=True)
    demo = table.campaigns.samples()
    tried = [row for row in rows if row[0].id in demo]
    own_rows = [row for row in rows if row[0].id not in demo]
    return page("campaign/home.html", campaigns=own_rows, samples=tried, binned=table.campaigns.all(binned=True))


def _is_binned(table: Table, campaign: str) -> bool:
    return table.campaigns.get(campaign, even_binned=True).binned is not None


@router.get("/campaigns/{id}")
def campaign_page(request: Request, id: str) -> Response:
    table = context_of(request).table
    if seats_in(table, request, id, even_binned=True)[0] in (HOST, "gm") and _is_binned(table, id):
        return page("campaign/binned.html", 404, campaign=table.campaigns.get(id, even_binned=True))
    return live_page(request, id, "main")


@router.get("/campaigns/{id}/join")
def show_join_page(request: Request, id: str) -> Response:
    return live_page(request, id, "join")


@router.get("/campaigns/{id}/panels/seats")
def show_seats_panel(request: Request, id: str) -> Response:
    return live_page(request, id, "seats")


@router.get("/campaigns/{id}/panels/encounter")
def encounter_panel(request: Request, id: str, encounter: str = "") -> Response:
    table = run_by(request, id)
    if table.store.campaign_of(encounter) != id:
        raise no_such_encounter(encounter)
    here = table.campaigns.get(id).playing == encounter
    return page("campaign/encounter.html", encounter=table.store.encounter(encounter), here=here)
