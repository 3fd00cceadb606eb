"""A player's own sheet on the roster: its page, and the API for it."""

import asyncio

from fastapi import APIRouter, Request, Response

from hotfoot.core.refusal import Forbidden
from hotfoot.core.seat import can_have_seat
from hotfoot.table.campaigns import with_seat
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.own_sheets import change_own_sheet, locked_keys, version_of, why_locked
from hotfoot.table.roster import Member
from hotfoot.web.access import seat_in
from hotfoot.web.admission import takes
from hotfoot.web.campaign_screens import place_of
from hotfoot.web.context import context_of
from hotfoot.web.game import web_of
from hotfoot.web.notices import notices
from hotfoot.web.rendering import page
from hotfoot.web.wire import parse_json, read_body, reply

router = APIRouter()


def _own(request: Request, campaign: str) -> Member:
    table = context_of(request).table
    if not can_have_seat(seat := seat_in(table, request, campaign)):
        raise Forbidden("wrong_seat", "Only a player has a sheet of their own.")
    return with_seat(table.campaigns.roster(campaign), seat)


@router.get("/api/campaigns/{id}/sheet", **takes())
def show_own_sheet(request: Request, id: str) -> Response:
    """A player's own character. `locked` says why they cannot change it now, or is null."""
    member = _own(request, id)
    return reply(member.plain() | {"version": version_of(member), "locked": why_locked(context_of(request).table, id)})


@router.patch("/api/campaigns/{id}/sheet", **takes("Document"))
async def change_sheet(request: Request, id: str, version: str | None = None) -> Response:
    """A player changes some keys of their own sheet, between encounters and if the game master allows it."""
    member = await asyncio.to_thread(_own, request, id)
    changes = parse_json(await read_body(request, MAX_COMMAND_BYTES))
    changed = await asyncio.to_thread(change_own_sheet, context_of(request).table, id, member.id, changes, version)
    return reply(changed.plain())


@router.get("/campaigns/{id}/sheet", include_in_schema=False)
def sheet_page(request: Request, id: str, saved: bool = False) -> Response:
    table, member = context_of(request).table, _own(request, id)
    values = {"campaign": table.campaigns.get(id), "member": member, "choices": web_of(member.kind).choices}
    values |= {
        "why_locked": why_locked(table, id),
        "locked": locked_keys(member),
        "back": place_of(table, id, member.id),
    }
    values |= {"version": version_of(member), "saved": saved}
    return page("campaign/own_sheet.html", notices=notices(request, id, member.id, past=True), **values)
