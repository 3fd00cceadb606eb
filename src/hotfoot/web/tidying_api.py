"""The HTTP API for renaming an encounter, and for the bin."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from hotfoot.core.shapes import Json, Name, Record
from hotfoot.table.prepared import Prepared
from hotfoot.table.table import Table
from hotfoot.web.admission import campaign_run, run_by, sent, takes
from hotfoot.web.campaign_api import overview
from hotfoot.web.context import context_of
from hotfoot.web.wire import reply

router = APIRouter(prefix="/api")


@dataclass(slots=True, kw_only=True)
class NewName(Record):
    name: Name


@router.patch("/encounters/{id}", **takes(NewName))
async def rename_encounter(request: Request, id: str) -> Response:
    """Rename it. Its id and its log stay as they are."""

    def rename(table: Table, asked: NewName) -> Json:
        table.campaigns.rename_encounter(id, asked.name)
        return {"id": id, "name": asked.name}

    return reply(await sent(request, await asyncio.to_thread(campaign_run, request, id), NewName, rename))


@router.delete("/encounters/{id}", **takes())
def delete_encounter(request: Request, id: str) -> Response:
    """Put it in its campaign's bin. The roster stays as it is."""
    campaign_run(request, id)
    context_of(request).table.bin.delete_encounter(id)
    return reply({"id": id, "deleted": True})


@router.post("/encounters/{id}/restore", **takes())
def restore_encounter(request: Request, id: str) -> Response:
    """Take it out of the bin. The players stay where they are."""
    campaign_run(request, id)
    context_of(request).table.bin.restore_encounter(id)
    return reply({"id": id, "deleted": False})


@router.delete("/campaigns/{id}/prepared/{prepared}", **takes())
def delete_prepared(request: Request, id: str, prepared: str) -> Response:
    """Put it in the campaign's bin."""
    table = run_by(request, id)
    with table.campaigns.locked(id):
        Prepared(table.store, id).delete(prepared)
    return reply(overview(table, id))


@router.post("/campaigns/{id}/prepared/{prepared}/restore", **takes())
def restore_prepared(request: Request, id: str, prepared: str) -> Response:
    """Take it out of the bin."""
    table = run_by(request, id)
    with table.campaigns.locked(id):
        Prepared(table.store, id).restore(prepared)
    return reply(overview(table, id))


@router.delete("/campaigns/{id}/bin", **takes())
def empty_campaigns_bin(request: Request, id: str) -> Response:
    """Erase the campaign's deleted encounters for good."""
    table = run_by(request, id)
    table.bin.empty_campaign(id)
    return reply(overview(table, id))


@router.delete("/campaigns/{id}", **takes())
def delete_campaign(request: Request, id: str) -> Response:
    """Put it in the bin, with its encounters. Its links open nothing until it is restored."""
    run_by(request, id, even_binned=True).bin.delete_campaign(id)
    return reply({"id": id, "deleted": True})


@router.post("/campaigns/{id}/restore", **takes())
def restore_campaign(request: Request, id: str) -> Response:
    """Take it out of the bin, as it was."""
    table = run_by(request, id, even_binned=True)
    table.bin.restore_campaign(id)
    return reply(overview(table, id))


@router.delete("/bin", **takes())
def empty_bin(request: Request) -> Response:
    """Erase every deleted campaign for good. Needs the host's token."""
    run_by(request, None).bin.empty()
    return reply({"bin": []})
