"""The two WebSockets: the view as JSON for programs, and the screen as HTML for browsers."""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.core.seat import Seat
from hotfoot.table.table import Table
from hotfoot.web.access import seat_at
from hotfoot.web.context import context_of
from hotfoot.web.hub import Room, Update, Watcher
from hotfoot.web.limits import TooMany
from hotfoot.web.screens import screen

router = APIRouter()

NO_SEAT = 4403
TRY_AGAIN = 1013


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        with suppress(WebSocketDisconnect):
            task.result()


async def _close(socket: WebSocket, code: int) -> None:
    # The peer may be gone, or no longer reading.
    with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
        await asyncio.wait_for(socket.close(code), 1)


async def _heard(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


class _Views:
    """Every step's view, in order."""

    def __init__(self, socket: WebSocket, seat: Seat, room: Room, watcher: Watcher) -> None:
        self.socket, self.seat, self.room, self.watcher = socket, seat, room, watcher

    def message(self, update: Update) -> str:
        return update.message(self.seat, lambda: to_json(update.snapshot.view(self.seat)).decode())

    async def speak(self) -> None:
        while True:
            await self.socket.send_text(self.message(await self.watcher.next()))

    async def listen(self) -> None:
        while True:
            await _heard(self.socket)

    async def keep_seat(self) -> None:
        """Ends, with a refusal, once the seat's link is revoked."""
        table = context_of(self.socket).table
        while True:
            await self.watcher.campaign_changed.wait()
            self.watcher.campaign_changed.clear()
            await asyncio.to_thread(seat_at, table, self.socket, self.room.latest.snapshot.encounter)
            await self.follow(table)

    async def follow(self, table: Table) -> None:
        """A program stays with the encounter that it asked for."""


class _Screens(_Views):
    """The newest screen. The browser says whom its game master has selected, and pings to find a dead line."""

    selected: str | None = None

    def message(self, update: Update) -> str:
        self.watcher.updates.clear()
        update = self.room.latest
        known = update.snapshot.game.cast(update.snapshot.state, self.seat)
        selected = self.selected if self.selected in known else None
        return update.message(
            (self.seat, selected),
            lambda: json.dumps({"seq": update.snapshot.step.seq, "html": screen(update, self.seat, selected)}),
        )

    async def listen(self) -> None:
        while True:
            word, _, who = (await _heard(self.socket)).partition(" ")
            if word == "select":
                self.selected = who or None
                self.watcher.tell(self.room.latest)
            elif word == "ping":
                await self.socket.send_text("{}")

    async def follow(self, table: Table) -> None:
        playing = (await asyncio.to_thread(table.campaigns.get, self.room.campaign)).playing
        if playing != self.room.latest.snapshot.encounter and not self.seat.runs_the_game:
            await self.socket.send_text(
                json.dumps({"go": f"/campaigns/{self.room.campaign}?as={quote(self.seat.name)}"})
            )


async def _serve(socket: WebSocket, encounter: str, feed_type: type[_Views]) -> None:
    context = context_of(socket)
    try:
        seat = await asyncio.to_thread(seat_at, context.table, socket, encounter)
        with context.limits.socket(encounter, seat.name):
            async with context.hub.watch(encounter) as (room, watcher):
                await socket.accept()
                feed = feed_type(socket, seat, room, watcher)
                await _until_one_ends(feed.speak(), feed.listen(), feed.keep_seat(), watcher.dropped.wait())
        await _close(socket, TRY_AGAIN)
    except Refusal as refusal:
        if feed_type is _Screens:  # a browser cannot see why a handshake failed
            with suppress(RuntimeError):
                await socket.accept()
        await _close(socket, TRY_AGAIN if isinstance(refusal, StorageTrouble | TooMany) else NO_SEAT)


@router.websocket("/api/encounters/{id}/live")
async def live_views(socket: WebSocket, id: str) -> None:
    await _serve(socket, id, _Views)


@router.websocket("/encounters/{id}/screen")
async def live_screens(socket: WebSocket, id: str) -> None:
    await _serve(socket, id, _Screens)
