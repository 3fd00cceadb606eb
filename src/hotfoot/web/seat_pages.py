"""Links to seats: opening one, showing one as a code, and a player's own."""

from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from hotfoot.core.refusal import Forbidden, NotFound, quoted
from hotfoot.core.seat import can_have_seat
from hotfoot.table.seat_requests import SeatRequests
from hotfoot.web.access import asking_token, remember, seat_in, seats_in
from hotfoot.web.admission import run_by
from hotfoot.web.campaign_screens import place_of
from hotfoot.web.context import context_of, site_for
from hotfoot.web.rendering import page, qr_image

router = APIRouter(include_in_schema=False)


@router.get("/s/{token}")
def take_seat(request: Request, token: str, to: str | None = None) -> Response:
    """Trade a link's token for a cookie, and leave the token out of the address bar."""
    table = context_of(request).table
    grants = table.store.grants([token])
    if not grants:
        raise Forbidden("unknown_link", "This link opens no seat here. Ask your game master for a new one.")
    grant = grants[0]
    if grant.seat == "gm" and table.campaigns.get(grant.campaign, even_binned=True).binned:
        place = f"/campaigns/{quote(grant.campaign)}"
    else:
        place = f"/encounters/{quote(to, safe='')}" if to else place_of(table, grant.campaign, grant.seat)
    response = RedirectResponse(place, 303)
    remember(request, response, grant)
    return response


@router.get("/campaigns/{id}/granted")
def take_granted_seat(request: Request, id: str) -> Response:
    """Trade a request that the game master granted for the seat's cookie."""
    table = context_of(request).table
    seats_in(table, request, id)
    grant = SeatRequests(table.campaigns, id).collect(asking_token(request, id))
    response = RedirectResponse(place_of(table, id, grant.seat) if grant else f"/campaigns/{quote(id)}", 303)
    if grant:
        remember(request, response, grant)
    return response


@router.get("/campaigns/{id}/seats/{seat}/code.svg")
def seat_code(request: Request, id: str, seat: str) -> Response:
    token = run_by(request, id).store.seats(id).get(seat)
    if token is None:
        raise NotFound("unknown_seat", f"There is no seat {quoted(seat)} in this campaign.")
    return Response(qr_image(site_for(request).link(token)), media_type="image/svg+xml")


@router.get("/campaigns/{id}/panels/seat")
def own_seat_panel(request: Request, id: str) -> Response:
    """A player's own link, and the encounters that they can look back on."""
    table = context_of(request).table
    seat = seat_in(table, request, id)
    if not can_have_seat(seat):
        raise Forbidden("wrong_seat", "Only a player has a seat of their own.")
    member = table.campaigns.roster(id).members.get(seat)
    values = {"campaign": table.campaigns.get(id), "seat": seat, "character": member and member.plain()}
    played = [row for row in table.listing(id) if "error" not in row and not row["copy"]]
    may_join = "join" in seats_in(table, request, id)
    link = site_for(request).link(table.store.seats(id)[seat])
    return page("campaign/own_seat.html", link=link, played=played, may_join=may_join, **values)
