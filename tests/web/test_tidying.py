"""Renaming, the bin, copies, and saying where the players are."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from hotfoot.table.store.database import TABLES
from tests.web.harness import PHONE, Server
from tests.web.season import THUGS, Season, fight
from tests.web.test_evening import host


def test_an_encounter_is_renamed_deleted_and_restored_under_the_players_eyes(season, sit):
    docks = season.start(fight("Docks"))
    docks.do("correct", actor="mei", wounds=9)
    phone, gm = sit(season.link("mei"), PHONE), season.open(sit)
    gm.get_by_role("button", name="Manage Docks").click()
    gm.keyboard.type("<i>Quay</i>\n")
    expect(phone.locator("#top h1")).to_have_text("<i>Quay</i>")
    docks.do("undo")
    assert docks.do("correct", actor="mei", wounds=8)["name"] == docks.view("mei")["name"] == "<i>Quay</i>"
    gm.get_by_role("button", name="Manage <i>Quay</i>").click()
    gm.get_by_role("button", name="Delete the fight").click()
    expect(phone.locator("#lobby")).to_contain_text("8 wounds")
    assert (docks.post("gm", {"type": "undo"}).status_code, season.names("encounters")) == (404, [])
    gm.get_by_text("Bin (1)").click()
    gm.get_by_role("button", name="Restore").click()
    gm.get_by_role("button", name="Bring players").click()
    expect(phone.locator("#top h1")).to_have_text("<i>Quay</i>")
    docks.do("undo")
    assert season.sheet("mei")["wounds"] == 0


def test_keys_that_are_typed_while_a_campaigns_panel_loads_reach_it(season, sit):
    season.start(fight("Docks"))
    gm, held = season.open(sit), []
    gm.route("**/panels/encounter?*", lambda route: held.append(route))
    with gm.expect_request("**/panels/encounter?*"):
        gm.get_by_role("button", name="Manage Docks").click()
    gm.keyboard.type("The Quay\n")
    held[0].continue_()
    expect(gm.get_by_role("button", name="Manage The Quay")).to_be_visible()
    assert len(held) == 1


def test_emptying_a_campaigns_bin_erases_only_what_is_in_it_and_leaves_the_roster(season):
    old, _ = season.start(fight("Old")), season.start(fight("New"))
    old.do("correct", actor="mei", wounds=9)
    plans = [season.prepare(fight(name)) for name in ("Dropped", "Wanted")]
    for path in (old.path, *(f"/prepared/{plan}" for plan in plans)):
        season.ok("DELETE", path)
    season.ok("POST", f"/prepared/{plans[1]}/restore")
    assert season.names("bin") == ["Dropped", "Old"]
    season.ok("DELETE", "/bin")
    assert [season.names(key) for key in ("bin", "encounters", "prepared")] == [[], ["New"], ["Wanted"]]
    assert season.server.call("POST", f"{old.path}/restore", season.server.host).status_code == 404
    assert season.sheet("mei")["wounds"] == 9


def test_a_deleted_campaign_opens_for_nobody_and_comes_back_as_it_was(server, season, sit):
    season.ok("DELETE", season.start(fight("Old")).path)
    docks = season.start(fight("Docks"))
    phone, gm = sit(season.link("mei"), PHONE), season.open(sit)
    before = season.whole()
    gm.get_by_role("button", name="Delete the campaign").click()
    expect(phone.locator("main")).to_contain_text("is in the bin")
    assert {server.call("GET", path, server.host).status_code for path in (season.api, docks.path)} == {404}
    assert season.id not in json.dumps(server.call("GET", "/api/encounters", server.host).json())
    assert season.call("POST", f"{docks.path}/restore").status_code == 404
    gm.get_by_role("button", name="Restore").click()
    expect(gm.locator("#recent")).to_contain_text("Docks")
    assert season.whole() == before
    expect(phone.locator("#top h1")).to_have_text("Docks")


def test_samples_fold_away_and_an_emptied_bin_leaves_no_row(tmp_path, sit):
    server = Server(tmp_path / "home", "demo", "--no-browser")
    try:
        gm = host(server, sit)
        gm.on("dialog", lambda dialog: dialog.accept())
        expect(gm.get_by_role("button", name="Sample fight")).to_be_visible()
        season = Season(server, "Zzmine")
        season.start(fight("Zzdocks")).do("correct", actor="mei", wounds=3)
        season.prepare(fight("Zzfinale"))
        season.ok("POST", "/seats/mei/release")
        gm.reload()
        expect(gm.locator("#samples li").first).to_be_hidden()
        gm.get_by_role("link", name="New fight").click()
        expect(gm.get_by_label("Campaign").locator("option")).to_have_text(["A new one", "Zzmine"])
        server.call(
            "POST", "/api/encounters?campaign=demo-fight", server.host, json=fight("Our own") | {"combatants": [THUGS]}
        )
        gm.reload()
        expect(gm.get_by_label("Campaign").locator("option[value=demo-fight]")).to_have_count(1)
        listed = server.call("GET", "/api/campaigns", server.host).json()["campaigns"]
        assert {row["id"] for row in listed if row["sample"]} == {"demo-car-chase", "demo-foot-chase", "demo-combat"}
        for path in (season.api, "/api/campaigns/demo-fight", "/api/encounters/demo-car-chase"):
            assert server.call("DELETE", path, server.host).is_success
        gm.goto(server.url)
        gm.get_by_text("Bin (2)").click()
        gm.get_by_role("button", name="Empty the bin").click()
        expect(gm.locator("#bin")).to_have_count(0)
        with closing(sqlite3.connect(server.home / "hotfoot.sqlite3")) as database:
            assert season.id not in "".join(str(database.execute(f"SELECT * FROM {t}").fetchall()) for t in TABLES)
        server.kill()
        server.start()
        assert len(server.call("GET", "/api/encounters", server.host).json()["encounters"]) == 4
    finally:
        server.stop()


def test_an_export_opened_on_a_campaigns_page_is_a_marked_copy_that_moves_nobody(season, sit, tmp_path):
    old = season.start(fight("Old"))
    (file := tmp_path / "old.json").write_text(season.call("GET", f"{old.path}/export").text)
    now = season.start(fight("Now"))
    now.do("correct", actor="mei", wounds=9)
    gm = season.open(sit)
    gm.locator("#scenario").set_input_files(file)
    expect(gm.locator("#notices")).to_contain_text("A copy, to look at")
    season.encounter(gm.locator("body").get_attribute("data-encounter")).do("correct", actor="mei", wounds=30)
    gm.get_by_role("link", name="Back to the campaign").click()
    expect(gm.locator("#recent li").first).to_contain_text("A copy")
    assert (season.whole()["playing"], season.sheet("mei")["wounds"]) == (now.id, 9)


def test_a_fight_opened_from_the_list_says_that_the_players_are_elsewhere(season, sit):
    first, second = season.start(fight("First")), season.start(fight("Second"))
    second.do("correct", actor="mei", wounds=9)
    phone, gm = sit(season.link("mei"), PHONE), season.open(sit, f"/encounters/{first.id}")
    expect(gm.locator("#notices")).to_contain_text("The players are elsewhere, at Second.")
    first.do("correct", actor="mei", wounds=4)
    gm.get_by_role("button", name="Bring players").click()
    expect(phone.locator("#log")).to_contain_text("Mei arrives as they now are Wounds 4 → 13")
    expect(gm.locator("#notices")).to_be_empty()
    gm.get_by_role("button", name="Undo").click()
    gm.get_by_role("button", name="Use the roster's").click()
    expect(gm.locator("#notices")).to_be_empty()
    assert first.combatant("mei")["wounds"] == season.sheet("mei")["wounds"] == 13


def test_dates_are_in_the_viewers_time_zone(season, sit):
    docks = season.start(fight("Docks"))
    dates = []
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart, so never on one date
        gm = season.open(sit, timezone_id=zone)
        docks.do("correct", actor="mei", wounds=len(dates) + 1)
        expect(gm.locator("#character-mei")).to_contain_text(f"{len(dates) + 1} wound")
        dates.append(gm.locator("#recent time").inner_text())
        gm.goto(f"{season.server.url}/encounters/{docks.id}/recap")
        with gm.expect_download() as download:
            gm.get_by_role("link", name="Download").click()
        assert f"begun on {dates[-1]}" in download.value.path().read_text("utf-8")
    assert dates[0] > dates[1]
