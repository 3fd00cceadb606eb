import asyncio
import threading

import pytest
from playwright.sync_api import expect

from hotfoot.core.refusal import Refusal
from hotfoot.games.chase.web import forecast
from tests.web.harness import PHONE

WALL = {
    "kind": "chase",
    "sight": 1,
    "participants": [
        {"id": "ada", "name": "<b>Ada</b>", "side": "quarry", "player": True, "dex": 70, "skills": {"Climb": 40}},
        {"id": "bo", "side": "pursuer", "dex": 40},
    ],
    "locations": ["Gate", "Yard", "Wall", {"label": "Street", "barrier": {"skill": "Climb"}}],
}


def test_it_is_for_the_game_master_and_changes_nothing(server, fight):
    chase = server.create(WALL)
    gm = chase.seats["gm"]
    before = server.call("GET", f"{chase.path}/export", gm).json()
    result = server.call("GET", f"{chase.path}/forecast?runs=300", gm).json()
    assert result == server.cli("forecast", chase.id, "--runs", "300") | {"id": chase.id, "seq": 1}
    assert server.call("GET", f"{chase.path}/export", gm).json() == before
    for path in (f"{chase.path}/forecast?runs=300", f"/encounters/{chase.id}/panels/forecast"):
        tokens = (chase.seats["ada"], chase.seats["spectator"], fight.seats["gm"], None)
        assert [server.call("GET", path, token).status_code for token in tokens] == [403, 403, 403, 401]
    assert server.call("GET", f"{chase.path}/forecast?runs={forecast.MAX_RUNS + 1}", gm).status_code == 422
    assert server.call("GET", f"{fight.path}/forecast", fight.seats["gm"]).json()["error"]["code"] == "not_a_chase"
    chase.do("conclude", outcome="captured")
    assert server.call("GET", f"{chase.path}/forecast", gm).json()["error"]["code"] == "chase_over"


def test_one_worker_plays_at_a_time_and_the_queue_is_bounded(table, monkeypatch):
    snapshots = [table.create(WALL) for _ in range(forecast.MOST_WAITING)]
    begun, free = [], threading.Event()

    def held(state, runs):
        begun.append(runs)
        free.wait(20)
        return {"runs": runs}

    async def crowd():
        forecaster = forecast.Forecaster()
        asked = [
            (snapshots[0], 1),
            (snapshots[0], 1),
            (snapshots[0], 2),
            (snapshots[0], 3),
            *((m, 4) for m in snapshots[1:]),
        ]
        tasks = [asyncio.create_task(forecaster.ask(head.encounter, head.step.state, runs)) for head, runs in asked]
        while not begun:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        assert begun == [1]
        free.set()
        return await asyncio.gather(*tasks, return_exceptions=True)

    monkeypatch.setattr(forecast, "_in_a_worker", held)
    answers = [got.code if isinstance(got, Refusal) else got["runs"] for got in asyncio.run(crowd())]
    assert answers == [1, 1, 2, "forecast_busy", *[4] * 6, "forecast_busy"]
    assert begun == [1, 2, *[4] * 6]


def test_a_worker_that_is_out_of_time_makes_do_or_is_stopped(table, monkeypatch):
    snapshot = table.create(WALL)
    monkeypatch.setattr(forecast, "PLAYING_SECONDS", 0)
    assert asyncio.run(forecast.Forecaster().ask(snapshot.encounter, snapshot.step.state, 500))["runs"] == 1
    monkeypatch.setattr(forecast, "WORKER_SECONDS", 0.001)
    with pytest.raises(Refusal, match="did not finish"):
        asyncio.run(forecast.Forecaster().ask(snapshot.encounter, snapshot.step.state, 500))


def test_the_panel_on_a_phone(server, sit):
    chase = server.create(WALL)
    page = sit(chase.link("gm"), PHONE)
    page.locator("[data-panel=forecast]").dispatch_event("click")
    panel = page.locator("#panel")
    expect(panel.get_by_role("rowheader").first).to_have_text("<b>Ada</b>")
    assert panel.locator(".chart rect.escaped").first.bounding_box()["height"] > 50
    assert panel.evaluate("panel => panel.querySelector('.forecast').scrollWidth <= panel.clientWidth")
    chase.do("begin_round")
    panel.get_by_role("button", name="Update").dispatch_event("click")
    expect(panel).to_contain_text("from round 2")
