"""The bar above an encounter's pages, with what a seat needs to know of the rest of the campaign.

It has a socket of its own, which a player with one character at the live table does without.
"""

from contextlib import suppress
from urllib.parse import quote, urlencode

from markupsafe import Markup
from starlette.requests import HTTPConnection

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.table.campaigns import Campaign
from hotfoot.table.roster import Roster
from hotfoot.table.table import Table
from hotfoot.web.access import characters_held, seat_in
from hotfoot.web.campaign_screens import Page, place_of, seat_requests
from hotfoot.web.context import context_of
from hotfoot.web.parts import ROOT, Part, group, html_of, part
from hotfoot.web.rendering import macro
from hotfoot.web.screens import cue_for

_NOTICES = "notices.html:"


def _about_the_encounter(table: Table, campaign: Campaign, id_: str) -> Part | None:
    """For the game master: that the players are not here, or that the roster has moved on."""
    encounter = table.store.encounter(id_)
    if encounter.campaign != campaign.id:
        return None
    if encounter.is_copy:
        return part("copy", _NOTICES + "copy", campaign=campaign.id)
    head, where = table.head(id_), {"campaign": campaign.id, "id": id_}
    if campaign.playing != id_:
        there = campaign.playing and {"id": campaign.playing, "name": table.store.encounter(campaign.playing).name}
        return None if head.step.ended else part("elsewhere", _NOTICES + "elsewhere", there=there, **where)
    stale = table.arrivals.unlike_the_roster(campaign.id, head)
    return part("behind", _NOTICES + "behind", names=stale, **where) if stale else None


def _cue(table: Table, campaign: Campaign, seat: str) -> str | None:
    with suppress(Refusal):  # a damaged encounter calls nobody
        return cue_for(table.head(campaign.playing), Seat(seat)) if campaign.playing else None
    return None


def _bar(request: HTTPConnection, id_: str, seat: str, at: str | None, past: bool) -> Page:
    table = context_of(request).table
    campaign = table.campaigns.get(id_)
    parts: list[Part | None] = []
    if seat == "gm":
        parts.append(seat_requests(table, id_))
        with suppress(Refusal):  # the page itself says what is wrong with the encounter
            parts.append(_about_the_encounter(table, campaign, at) if at and not past else None)
        return Page("", campaign.name, group(ROOT, parts))
    watched, switches = [campaign] if past else [], []
    if past and Seat(seat).character and (cue := _cue(table, campaign, seat)):
        parts.append(part("wanted", _NOTICES + "wanted", place=place_of(table, id_, seat), cue=cue))
    for grant in characters_held(table, request) if Seat(seat).character else []:
        other = table.campaigns.get(grant.campaign, even_binned=True)
        if (grant.campaign, grant.seat) == (id_, seat) or other.binned:
            continue
        if member := Roster(table.store, other.id, only=[grant.seat]).members.get(grant.seat):
            watched.append(other)
            data = {"name": member.name, "campaign": other.name if other.id != id_ else None}
            data |= {"place": place_of(table, other.id, grant.seat), "cue": _cue(table, other, grant.seat)}
            switches.append(part(f"switch-{other.id}/{grant.seat}", _NOTICES + "switch", **data))
    parts.append(part("switches", _NOTICES + "switches", sorted(switches)) if switches else None)
    playing = [each.playing for each in watched if each.playing]
    return Page("", campaign.name, group(ROOT, parts), encounters=playing, campaigns=[each.id for each in watched])


def notices_page(request: HTTPConnection, id_: str) -> Page | str:
    """A page about the past gives `since`, where the players were when it opened, and leaves when they move on."""
    table, asked = context_of(request).table, request.query_params
    seat = seat_in(table, request, id_)
    playing = table.campaigns.get(id_).playing
    if "since" in asked and playing not in (None, asked["since"]) and not Seat(seat).runs_the_game:
        return place_of(table, id_, seat)
    return _bar(request, id_, seat, asked.get("at"), past="since" in asked)


def notices(request: HTTPConnection, campaign: str, seat: str, at: str | None = None, past: bool = False) -> Markup:
    """The bar as a page starts with it."""
    bar = _bar(request, campaign, seat, at, past)
    query = {"page": "notices", "as": seat} | ({"at": at} if at else {})
    if past:
        query["since"] = context_of(request).table.campaigns.get(campaign).playing or ""
    live = seat == "gm" or past or bar.campaigns
    socket = f"/campaigns/{quote(campaign)}/screen?{urlencode(query)}" if live else None
    return macro(_NOTICES + "bar")(socket, html_of(bar.screen))
