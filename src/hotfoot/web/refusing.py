"""The reply to a request that is refused: JSON for a program, and a page for a person."""

import asyncio
from contextlib import suppress
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from hotfoot.core.refusal import BadInput, InTheBin, Refusal
from hotfoot.core.seat import can_have_seat
from hotfoot.table.campaigns import JOIN
from hotfoot.web.access import grants_of, lost_seats
from hotfoot.web.context import context_of
from hotfoot.web.rendering import page
from hotfoot.web.wire import refused, status_of

_UNSEATED = ("no_token", "wrong_table", "wrong_seat")


def _released(request: Request) -> str | None:
    """Says so if this browser's seat was released, since "not for that encounter" would not help its player."""
    table, id_ = context_of(request).table, request.path_params.get("id")
    campaign = id_ and (table.store.campaign_of(id_) or id_)
    for lost in lost_seats(table, request):
        if campaign in (None, lost.campaign) and request.query_params.get("as") in (None, lost.seat):
            if member := table.campaigns.roster(lost.campaign).members.get(lost.seat):
                return f"The game master has released your seat as {member.name}, so your old link no longer works."
            return "The game master has taken your character off the roster, so your old link no longer works."
    return None


def _way_on(request: Request) -> tuple[str, str] | None:
    """The address and the words of a link to somewhere that this browser may go."""
    table = context_of(request).table
    grants = grants_of(table, request)
    lost = {grant.campaign for grant in lost_seats(table, request)}
    join = next((grant for grant in grants if grant.seat == JOIN and grant.campaign in lost), None)
    if join and not any(grant.campaign == join.campaign and can_have_seat(grant.seat) for grant in grants):
        return f"/campaigns/{quote(join.campaign)}/join", "Choose a character"
    return None if request.url.path == "/" else ("/", "Back to the table")


def _explained(request: Request, refusal: Refusal, as_page: bool) -> tuple[str, str] | None:
    with suppress(Refusal):
        if refusal.code in _UNSEATED and "authorization" not in request.headers:
            refusal.problem = _released(request) or refusal.problem
        return _way_on(request) if as_page else None
    return None


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        refusal, status = Refusal(error.detail.lower().replace(" ", "_"), f"{error.detail}."), error.status_code
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        refusal, status = BadInput("bad_value", f"{first['msg']}.", first["loc"][1:]), 422
    else:
        assert isinstance(error, Refusal)
        refusal, status = error, status_of(error)
    as_page = "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/")
    onward = await asyncio.to_thread(_explained, request, refusal, as_page) if status in (401, 403, 404) else None
    if as_page:
        values = {"onward": onward, "unseated": status == 401, "may_return": isinstance(refusal, InTheBin)}
        return page("refused.html", status, message=refusal.message, **values)
    response = refused(refusal, status)
    response.headers.update(getattr(error, "headers", None) or {})
    return response
