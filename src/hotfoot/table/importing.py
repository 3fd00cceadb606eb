"""Files that people bring to the table: scenarios, exported encounters and characters."""

import json
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from hotfoot.core.refusal import BadInput
from hotfoot.core.seat import GM, SPECTATOR
from hotfoot.core.shapes import Json, Name, Shape
from hotfoot.core.words import slug
from hotfoot.files.text import decode, decode_exactly
from hotfoot.games import game_of
from hotfoot.sheets.characters import read_characters
from hotfoot.sheets.scenario import is_save_file, opening, saved_scenario
from hotfoot.table.campaigns import request_key
from hotfoot.table.log.entries import log_entries
from hotfoot.table.log.export import read_export
from hotfoot.table.log.verify import verify_steps
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.step import IMPORTED, Step
from hotfoot.table.table import Table, opening_step, reseal

_NAME: Shape[str] = Shape(Name)
_EXPORT_KEY = '"hotfoot_export"'


def start(
    table: Table,
    source: bytes,
    filename: str,
    campaign: str | None = None,
    id_: str | None = None,
    request_id: object = None,
) -> Snapshot:
    """Starts an encounter from a scenario file. A `request_id`, given here or in the file, starts only one."""
    with opening(source, filename, lambda kind: game_of(kind).scenario) as scenario:
        if key := request_key(campaign, scenario.pop("request_id", request_id)):
            id_ = table.store.ending_in(key) or f"{slug(str(scenario.get('name', '')), scenario['kind'])}-{key}"
            if table.store.campaign_of(id_):
                return table.head(id_)
        return table.create(scenario, id_=id_, campaign=campaign)


def is_export(source: bytes, filename: str) -> bool:
    """It looks only for the key, so that a damaged export is still refused as an export."""
    text, _ = decode_exactly(source, filename)
    return _EXPORT_KEY in text or is_save_file(text)


def exported_steps(source: bytes, filename: str) -> list[Step]:
    """An export's steps, checked and ready to store. A game's own save file becomes a first step."""
    text = decode(source, filename)
    if _EXPORT_KEY not in text:
        return [opening_step(saved_scenario(source, filename), GM)]
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput("bad_export", f"{filename} is cut short or damaged: {error}.") from None
    kind, steps = read_export(document)
    if findings := verify_steps(kind, steps)["findings"]:
        fault = "cannot be opened" if findings[0]["code"] == "unknown_rules" else "has been altered"
        raise BadInput("bad_export", f"{filename} {fault}. {findings[0]['message']}")
    _must_be_showable(steps, filename)
    with suppress(BadInput):  # it may have been renamed since it was played
        steps[-1].title = _NAME.read(document["name"])
    if not steps[-1].ended:  # no export holds the secret of a live encounter
        steps.append(reseal(steps[-1], IMPORTED))
    return steps


def _must_be_showable(steps: list[Step], filename: str) -> None:
    """Refuses steps that cannot be shown. Verifying checks neither their times nor the events of older rules."""
    snapshots = [Snapshot("", step) for step in steps]
    try:
        for step in steps:
            datetime.fromisoformat(step.at).astimezone()
        for seat in (GM, SPECTATOR):
            log_entries(snapshots, snapshots[-1], seat)
            snapshots[-1].view(seat)
    except (ValueError, LookupError, OverflowError, AttributeError):
        raise BadInput("bad_export", f"{filename} is damaged: its steps cannot be shown.") from None


def enrol(
    table: Table, source: bytes, filename: str, campaign: str | None, dry_run: bool, foes: Collection[int] = ()
) -> Json:
    """Adds all of a file's characters, or none, to the roster of the named campaign or of a new one.

    A stat block does not say who runs it, so `foes` has the places in the file of those who get no seat.
    """
    read = read_characters(source, filename)
    for place in foes:
        as_foe = game_of(read.kinds[place]).system.as_foe if 0 <= place < len(read.kinds) else None
        if as_foe is None:
            problem = f"{filename} has nobody at {place}, counting from 0, who can be marked as a foe."
            raise BadInput("bad_value", problem, ("foe",))
        read.characters[place] |= as_foe
    result: Json = {"characters": read.characters, "kinds": read.kinds, "warnings": read.warnings}
    result["may_be_foes"] = [place for place, kind in enumerate(read.kinds) if game_of(kind).system.as_foe]
    if campaign:
        known = {member.name.casefold() for member in table.campaigns.roster(campaign).members.values()}
        twins = [sheet["name"] for sheet in read.characters if sheet["name"].casefold() in known]
        result["warnings"] += [f"{name} is on the roster already, and will be there twice." for name in twins]
    if dry_run or not read.characters:
        return result
    with table.store.database.transaction():
        campaign = campaign or table.campaigns.create(f"{read.characters[0]['name'][:60]} and company").id
        with table.campaigns.changing(campaign) as roster:
            ids = [roster.add(kind, sheet).id for kind, sheet in zip(read.kinds, read.characters, strict=True)]
    return result | {"campaign": campaign, "ids": ids}
