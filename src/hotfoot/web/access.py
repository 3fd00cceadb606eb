"""From a request's tokens to a seat."""

import hashlib

from starlette.requests import HTTPConnection
from starlette.responses import Response

from hotfoot.core.refusal import Forbidden, Refusal
from hotfoot.core.seat import Seat
from hotfoot.table.campaigns import JOIN
from hotfoot.table.store.store import HOST, Grant
from hotfoot.table.table import Table
from hotfoot.web.context import context_of

_COOKIE = "hotfoot-"
_COOKIE_DAYS = 180
_MAX_COOKIES = 200
_STRENGTH = {HOST: 0, "gm": 1, "ai": 2, JOIN: 4, "spectator": 5}  # players are 3


class NoToken(Refusal):
    def __init__(self) -> None:
        super().__init__("no_token", "This needs a seat. Open the link that your game master gave you.")


def remember(request: HTTPConnection, response: Response, grant: Grant) -> None:
    """One cookie for each seat, so that the TV's tab does not unseat the game master's."""
    name = _COOKIE + hashlib.sha256(f"{grant.campaign}/{grant.seat}".encode()).hexdigest()[:10]
    secure = request.url.scheme == "https"
    response.set_cookie(name, grant.token, max_age=_COOKIE_DAYS * 86400, httponly=True, samesite="lax", secure=secure)


def grants_of(table: Table, request: HTTPConnection) -> list[Grant]:
    """Every seat that the request can prove, the strongest first."""
    if header := request.headers.get("authorization"):
        scheme, _, token = header.partition(" ")
        tokens = [token.strip()] if scheme.lower() == "bearer" else []
    else:
        tokens = [token for name, token in request.cookies.items() if name.startswith(_COOKIE)][-_MAX_COOKIES:]
    grants = table.store.grants(tokens)
    if not grants:
        raise NoToken
    grants.sort(key=lambda grant: _STRENGTH.get(grant.seat, 3))
    if not request.scope.get("hotfoot.charged"):  # once, though a socket's seat is checked again and again
        request.scope["hotfoot.charged"] = True
        context_of(request).limits.charge(grants[0].token)
    return grants


def must_be_host(table: Table, request: HTTPConnection) -> None:
    if not grants_of(table, request)[0].is_host:
        raise Forbidden("host_only", "Only the host can do that. The server prints the host link when it starts.")


def seats_in(table: Table, request: HTTPConnection, campaign: str) -> list[str]:
    """The seats held in a campaign, the strongest first."""
    grants = grants_of(table, request)
    if grants[0].is_host:
        table.campaigns.get(campaign)
    held = [grant.seat for grant in grants if grant.is_host or grant.campaign == campaign]
    if not held:  # a stranger must not learn whether it exists
        raise Forbidden("wrong_table", "Your link is not for that campaign.")
    return held


def must_run_campaign(table: Table, request: HTTPConnection, campaign: str) -> bool:
    """True if it is by the campaign's own game master's token, rather than only the host's."""
    held = seats_in(table, request, campaign)
    if held[0] not in (HOST, "gm"):
        raise Forbidden("gm_only", "Only the game master can do that.")
    return "gm" in held


def seat_at(table: Table, request: HTTPConnection, encounter: str) -> Seat:
    """The seat named by `?as=`, or else the strongest held. A game master may look through any seat."""
    grants = grants_of(table, request)
    if grants[0].is_host:
        table.store.encounter(encounter)
        held = ["gm"]
    else:
        campaign = table.store.campaign_of(encounter)
        held = [grant.seat for grant in grants if grant.campaign == campaign and grant.seat != JOIN]
    if not held:  # a stranger must not learn whether it exists
        raise Forbidden("wrong_table", "Your link is not for that encounter.")
    wanted = request.query_params.get("as", held[0])
    if wanted in held:
        return Seat(wanted)
    if held[0] == "gm":
        return table.seat(table.head(encounter), wanted)
    raise Forbidden("wrong_seat", "Your link is not for that seat.")
