"""The HTTP API for taking a seat, asking for one, and releasing one."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from hotfoot.core.refusal import Forbidden
from hotfoot.core.shapes import Flag, Json, Record, Ref
from hotfoot.table.campaigns import JOIN
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.seat_requests import SeatRequests
from hotfoot.table.store.store import Grant
from hotfoot.table.table import Table
from hotfoot.web.access import ASKING, asking_token, lost_seats, must_run_campaign, remember, seats_in
from hotfoot.web.admission import sent, takes
from hotfoot.web.context import context_of
from hotfoot.web.wire import read_as, read_body, reply

router = APIRouter(prefix="/api/campaigns/{id}")


@dataclass(slots=True, kw_only=True)
class Claim(Record):
    character: Ref


@dataclass(slots=True, kw_only=True)
class RequestAnswer(Record):
    granted: Flag


async def _wanted(request: Request, id_: str) -> str:
    if JOIN not in await asyncio.to_thread(seats_in, context_of(request).table, request, id_):
        raise Forbidden("join_only", "Characters are claimed from the join link.")
    return read_as(Claim, await read_body(request, MAX_COMMAND_BYTES)).character


@router.post("/claim", **takes(Claim))
async def claim(request: Request, id: str) -> Response:
    """With the `join` token: take a free character's seat, and get its token."""
    table, character = context_of(request).table, await _wanted(request, id)
    released = [lost.seat for lost in await asyncio.to_thread(lost_seats, table, request) if lost.campaign == id]
    grant = await asyncio.to_thread(table.campaigns.claim, id, character, released)
    response = reply({"seat": grant.seat, "token": grant.token})
    remember(request, response, grant)
    return response


@router.post("/requests", **takes(Claim, 201))
async def ask_for_seat(request: Request, id: str) -> Response:
    """With the `join` token, from a browser: ask the game master for a seat. Gives the request's `code`."""
    requests = SeatRequests(context_of(request).table.campaigns, id)
    asked = await asyncio.to_thread(requests.ask, await _wanted(request, id), asking_token(request, id))
    response = reply({"code": asked.code, "character": asked.seat}, 201)
    remember(request, response, Grant(asked.token, id, ASKING))
    return response


@router.post("/requests/{code}", **takes(RequestAnswer))
async def answer_request(request: Request, id: str, code: str) -> Response:
    """Grant or refuse a request for a seat."""

    def answer(table: Table, said: RequestAnswer) -> Json:
        SeatRequests(table.campaigns, id).answer(code, said.granted)
        return {"code": code, "granted": said.granted}

    return reply(await sent(request, id, RequestAnswer, answer))


@router.post("/seats/{seat}/release", **takes())
def release_seat(request: Request, id: str, seat: str) -> Response:
    """Give a seat, or the `join` link, a new token. Whoever held the old one is shut out at once."""
    table = context_of(request).table
    held = must_run_campaign(table, request, id)
    grant = table.campaigns.release(id, seat)
    response = reply({"seat": seat, "token": grant.token})
    if seat == "gm" and held:  # a game master who replaces their own link stays signed in
        remember(request, response, grant)
    return response
