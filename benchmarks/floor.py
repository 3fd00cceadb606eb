"""The latency benchmark against a server with no game in it, to show how much of the time is not Hotfoot's.

It keeps the same web stack and the same synced commit off the event loop, and sends views made in advance.
Run from the repository's root: python -m benchmarks.floor
"""

import asyncio
import multiprocessing
import os
import tempfile
from contextlib import closing
from types import SimpleNamespace

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket
from pydantic_core import to_json

from benchmarks.crowd import SEATS, Party, big_fight, spread
from benchmarks.latency import Run, play
from hotfoot.core.seat import GM, Seat
from hotfoot.table.table import open_table
from hotfoot.web.server import listen


def serve_bare(listener, encounter: str) -> None:
    app, sockets, store = FastAPI(), {}, (table := open_table()).store
    snapshot = table.head(encounter)
    step, views = snapshot.step, {seat: to_json(snapshot.view(Seat(seat))).decode() for seat in SEATS}

    @app.post("/{id}/commands")
    async def command(request: Request, id: str) -> Response:
        await request.body()
        step.seq += 1
        await asyncio.to_thread(store.append, id, step)
        for seat, socket in sockets.items():
            await socket.send_text(views[seat])
        return Response(views["gm"])

    @app.websocket("/{id}/live")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        sockets[socket.headers["authorization"].removeprefix("Bearer ")] = socket
        await socket.send_text("{}")
        await socket.receive()

    config = uvicorn.Config(app, log_level="warning", http="h11", ws_per_message_deflate=False)
    uvicorn.Server(config).run([listener])


def main() -> None:
    with tempfile.TemporaryDirectory() as home, listen(0).listener as listener:
        os.environ.update(HOTFOOT_HOME=home, HOTFOOT_DB="")
        with closing(open_table()) as table:
            snapshot = table.create(big_fight())
        server = multiprocessing.Process(target=serve_bare, args=(listener, snapshot.encounter))
        server.start()
        fight = SimpleNamespace(
            server=SimpleNamespace(port=listener.getsockname()[1]),
            path=f"/{snapshot.encounter}",
            seats={seat: seat for seat in SEATS},
            view=lambda: snapshot.view(GM),
        )
        try:
            run = Run("No game", SimpleNamespace(process=server), Party(fight))
            asyncio.run(play([run], 0.025))
        finally:
            server.terminate()
            server.join()
    print(f"{len(run.delays)} commands with no game: {spread(run.delays)}.")


if __name__ == "__main__":
    main()
