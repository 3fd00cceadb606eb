"""A campaign's live pages, as parts. Each function checks the seat, since an open page calls it again and again."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection

from hotfoot.core.refusal import Forbidden
from hotfoot.core.shapes import Json
from hotfoot.games import game_of
from hotfoot.table.campaigns import JOIN
from hotfoot.table.roster import Member
from hotfoot.table.seat_requests import SeatRequests
from hotfoot.table.store.store import HOST
from hotfoot.table.table import Table
from hotfoot.web.access import asking_token, lost_seats, must_run_campaign, seat_in, seats_in
from hotfoot.web.campaign_api import overview
from hotfoot.web.context import context_of, site_for
from hotfoot.web.parts import ROOT, Part, group, part

RECENT_ENCOUNTERS = 8  # the rest are folded away, so that the roster stays in reach

_PARTS = "campaign/parts.html:"
_LISTS = "campaign/lists.html:"


@dataclass(frozen=True)
class Page:
    template: str
    name: str  # the campaign's
    screen: Part
    status: int = 200
    seated: bool = False
    encounters: Collection[str] = ()  # a step in one of these may change the page
    campaigns: Collection[str] = ()  # besides its own


def place_of(table: Table, campaign: str, seat: str) -> str:
    """The address at which this seat finds the table now."""
    if seat == HOST:
        return "/"
    if seat == JOIN:
        return f"/campaigns/{quote(campaign)}/join"
    playing = table.campaigns.get(campaign).playing
    place = f"/encounters/{quote(playing)}" if playing else f"/campaigns/{quote(campaign)}"
    return f"{place}?{urlencode({'as': seat})}"


def seat_requests(table: Table, campaign: str) -> Part | None:
    """Who is asking the game master for a seat."""
    waiting = SeatRequests(table.campaigns, campaign).waiting()
    members = table.campaigns.roster(campaign).members if waiting else {}
    rows = [
        part(f"request-{r.code}", _PARTS + "request", campaign=campaign, code=r.code, name=members[r.seat].name)
        for r in waiting
        if r.seat in members
    ]
    return part("requests", _PARTS + "requests", rows) if rows else None


def _seating(request: HTTPConnection, campaign: str, tokens: dict[str, str], characters: list[Json]) -> list[Part]:
    site = site_for(request)

    def seat(name: str, label: str, claimed: bool | None = None) -> Part:
        link = site.link(tokens[name])
        # The picture of a code is fetched only when its row is opened. A new link must give it a new address.
        version = hashlib.sha256(link.encode()).hexdigest()[:8]
        data = {"campaign": campaign, "name": name, "label": label, "link": link, "claimed": claimed}
        return part(f"seat-{name}", _PARTS + "seat", version=version, **data)

    local = site.url.startswith("http://127.")
    return [
        part("address", _PARTS + "address", local=local, choices=site.choices(), picked=site.address),
        seat(JOIN, "One code for all the players"),
        *(seat(who["id"], who["name"], who["claimed"]) for who in characters if who["has_seat"]),
        seat("spectator", "Spectators and the TV"),
    ]


def _roster(campaign: Json) -> Part:
    id_ = campaign["id"]

    def rows(macro: str, characters: list[Json]) -> list[Part]:
        return [part(f"character-{who['id']}", _LISTS + macro, campaign=id_, character=who) for who in characters]

    heroes, foes = ([who for who in campaign["characters"] if who["foe"] == foe] for foe in (False, True))
    first = [*rows("damaged", campaign["damaged"]), *rows("character", heroes)]
    sides = [
        part("heroes", _LISTS + "heroes", first, any=bool(first)),
        part("foes", _LISTS + "foes", rows("character", foes), any=bool(foes)),
    ]
    return part(
        "roster", _LISTS + "roster", sides, campaign=id_, anybody=bool(heroes), players_edit=campaign["players_edit"]
    )


def _library(campaign: Json) -> Part | None:
    rows = [
        part(
            f"kept-{kept['kind']}-{kept['shelf']}-{kept['entry']['name']}",
            _LISTS + "kept",
            campaign=campaign["id"],
            **kept,
        )
        for kept in campaign["library"]
    ]
    return part("library", _LISTS + "library", rows, count=len(rows)) if rows else None


def _prepared(campaign: Json) -> Part:
    plans, rows = campaign["prepared"], []
    unfinished = [row for row in campaign["encounters"] if not row.get("ended", True)]
    in_play = next((row["name"] for row in unfinished if row["id"] == campaign["playing"]), None)
    for place, plan in enumerate(plans):
        entries = plan["scenario"].get(game_of(plan["kind"]).party.key) or []
        data = {key: plan[key] for key in ("id", "kind", "name")} | {"campaign": campaign["id"]}
        data |= {"cast": sum(entry.get("copies", 1) for entry in entries), "last": place == len(plans) - 1}
        rows.append(part(f"prepared-{plan['id']}", _LISTS + "plan", place=place, in_play=in_play, **data))
    return part("prepared", _LISTS + "prepared", rows, campaign=campaign["id"], any=bool(rows))


def _overview(request: HTTPConnection, campaign: Json) -> Page:
    id_, played = campaign["id"], campaign["encounters"]
    listed = [
        part(f"encounter-{row['id']}", _LISTS + "encounter", encounter=row, here=row["id"] == campaign["playing"])
        for row in played
    ]
    recent, earlier = listed[:RECENT_ENCOUNTERS], listed[RECENT_ENCOUNTERS:]
    lists = [
        part("recent", _LISTS + "recent", recent, any=bool(recent)),
        part("earlier", _LISTS + "earlier", earlier, count=len(earlier)) if earlier else None,
    ]
    encounters = part("encounters", _LISTS + "encounters", lists, warnings=campaign["warnings"])
    bin_ = part("bin", _LISTS + "bin", campaign=id_, rows=campaign["bin"]) if campaign["bin"] else None
    asking = seat_requests(context_of(request).table, id_)
    sections = [asking, _prepared(campaign), encounters, _roster(campaign), _library(campaign), bin_]
    left = part("records", _LISTS + "records", sections, campaign=id_, name=campaign["name"])
    seating = _seating(request, id_, campaign["seats"], campaign["characters"])
    screen = group(ROOT, [left, part("seats", _PARTS + "seats", seating)])
    status = 503 if campaign["damaged"] else 200
    return Page("campaign/overview.html", campaign["name"], screen, status, encounters=[row["id"] for row in played])


def main_page(request: HTTPConnection, id_: str) -> Page | str:
    """The game master's overview, or a player's lobby, or else the address to which this seat should go."""
    table = context_of(request).table
    seat = seat_in(table, request, id_)
    if seat == "gm":
        return _overview(request, overview(table, id_))
    campaign = table.campaigns.get(id_)
    if campaign.playing or seat == JOIN:
        return place_of(table, id_, seat)
    member = table.campaigns.roster(id_).members.get(seat)
    lobby = part("lobby", _PARTS + "lobby", campaign=id_, character=member and member.plain())
    played = [encounter.id for encounter in table.store.encounters(id_)]
    screen = group(ROOT, [lobby])
    return Page("campaign/lobby.html", campaign.name, screen, seated=member is not None, encounters=played)


def join_page(request: HTTPConnection, id_: str) -> Page | str:
    table = context_of(request).table
    held = seats_in(table, request, id_)
    if JOIN not in held:
        raise Forbidden("join_only", "This join link has been replaced. Ask your game master for the new one.")
    asked = SeatRequests(table.campaigns, id_).find(asking_token(request, id_))
    if asked and asked.answer == "granted":
        return f"/campaigns/{quote(id_)}/granted"
    lost = {grant.seat for grant in lost_seats(table, request) if grant.campaign == id_}

    def claim(member: Member) -> Part:
        state = "mine" if member.id in held else "taken" if member.claimed else "lost" if member.id in lost else "free"
        own = {"code": asked.code, "refused": bool(asked.answer)} if asked and asked.seat == member.id else None
        data = {"campaign": id_, "id": member.id, "name": member.name, "state": state, "request": own}
        return part(f"claim-{member.id}", _PARTS + "claim", **data)

    claims = [claim(member) for member in table.campaigns.roster(id_).members.values() if member.has_seat]
    screen = part(ROOT, _PARTS + "claims", claims, any=bool(claims))
    return Page("campaign/join.html", table.campaigns.get(id_).name, screen)


def seats_panel(request: HTTPConnection, id_: str) -> Page:
    table = context_of(request).table
    must_run_campaign(table, request, id_)
    characters = [member.plain() for member in table.campaigns.roster(id_).members.values()]
    seating = _seating(request, id_, table.store.seats(id_), characters)
    return Page("campaign/seats.html", table.campaigns.get(id_).name, group(ROOT, seating))
