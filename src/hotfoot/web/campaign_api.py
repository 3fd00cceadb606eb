"""The HTTP API for campaigns: the roster, the seats, and bringing files in."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response

from hotfoot.core.refusal import Forbidden, TooLarge
from hotfoot.core.shapes import Json, Name, Record, Ref
from hotfoot.files.text import encoding_warnings, with_warnings
from hotfoot.sheets.scenario import MAX_BYTES as MAX_SCENARIO_BYTES
from hotfoot.table.campaigns import JOIN
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.importing import enrol, exported_steps, is_export, start
from hotfoot.table.roster import DamagedSheet
from hotfoot.table.table import Table
from hotfoot.web.access import must_be_host, must_run_campaign, remember, seats_in
from hotfoot.web.context import context_of
from hotfoot.web.openapi import described
from hotfoot.web.wire import MAX_UPLOAD_BYTES, parse_json, read_as, read_body, reply

router = APIRouter(prefix="/api")

MAX_UPLOAD_VALUES = 500_000  # each takes far more memory parsed than written

T = TypeVar("T")
Filename = Annotated[str, Query(max_length=255)]


@dataclass(slots=True, kw_only=True)
class NewCampaign(Record):
    name: Name


@dataclass(slots=True, kw_only=True)
class CampaignChanges(Record):
    name: Name | None = None
    playing: str | None = None  # an encounter's id


@dataclass(slots=True, kw_only=True)
class NewCharacter(Record):
    kind: str
    sheet: Any


@dataclass(slots=True, kw_only=True)
class Healing(Record):
    character: Ref | None = None  # everybody, if left out


@dataclass(slots=True, kw_only=True)
class Claim(Record):
    character: Ref


def _takes(record: type, status: int = 200) -> dict[str, Any]:
    return described("Document", body=record, status=status, seated=False)


async def _admitted(request: Request, id_: str | None, limit: int, run: Callable[[Table, bytes], T]) -> T:
    """Reads the body and runs `run`, but only for the campaign's game master, or the host if there is no campaign."""
    context = context_of(request)
    table = context.table
    if id_ is None:
        await asyncio.to_thread(must_be_host, table, request)
    else:
        await asyncio.to_thread(must_run_campaign, table, request, id_)
    async with context.importing if limit == MAX_UPLOAD_BYTES else nullcontext():
        return await asyncio.to_thread(run, table, await read_body(request, limit))


async def _sent(request: Request, id_: str | None, record: type[T], run: Callable[[Table, T], Json]) -> Json:
    return await _admitted(request, id_, MAX_COMMAND_BYTES, lambda table, body: run(table, read_as(record, body)))


def overview(table: Table, id_: str) -> Json:
    """All of a campaign, for its game master."""
    campaign, roster = table.campaigns.get(id_), table.campaigns.roster(id_)
    return {
        "id": campaign.id,
        "name": campaign.name,
        "playing": campaign.playing,
        "characters": [member.plain() for member in roster.members.values()],
        "damaged": [{"id": who} | DamagedSheet(id_, who).as_json() for who in roster.damaged],
        "warnings": [f"{trouble} Until then, the roster lacks what happened there." for trouble in roster.unread],
        "encounters": table.listing(id_),
        "seats": table.store.seats(id_),
    }


@router.get("/campaigns", **described("Document", seated=False))
def list_campaigns(request: Request) -> Response:
    """Every campaign, the newest first. Needs the host's token."""
    table = context_of(request).table
    must_be_host(table, request)
    return reply({"campaigns": [{"id": c.id, "name": c.name, "playing": c.playing} for c in table.campaigns.all()]})


@router.post("/campaigns", **_takes(NewCampaign, 201))
async def create_campaign(request: Request) -> Response:
    """Needs the host's token."""
    made = await _sent(request, None, NewCampaign, lambda t, sent: overview(t, t.campaigns.create(sent.name).id))
    return reply(made, 201)


@router.get("/campaigns/{id}", **described("Document", seated=False))
def show_campaign(request: Request, id: str) -> Response:
    """The roster, the encounters and the seats' tokens, for the game master.

    A damaged sheet makes it a 503, whose body holds the rest beside the `error`.
    """
    table = context_of(request).table
    must_run_campaign(table, request, id)
    whole = overview(table, id)
    return reply(whole | {"error": whole["damaged"][0]["error"]}, 503) if whole["damaged"] else reply(whole)


@router.patch("/campaigns/{id}", **_takes(CampaignChanges))
async def change_campaign(request: Request, id: str) -> Response:
    """Rename it, or bring the table to one of its encounters."""

    def change(table: Table, sent: CampaignChanges) -> Json:
        with table.store.database.transaction():
            if sent.name is not None:
                table.campaigns.rename(id, sent.name)
            if sent.playing is not None:
                table.campaigns.gather(id, table.head(sent.playing))
        return overview(table, id)

    return reply(await _sent(request, id, CampaignChanges, change))


@router.post("/campaigns/{id}/characters", **_takes(NewCharacter, 201))
async def add_character(request: Request, id: str) -> Response:
    """`sheet` is written like an entry of a scenario of that `kind`."""

    def add(table: Table, sent: NewCharacter) -> Json:
        with table.campaigns.changing(id) as roster:
            return roster.add(sent.kind, sent.sheet).plain()

    return reply(await _sent(request, id, NewCharacter, add), 201)


@router.patch("/campaigns/{id}/characters/{character}", **described("Document", body="Document", seated=False))
async def change_character(request: Request, id: str, character: str) -> Response:
    """Change some keys of a sheet. An encounter that has begun keeps its own copy."""

    def change(table: Table, body: bytes) -> Json:
        with table.campaigns.changing(id) as roster:
            return roster.change(character, parse_json(body)).plain()

    return reply(await _admitted(request, id, MAX_COMMAND_BYTES, change))


@router.delete("/campaigns/{id}/characters/{character}", **described("Document", seated=False))
def remove_character(request: Request, id: str, character: str) -> Response:
    """Take a character off the roster. Their link stops working."""
    table = context_of(request).table
    must_run_campaign(table, request, id)
    with table.campaigns.changing(id) as roster:
        roster.remove(character)
    return reply(overview(table, id))


@router.post("/campaigns/{id}/heal", **_takes(Healing))
async def heal(request: Request, id: str) -> Response:
    """A full heal, for one character or for everybody."""

    def heal_them(table: Table, sent: Healing) -> Json:
        with table.campaigns.changing(id) as roster:
            roster.heal(sent.character)
        return overview(table, id)

    return reply(await _sent(request, id, Healing, heal_them))


@router.post("/campaigns/{id}/seats/{seat}/release", **described("Document", seated=False))
def release_seat(request: Request, id: str, seat: str) -> Response:
    """Give a seat, or the `join` link, a new token. Whoever held the old one is shut out at once."""
    table = context_of(request).table
    held = must_run_campaign(table, request, id)
    grant = table.campaigns.release(id, seat)
    response = reply({"seat": seat, "token": grant.token})
    if seat == "gm" and held:  # a game master who replaces their own link stays signed in
        remember(request, response, grant)
    return response


@router.post("/campaigns/{id}/claim", **_takes(Claim))
async def claim(request: Request, id: str) -> Response:
    """With the `join` token: take a free character's seat, and get its token."""
    table = context_of(request).table
    if JOIN not in await asyncio.to_thread(seats_in, table, request, id):
        raise Forbidden("join_only", "Characters are claimed from the join link.")
    sent = read_as(Claim, await read_body(request, MAX_COMMAND_BYTES))
    grant = await asyncio.to_thread(table.campaigns.claim, id, sent.character)
    response = reply({"seat": grant.seat, "token": grant.token})
    remember(request, response, grant)
    return response


@router.post("/encounters", **described("Created", body="Scenario", status=201, seated=False))
async def create_encounter(request: Request, filename: Filename = "scenario", campaign: str | None = None) -> Response:
    """Start an encounter from a scenario in JSON or YAML. Needs the host's token, or the `campaign`'s game master's."""

    def create(table: Table, body: bytes) -> Json:
        return with_warnings(table.created(start(table, body, filename, campaign)), encoding_warnings(body, filename))

    return reply(await _admitted(request, campaign, MAX_SCENARIO_BYTES, create), 201)


@router.post("/import", **described("Document", body="Document", seated=False))
async def import_file(
    request: Request,
    filename: Filename = "The file",
    campaign: str | None = None,
    dry_run: bool = False,
    foe: Annotated[list[int] | None, Query()] = None,
) -> Response:
    """Import characters, or an exported encounter. Needs the host's token, or the `campaign`'s game master's."""

    def bring_in(table: Table, body: bytes) -> Json:
        if not is_export(body, filename):
            return enrol(table, body, filename, campaign, dry_run, foe or ())
        if sum(map(body.count, (b",", b"[", b"{"))) > MAX_UPLOAD_VALUES:
            raise TooLarge("too_large", "This log is too long to upload. `hotfoot import` can take it.")
        steps = exported_steps(body, filename)
        result = {"steps": len(steps)} if dry_run else table.created(table.add(steps, campaign=campaign))
        return with_warnings(result, encoding_warnings(body, filename))

    return reply(await _admitted(request, campaign, MAX_UPLOAD_BYTES, bring_in))
