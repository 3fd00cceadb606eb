"""Typing into a panel saves what it shows, and never puts back a number that play has changed."""

import pytest
from playwright.sync_api import expect

from tests.games.fight.bout import one, scenario
from tests.games.fight.web.test_panels import number, opened
from tests.web.harness import PHONE, news, press
from tests.web.test_forged_exports import CHASE


@pytest.fixture
def fight(server):
    return server.create(scenario(one("mei", "pc", 14, name="Mei", wounds=7), one("razor", "featured_foe", 4)))


def hit(fight):
    fight.do("attack", actor="razor", targets=["mei"], swerve=9, dodge={"mei": "no"})
    assert fight.combatant("mei")["wounds"] == 19


def saved(page):
    press(page.locator("#panel").get_by_role("button", name="Save"))
    expect(page.locator("#panel")).to_be_hidden()


def at_roster(sit, fight, who):
    gm = sit(fight.link("gm"))
    gm.goto(f"{fight.server.url}/campaigns/{fight.id}")
    gm.get_by_role("button", name=f"Edit {who}").click()
    expect(gm.locator("#panel")).to_be_visible()
    return gm


def sheet(fight):
    return fight.server.call("GET", f"/api/campaigns/{fight.id}", fight.seats["gm"]).json()["characters"][0]["sheet"]


@pytest.mark.parametrize("slow_panel", [False, True])
def test_typing_replaces_the_number_even_before_the_panel_has_come(sit, fight, slow_panel):
    gm, held = sit(fight.link("gm")), []
    gm.route("**/panels/**", lambda route: held.append(route) if held == [None] else route.continue_())
    for key, digits, outcome in (("w", "3", "spends 3 shots"), ("e", "12", "7 → 12")):
        held[:] = [None] * slow_panel
        with gm.expect_request("**/panels/**"):
            gm.keyboard.press(key)
        if not slow_panel:
            expect(gm.locator("#panel")).to_be_visible()
        gm.keyboard.type(digits)
        gm.keyboard.press("Enter")
        if slow_panel:
            held[1].continue_()
        expect(news(gm)).to_contain_text(outcome)
        expect(gm.locator("#panel")).to_be_hidden()


def test_a_tapped_number_is_replaced_and_an_emptied_one_saves_what_it_shows(sit, fight):
    gm = sit(fight.link("gm"), PHONE)
    panel = opened(gm, "Edit")
    number(panel, "Defense").tap()
    gm.keyboard.type("9")
    number(panel, "Wounds").fill("")
    number(panel, "Shot").fill("")  # it shows nothing, so there is nothing to save
    press(panel.get_by_role("button", name="Save"))
    expect(number(panel, "Shot")).to_be_focused()
    gm.keyboard.type("14")
    saved(gm)
    assert [fight.combatant("mei")[key] for key in ("wounds", "defense", "shot")] == [0, 9, 14]


@pytest.mark.parametrize("hit_first", [True, False])
def test_stepping_a_number_adds_to_wounds_taken_meanwhile(sit, fight, hit_first):
    gm = sit(fight.link("gm"))
    panel = opened(gm, "Edit")
    if hit_first:
        hit(fight)
    panel.get_by_role("button", name="Wounds up").click(click_count=2)
    if not hit_first:
        hit(fight)
    expect(number(panel, "Wounds")).to_have_value("21")
    saved(gm)
    assert fight.combatant("mei")["wounds"] == 21


def test_a_typed_number_that_play_overtook_is_saved_only_when_asked_twice(sit, fight):
    gm = sit(fight.link("gm"))
    panel = opened(gm, "Edit")
    gm.keyboard.type("9")
    hit(fight)
    gm.keyboard.press("Enter")
    expect(gm.locator("#notice")).to_have_text("Wounds went from 7 to 19 meanwhile. Save again to make it 9.")
    expect(number(panel, "Wounds")).to_have_value("9")
    assert fight.combatant("mei")["wounds"] == 19
    saved(gm)
    assert fight.combatant("mei")["wounds"] == 9


def test_a_chases_correction_follows_play_too(server, sit):
    chase = server.create(CHASE)
    gm = sit(chase.link("gm"))
    up, panel = chase.view()["up"], opened(gm, "Correct")
    panel.get_by_role("button", name="Hit points down").click()
    chase.do("correct", actor_id=up, hp=5)
    saved(gm)
    assert next(who["hp"] for who in chase.view()["participants"] if who["id"] == up) == 4


def test_the_roster_saves_an_emptied_field_and_only_what_was_changed(sit, fight):
    gm = at_roster(sit, fight, "Mei")
    number(gm, "Speed").fill("9")
    hit(fight)
    fight.do("edit", actor="mei", weapons=[{"name": "Gun"}])
    saved(gm)
    assert (sheet(fight)["speed"], sheet(fight)["wounds"], len(sheet(fight)["weapons"])) == (9, 19, 1)
    gm.get_by_role("button", name="Edit Mei").click()
    number(gm, "Wounds").fill("")
    gm.get_by_role("button", name="Remove this weapon").click()
    saved(gm)
    assert (sheet(fight)["wounds"], sheet(fight)["weapons"]) == (0, [])


def test_edit_takes_back_an_escape_hides_a_foe_and_swaps_a_wreck(server, sit):
    fight = server.create(scenario(one("zq", "boss", 9, vehicle="compact", chase_points=50), one("mei", "pc", 1)))
    fight.do("cheese_it", actor="zq")
    fight.do("finish_escape", runner="zq")
    gm, mei = sit(fight.link("gm")), sit(fight.link("mei"), PHONE)
    gm.locator("#c-zq .entry").click()
    expect(gm.locator("#turn h2")).to_have_text("zq")
    panel = opened(gm, "Edit")
    panel.get_by_label("Escaped").uncheck()
    panel.get_by_label("Hidden").check()
    panel.locator("summary", has_text="Vehicle").click()
    panel.get_by_label("Driving").select_option("compact")
    saved(gm)
    expect(mei.locator("#screen")).not_to_contain_text("zq")
    boss = fight.combatant("zq")
    assert (boss["status"], boss["hidden"], boss["vehicle"]["out"]) == ([], True, None)


@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        ("e 1 2 Enter w 3 Enter", {"wounds": 12, "shot": 11}),
        ("w 4 Backspace 3 Enter", {"wounds": 7, "shot": 11}),
        ("e Tab Tab 5 Enter", {"wounds": 7, "shot": 5}),
        ("j e 1 2 Enter w 1 Enter", {"wounds": 7, "shot": 13}),  # the edit is of the next in the order
        ("f C u t Enter w 1 Enter", {"status": [], "shot": 13}),
    ],
)
def test_keys_typed_ahead_of_a_slow_network_count_in_order(sit, fight, keys, outcome):
    gm = sit(fight.link("gm"))
    slow = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    gm.context.new_cdp_session(gm).send("Network.emulateNetworkConditions", slow)
    for key in keys.split():
        gm.keyboard.press(key)
    expect(gm.locator("body")).to_have_attribute("data-seq", str(1 + keys.count("Enter")))
    assert outcome.items() <= fight.combatant("mei").items()


def test_clicking_the_field_that_has_the_focus_still_replaces_its_number(sit, fight):
    gm = sit(fight.link("gm"))
    number(opened(gm, "Edit"), "Wounds").click()
    gm.keyboard.type("12")
    saved(gm)
    assert fight.combatant("mei")["wounds"] == 12


def test_a_list_that_both_changed_is_replaced_only_when_asked_twice(sit, fight):
    gm = sit(fight.link("gm"))
    panel = opened(gm, "Edit")
    panel.locator("summary", has_text="Weapons").click()
    fight.do("edit", actor="mei", weapons=[{"name": "Sword"}])
    expect(panel.get_by_role("textbox", name="Weapon").first).to_have_value("Sword")
    panel.get_by_role("textbox", name="Weapon").first.fill("Sabre")
    fight.do("edit", actor="mei", weapons=[{"name": "Sword"}, {"name": "Gun"}])
    press(panel.get_by_role("button", name="Save"))
    expect(gm.locator("#notice")).to_contain_text("The weapons changed meanwhile")
    saved(gm)
    assert [weapon["name"] for weapon in fight.combatant("mei")["weapons"]] == ["Sabre"]


def test_renaming_a_location_keeps_what_play_did_to_it_meanwhile(server, sit):
    chase = server.create(CHASE)
    chase.do("edit_location", position=6, location={"barrier": {"barrier_id": "fence", "hp": 5}})
    gm = sit(chase.link("gm"))
    opened(gm, "Edit location 6").get_by_label("Name", exact=True).fill("The yard")
    chase.do("edit_location", position=6, location={"hazard": {"hazard_id": "debris", "difficulty": "hard"}})
    saved(gm)
    place = chase.view()["locations"][6]
    assert (place["label"], place["barrier"], place["hazard"]["hazard_id"]) == ("The yard", None, "debris")
    assert place["hazard"]["difficulty"] == "hard"
