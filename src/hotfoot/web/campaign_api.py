"""The HTTP API for a campaign and its roster."""

import asyncio
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Flag, Json, Name, Record, Ref
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.library import Library
from hotfoot.table.prepared import Prepared
from hotfoot.table.roster import DamagedSheet
from hotfoot.table.seat_requests import SeatRequests
from hotfoot.table.table import Table
from hotfoot.web.admission import admitted, campaign_run, run_by, sent, takes
from hotfoot.web.wire import parse_json, reply

router = APIRouter(prefix="/api")


@dataclass(slots=True, kw_only=True)
class NewCampaign(Record):
    name: Name


@dataclass(slots=True, kw_only=True)
class CampaignChanges(Record):
    name: Name | None = None
    playing: str | None = None  # an encounter's id
    players_edit: Flag | None = None  # whether they may change their own sheets between encounters


@dataclass(slots=True, kw_only=True)
class NewCharacter(Record):
    kind: str
    sheet: Any


@dataclass(slots=True, kw_only=True)
class Healing(Record):
    character: Ref | None = None  # everybody, if left out
    foes: Flag = True  # whether everybody includes them


@dataclass(slots=True, kw_only=True)
class Keeping(Record):
    actor: Name  # their id in the encounter


def _troubles(table: Table, playing: str | None) -> list[str]:
    """The list of encounters parses no state, so damage to the one in play is looked for here."""
    try:
        if playing:
            table.head(playing).must_be_whole()
    except Refusal as trouble:
        return [trouble.message]
    return []


def overview(table: Table, id_: str) -> Json:
    """All of a campaign, for its game master."""
    campaign, roster = table.campaigns.get(id_), table.campaigns.roster(id_)
    return {
        "id": campaign.id,
        "name": campaign.name,
        "playing": campaign.playing,
        "players_edit": bool(campaign.players_edit),
        "library": Library(table.store, id_).all(),
        "characters": [member.plain() for member in roster.members.values()],
        "damaged": [{"id": who} | DamagedSheet(id_, who).as_json() for who in roster.damaged],
        "warnings": _troubles(table, campaign.playing),
        "encounters": table.listing(id_),
        "prepared": [plan.plain() for plan in Prepared(table.store, id_).waiting()],
        "bin": table.bin.of_campaign(id_),
        "seats": table.store.seats(id_),
        "requests": [{"code": r.code, "character": r.seat} for r in SeatRequests(table.campaigns, id_).waiting()],
    }


@router.get("/campaigns", **takes())
def list_campaigns(request: Request) -> Response:
    """Every campaign, the newest first, and those in the `bin`. Needs the host's token."""
    table = run_by(request, None)
    demo = table.campaigns.samples()
    live = [{"id": c.id, "name": c.name, "playing": c.playing, "sample": c.id in demo} for c in table.campaigns.all()]
    binned = [{"id": c.id, "name": c.name, "deleted": c.binned} for c in table.campaigns.all(binned=True)]
    return reply({"campaigns": live, "bin": binned})


@router.post("/campaigns", **takes(NewCampaign, 201))
async def create_campaign(request: Request) -> Response:
    """Needs the host's token."""
    made = await sent(request, None, NewCampaign, lambda t, asked: overview(t, t.campaigns.create(asked.name).id))
    return reply(made, 201)


@router.get("/campaigns/{id}", **takes())
def show_campaign(request: Request, id: str) -> Response:
    """The roster, the encounters and the seats' tokens, for the game master.

    A damaged sheet makes it a 503, whose body holds the rest beside the `error`.
    """
    table = run_by(request, id)
    whole = overview(table, id)
    return reply(whole | {"error": whole["damaged"][0]["error"]}, 503) if whole["damaged"] else reply(whole)


@router.patch("/campaigns/{id}", **takes(CampaignChanges))
async def change_campaign(request: Request, id: str) -> Response:
    """Rename it, bring the players to one of its encounters, or say whether they may edit their sheets."""

    def change(table: Table, asked: CampaignChanges) -> Json:
        with table.store.database.transaction():
            if asked.name is not None:
                table.campaigns.rename(id, asked.name)
            if asked.players_edit is not None:
                table.campaigns.let_players_edit(id, asked.players_edit)
            if asked.playing is not None:
                table.arrivals.bring_players(id, asked.playing)
        return overview(table, id)

    return reply(await sent(request, id, CampaignChanges, change))


@router.post("/campaigns/{id}/characters", **takes(NewCharacter, 201))
async def add_character(request: Request, id: str) -> Response:
    """`sheet` is written like an entry of a scenario of that `kind`."""

    def add(table: Table, asked: NewCharacter) -> Json:
        with table.campaigns.changing(id) as roster:
            return roster.add(asked.kind, asked.sheet).plain()

    return reply(await sent(request, id, NewCharacter, add), 201)


@router.patch("/campaigns/{id}/characters/{character}", **takes("Document"))
async def change_character(request: Request, id: str, character: str) -> Response:
    """Change some keys of a sheet. An encounter that has begun keeps its own copy."""

    def change(table: Table, body: bytes) -> Json:
        with table.campaigns.changing(id) as roster:
            return roster.change(character, parse_json(body)).plain()

    return reply(await admitted(request, id, MAX_COMMAND_BYTES, change))


@router.delete("/campaigns/{id}/characters/{character}", **takes())
def remove_character(request: Request, id: str, character: str) -> Response:
    """Take a character off the roster. Their link stops working."""
    table = run_by(request, id)
    with table.campaigns.changing(id) as roster:
        roster.remove(character)
    return reply(overview(table, id))


@router.delete("/campaigns/{id}/library/{kind}/{shelf}", **takes())
def remove_from_library(request: Request, id: str, kind: str, shelf: str, name: str = "") -> Response:
    """Take the entry of that `name` out of the library. The sheets that have it keep it."""
    table = run_by(request, id)
    with table.campaigns.locked(id):
        Library(table.store, id).remove(kind, shelf, name)
    return reply(overview(table, id))


@router.post("/campaigns/{id}/heal", **takes(Healing))
async def heal(request: Request, id: str) -> Response:
    """A full heal, for one character or for everybody."""

    def heal_them(table: Table, asked: Healing) -> Json:
        with table.campaigns.changing(id) as roster:
            roster.heal(asked.character, asked.foes)
        return overview(table, id)

    return reply(await sent(request, id, Healing, heal_them))


@router.post("/encounters/{id}/keep", **takes(Keeping))
async def keep_foe(request: Request, id: str) -> Response:
    """Put somebody from an encounter on its campaign's roster, with their wounds. Gives the roster's character."""
    campaign = await asyncio.to_thread(campaign_run, request, id)
    return reply(await sent(request, campaign, Keeping, lambda table, asked: table.keep(id, asked.actor).plain()))
