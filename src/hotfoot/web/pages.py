"""The pages that people open, and the panels that those pages fetch."""

from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse

from hotfoot.core.refusal import Forbidden
from hotfoot.table.store import Grant
from hotfoot.table.table import HOST, Table
from hotfoot.web.access import grants_of, remember, seat_at
from hotfoot.web.api import MAX_SEQ
from hotfoot.web.context import context_of
from hotfoot.web.hub import latest_update
from hotfoot.web.rendering import page
from hotfoot.web.screens import panel, screen

router = APIRouter(include_in_schema=False)

LOG_PAGE = 200


def _place_of(table: Table, grant: Grant) -> str:
    if grant.seat == HOST:
        return "/"
    encounter = table.store.encounters(grant.campaign)[0]
    return f"/encounters/{quote(encounter.id)}?{urlencode({'as': grant.seat})}"


@router.get("/s/{token}")
def take_seat(request: Request, token: str) -> Response:
    """Trade a link's token for a cookie, and leave the token out of the address bar."""
    context = context_of(request)
    grants = context.table.store.grants([token])
    if not grants:
        raise Forbidden("unknown_link", "This link opens no seat here. Ask your game master for a new one.")
    response = RedirectResponse(_place_of(context.table, grants[0]), 303)
    remember(response, grants[0], secure=request.url.scheme == "https")
    return response


@router.get("/")
def home(request: Request) -> Response:
    table = context_of(request).table
    strongest = grants_of(table, request)[0]
    if strongest.seat != HOST:
        return RedirectResponse(_place_of(table, strongest), 303)
    return page("home.html", encounters=table.listing())


@router.get("/encounters/{id}")
def table_page(request: Request, id: str) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    update = latest_update(table, id)
    return page("table.html", view=update.moment.view(seat), seat=seat, screen=Markup(screen(update, seat)))


@router.get("/encounters/{id}/log")
def log_page(request: Request, id: str, before: Annotated[int | None, Query(ge=1, le=MAX_SEQ)] = None) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    view = table.head(id).view(seat)
    log = [entry for entry in table.log(id, seat, before, LOG_PAGE) if entry["events"]][::-1]
    return page("log.html", view=view, seat=seat, log=log, earlier=(before or view["seq"] + 1) - LOG_PAGE)


@router.get("/encounters/{id}/panels/seats")
def seats_panel(request: Request, id: str) -> Response:
    context = context_of(request)
    seat_at(context.table, request, id).must_be_gm("hand out seats")
    moment = context.table.head(id)
    tokens = context.table.seats(moment)
    names = moment.game.players(moment.state) | {"spectator": "Spectators and the TV"}
    links = [(name, context.site.link(tokens[seat])) for seat, name in names.items()]
    return page("seats.html", links=links, site=context.site)


@router.get("/encounters/{id}/panels/{name}")
def game_panel(request: Request, id: str, name: str) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    return HTMLResponse(panel(table.head(id), seat, name, request.query_params))
