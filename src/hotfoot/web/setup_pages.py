"""The forms in which a game master writes an encounter or a character."""

from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from hotfoot.core.refusal import NotFound, Refusal, quoted
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json, keys_of
from hotfoot.games import KINDS, game_of
from hotfoot.table.campaigns import Campaign
from hotfoot.table.casting import Casting
from hotfoot.table.prepared import Plan, Prepared
from hotfoot.table.roster import Roster
from hotfoot.table.table import Table
from hotfoot.web.access import grants_of
from hotfoot.web.admission import run_by
from hotfoot.web.game import web_of
from hotfoot.web.rendering import page

router = APIRouter(include_in_schema=False)


def _known(kind: str) -> str:
    if kind not in KINDS:
        raise NotFound("unknown_game", f"There is no game called {quoted(kind)}.")
    return kind


def _last_settings(table: Table, campaign: str | None, kind: str) -> Mapping[str, object]:
    """A table's way of playing lasts from one encounter to the next."""
    game, settings = game_of(kind), dict[str, object]()
    kinds = {other for other in KINDS if game_of(other).system is game.system}
    for encounter in table.store.encounters(campaign) if campaign else []:
        if encounter.kind in kinds and not encounter.is_copy:
            kinds.remove(encounter.kind)  # the newest of each kind counts, and a newer one's settings come first
            with suppress(Refusal):  # a damaged encounter must not stand in the way of the next
                settings = {**web_of(encounter.kind).remembered(table.head(encounter.id).view(GM)), **settings}
    return {key: value for key, value in settings.items() if key in keys_of(game.scenario.type)}


def _rows(roster: Roster, plan: Plan, kind: str) -> tuple[dict[str, Json], list[Json]]:
    """A scenario's entries for roster characters, by id and as written, and then the others in their standard form."""
    game = game_of(kind)
    if plan.scenario["kind"] != kind:
        raise NotFound("unknown_prepared", f"{plan.name} is not a {kind}.")
    scenario = Casting(roster, game, GM).for_later(plan.scenario)
    standard = game.scenario.brief(game.scenario.read(Casting(roster, game, GM).scenario(scenario)))
    picked: dict[str, Json] = {}
    others = []
    for entry, whole in zip(scenario[game.party.key], standard[game.party.key], strict=True):
        member = roster.members.get(entry.get("id"))
        if member and member.system is game.system and member.id not in picked:
            picked[member.id] = entry
        else:
            others.append({key: value for key, value in whole.items() if key != "id" or key in entry})
    return picked, others


def _choices(table: Table, chosen: str | None) -> list[Campaign]:
    demo = table.campaigns.samples()
    return [campaign for campaign in table.campaigns.all() if campaign.id == chosen or campaign.id not in demo]


@router.get("/new/{kind}")
def setup_page(
    request: Request, kind: str, campaign: str | None = None, prepared: str | None = None, later: bool = False
) -> Response:
    """With `later`, the form can only be saved, so that a stray Enter starts nothing. `prepared` is one to edit."""
    table = run_by(request, campaign)
    values: Json = {
        "kind": kind,
        "choices": web_of(_known(kind)).choices,
        "campaign": None,
        "roster": [],
        "later": False,
    }
    values |= {"plan": None, "scenario": {**_last_settings(table, campaign, kind), "kind": kind}}
    values |= {"picked": None, "others": []}
    if campaign:
        if prepared:
            with table.store.database.transaction():  # casting may have to give one of an older roster a new id
                plan = Prepared(table.store, campaign).find(prepared)
                picked, others = _rows(table.campaigns.roster(campaign), plan, kind)
            values |= {"plan": plan, "scenario": plan.scenario, "picked": picked, "others": others}
        members = [member.plain() for member in table.campaigns.roster(campaign).of_system(game_of(kind).system)]
        values |= {"campaign": table.campaigns.get(campaign), "roster": members, "later": later or bool(prepared)}
    may_choose = grants_of(table, request)[0].is_host and not values["later"]
    return page(f"{kind}/setup.html", campaigns=_choices(table, campaign) if may_choose else [], **values)


@router.get("/campaigns/{id}/panels/character")
def character_panel(request: Request, id: str, kind: str = KINDS[0], who: str | None = None) -> Response:
    roster = run_by(request, id).campaigns.roster(id)
    member = roster.find_even_damaged(who) if who else None
    kind = member.kind if member else game_of(_known(kind)).system.kind  # a system's games share one sheet
    values = {"campaign": id, "kind": kind, "member": member, "damaged": who in roster.damaged}
    return page("campaign/character.html", choices=web_of(kind).choices, **values)
