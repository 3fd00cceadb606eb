"""A campaign's live pages, as parts. Each function checks the seat, since an open page calls it again and again."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection

from hotfoot.core.refusal import Forbidden
from hotfoot.core.shapes import Json
from hotfoot.table.campaigns import JOIN
from hotfoot.table.store.store import HOST
from hotfoot.table.table import Table
from hotfoot.web.access import must_run_campaign, seats_in
from hotfoot.web.campaign_api import overview
from hotfoot.web.context import context_of, site_for
from hotfoot.web.parts import ROOT, Part, group, part

_PARTS = "campaign/parts.html:"


@dataclass(frozen=True)
class Page:
    template: str
    name: str  # the campaign's
    screen: Part
    status: int = 200
    seated: bool = False


def place_of(table: Table, campaign: str, seat: str) -> str:
    """The address at which this seat finds the table now."""
    if seat == HOST:
        return "/"
    if seat == JOIN:
        return f"/campaigns/{quote(campaign)}/join"
    playing = table.campaigns.get(campaign).playing
    place = f"/encounters/{quote(playing)}" if playing else f"/campaigns/{quote(campaign)}"
    return f"{place}?{urlencode({'as': seat})}"


def _seating(request: HTTPConnection, campaign: Json) -> list[Part]:
    site = site_for(request)

    def seat(name: str, label: str, claimed: bool | None = None) -> Part:
        link = site.link(campaign["seats"][name])
        data = {"campaign": campaign["id"], "name": name, "label": label, "link": link, "claimed": claimed}
        return part(f"seat-{name}", _PARTS + "seat", **data)

    local = site.url.startswith("http://127.")
    return [
        part("address", _PARTS + "address", local=local, choices=site.choices(), picked=site.address),
        seat(JOIN, "One code for all the players"),
        *(seat(who["id"], who["name"], who["claimed"]) for who in campaign["characters"] if who["has_seat"]),
        seat("spectator", "Spectators and the TV"),
    ]


def _overview(request: HTTPConnection, campaign: Json) -> Page:
    id_ = campaign["id"]
    rows = [
        part(f"character-{who['id']}", _PARTS + macro, campaign=id_, character=who)
        for macro, key in (("damaged", "damaged"), ("character", "characters"))
        for who in campaign[key]
    ]
    healthy = bool(campaign["characters"])
    roster = part("roster", _PARTS + "roster", rows, campaign=id_, warnings=campaign["warnings"], anybody=healthy)
    listed = [
        part(f"encounter-{row['id']}", _PARTS + "encounter", encounter=row, here=row["id"] == campaign["playing"])
        for row in campaign["encounters"]
    ]
    encounters = part("encounters", _PARTS + "encounters", listed, any=bool(listed))
    left = part("records", _PARTS + "records", [roster, encounters], campaign=id_, name=campaign["name"])
    screen = group(ROOT, [left, part("seats", _PARTS + "seats", _seating(request, campaign))])
    return Page("campaign/overview.html", campaign["name"], screen, 503 if campaign["damaged"] else 200)


def main_page(request: HTTPConnection, id_: str) -> Page | str:
    """The game master's overview, or a player's lobby, or else the address to which this seat should go."""
    table = context_of(request).table
    held = seats_in(table, request, id_)
    runs_it = held[0] in (HOST, "gm")
    seat = request.query_params.get("as", "gm" if runs_it else held[0])
    if seat not in held and not (runs_it and seat in table.store.seats(id_)):
        raise Forbidden("wrong_seat", "Your link is not for that seat. Ask your game master for a new one.")
    if seat == "gm":
        return _overview(request, overview(table, id_))
    campaign = table.campaigns.get(id_)
    if campaign.playing or seat == JOIN:
        return place_of(table, id_, seat)
    member = table.campaigns.roster(id_).members.get(seat)
    lobby = part("lobby", _PARTS + "lobby", character=member and member.plain())
    return Page("campaign/lobby.html", campaign.name, group(ROOT, [lobby]), seated=member is not None)


def join_page(request: HTTPConnection, id_: str) -> Page:
    table = context_of(request).table
    held = seats_in(table, request, id_)
    if JOIN not in held:
        raise Forbidden("join_only", "This join link has been replaced. Ask your game master for the new one.")
    claims = [
        part(f"claim-{m.id}", _PARTS + "claim", campaign=id_, id=m.id, name=m.name, taken=m.claimed, mine=m.id in held)
        for m in table.campaigns.roster(id_).members.values()
        if m.has_seat
    ]
    screen = part(ROOT, _PARTS + "claims", claims, any=bool(claims))
    return Page("campaign/join.html", table.campaigns.get(id_).name, screen)


def seats_panel(request: HTTPConnection, id_: str) -> Page:
    table = context_of(request).table
    must_run_campaign(table, request, id_)
    campaign = overview(table, id_)
    return Page("campaign/seats.html", campaign["name"], group(ROOT, _seating(request, campaign)))


PAGES: dict[str, Callable[[HTTPConnection, str], Page | str]] = {
    "main": main_page,
    "join": join_page,
    "seats": seats_panel,
}
