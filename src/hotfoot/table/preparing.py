"""Saving, copying and starting prepared encounters."""

from hotfoot.core.seat import GM
from hotfoot.core.shapes import MAX_NAME, Json
from hotfoot.games import game_of
from hotfoot.sheets.scenario import opening
from hotfoot.table.campaigns import new_id, request_key
from hotfoot.table.casting import Casting
from hotfoot.table.prepared import Plan, Prepared
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table, opening_step


def prepare(
    table: Table, campaign: str, source: bytes, filename: str, id_: str | None = None, request_id: object = None
) -> Plan:
    """Saves a scenario as it was written, in place of `id_` if one is given. It must be one that could start today."""
    prepared = Prepared(table.store, campaign)
    with (
        opening(source, filename, lambda kind: game_of(kind).scenario) as scenario,
        table.campaigns.changing(campaign) as roster,
    ):
        key = request_key(campaign, scenario.pop("request_id", request_id))
        if id_:
            prepared.find(id_)
        elif key and (first := prepared.get(key)):
            return first
        opening_step(Casting(roster, game_of(scenario.get("kind")), GM).scenario(scenario), GM)
        return prepared.replace(id_, scenario) if id_ else prepared.add(key or _free_id(prepared, scenario), scenario)


def _free_id(prepared: Prepared, scenario: Json) -> str:
    while prepared.get(id_ := new_id(scenario.get("name") or "", scenario["kind"])):
        pass
    return id_


def duplicate(table: Table, campaign: str, id_: str) -> Plan:
    """The copy comes just after the original."""
    prepared = Prepared(table.store, campaign)
    with table.campaigns.changing(campaign):
        plan = prepared.find(id_)
        scenario = plan.scenario | {"name": f"{plan.name[: MAX_NAME - 7]} (copy)"}
        copy = prepared.add(_free_id(prepared, scenario), scenario)
        prepared.move(copy.id, [each.id for each in prepared.waiting()].index(id_) + 1)
        return copy


def start_prepared(table: Table, campaign: str, id_: str) -> Snapshot:
    """It reads the roster as it is now. Starting it again gives the same encounter."""
    prepared = Prepared(table.store, campaign)
    with table.campaigns.changing(campaign):
        plan = prepared.find(id_, even_started=True)
        if plan.started:
            return table.head(plan.started)
        snapshot = table.create(plan.scenario, campaign=campaign)
        prepared.mark_started(id_, snapshot.encounter)
        return snapshot
