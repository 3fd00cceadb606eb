"""The WebSocket that keeps a campaign's page up to date."""

import asyncio
import json

from fastapi import APIRouter
from starlette.websockets import WebSocket

from hotfoot.core.refusal import NotFound, quoted
from hotfoot.web.access import seats_in, sit_down
from hotfoot.web.campaign_pages import PAGES
from hotfoot.web.context import context_of
from hotfoot.web.hub import CampaignWatcher
from hotfoot.web.parts import Part, Patch
from hotfoot.web.sockets import closing_with_a_code, next_text, until_one_ends

router = APIRouter()

PAUSE_SECONDS = 0.25  # between two looks at the database, however busy the table is


async def _speak(socket: WebSocket, id_: str, name: str, watcher: CampaignWatcher) -> None:
    sent: Part | None = None
    while True:
        watcher.woken.clear()
        watcher.watching = None
        page = await asyncio.to_thread(PAGES[name], socket, id_)
        if isinstance(page, str):
            watcher.watching = {id_}, set()
            await socket.send_text(json.dumps({"go": page}))
        else:  # even an empty patch makes an open sheet fetch its numbers again
            watcher.watching = {id_, *page.campaigns}, set(page.encounters)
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
        with context.limits.socket(id, held[0]), context.hub.watch_campaign() as watcher:
            await socket.accept()
            if page == "main":
                await asyncio.to_thread(sit_down, context.table, socket, id, socket.query_params.get("as", held[0]))
            await until_one_ends(_speak(socket, id, page, watcher), _listen(socket, watcher))
