import pytest
from playwright.sync_api import expect

from hotfoot.games import file_of
from tests.games.chase.seated import scenario
from tests.games.chase.web.test_in_browser import MARKUP, hit, open_panel, submit
from tests.games.combat.seated import ADA, BO, GHOUL
from tests.web.axe import serious
from tests.web.harness import PHONE, TV, Encounter


def type_roll(page, keys):
    """With no click, since the box must have the cursor."""
    expect(page.get_by_role("spinbutton", name="Your roll")).to_be_focused()
    seq = page.locator("body").get_attribute("data-seq")
    page.keyboard.type(keys)
    page.keyboard.press("Enter")
    expect(page.locator("body")).not_to_have_attribute("data-seq", seq)


def current(server, page):
    id_ = page.locator("body").get_attribute("data-encounter")
    return server.call("GET", f"/api/encounters/{id_}", server.host).json()


def test_a_chase_turns_into_a_combat_and_back_with_the_same_phones(server, sit):
    people = ADA | {"side": "quarry", "luck": 40}, GHOUL | {"side": "pursuer", "dex": 90, "mov": 9}
    chase = server.create(scenario(*people, gap=1, real_dice="everyone"))
    gm, phone, tv = sit(chase.link("gm")), sit(chase.link("ada"), PHONE), sit(chase.link("spectator"), TV)
    hit(gm, "Advance")
    hit(gm, "Grab Ada")
    hit(phone, "Dodge")
    type_roll(gm, "20")
    type_roll(phone, "00")
    open_panel(gm, "Sanity").get_by_label("Loss on a success").fill("2/1d4")
    submit(gm, "Ask")
    type_roll(phone, "07")
    hit(gm, "Stand and fight", "#result")

    for page in (gm, phone, tv):
        expect(page.locator(".board.combat #c-ada")).to_contain_text("Held by Ghoul")
        page.locator("body[data-live]").wait_for()
    hit(gm, "Strike Ada")
    hit(phone, "Dodge")
    for page, keys in ((gm, "40"), (phone, "99")):
        type_roll(page, keys)
    expect(gm.locator(".prompt")).to_contain_text("roll 1D3 for damage")
    gm.keyboard.press("3")
    hit(phone, "Break free of Ghoul")
    hit(gm, "Dodge")
    type_roll(phone, "55")
    type_roll(gm, "90")
    hit(phone, "Spend 5 of 40 Luck to break free")
    hit(gm, "End turn")
    hit(phone, "Flee")
    hit(gm, "Give chase")

    for page in (gm, phone, tv):
        expect(page.locator(".board.chase #mover-ada")).to_be_visible()
    phone.locator("body[data-live]").wait_for()
    expect(phone.locator("#sheet")).to_contain_text("SAN58Luck35")
    expect(phone.locator("#own")).to_contain_text("9/12 HP")


def test_a_combat_starts_from_one_form_and_the_campaign_remembers_the_dice(server, sit):
    gm = sit(f"{server.url}/s/{server.host}", live=False)
    gm.get_by_role("link", name="New combat").click()
    gm.get_by_label("Dice").select_option("players")
    hero, foe = gm.locator(".person").all()
    hero.get_by_label("Name").fill("Ida")
    hero.get_by_label("SAN", exact=True).fill("55")
    hero.get_by_label("Gun ready").check()
    hero.get_by_text("Skills and weapons").click()
    hero.get_by_role("button", name="+ Weapon").click()
    for label, text in (("Weapon", "Shotgun"), ("Damage", "4d6/2d6/1d6"), ("Magazine", "2")):
        hero.get_by_label(label, exact=True).fill(text)
    foe.get_by_label("Name").fill("Ghoul")
    foe.get_by_label("Copies").fill("2")
    foe.get_by_text("Skills and weapons").click()
    foe.get_by_label("Armour").fill("2")
    foe.get_by_label("Resists").select_option(label="Firearms: halved")
    hit(gm, "Start the combat")
    gm.get_by_text("Fire Shotgun…").click()
    expect(gm.get_by_role("button", name="Fire at Ghoul 2 with Shotgun")).to_contain_text("25%")
    view = current(server, gm)
    ida, ghoul, _ = view["participants"]
    assert (ida["san"], ida["real_dice"], ida["weapons"][0]["ammo"], ida["initiative"]) == (55, True, 2, 100)
    assert (ghoul["armor"], ghoul["resists"]["firearms"], ghoul["real_dice"]) == (2, "half", False)
    gm.goto(f"{server.url}/new/chase?campaign={view['id']}")
    expect(gm.get_by_label("Dice")).to_have_value("players")


def test_two_players_are_asked_at_once_and_one_answer_leaves_the_others_typing_alone(server, sit):
    fight = server.create({"kind": "combat", "participants": [ADA, BO, GHOUL], "real_dice": "players"})
    gm, ada, bo = sit(fight.link("gm")), sit(fight.link("ada"), PHONE), sit(fight.link("bo"), PHONE)
    open_panel(gm, "Check").get_by_label("Skill", exact=True).fill("listen")
    submit(gm, "Ask")
    expect(ada.get_by_role("spinbutton")).to_be_focused()
    ada.keyboard.type("1")
    type_roll(bo, "88")
    expect(bo.locator(".prompt")).to_contain_text("Waiting for Ada")
    expect(ada.locator("body")).to_have_attribute("data-seq", "3")
    type_roll(ada, "9")
    expect(bo.locator("#outcome")).to_contain_text("Ada: 19, a Regular success")


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_sample_its_panels_and_its_end_pass_axe(server, sit, scheme):
    sample = file_of("combat", "samples", "combat.yaml").read_text("utf-8").replace("The Gnawer", repr(MARKUP[:-1]))
    created = server.call("POST", "/api/encounters", server.host, content=sample.encode()).json()
    fight = Encounter(server, created["id"], created["seats"])
    gm, phone = sit(fight.link("gm"), color_scheme=scheme), sit(fight.link("edith"), PHONE, color_scheme=scheme)
    assert "Sexton" not in phone.content()
    fight.do("reveal", actor_id="sexton")
    expect(phone.locator("#c-gnawer")).to_contain_text(MARKUP[:-1])
    expect(phone.locator(".deed").first).to_be_visible()
    assert (serious(phone), phone.evaluate("document.documentElement.scrollWidth")) == ([], 390)
    for name in {
        "dark": ("Check", "Add", "Range and shots", "More"),
        "light": ("Sanity", "Other blow", "Correct", "Dice, Luck"),
    }[scheme]:
        open_panel(gm, name)
        assert serious(gm) == [], name
        gm.keyboard.press("Escape")
    while (view := fight.view())["prompt"] or view["up"]:
        prompt = view["prompt"]
        fight.post(
            "gm",
            {"type": "answer", "prompt": prompt["id"], "value": prompt["options"][0]["value"]}
            if prompt
            else view["actions"][0]["command"],
        )
    expect(gm.get_by_role("button", name="End the combat")).to_be_visible()
    assert serious(gm) == []


def test_the_keeper_adds_a_new_foe_and_a_kept_one_and_corrects_armour_dice(server, sit):
    fight = server.create({"kind": "combat", "participants": [ADA | {"armor": "1D4"}, GHOUL]})
    server.call("POST", f"{fight.path}/keep", server.host, json={"actor": "ghoul"})
    gm = sit(fight.link("gm"))
    panel = open_panel(gm, "Add")
    for label, text in (("Name", "Thug"), ("Melee weapon", "Cosh"), ("Its damage", "1d6")):
        panel.get_by_role("textbox", name=label, exact=True).fill(text)
    submit(gm, "Add")
    open_panel(gm, "Add").get_by_text("From the roster").click()
    submit(gm, "Bring them in")
    armour = open_panel(gm, "Correct").get_by_role("spinbutton", name="Armour")
    expect(armour).to_have_attribute("placeholder", "1D4")
    armour.fill("2")
    submit(gm, "Save")
    people = {who["name"]: who for who in fight.view()["participants"]}
    assert (set(people), people["Thug"]["weapons"][0]["kind"]) == ({"Ada", "Ghoul", "Thug", "Ghoul 2"}, "melee")
    assert (people["Ada"]["armor"], people["Ada"]["armor_dice"]) == (2, None)
