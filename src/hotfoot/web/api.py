"""The HTTP API. Bodies are read by hand so that their errors are the same sentences as the CLI's."""

import asyncio
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import APIRouter, Query, Request, Response

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Record, between
from hotfoot.table.commands import MAX_COMMAND_BYTES, RequestId
from hotfoot.table.log.export import export
from hotfoot.table.log.recap import recap
from hotfoot.table.log.verify import verify_encounter
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.step import MAX_SEQ
from hotfoot.table.table import Table
from hotfoot.web.access import must_be_host, seat_at
from hotfoot.web.context import context_of
from hotfoot.web.openapi import described
from hotfoot.web.wire import read_as, read_body, reply

router = APIRouter(prefix="/api")

MAX_LOG_PAGE = 500


class Markdown(Response):
    media_type = "text/markdown"


@lru_cache(maxsize=64)
def _verdict_at(table: Table, id_: str, seq: int) -> Json:
    """Cached, since every screen asks as the encounter ends, and checking a long log takes seconds."""
    return verify_encounter(table, id_)


def verdict_for(table: Table, id_: str, seat: Seat) -> Json:
    head = table.store.head(id_)
    if not head.ended:
        seat.must_be_gm("check an encounter that is still being played")
    return _verdict_at(table, id_, head.seq)


def _zone(name: str) -> ZoneInfo | None:
    """None stands for the server's own zone, which is also used if this computer does not know the name."""
    try:
        return ZoneInfo(name)
    except (ValueError, OSError, ZoneInfoNotFoundError):
        return None


@dataclass(slots=True, kw_only=True)
class Envelope(Record):
    request_id: RequestId
    command: Any
    expected_seq: Annotated[int, between(0, MAX_SEQ)] | None = None


@dataclass(slots=True, kw_only=True)
class OddsRequest(Record):
    command: Any


@router.post("/encounters/{id}/commands", **described("Result", body=Envelope))
async def send_command(request: Request, id: str) -> Response:
    """Run a command. A repeated `request_id` returns the first result; a stale `expected_seq` is a 409."""
    context = context_of(request)
    body = await read_body(request, MAX_COMMAND_BYTES)

    def run() -> tuple[Snapshot, Seat]:
        seat = seat_at(context.table, request, id)
        sent = read_as(Envelope, body)
        return context.table.do(id, seat, sent.command, sent.request_id, sent.expected_seq), seat

    snapshot, seat = await context.hub.commit(id, run)
    return Response(snapshot.result_as_json(seat), media_type="application/json")


@router.get("/encounters/{id}", **described("View"))
def show_encounter(request: Request, id: str) -> Response:
    """The seat's view. The WebSocket at `/api/encounters/{id}/live` sends it on connecting and after every step."""
    table = context_of(request).table
    seat = seat_at(table, request, id)
    return reply(table.head(id).view(seat))


@router.post("/encounters/{id}/odds", **described("Odds", body=OddsRequest))
async def show_odds(request: Request, id: str) -> Response:
    """The exact odds of a command, or the refusal that it would meet. Nothing is rolled or changed."""
    table = context_of(request).table
    seat = await asyncio.to_thread(seat_at, table, request, id)
    sent = read_as(OddsRequest, await read_body(request, MAX_COMMAND_BYTES))
    return reply(await asyncio.to_thread(table.odds, id, seat, sent.command))


@router.get("/encounters/{id}/log", **described("Log"))
def show_log(
    request: Request,
    id: str,
    before: Annotated[int | None, Query(ge=1, le=MAX_SEQ)] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_LOG_PAGE)] = 100,
) -> Response:
    """The newest `limit` steps before step `before`, oldest first, as this seat may see them."""
    table = context_of(request).table
    return reply({"id": id, "steps": table.log(id, seat_at(table, request, id), before, limit)})


@router.get("/encounters/{id}/export", **described("Document"))
def export_encounter(request: Request, id: str) -> Response:
    """The whole log, for the game master. The secret of a live encounter is left out."""
    table = context_of(request).table
    return reply(export(table, id, seat_at(table, request, id)))


@router.get("/encounters/{id}/recap", response_class=Markdown, **described(None))
def show_recap(request: Request, id: str, tz: Annotated[str, Query(max_length=64)] = "") -> Response:
    """The story in Markdown, as this seat saw it. Its date is in the time zone `tz`, such as Europe/Paris."""
    table = context_of(request).table
    return Markdown(recap(table, id, seat_at(table, request, id), _zone(tz)))


@router.get("/encounters/{id}/verdict", **described("Document"))
def show_verdict(request: Request, id: str) -> Response:
    """Whether the dice and the steps check out. Open to every seat once the encounter has ended."""
    table = context_of(request).table
    return reply(verdict_for(table, id, seat_at(table, request, id)))


@router.get("/encounters", **described("Document", seated=False))
def list_encounters(request: Request) -> Response:
    """Every encounter, the newest first. Needs the host's token."""
    table = context_of(request).table
    must_be_host(table, request)
    return reply({"encounters": table.listing()})
