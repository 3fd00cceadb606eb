"""The toy game is one folder and one registration, and plays everywhere that the real ones do."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import StdioServerParameters
from playwright.sync_api import expect

from tests.mcp.host import connected
from tests.web.conftest import browser, sit  # noqa: F401
from tests.web.harness import PHONE, Encounter, Server, press

PROGRAM = "tests.games.tug"
ROOT = Path(__file__).parents[3]
SAMPLE = Path(__file__).with_name("samples") / "tug.yaml"
PULLERS = [{"id": "ada", "name": "Ada", "strength": 2}, {"id": "ox", "name": "The Ox", "strength": 3, "player": False}]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("tug") / "home"
    running = Server(home, "demo", "--no-browser", program=PROGRAM, env={"PYTHONPATH": str(ROOT)})
    yield running
    running.stop()


def test_it_plays_on_the_command_line(home, tmp_path):
    def hotfoot(*arguments):
        command = [sys.executable, "-m", PROGRAM, *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    view = json.loads(hotfoot("new", SAMPLE, "--json"))
    id_ = view["id"]
    assert "Ada: 0 paces" in hotfoot("show", id_, "--as", "ada")
    while view["actions"]:
        view = json.loads(hotfoot("do", id_, json.dumps(view["actions"][0]["command"]), "--json"))
    assert view["winner"] in ("ada", "ox")
    assert "The tug is over" in hotfoot("do", id_, '{"type": "end"}')
    assert re.search(r"- Ada: blisters [1-4]", hotfoot("export", id_, "--format", "markdown"))
    hotfoot("export", id_, "-o", tmp_path / "tug.json")
    assert hotfoot("verify", tmp_path / "tug.json").startswith("OK")


def test_it_plays_over_http_and_its_characters_last(server):
    tug = server.create({"kind": "tug", "pullers": PULLERS, "goal": 6})
    assert ["strength" in puller for puller in tug.view("ada")["pullers"]] == [True, False]
    pull = {"type": "pull", "actor": "ada"}
    assert server.call("POST", f"{tug.path}/odds", tug.seats["ada"], json={"command": pull}).json()["exact"] == "1/2"
    assert tug.post("ada", pull | {"actor": "ox"}).status_code == 403
    assert tug.do("pull", "ada", actor="ada")["events"][0]["text"].startswith("Ada pulls")

    again = {"kind": "tug", "pullers": [{"id": "ada"}, PULLERS[1]]}
    assert server.call("POST", f"/api/encounters?campaign={tug.id}", tug.seats["gm"], json=again).status_code == 201
    (ada,) = server.call("GET", f"/api/campaigns/{tug.id}", tug.seats["gm"]).json()["characters"]
    assert (ada["kind"], ada["sheet"]["blisters"]) == ("tug", 1)
    assert "TugView" in server.call("GET", "/openapi.json").json()["components"]["schemas"]
    assert "demo-tug" in [encounter["id"] for encounter in server.announced["encounters"]]


def test_it_plays_in_the_browser(server, sit):  # noqa: F811
    gm = sit(f"{server.url}/s/{server.host}", live=False)
    gm.get_by_role("link", name="New tug").click()
    for row, name in enumerate(("Ada", "Bo")):
        gm.get_by_label("Id").nth(row).fill(name.lower())
        gm.get_by_label("Name", exact=True).nth(row).fill(name)
    gm.get_by_role("button", name="Take the strain").click()
    gm.locator("body[data-live]").wait_for()
    id_ = gm.locator("body").get_attribute("data-encounter")
    tug = Encounter(server, id_, server.call("GET", f"/api/campaigns/{id_}", server.host).json()["seats"])

    bo = sit(tug.link("bo"), PHONE)
    expect(bo.locator("#c-ada .health")).to_have_text("0 paces")
    expect(bo.locator("#c-ada")).to_have_css("font-style", "italic")
    press(gm.get_by_role("button", name="Pull"))
    expect(bo).to_have_title(re.compile("▶ Your turn"))
    press(bo.get_by_role("button", name="Pull"))
    expect(gm.locator("#log li").first).to_contain_text("Bo pulls")
    press(gm.get_by_role("button", name="More"))
    gm.get_by_role("button", name="End the tug").click()
    expect(bo.locator("#ending")).to_contain_text("Every die and step checks out")

    gm.get_by_role("link", name="Roster").click()
    expect(gm.locator("#character-bo")).to_contain_text("Blisters 1")
    gm.get_by_role("button", name="+ Puller").click()
    gm.locator("#panel").get_by_label("Id").fill("cy")
    gm.locator("#panel").get_by_label("Name").fill("Cy")
    gm.locator("#panel").get_by_role("button", name="Add").click()
    expect(gm.locator("#character-cy")).to_contain_text("Blisters 0")


def test_an_ai_runs_it_over_mcp(home):
    arguments = ["-m", PROGRAM, "mcp", "--port", "0"]
    process = StdioServerParameters(command=sys.executable, args=arguments, env={"HOTFOOT_HOME": str(home)}, cwd=ROOT)
    with connected(process) as host:
        guide = host("help", game="tug")
        assert (guide["commands"][0], "start_tug" in guide["guide"]) == ("pull(actor): Heave on the rope.", True)
        last = host.play_out(host("start_tug", request_id="t1", name="The Ford", pullers=PULLERS))
        assert last["winner"] in ("ada", "ox")
        assert host("verify", encounter=last["encounter"])["ok"]
