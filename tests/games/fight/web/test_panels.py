"""Each action of a fight, from its panel."""

from playwright.sync_api import expect

from tests.games.fight.bout import one, scenario
from tests.web.harness import PHONE, news, press


def teahouse(server):
    pistol = {"name": "Machine pistol", "damage": 10, "mook_bonus": 1}
    return server.create(
        scenario(
            one("mei", "pc", 14, name="Mei", weapons=[pistol], skills={"Medicine": 11, "Driving": 12}),
            one("razor", "featured_foe", 4, name="Razor"),
            one("thugs", "mook", 3, name="Thugs", count=6, damage=9),
            one("dutch", "pc", 2, name="Dutch", wounds=31),
        )
    )


def opened(page, action):
    press(page.locator("#screen").get_by_role("button", name=action).first)
    expect(page.locator("#panel")).to_be_visible()
    return page.locator("#panel")


def resolve(page, odds, outcome, button="Resolve"):
    if odds:
        expect(page.locator("#panel .odds")).to_contain_text(odds)
    page.locator("#panel").get_by_role("button", name=button).click()
    expect(page.locator("#log li").first).to_contain_text(outcome)
    expect(page.locator("#panel")).to_be_hidden()


def number(panel, name):
    return panel.get_by_role("spinbutton", name=name, exact=True)


def test_a_player_is_cued_and_attacks_heals_and_boosts(server, sit):
    fight = teahouse(server)
    mei = sit(fight.link("mei"), PHONE)
    expect(mei.locator(".cue")).to_have_text("Your turn")
    assert mei.title().startswith("▶ Your turn")

    opened(mei, "Attack").get_by_role("checkbox", name="Razor").tap()
    resolve(mei, "57.1% to hit Razor", "Razor (Machine pistol)")  # the third tap

    panel = opened(mei, "Attack")
    for target in ("Razor", "Thugs", "Razor"):
        panel.get_by_role("checkbox", name=target).tap()
    number(panel, "How many of Thugs").fill("3")
    number(panel, "Swerve").fill("2")
    resolve(mei, "100% to hit Thugs", "Thugs: 3 down")

    opened(mei, "Boost").get_by_role("radio", name="Defense").tap()
    mei.get_by_role("checkbox", name="Spend a Fortune point").tap()
    resolve(mei, "Dutch gets +5 to their next Defense", "Mei boosts Dutch")

    fight.do("correct", actor="razor", wounds=0, shot=3)
    panel = opened(mei, "Heal")
    number(panel, "Swerve").fill("-2")
    resolve(mei, "Medicine 11", "Mei heals 9 of Dutch's wounds")
    expect(mei.locator(".cue")).to_have_count(0)
    assert "Your turn" not in mei.title()


def test_mooks_split_a_player_dodges_and_a_hero_faces_death(server, sit):
    fight = teahouse(server)
    gm, dutch = sit(fight.link("gm")), sit(fight.link("dutch"), PHONE)
    gm.locator("#c-thugs .entry").click()
    expect(gm.locator("#turn h2")).to_have_text("Thugs")
    panel = opened(gm, "Attack")
    panel.get_by_role("checkbox", name="Mei").click()
    panel.get_by_role("checkbox", name="Dutch").click()
    number(panel, "Mooks at Mei").fill("4")
    panel.get_by_label("Mei dodges").select_option(label="No")
    panel.get_by_label("Swerves").fill("5 7 −1 x")
    expect(panel.locator("#problem")).to_have_text("Swerves: must be a whole number, not 'x'.")
    panel.get_by_label("Swerves").fill("5 7 −1 0, +9 0")
    expect(panel.locator(".odds")).to_contain_text("2 at Dutch")
    panel.get_by_role("button", name="Resolve").click()
    expect(gm.locator(".prompt")).to_contain_text("You can answer for them")
    press(dutch.get_by_role("button", name="Dodge (+3)"))
    expect(news(gm)).to_contain_text("Mei takes 8 wounds")
    expect(dutch.locator("#outcome")).to_contain_text("Dutch takes 6 wounds, now 37")

    number(opened(dutch, "Up Check"), "Swerve").fill("0")
    resolve(dutch, "100% to stay up", "takes 1 Mark of Death")
    for foe in ("razor", "thugs"):
        fight.do("correct", actor=foe, out=True)
    gm.locator("#won").get_by_role("button", name="End the fight").click()
    expect(dutch.locator(".prompt")).to_contain_text("Death check for Dutch, with 1 Mark")
    press(dutch.get_by_role("button", name="My own dice", exact=True))
    number(dutch, "Your roll").fill("-2")
    dutch.get_by_role("button", name="Answer").click()
    expect(dutch.locator("#outcome")).to_contain_text("Dutch dies")
    expect(dutch.locator("#ending")).to_be_visible()
    expect(dutch.locator("#c-dutch")).to_contain_text("DEAD")


def test_the_game_master_adds_edits_drives_and_removes(server, sit):
    fight = teahouse(server)
    gm = sit(fight.link("gm"))
    panel = opened(gm, "Add")
    panel.get_by_label("Name", exact=True).fill("Cop")
    panel.get_by_label("Type").select_option(label="Boss")
    expect(number(panel, "Attack")).to_have_attribute("placeholder", "16")
    for part in ("Weapons", "Skills", "Vehicle"):
        panel.locator("summary", has_text=part).click()
    for row, name in enumerate(["Baton", "Shotgun"]):
        panel.get_by_role("button", name="+ Weapon").click()
        panel.get_by_role("textbox", name="Weapon").nth(row).fill(name)
    panel.get_by_role("button", name="+ Skill").click()
    panel.get_by_role("textbox", name="Skill").fill("Driving")
    number(panel, "Value").first.fill("13")
    panel.get_by_label("Driving").select_option(label="Police car")
    resolve(gm, None, "Cop joins the fight", "Add to the fight")
    assert [weapon["name"] for weapon in fight.combatant("cop")["weapons"]] == ["Baton", "Shotgun"]

    expect(gm.locator("#turn h2")).to_have_text("Mei")
    panel = opened(gm, "Edit")
    panel.locator("summary", has_text="Vehicle").click()
    panel.get_by_label("Driving").select_option(label="Pickup")
    resolve(gm, None, "edits Mei's vehicle", "Save")
    assert len(fight.combatant("mei")["weapons"]) == 1

    opened(gm, "Set a gap")
    resolve(gm, None, "Cop and Mei are now near", "Save")
    panel = opened(gm, "Chase")
    panel.get_by_role("radio", name="Ram").click()
    number(panel, "Swerve").fill("2")
    panel.locator("summary", has_text="Costs").click()
    number(panel, "Shot cost").fill("0")
    resolve(gm, "(Crunch 10 − Frame 6)", "Cop takes 5 Chase and Condition Points")
    expect(gm.locator("#driver-cop")).to_contain_text("5/50 Chase Points")

    panel = opened(gm, "Effect")
    panel.get_by_label("Name").fill("Dazed")
    panel.get_by_label("Changes").select_option(label="Defense")
    resolve(gm, "−1 Defense, until shot 14 of sequence 2", "Mei: Dazed", "Add the effect")
    gm.get_by_role("button", name="End Dazed").click()
    expect(gm.locator("#effects")).to_have_count(0)

    panel = opened(gm, "More")
    panel.get_by_label("Ask about dodging").select_option(label="Nobody")
    resolve(gm, None, "Nobody is now asked whether to dodge", "Save the settings")
    opened(gm, "Edit")
    resolve(gm, None, "removes Mei", "Remove")


def test_the_game_master_plays_by_keyboard(server, sit):
    fight = teahouse(server)
    gm = sit(fight.link("gm"))
    panel, outcome = gm.locator("#panel"), news(gm)
    gm.keyboard.press("?")
    expect(panel).to_contain_text("Next sequence")
    gm.keyboard.press("Escape")
    gm.keyboard.press("j")
    expect(gm.locator("#turn h2")).to_have_text("Razor")
    gm.keyboard.press("a")
    expect(panel).to_contain_text("Pick a target")
    gm.keyboard.press("2")
    expect(panel).to_contain_text("to hit Dutch")
    gm.keyboard.press("Enter")
    expect(gm.locator(".prompt")).to_be_visible()
    expect(panel).to_be_hidden()
    gm.keyboard.press("2")
    expect(outcome).to_contain_text("Dutch dodges")
    gm.keyboard.press("f")
    expect(panel.get_by_label("Name")).to_be_focused()
    gm.keyboard.type("zac 1\n")
    expect(outcome).to_contain_text("Mei: zac 1")
    expect(panel).to_be_hidden()
    gm.keyboard.press("z")
    expect(gm.locator("#log .undone")).to_have_count(1)


def test_the_third_tap_still_attacks_when_the_last_foe_comes_ticked(server, sit):
    fight = server.create(
        scenario(one("mei", "pc", 9), one("kit", "pc", 2), one("gang", "mook", 3, name="A & B", count=4))
    )
    mei = sit(fight.link("mei"), PHONE)
    panel = opened(mei, "Attack")
    expect(panel.get_by_role("button", name="How many of A & B up", exact=True)).to_be_visible()
    panel.get_by_role("checkbox", name="A & B").tap()
    resolve(mei, "to hit A & B", "A & B")

    panel = opened(mei, "Attack")
    panel.get_by_text("Or a friend").tap()
    for target in ("kit", "A & B"):
        panel.get_by_role("checkbox", name=target).tap()
    expect(panel.locator(".targets :checked")).to_have_value("kit")


def test_the_action_bar_keeps_one_row_on_a_laptop_and_a_lone_driver_has_no_gap(server, sit):
    fight = server.create(scenario(one("mei", "pc", 9, wounds=36, vehicle="compact"), one("lo", "boss", 3)))
    gm = sit(fight.link("gm"))
    tops = [button.bounding_box()["y"] for button in gm.locator("#bar button").all()]
    assert (len(tops), len(set(tops))) == (7, 1)
    expect(gm.locator("#drivers")).not_to_contain_text("Far")
    fight.do("edit", actor="lo", vehicle="pickup")
    expect(gm.locator("#driver-mei")).to_contain_text("Far")
