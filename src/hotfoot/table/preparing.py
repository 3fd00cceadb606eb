"""Saving, copying and starting prepared encounters."""

from collections.abc import Iterator
from contextlib import contextmanager

from hotfoot.core.refusal import BadInput, Stale
from hotfoot.core.seat import GM
from hotfoot.core.shapes import MAX_NAME, Json
from hotfoot.games import game_of
from hotfoot.sheets.scenario import opening
from hotfoot.table.campaigns import new_id, request_key
from hotfoot.table.casting import Casting
from hotfoot.table.importing import is_export
from hotfoot.table.library import Library
from hotfoot.table.prepared import Plan, Prepared
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table, opening_step


def prepare(table: Table, campaign: str, source: bytes, filename: str, request_id: object = None) -> Plan:
    """Saves a scenario, which must be one that could start today."""
    prepared = Prepared(table.store, campaign)
    with _checked(table, campaign, source, filename) as (scenario, sent_id):
        key = request_key(campaign, request_id if sent_id is None else sent_id)
        return (key and prepared.get(key)) or prepared.add(key or _free_id(prepared, scenario), scenario)


def rewrite(table: Table, campaign: str, id_: str, source: bytes, filename: str, version: str | None = None) -> Plan:
    """With a `version`, it refuses to replace a scenario that somebody else has changed since that one was read."""
    prepared = Prepared(table.store, campaign)
    prepared.find(id_)
    with _checked(table, campaign, source, filename) as (scenario, _):
        plan = prepared.find(id_)
        if version not in (None, plan.version) and scenario != plan.scenario:
            raise Stale("stale", f"{plan.name} has been changed elsewhere since you opened it.")
        return prepared.replace(id_, scenario)


@contextmanager
def _checked(table: Table, campaign: str, source: bytes, filename: str) -> Iterator[tuple[Json, object]]:
    """A transaction, with the scenario as it is to be kept, and any request id that it held."""
    if is_export(source, filename):
        raise BadInput("bad_value", f"{filename} holds an encounter that has been played. Open it as a file instead.")
    with (
        opening(source, filename, lambda kind: game_of(kind).scenario) as written,
        table.campaigns.changing(campaign) as roster,
    ):
        request_id, game = written.pop("request_id", None), game_of(written.get("kind"))
        state = game.state.load(opening_step(Casting(roster, game, GM).scenario(written), GM).state)
        Library(table.store, campaign).keep(game.system, game.party.sheets(state).values())
        yield Casting(roster, game, GM).for_later(written), request_id


def _free_id(prepared: Prepared, scenario: Json) -> str:
    while prepared.get(id_ := new_id(scenario.get("name") or "", scenario["kind"])):
        pass
    return id_


def duplicate(table: Table, campaign: str, id_: str, request_id: object = None) -> Plan:
    """The copy comes just after the original."""
    prepared = Prepared(table.store, campaign)
    with table.campaigns.locked(campaign):
        plan, key = prepared.find(id_), request_key(campaign, request_id)
        if key and (first := prepared.get(key)):
            return first
        scenario = plan.scenario | {"name": f"{plan.name[: MAX_NAME - 7]} (copy)"}
        copy = prepared.add(key or _free_id(prepared, scenario), scenario)
        prepared.move(copy.id, [each.id for each in prepared.waiting()].index(id_) + 1)
        return copy


def start_prepared(table: Table, campaign: str, id_: str) -> Snapshot:
    """It reads the roster as it is now. Starting it again gives the same encounter."""
    prepared = Prepared(table.store, campaign)
    with table.campaigns.changing(campaign) as roster:
        plan = prepared.find(id_, even_started=True)
        if plan.started:
            return table.head(plan.started)
        # Somebody in it may have joined the roster since it was saved.
        scenario = Casting(roster, game_of(plan.scenario["kind"]), GM).for_later(plan.scenario)
        snapshot = table.create(scenario, campaign=campaign)
        prepared.mark_started(id_, snapshot.encounter)
        return snapshot
