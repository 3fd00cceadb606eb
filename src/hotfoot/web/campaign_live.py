"""The WebSocket that keeps a campaign's page up to date."""

import asyncio
import json

from fastapi import APIRouter
from starlette.websockets import WebSocket

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.web.access import seats_in
from hotfoot.web.campaign_screens import PAGES, Page
from hotfoot.web.context import context_of
from hotfoot.web.hub import CampaignWatcher
from hotfoot.web.parts import Part, Patch
from hotfoot.web.sockets import closing_with_a_code, next_text, until_one_ends

router = APIRouter()

PAUSE_SECONDS = 0.25  # between two looks at the database, however busy the table is


async def _speak(socket: WebSocket, name: str, watcher: CampaignWatcher) -> None:
    store = context_of(socket).table.store

    def look() -> Page | str:
        # Before the page is read, so that a step of a new encounter cannot fall between the two.
        watcher.encounters = {encounter.id for encounter in store.encounters(watcher.campaign)}
        return PAGES[name](socket, watcher.campaign)

    sent: Part | None = None
    while True:
        watcher.woken.clear()
        page = await asyncio.to_thread(look)
        if isinstance(page, str):
            await socket.send_text(json.dumps({"go": page}))
        else:  # even an empty patch makes an open sheet fetch its numbers again
            await socket.send_text(Patch(sent, page.screen).message(name=page.name))
            sent = page.screen
        await asyncio.sleep(PAUSE_SECONDS)
        await watcher.woken.wait()


async def _listen(socket: WebSocket, watcher: CampaignWatcher) -> None:
    while True:
        if await next_text(socket) == "ping":
            await socket.send_text("{}")
            watcher.woken.set()  # no news comes when the computer joins another network, which changes the links


@router.websocket("/campaigns/{id}/screen")
async def live_page(socket: WebSocket, id: str, page: str = "main") -> None:
    context = context_of(socket)
    async with closing_with_a_code(socket, browser=True):
        held = await asyncio.to_thread(seats_in, context.table, socket, id)
        if page not in PAGES:
            raise NotFound("unknown_panel", f"There is no page called {quoted(page)}.")
        with context.limits.socket(id, held[0]), context.hub.watch_campaign(id) as watcher:
            await socket.accept()
            await until_one_ends(_speak(socket, page, watcher), _listen(socket, watcher))
