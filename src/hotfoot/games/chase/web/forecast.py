"""A chase's forecast, for the game master. It is played in another process, so that no table waits on it."""

import asyncio
import hashlib
import json
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json
from hotfoot.games.chase.forecast import words
from hotfoot.games.chase.forecast.simulation import USUAL_RUNS
from hotfoot.games.chase.game import GAME
from hotfoot.sheets.scenario import MAX_BYTES, opening
from hotfoot.table.casting import Casting
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.table import Table, opening_step
from hotfoot.web.access import seat_at
from hotfoot.web.admission import admitted
from hotfoot.web.context import context_of
from hotfoot.web.limits import TooMany
from hotfoot.web.openapi import described
from hotfoot.web.rendering import page
from hotfoot.web.wire import reply

MAX_RUNS = 20_000
PLAYING_SECONDS = 4  # after which a forecast makes do with the runs that it has
WORKER_SECONDS = 30  # after which the worker is stopped
MOST_WAITING = 8
MOST_FOR_ONE_TABLE = 2
_MOST_KEPT = 64


def _in_a_worker(source: str, runs: int) -> Json:
    command = [sys.executable, "-P", "-m", "hotfoot.games.chase.forecast.worker", str(runs), str(PLAYING_SECONDS)]
    try:
        done = subprocess.run(
            command, input=source.encode(), stdout=subprocess.PIPE, timeout=WORKER_SECONDS, check=True
        )
    except (subprocess.SubprocessError, OSError):
        raise TooMany("no_forecast", "The forecast did not finish. The server may be busy, so try again.") from None
    result: Json = json.loads(done.stdout)
    return result


class Forecaster:
    """One worker at a time. Those who ask the same question share its answer."""

    def __init__(self) -> None:
        self._working = asyncio.Lock()
        self._asked: dict[tuple[str, str, int], asyncio.Task[Json]] = {}

    async def _work(self, source: str, runs: int) -> Json:
        async with self._working:
            return await asyncio.to_thread(_in_a_worker, source, runs)

    async def ask(self, table: str, source: str, runs: int) -> Json:
        """`source` is a state or a scenario, as JSON. `table` is the encounter or the campaign that is asking."""
        key = table, hashlib.sha256(source.encode()).hexdigest(), runs
        task = self._asked.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            waiting = [id_ for (id_, _, _), other in self._asked.items() if not other.done()]
            if len(waiting) >= MOST_WAITING or waiting.count(table) >= MOST_FOR_ONE_TABLE:
                raise TooMany("forecast_busy", "Other forecasts are being worked out. Try again in a few seconds.")
            for old in [old for old, other in self._asked.items() if other.done()][:-_MOST_KEPT]:
                del self._asked[old]
            task = self._asked[key] = asyncio.create_task(self._work(source, runs))
        result = await asyncio.shield(task)
        if "error" in result:
            raise Refusal(**result["error"])
        return result


@asynccontextmanager
async def _with_a_forecaster(app: FastAPI) -> AsyncIterator[None]:
    app.state.forecaster = Forecaster()
    yield


router = APIRouter(lifespan=_with_a_forecaster)


def _chase_at(request: Request, id_: str) -> Snapshot:
    table = context_of(request).table
    seat_at(table, request, id_).must_run_the_game("see the forecast")  # it would betray a concealed road
    head = table.head(id_)
    if head.step.kind != "chase":
        raise Refusal("not_a_chase", f"This is a {head.step.kind}, and only a chase has a forecast.")
    return head


async def _forecast(request: Request, id_: str, runs: int) -> Json:
    forecaster: Forecaster = request.app.state.forecaster
    step = (await asyncio.to_thread(_chase_at, request, id_)).step
    return {"id": id_, "seq": step.seq} | await forecaster.ask(id_, step.state, runs)


@router.get("/api/encounters/{id}/forecast", **described("Document"))
async def show_forecast(
    request: Request, id: str, runs: Annotated[int, Query(ge=1, le=MAX_RUNS)] = USUAL_RUNS
) -> Response:
    """How a chase is likely to end, for the game master. None of the encounter's dice is drawn."""
    return reply(await _forecast(request, id, runs))


@router.get("/encounters/{id}/panels/forecast", include_in_schema=False)
async def forecast_panel(request: Request, id: str) -> Response:
    return page("chase/forecast.html", result=await _forecast(request, id, USUAL_RUNS), words=words)


@router.post("/new/chase/forecast", include_in_schema=False)
async def forecast_of_the_form(request: Request, campaign: str | None = None) -> Response:
    def checked(table: Table, body: bytes) -> str:
        """The scenario, filled in from the roster. It is refused as Go would refuse it."""
        with opening(body, "scenario", lambda kind: GAME.scenario) as scenario, table.store.database.transaction():
            cast = Casting(table.campaigns.roster(campaign), GAME, GM).scenario(scenario) if campaign else scenario
            GAME.scenario.read(cast)
            return json.dumps(opening_step(cast, GM).command["scenario"])

    forecaster: Forecaster = request.app.state.forecaster
    result = await forecaster.ask(campaign or "", await admitted(request, campaign, MAX_BYTES, checked), USUAL_RUNS)
    return page("chase/forecast.html", result=result, words=words)
