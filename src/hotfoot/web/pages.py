"""An encounter's pages, and the panels that they fetch."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.responses import HTMLResponse

from hotfoot.table.step import MAX_SEQ
from hotfoot.web.access import seat_at
from hotfoot.web.api import verdict_for
from hotfoot.web.campaign_pages import live_page
from hotfoot.web.context import context_of
from hotfoot.web.log_parts import logged
from hotfoot.web.parts import html_of, part
from hotfoot.web.rendering import page
from hotfoot.web.screens import panel, replay, screen
from hotfoot.web.updates import latest_update

router = APIRouter(include_in_schema=False)

LOG_PAGE = 200


@router.get("/encounters/{id}")
def table_page(request: Request, id: str) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    update = latest_update(table, id)
    return page("table.html", view=update.snapshot.view(seat), seat=seat, screen=screen(update, seat))


@router.get("/encounters/{id}/log")
def log_page(request: Request, id: str, before: Annotated[int | None, Query(ge=1, le=MAX_SEQ)] = None) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    view = table.head(id).view(seat)
    steps = reversed(table.log(id, seat, before, LOG_PAGE))
    entries = [logged(step["seq"], step["undone"], step["events"]).part for step in steps]
    log = html_of(part("entries", "parts.html:log_entries", entries))
    return page("log.html", view=view, seat=seat, log=log, earlier=(before or view["seq"] + 1) - LOG_PAGE)


@router.get("/encounters/{id}/replay")
def replay_page(request: Request, id: str, step: Annotated[int, Query(ge=1, le=MAX_SEQ)] = 1) -> Response:
    """The screen as this seat saw it after any step."""
    table = context_of(request).table
    seat, head = seat_at(table, request, id), table.head(id)
    step = min(step, head.step.seq)
    return page("replay.html", view=head.view(seat), seat=seat, step=step, screen=replay(table, id, seat, step))


@router.get("/encounters/{id}/panels/seats")
def seats_panel(request: Request, id: str) -> Response:
    context = context_of(request)
    seat_at(context.table, request, id).must_be_gm("hand out seats")
    return live_page(request, context.table.store.encounter(id).campaign, "seats")


@router.get("/encounters/{id}/panels/verdict")
def verdict_panel(request: Request, id: str) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    campaign, kind = table.store.campaign_of(id), table.store.encounter(id).kind
    return page("verdict.html", verdict=verdict_for(table, id, seat), id=id, seat=seat, campaign=campaign, kind=kind)


@router.get("/encounters/{id}/panels/{name}")
def game_panel(request: Request, id: str, name: str) -> Response:
    table = context_of(request).table
    seat = seat_at(table, request, id)
    return HTMLResponse(panel(table.head(id), seat, name, request.query_params))
