"""The dialog in which a schtick is written, or taken from the campaign's library. None of this saves anything."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Request, Response

from hotfoot.core.refusal import BadInput
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Record, length
from hotfoot.games.fight.combatant import called
from hotfoot.games.fight.party import FENG_SHUI
from hotfoot.games.fight.schticks import MAX_TEXT, SCHTICK, Schtick
from hotfoot.games.fight.sentences import MOMENTS
from hotfoot.games.fight.tables import TEMPLATES, Pool
from hotfoot.games.fight.web.blanks import DEEDS, NUMBERS, Blanks, Row, Typed, rows_of, schtick_of
from hotfoot.games.fight.web.patterns import PATTERNS
from hotfoot.games.fight.web.reading import read_back
from hotfoot.table.commands import MAX_COMMAND_BYTES
from hotfoot.table.library import Library, shelved
from hotfoot.web.access import grants_of, seat_at, seat_in
from hotfoot.web.context import context_of
from hotfoot.web.rendering import macro, render
from hotfoot.web.wire import read_as, read_body, reply

T = TypeVar("T")
Names = Annotated[list[Typed], length(None, 100)]

router = APIRouter(include_in_schema=False)


@dataclass(slots=True, kw_only=True)
class Owner(Record):
    """The sheet that the schtick is for, as its form now stands."""

    pool: Pool = "fortune"
    attacks: Names = field(default_factory=list)
    weapons: Names = field(default_factory=list)
    skills: Names = field(default_factory=list)
    schticks: Names = field(default_factory=list)  # its others
    points: float = 0

    @property
    def sheet(self) -> Json:
        named = {"attacks": self.attacks, "skills": self.skills, "weapons": [{"name": name} for name in self.weapons]}
        return {**named, "pool": self.pool, "max_fortune": self.points}


@dataclass(slots=True, kw_only=True)
class Choosing(Record):
    owner: Owner
    shelf: Literal["schticks", "weapons"]


@dataclass(slots=True, kw_only=True)
class Opening(Record):
    owner: Owner
    pattern: Typed | None = None
    schtick: Schtick | None = None


@dataclass(slots=True, kw_only=True)
class Reading(Record):
    owner: Owner
    blanks: Blanks


async def _sent(request: Request, record: type[T]) -> T:
    await asyncio.to_thread(grants_of, context_of(request).table, request)
    return read_as(record, await read_body(request, MAX_COMMAND_BYTES))


def _kept(request: Request, shelf: str) -> list[Json]:
    """The library holds the foes' secrets too, so a player is offered only what is on the heroes' sheets."""
    table, asked = context_of(request).table, request.query_params
    if encounter := asked.get("encounter"):
        seat, campaign = seat_at(table, request, encounter), table.store.encounter(encounter).campaign
    elif campaign := asked.get("campaign", ""):
        seat = Seat(seat_in(table, request, campaign))
    else:
        return []
    if seat.is_gm:
        library = Library(table.store, campaign).all()
        return [kept["entry"] for kept in library if (kept["kind"], kept["shelf"]) == (FENG_SHUI.kind, shelf)]
    members = table.campaigns.roster(campaign).of_system(FENG_SHUI) if seat.character else []
    entries = shelved(FENG_SHUI, [member.sheet for member in members if member.has_seat])
    return [entries[key] for key in sorted(entries) if key[0] == shelf]


@router.post("/fight/writer/choices")
async def choices(request: Request) -> Response:
    asked = await _sent(request, Choosing)
    kept = await asyncio.to_thread(_kept, request, asked.shelf)
    if asked.shelf == "schticks":
        kept = [entry for entry in kept if not called(entry["name"], asked.owner.schticks)]
    values = {"shelf": asked.shelf, "kept": kept, "patterns": PATTERNS, "sheet": asked.owner.sheet}
    return reply({"html": await asyncio.to_thread(render, "fight/writer_choices.html", **values)})


@router.post("/fight/writer/form")
async def form(request: Request) -> Response:
    asked = await _sent(request, Opening)
    pattern = PATTERNS.get(asked.pattern or "", PATTERNS["note"])
    schtick = asked.schtick or SCHTICK.read({"name": "New", **pattern.start})
    rows = [row for part in schtick.do for row in rows_of(part)]
    values = {
        "schtick": schtick,
        "title": "Edit the schtick" if asked.schtick else pattern.title,
        "name": asked.schtick.name if asked.schtick else "",
        "shown": tuple(SCHTICK.brief(schtick)) if asked.schtick else pattern.blanks,
        "rows": rows,
        "new_row": Row(type="attack", amount="1"),
        "types": {type_: template.label for type_, template in TEMPLATES.items()},
    }
    words = {"numbers": NUMBERS, "deeds": DEEDS, "moments": MOMENTS, "MAX_TEXT": MAX_TEXT}
    return reply({"html": render("fight/writer_form.html", owner=asked.owner, **values, **words)})


@router.post("/fight/writer/sentence")
async def read(request: Request) -> Response:
    """The blanks as one sentence, and as the row that a sheet's form shows for them."""
    asked = await _sent(request, Reading)
    if called(asked.blanks.name.strip(), asked.owner.schticks):
        raise BadInput("repeated_name", "is on this sheet already. Pick another.", ("name",))
    written = SCHTICK.brief(schtick_of(asked.blanks))
    row = macro("fight/gear.html:schtick")(written, asked.owner.sheet)
    return reply(read_back(written, asked.owner.sheet) | {"row": str(row)})
