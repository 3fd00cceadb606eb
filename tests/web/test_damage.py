"""A stored step or sheet that is cut short is named, and the rest stays usable."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.games.fight.bout import one, scenario
from tests.table.store.tampering import tamper_at
from tests.table.story import YARD


def spoil(server, sql, *values):
    with closing(sqlite3.connect(server.home / "hotfoot.sqlite3", isolation_level=None)) as database:
        assert database.execute(sql, values).rowcount == 1


@pytest.mark.parametrize("column", ["state", "body"])
@pytest.mark.parametrize("seq", [2, 3])
@pytest.mark.parametrize("packed", [False, True])
def test_a_truncated_step_is_named(server, column, seq, packed):
    fight = server.create(YARD)
    gm, page = fight.seats["gm"], f"/encounters/{fight.id}"
    for wounds in (1, 2):
        fight.do("correct", actor="sol", wounds=wounds)
    cut = f"SET {column} = substr({column}, 1, 50) WHERE encounter = ? AND seq = ?"
    if packed:
        spoil(server, f"UPDATE packed_steps {cut}", fight.id, seq)
    else:
        assert tamper_at(server, f"UPDATE steps {cut}", (fight.id, seq)) == 1
    named = f"Step {seq} of {fight.id} is damaged"
    for path in (f"{fight.path}/export", f"{fight.path}/log", f"{fight.path}/recap", f"{page}/replay?step={seq}"):
        reply = server.call("GET", path, gm)
        assert (reply.status_code, named in reply.text) == (503, True), path
    assert server.call("GET", "/", server.host).status_code == 200
    campaign = server.call("GET", f"/campaigns/{fight.id}", gm)
    assert (campaign.status_code, named in campaign.text) == (200, seq == 3)
    for reply in (server.call("GET", page, gm), fight.post("gm", {"type": "wait", "actor": "mei", "shots": 1})):
        assert (reply.status_code, named in reply.text) == ((503, True) if seq == 3 else (200, False))


@pytest.mark.parametrize("damage", ["sheet = substr(sheet, 1, 30)", "sheet = '[]'", "sheet = '{}'"])
def test_a_damaged_sheet_is_named_and_the_rest_of_the_campaign_plays_on(server, damage):
    fight = server.create(YARD)
    gm, api = fight.seats["gm"], f"/api/campaigns/{fight.id}"
    spoil(server, f"UPDATE characters SET {damage} WHERE campaign = ? AND id = 'mei'", fight.id)

    def start(who):
        return server.call("POST", f"/api/encounters?campaign={fight.id}", gm, json=scenario(one(who, "pc")))

    shown, page = (server.call("GET", path, gm) for path in (api, f"/campaigns/{fight.id}"))
    for reply in (shown, page, start("mei"), server.call("POST", f"{api}/heal", gm, json={"character": "mei"})):
        assert (reply.status_code, "The sheet of mei" in reply.text) == (503, True)
    assert [character["id"] for character in shown.json()["characters"]] == ["sol"]
    assert 'id="character-sol"' in page.text
    fight.do("edit", actor="sol", wounds=4)
    assert start("sol").json()["combatants"][0]["wounds"] == 4
    assert server.call("DELETE", f"{api}/characters/mei", gm).json()["damaged"] == []


def test_a_damaged_sheet_is_mended_in_edit_and_keeps_its_seat_and_its_fight(server, sit):
    fight = server.create(YARD)
    fight.do("correct", actor="mei", attack=17)
    spoil(server, "UPDATE characters SET sheet = '{' WHERE campaign = ? AND id = 'mei'", fight.id)
    gm = sit(fight.link("gm"))
    gm.goto(f"{server.url}/campaigns/{fight.id}")
    gm.get_by_role("button", name="Edit mei").click()
    expect(gm.locator("#panel").get_by_label("Attack")).to_have_value("17")
    gm.locator("#panel").get_by_label("Wounds").fill("9")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#character-mei")).to_contain_text("9 wounds")
    assert fight.view("mei")["seat"] == "mei"
    fight.do("correct", actor="mei", wounds=11)
    expect(gm.locator("#character-mei")).to_contain_text("20 wounds")
