"""Prepared encounters, and the form that writes them."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.harness import PHONE
from tests.web.season import Season, fight
from tests.web.test_evening import add, fill, host

BOSS = {"name": "Zzboss", "type": "boss"}


def test_a_prepared_encounter_reads_the_roster_when_it_starts_and_starts_once(server, season):
    plan = season.prepare(fight("Zzfinale", BOSS, {"name": "Zzkit", "type": "pc"}))
    assert (season.names("prepared"), season.names("encounters")) == (["Zzfinale"], [])
    assert (season.names("characters"), season.whole()["playing"]) == (["Mei", "Dutch"], None)
    season.ok("PATCH", "/characters/mei", {"wounds": 12})

    def start(_):
        url = f"{server.url}{season.api}/prepared/{plan}/start"
        return httpx.post(url, headers={"authorization": f"Bearer {season.gm}"}, trust_env=False).json()

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(start, range(4)))
    assert {reply["id"] for reply in replies} == {season.whole()["playing"]}
    assert (season.names("prepared"), season.names("encounters")) == ([], ["Zzfinale"])
    assert (season.encounter().combatant("mei")["wounds"], "mei" in replies[0]["seats"]) == (12, True)
    season.ok("DELETE", f"/api/encounters/{replies[0]['id']}")
    assert season.names("prepared") == ["Zzfinale"]
    assert start(0)["id"] != replies[0]["id"]


@pytest.mark.parametrize("where", ["query", "body"])
def test_a_repeated_request_id_starts_or_saves_once(server, season, where):
    query, body = ("request_id=r1", {}) if where == "query" else ("", {"request_id": "r1"})
    for path in (f"/api/encounters?campaign={season.id}&{query}", f"/prepared?{query}"):
        assert len({season.ok("POST", path, fight(name) | body)["id"] for name in ("Docks", "Docks", "Other")}) == 1
    assert (season.names("encounters"), season.names("prepared")) == (["Docks"], ["Docks"])
    assert season.call("POST", "/prepared?request_id=", fight("Docks")).json()["error"]["field"] == ["request_id"]


def test_a_scenario_that_could_not_start_is_not_saved(season):
    plan = season.prepare(fight("Docks"))
    for method, path in (("POST", "/prepared"), ("PUT", f"/prepared/{plan}")):
        refusal = season.call(method, path, fight("Bad", {"name": "X", "type": "bos"})).json()["error"]
        assert "Did you mean 'boss'?" in refusal["message"]
    assert season.call("PUT", "/prepared/nothing", fight("Docks")).status_code == 404
    assert [row["scenario"] for row in season.whole()["prepared"]] == [fight("Docks")]


def test_a_plan_outlives_the_roster_characters_in_it(season):
    plan = season.prepare(fight("Docks", {"id": season.enrol(name="Lo", type="boss", attack=18), "hidden": True}))
    for who in ("lo", "dutch"):
        season.ok("DELETE", f"/characters/{who}")
    cast = season.ok("POST", f"/prepared/{plan}/start")["combatants"]
    assert [(c["name"], c["attack"], c["hidden"]) for c in cast] == [("Mei", 13, False), ("Lo", 18, True)]


def test_a_game_master_prepares_orders_and_starts_while_a_player_sees_nothing(season, sit):
    season.enrol(name="Lo", type="boss", wounds=20)
    season.enrol(name="Triads", type="mook", count=8)
    phone, gm = sit(season.link("mei"), PHONE, live=False), season.open(sit)
    gm.get_by_role("link", name="Prepare a fight").click()
    gm.locator(".member", has_text="Lo").get_by_role("checkbox").first.check()
    triads = gm.locator(".member", has_text="Triads")
    triads.get_by_role("checkbox").first.check()
    fill(triads, copies=2, count=4).get_by_label("Hidden").check()
    gm.get_by_label("Name of the fight").fill("Zzfinale")
    gm.keyboard.press("Enter")
    gm.get_by_role("button", name="Duplicate Zzfinale").dblclick()
    gm.get_by_role("link", name="Edit Zzfinale (copy)").click()
    gm.get_by_label("Name of the fight").fill("Warm-up")
    add(gm, "Featured foe", "Razor")
    gm.get_by_role("button", name="Save").click()
    gm.get_by_role("button", name="Move up Warm-up").click()
    expect(gm.locator("#plans b")).to_have_text(["Warm-up", "Zzfinale"])
    assert "Zzfinale" not in phone.content()
    gm.get_by_role("button", name="Start Warm-up").click()
    expect(phone.locator("#top h1")).to_have_text("Warm-up")
    cast = {c["name"]: (c["wounds"], c["count"], c["hidden"]) for c in season.encounter().view()["combatants"]}
    assert (cast["Lo"], cast["Triads 2"], len(cast)) == ((20, 1, False), (0, 4, True), 6)


WRITTEN = [
    fight(
        "By hand",
        {"id": "x1", "name": "<b>Lo</b>", "type": "boss", "wounds": 5, "shot": 3, "hidden": True, "role": "evader"}
        | {"vehicle": {"model": "compact", "frame": 9}, "weapons": [{"name": "Axe", "damage": 11}]},
        {"name": "Crowd", "type": "mook", "copies": 2, "vehicle": "compact", "skills": {"Driving": 9}},
    )
    | {"ask_dodge": "nobody", "initiative": "typed"},
    {
        "kind": "chase",
        "name": "By hand",
        "locations": ["Gate", "Yard", "Lane", "Road", "Bridge"],
        "speed_roll": False,
        "sight": 3,
        "participants": [
            {"id": "d", "name": "Vera", "side": "quarry", "vehicle": "sports car", "skills": {"Drive Auto": 70}},
            {"name": "Tom", "rides_with": "vera", "weapons": "1D10", "armor": 2, "hp": 4, "hp_max": 9},
            {"name": "Ghoul", "side": "pursuer", "copies": 2, "strength": 80},
        ],
    },
]


@pytest.mark.parametrize("scenario", WRITTEN, ids=lambda scenario: scenario["kind"])
def test_the_form_keeps_whatever_it_has_no_field_for(season, sit, scenario):
    def started(plan):
        encounter = season.encounter(season.ok("POST", f"/prepared/{plan}/start")["id"])
        return season.ok("GET", f"{encounter.path}/export")["steps"][0]["state"]

    untouched, edited = season.prepare(scenario), season.prepare(scenario)
    gm = season.open(sit, f"/new/{scenario['kind']}?campaign={season.id}&prepared={edited}")
    gm.get_by_role("button", name="Save").click()
    gm.wait_for_url(season.page)
    assert started(edited) == started(untouched)


def test_start_pressed_again_after_a_lost_reply_makes_one_encounter(season, sit):
    gm = season.open(sit, f"/new/fight?campaign={season.id}")
    gm.route("**/api/encounters?*", lambda route: (route.fetch(), route.abort()), times=1)
    gm.get_by_role("button", name="Start the fight").click()
    expect(gm.locator("#notice")).to_contain_text("not answering")
    gm.get_by_role("button", name="Start the fight").click()
    gm.locator("body[data-live]").wait_for()
    assert season.names("encounters") == ["A fight"]


def test_choosing_a_campaign_keeps_what_was_typed_and_a_typed_hero_is_the_rosters(server, sit):
    season = Season(server, "Choose me")
    season.ok("PATCH", "/characters/mei", {"wounds": 12, "fortune": 1})
    gm = host(server, sit)
    gm.get_by_role("link", name="New fight").click()
    gm.get_by_label("Name of the fight").fill("The Docks")
    fill(gm.locator(".person"), "mei", fortune=6)
    add(gm, "Boss", "Lo", attack=18)
    gm.get_by_label("Campaign").select_option(season.id)
    expect(gm.locator("#from-roster .chip", has_text="Mei").get_by_role("checkbox")).not_to_be_checked()
    gm.get_by_role("button", name="Start the fight").click()
    gm.locator("body[data-live]").wait_for()
    cast = {c["name"]: (c["wounds"], c["fortune"], c["attack"]) for c in season.encounter().view()["combatants"]}
    assert (cast["Mei"], cast["Lo"][2], len(cast), season.names("encounters")) == ((12, 1, 13), 18, 3, ["The Docks"])


def test_imports_from_the_home_page_ask_which_campaign(server, season, sit, tmp_path):
    gm = host(server, sit)
    gm.get_by_role("button", name="Import characters").click()
    gm.get_by_label("Or paste").fill("Constable Reed\nCON 60  DEX 55  HP 12  Move 8")
    gm.get_by_label("A foe").check()
    gm.get_by_label("Which campaign?").select_option(season.id)
    gm.get_by_role("button", name="Add to the roster").click()
    expect(gm.locator("#foes")).to_contain_text("Constable Reed")
    (file := tmp_path / "docks.yaml").write_text("kind: fight\nname: Docks\ncombatants: [{id: mei}]")
    gm.goto(server.url)
    gm.locator("#scenario").set_input_files(file)
    gm.get_by_label("Which campaign?").select_option(season.id)
    gm.get_by_role("button", name="Open", exact=True).click()
    gm.locator("body[data-live]").wait_for()
    assert season.names("encounters") == ["Docks"]


def test_a_boss_who_cheesed_it_is_kept_and_added_to_the_next_fight_with_his_wounds(season, sit):
    first = season.start(fight("First", {"name": "Lo", "type": "boss"}))
    first.do("correct", actor="lo", wounds=31, escaped=True)
    first.do("end")
    gm = season.open(sit, f"/encounters/{first.id}")
    gm.get_by_role("button", name="Keep a foe").click()
    gm.get_by_role("button", name="Keep this foe").click()
    expect(gm.locator("#notice")).to_have_text("Lo is on the roster.")
    gm.goto(season.page)
    gm.get_by_role("button", name="Full heal").click()
    expect(gm.locator("#foes")).to_contain_text("Boss · 31 wounds")
    second = season.start(fight("Second"))
    gm.goto(f"{season.server.url}/encounters/{second.id}")
    gm.get_by_role("button", name="Add", exact=True).click()
    gm.get_by_label("Who", exact=True).select_option("lo")
    gm.get_by_role("checkbox", name="Hidden from the players").check()
    gm.get_by_role("button", name="Add to the fight").click()
    expect(gm.locator("#panel")).to_be_hidden()
    assert (second.combatant("lo")["wounds"], second.combatant("lo")["hidden"]) == (31, True)


def test_a_chase_adds_a_roster_foe_twice(season, sit):
    season.enrol("chase", name="Ghoul", player=False, hp=5, hp_max=13, mov=9)
    people = [{"name": "Ida", "side": "quarry"}, {"id": "ghoul", "side": "pursuer"}]
    chase = season.start({"kind": "chase", "terrain": "woods", "speed_roll": False, "participants": people})
    gm = season.open(sit, f"/encounters/{chase.id}")
    gm.get_by_role("button", name="Add", exact=True).first.click()
    gm.get_by_text("From the roster").click()
    gm.get_by_role("button", name="Bring them in").click()
    expect(gm.locator("#panel")).to_be_hidden()
    assert [(p["name"], p["hp"]) for p in chase.view()["participants"] if "Ghoul" in p["name"]] == [
        ("Ghoul", 5),
        ("Ghoul 2", 13),
    ]


def test_a_plan_follows_its_characters_whatever_its_file_said_of_them(season):
    lo = {"id": season.enrol(name="Lo", type="boss"), "name": "A masked man", "attack": 19, "wounds": 0}
    cast = [{"id": "mei", "type": "pc", "fortune": 6}, {"name": "dutch", "type": "pc"}, lo]
    plan = season.prepare({"kind": "fight", "combatants": cast})
    for who, changes in (("mei", {"fortune": 1}), ("dutch", {"name": "Holland", "wounds": 9}), ("lo", {"wounds": 7})):
        season.ok("PATCH", f"/characters/{who}", changes)
    started = season.encounter(season.ok("POST", f"/prepared/{plan}/start")["id"])
    mei, dutch = started.combatant("mei"), started.combatant("dutch")
    assert (mei["fortune"], dutch["name"], dutch["wounds"], started.combatant("lo")["wounds"]) == (1, "Holland", 9, 7)
    season.ok("PATCH", "/characters/lo", {"wounds": 8, "defense": 20})
    season.ok("PATCH", "", {"playing": started.id})
    lo = started.combatant("lo")
    assert (lo["name"], lo["attack"], lo["wounds"], lo["defense"]) == ("A masked man", 19, 8, 20)
    started.do("end")
    season.ok("DELETE", started.path)
    assert season.names("prepared") == []


def test_the_form_says_who_a_typed_name_is_and_makes_up_no_roster_name(season, sit):
    season.enrol(name="Boss", type="boss", wounds=55)
    gm = season.open(sit, f"/new/fight?campaign={season.id}")
    expect(add(gm, "Boss").get_by_label("Name")).to_have_value("Boss 2")
    hero, mei = add(gm, "Hero"), gm.locator("#from-roster .chip", has_text="Mei").get_by_role("checkbox")
    gm.keyboard.type("Mei")
    expect(hero).to_contain_text("This is the roster's Mei: Unhurt")
    expect(mei).not_to_be_checked()
    gm.keyboard.type(" Ling")
    expect(mei).to_be_checked()
    expect(hero.get_by_role("status")).to_be_hidden()


def test_an_edit_shows_a_characters_own_numbers_and_warns_of_another_edit(season, sit):
    plan = season.prepare({"kind": "fight", "combatants": [{"id": "mei", "attack": 15}, BOSS]})
    gm = season.open(sit, f"/new/fight?campaign={season.id}&prepared={plan}")
    gm.get_by_label("Only here attack 15").uncheck()
    season.ok("PUT", f"/prepared/{plan}", fight("Changed"))
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#notice")).to_contain_text("Changed has been changed elsewhere")
    assert season.names("prepared") == ["Changed"]
    gm.get_by_role("button", name="Save").click()
    gm.wait_for_url(season.page)
    assert season.whole()["prepared"][0]["scenario"]["combatants"][0] == {"id": "mei"}


def test_open_pressed_again_while_the_table_loads_starts_no_second_encounter(server, season, sit, tmp_path):
    (file := tmp_path / "docks.yaml").write_text("kind: fight\nname: Docks\ncombatants: [{id: mei}]")
    gm, sent = host(server, sit), []
    gm.locator("#scenario").set_input_files(file)
    gm.get_by_label("Which campaign?").select_option(season.id)
    gm.route(f"{server.url}/encounters/*", lambda route: route.fulfill(status=204))  # the old page stays
    gm.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    with gm.expect_response(f"{server.url}/encounters/*"):
        gm.get_by_role("button", name="Open", exact=True).click()
    gm.get_by_role("button", name="Open", exact=True).click()
    gm.wait_for_timeout(300)
    assert (len(sent), season.names("encounters")) == (1, ["Docks"])
