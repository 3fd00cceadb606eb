"""Reading a game master's request about a campaign. Nobody else's body is read at all."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated, Any, TypeVar

from fastapi import Query, Request

from hotfoot.core.shapes import Json
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.table import Table
from hotfoot.web.access import must_be_host, must_run_campaign, seat_at
from hotfoot.web.context import context_of
from hotfoot.web.openapi import described
from hotfoot.web.wire import MAX_UPLOAD_BYTES, read_as, read_body

T = TypeVar("T")
Filename = Annotated[str, Query(max_length=255)]


def takes(record: type | str | None = None, status: int = 200) -> dict[str, Any]:
    """The OpenAPI keywords of a route that replies with a plain document."""
    return described("Document", body=record, status=status, seated=False)


def run_by(request: Request, campaign: str | None, even_binned: bool = False) -> Table:
    """The table, but only for the campaign's game master, or the host if there is no campaign."""
    table = context_of(request).table
    if campaign is None:
        must_be_host(table, request)
    else:
        must_run_campaign(table, request, campaign, even_binned)
    return table


def campaign_run(request: Request, encounter: str) -> str:
    """An encounter's campaign, but only for its game master."""
    table = context_of(request).table
    seat_at(table, request, encounter).must_be_gm("do that")
    return table.store.encounter(encounter, even_binned=True).campaign


async def admitted(request: Request, campaign: str | None, limit: int, run: Callable[[Table, bytes], T]) -> T:
    """Reads the body and runs `run`, for those whom `run_by` admits."""
    table = await asyncio.to_thread(run_by, request, campaign)
    async with context_of(request).importing if limit == MAX_UPLOAD_BYTES else nullcontext():
        return await asyncio.to_thread(run, table, await read_body(request, limit))


async def sent(request: Request, campaign: str | None, record: type[T], run: Callable[[Table, T], Json]) -> Json:
    return await admitted(request, campaign, MAX_COMMAND_BYTES, lambda table, body: run(table, read_as(record, body)))
