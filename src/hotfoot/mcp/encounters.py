"""Playing the table's games, always from the AI seat."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from hotfoot.core.refusal import BadInput, Refusal, Stale
from hotfoot.core.seat import AI, SPECTATOR
from hotfoot.core.shapes import Json, Name, Record, Shape, between
from hotfoot.core.words import slug
from hotfoot.mcp import manual
from hotfoot.mcp.replies import board, lean, lines
from hotfoot.mcp.scope import Scope
from hotfoot.mcp.tool import key_of
from hotfoot.table.commands import RequestId
from hotfoot.table.sequels import go_on
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.step import MAX_SEQ

MAX_WAIT_SECONDS = 25  # hosts give up on a call after a minute or less
MAX_STEPS_TOLD = 40
_POLL_SECONDS = 0.1
_WAITING = threading.Semaphore(32)  # each holds a thread, so any more are answered at once

Seq = Annotated[int, between(1, MAX_SEQ)]


@dataclass(slots=True, kw_only=True)
class Starting(Record):
    """The rest of the arguments are the scenario's."""

    request_id: RequestId
    name: Name
    campaign: Name | None = None


@dataclass(slots=True, kw_only=True)
class OddsRequest(Record):
    encounter: Name
    command: dict[str, Any]


@dataclass(slots=True, kw_only=True)
class Acting(OddsRequest):
    seq: Seq


@dataclass(slots=True, kw_only=True)
class GoingOn(Record):
    encounter: Name
    seq: Seq
    kind: Name


@dataclass(slots=True, kw_only=True)
class CatchingUp(Record):
    encounter: Name
    seq: Seq
    wait_seconds: Annotated[int, between(0, MAX_WAIT_SECONDS)] = 0


_STARTING: Shape[Starting] = Shape(Starting)


def links(scope: Scope, snapshot: Snapshot) -> Json:
    """The links for the players and the spectators. An AI is never given a game master's."""
    url = scope.url()
    if url is None:
        return {"no_links": "No web table is running. After `hotfoot serve`, a briefing gives its links."}
    tokens = scope.table.seats(snapshot)
    seats = (*snapshot.players, SPECTATOR.name)
    return {"links": {seat: f"{url}/s/{tokens[seat]}" for seat in seats}}


def _result(scope: Scope, snapshot: Snapshot, *, whole: bool = False, again: str = "") -> Json:
    reply = board(snapshot, lines(snapshot.events(AI)), whole=whole)
    now = scope.table.store.head(snapshot.encounter).seq
    if now > snapshot.step.seq:
        reply["outdated"] = f"The table has since moved on to seq {now}. Call catch_up.{again}"
    return reply


def start(kind: str, scope: Scope, arguments: Json) -> Json:
    own = {key: arguments[key] for key in Starting.__dataclass_fields__ if key in arguments}
    asked, table = _STARTING.read(own), scope.table
    campaign = scope.campaign_for(asked.campaign)
    # The id follows from the request, so a retry finds the first encounter in any process.
    id_ = f"{slug(asked.name, kind)}-{key_of(kind, campaign, asked.name, asked.request_id)[:8]}"
    if table.store.campaign_of(id_) is None:
        scenario = {key: value for key, value in arguments.items() if key not in own}
        try:
            table.create(scenario | {"kind": kind, "name": asked.name}, AI, id_, campaign)
        except BadInput as refusal:
            refusal.hint = manual.where_to_look(kind, manual.START)
            raise
    table.store.encounter(id_)  # refuses if it has been deleted since
    first = Snapshot(id_, table.store.step(id_, 1))
    reply = _result(scope, first, whole=True, again=f" For another {kind}, send a new request_id.")
    return reply | {"campaign": table.store.campaign_of(id_)} | links(scope, first)


def next_(scope: Scope, asked: GoingOn) -> Json:
    scope.head(asked.encounter)
    started = go_on(scope.table, asked.encounter, AI, asked.kind, asked.seq).encounter
    return _result(scope, Snapshot(started, scope.table.store.step(started, 1)), whole=True)


@contextmanager
def _guided(scope: Scope, asked: OddsRequest) -> Iterator[None]:
    """Gives a command's refusal a hint that saves the AI another call."""
    head = scope.head(asked.encounter)
    try:
        yield
    except BadInput as refusal:
        refusal.hint = manual.where_to_look(head.step.kind, asked.command.get("type"))
        raise
    except Refusal as refusal:
        if refusal.code != "waiting" or head.step.pending is None:
            raise
        told = board(head, [])
        waiting = json.dumps({"prompt": told["prompt"], "moves": told["moves"]}, ensure_ascii=False)
        refusal.hint = f"Send one with act: {waiting}"
        raise


def act(scope: Scope, asked: Acting) -> Json:
    """Runs a command. Its request id is made from the command and its `seq`, so a retry acts only once."""
    try:
        with _guided(scope, asked):
            snapshot = scope.table.do(asked.encounter, AI, asked.command, key_of(asked.seq, asked.command), asked.seq)
    except Stale:
        now = scope.table.store.head(asked.encounter).seq
        way_on = f"Call catch_up with seq {min(asked.seq, now)} to see what happened, then choose again."
        raise Stale("stale", f"The table is at seq {now}, not {asked.seq}. {way_on}") from None
    return _result(scope, snapshot)


def odds(scope: Scope, asked: OddsRequest) -> Json:
    with _guided(scope, asked):
        found = scope.table.odds(asked.encounter, AI, asked.command)
    told: Json = lean({"legal": True, "chance": found["percent"], "of": found["of"], "lines": found["lines"]})
    return told


def story(scope: Scope, head: Snapshot, steps: int) -> list[str]:
    """The last few steps up to `head`, without what was undone."""
    log = scope.table.log(head.encounter, AI, head.step.seq + 1, steps) if steps > 0 else []
    return [line for entry in log if not entry["undone"] for line in lines(entry["events"])]


def catch_up(scope: Scope, asked: CatchingUp) -> Json:
    head, deadline = scope.head(asked.encounter), time.monotonic() + asked.wait_seconds
    if _WAITING.acquire(blocking=False):
        try:
            while head.step.seq == asked.seq and not head.step.ended and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                head = scope.table.head(asked.encounter)
        finally:
            _WAITING.release()
    missed = head.step.seq - asked.seq
    reply = board(head, story(scope, head, min(missed, MAX_STEPS_TOLD)))
    return reply | ({"steps_not_told": missed - MAX_STEPS_TOLD} if missed > MAX_STEPS_TOLD else {})
