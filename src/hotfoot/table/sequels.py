"""Going on from one encounter to another of its system, with the same people."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from hotfoot.core.game import Game, Sequel
from hotfoot.core.refusal import BadInput, Refusal, Stale, quoted
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import is_usable_id, keyword
from hotfoot.core.words import listed, slug
from hotfoot.games import KINDS, game_of
from hotfoot.table.carry_over import CarryOver
from hotfoot.table.log.export import standing_events
from hotfoot.table.referee import must_be_free
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.database import Taken
from hotfoot.table.table import Table, opening_step


def _sequels(game: Game[Any], kind: object) -> tuple[Sequel[Any], Sequel[Any]]:
    """The game's own, and that of the game which is to follow it."""
    others = {each: game_of(each) for each in KINDS if each != game.kind}
    able = {each: other.sequel for each, other in others.items() if other.system is game.system and other.sequel}
    if not (game.sequel and able):
        raise Refusal("no_sequel", f"A {game.kind} cannot be turned into another kind of encounter.")
    if kind not in list(able):
        raise BadInput(
            "bad_value", f"a {game.kind} can become a {listed(list(able), 'or')}, not {quoted(kind)}.", ("kind",)
        )
    return game.sequel, able[str(kind)]


def _ids(table: Table, campaign: str, head: Snapshot) -> dict[str, str]:
    """Roster characters go on under the roster's ids, and nobody else may come to be taken for one."""
    appearing, roster = CarryOver(table.store, campaign, head).appearing(), table.campaigns.roster(campaign)
    people = head.game.party.sheets(head.state)
    theirs = {id_.casefold() for id_ in (*roster.members, *roster.damaged)}
    taken, ids = roster.taken_ids() | {id_.casefold() for id_ in people}, {}
    for actor in people:
        usable = actor in appearing or (actor.casefold() not in theirs and is_usable_id(actor))
        ids[actor] = appearing.get(actor, actor) if usable else slug(actor, head.game.kind, taken)
        taken.add(ids[actor].casefold())
    return ids


def _id_after(table: Table, ended: Snapshot, kind: object) -> tuple[str, bool]:
    """The id of what follows this ending, and whether it has been started. One that is in the bin does not count."""
    keys = (hashlib.sha256(f"{ended.encounter}/{ended.step.seq}/{kind}/{n}".encode()).hexdigest()[:10] for n in count())
    while id_ := table.store.ending_in(key := next(keys)):
        if not table.store.encounter(id_, even_binned=True).binned:
            return id_, True
    return f"{slug(ended.name, str(kind))}-{key}", False


def go_on(table: Table, id_: str, seat: Seat, kind: object, expected_seq: int | None = None) -> Snapshot:
    """Ends an encounter, and starts the next in the same commit. Asked again, it gives the same one."""
    seat.must_run_the_game("go on to the next encounter")
    encounter, kind = table.store.encounter(id_), keyword(kind)
    if encounter.is_copy:
        raise Refusal("only_a_copy", "This encounter is a copy to look at, so nothing can follow it.")
    leaving, following = _sequels(game_of(encounter.kind), kind)
    while True:
        with suppress(Taken), table.campaigns.locked(encounter.campaign):  # a command may take the step's number first
            head = table.head(id_)
            if head.step.ended and (first := _id_after(table, head, kind))[1]:
                return table.head(first[0])
            if expected_seq not in (None, head.step.seq):
                raise Stale("stale", f"The table has moved on to step {head.step.seq}. Look again, then retry.")
            must_be_free(replace(head.step, ended=False))
            if not head.step.ended:
                table.arrivals.arrive(encounter.campaign, head)
                head = table.do(id_, seat, {"type": "end"})
            handed = leaving.hand_over(head.state, standing_events(table, head), _ids(table, encounter.campaign, head))
            step = opening_step(following.take_over(handed) | {"name": head.name}, GM)
            new = table.add([step], _id_after(table, head, kind)[0], encounter.campaign, imported=False)
            # An encounter that ended some time ago may hold wounds that have since healed.
            return table.head(new.encounter) if table.arrivals.arrive(encounter.campaign, new) else new
