"""A whole evening from the browser, with no file written."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.web.axe import serious
from tests.web.harness import PHONE, Encounter, heard

HEROES = ("Mei", "<b>Dutch</b>", "ليلى", "Kit 🐉")


def host(server, sit, **options):
    return sit(f"{server.url}/s/{server.host}", live=False, **options)


def at_table(server, page):
    page.locator("body[data-live]").wait_for()
    id_ = page.locator("body").get_attribute("data-encounter")
    listing = server.call("GET", "/api/encounters", server.host).json()["encounters"]
    campaign = next(row["campaign"] for row in listing if row["id"] == id_)
    return Encounter(server, id_, server.call("GET", f"/api/campaigns/{campaign}", server.host).json()["seats"])


def add(page, kind, name=None, **fields):
    page.get_by_role("button", name=f"+ {kind}", exact=True).click()
    return fill(page.locator(".person").last, name, **fields)


def fill(row, name=None, **fields):
    for key, value in ({"name": name} if name else {}).items() | fields.items():
        row.locator(f'[name="{key}"]').first.fill(str(value))
    return row


def fight_it_out(fight):
    """Everybody attacks until one side is down. The heroes' dice are kind, and each foe draws blood."""
    while True:
        view = fight.view()
        standing = [c for c in view["combatants"] if "out_of_fight" not in c["status"]]
        foes = [c["id"] for c in standing if c["type"] != "pc"]
        if not foes:
            return
        if view["prompt"]:
            fight.do("answer", prompt=view["prompt"]["id"], value=view["prompt"]["options"][0]["value"])
        elif view["up"] is None:
            fight.do("next_sequence")
        elif view["up"] in foes:
            fight.do("attack", actor=view["up"], targets=["mei"], swerve=-30)
        else:
            fight.do("attack", actor=view["up"], targets=foes[:1], swerve=30)


def test_four_heroes_one_code_and_two_fights(server, sit):
    gm = host(server, sit)
    gm.get_by_role("link", name="New fight").click()
    gm.get_by_label("Name of the fight").fill("The Teahouse")
    fill(gm.locator(".person"), HEROES[0], attack=15)
    for name in HEROES[1:]:
        add(gm, "Hero", name)
    add(gm, "Mooks", "Thugs", count=2).get_by_role("button", name="Duplicate").click()
    add(gm, "Featured foe", "Razor")
    expect(add(gm, "Boss", "Uncle Lo").locator("[name=attack]")).to_have_attribute("placeholder", "16")
    gm.get_by_role("button", name="Start the fight").click()
    fight = at_table(server, gm)
    cast = {c["name"]: (c["type"], c["count"]) for c in fight.view()["combatants"]}
    assert (set(HEROES) < set(cast), cast["Thugs 2"], fight.combatant("mei")["attack"]) == (True, ("mook", 2), 15)

    gm.get_by_role("button", name="Seats").click()
    code = gm.locator("#seat-join a").get_attribute("href")
    phones = [sit(code, PHONE, live=False) for _ in HEROES]
    for phone, name in zip(phones, HEROES, strict=True):
        phone.get_by_role("button", name=name).click()
        if name == "Mei":
            expect(phones[-1].get_by_role("button", name="Mei Taken")).to_be_disabled()
        expect(phone.locator("#top")).to_contain_text(f"Playing {name}")
    expect(gm.locator("#seating .tag")).to_have_text(["Seated"] * 4)

    fight.do("correct", actor="mei", wounds=26, fortune=2)
    fight_it_out(fight)
    habits = fight.do("adjust", initiative="typed", ask_dodge="everyone", ask_boss_roll=True)["settings"]
    fight.do("end")
    expect(phones[0].locator(".verdict")).to_contain_text("Every die and step checks out")
    gm.keyboard.press("Escape")
    gm.get_by_role("link", name="Next fight").click()
    expect(gm.locator(".chip", has_text="Mei")).to_contain_text("26 wounds")
    gm.get_by_label("Name of the fight").fill("The Docks")
    add(gm, "Mooks")
    gm.get_by_role("button", name="Start the fight").click()
    second = at_table(server, gm)
    mei = second.combatant("mei")
    assert second.view()["settings"] == habits
    assert (mei["wounds"], mei["fortune"], mei["impairment"]) == (26, 2, 1)
    for phone, name in zip(phones, HEROES, strict=True):
        expect(phone.locator("#top h1")).to_have_text("The Docks")
        expect(phone.locator("#top")).to_contain_text(f"Playing {name}")

    gm.on("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Seats").click()
    gm.locator("#seat-mei summary").click()
    gm.locator("#seat-mei").get_by_role("button", name="Release the seat").click()
    expect(phones[0].locator("main")).to_contain_text("link")
    expect(phones[0].locator("#screen")).to_have_count(0)


def test_one_form_starts_a_car_chase_with_passengers(server, sit):
    keeper = host(server, sit)
    keeper.get_by_role("link", name="New chase").click()
    keeper.get_by_label("Terrain").select_option(label="Country roads")
    keeper.get_by_label("Length").fill("12")
    vera, deacon = keeper.locator(".person").all()
    vera.get_by_label("Travels").select_option("car_standard")
    add(keeper, "Investigator", "Tom").get_by_label("Travels").select_option(label="Rides with the driver")
    fill(vera, "Vera", **{"skills.Drive Auto": 65})
    deacon.get_by_label("Travels").select_option("sports_car")
    fill(deacon, "The Deacon", **{"skills.Drive Auto": 50})
    keeper.get_by_role("button", name="Go", exact=True).click()
    chase = at_table(server, keeper)
    scenario = server.call("GET", f"{chase.path}/export", server.host).json()["steps"][0]["command"]["scenario"]
    assert (scenario["length"], scenario["participants"][2]["rides_with"]) == (12, "Vera")
    assert scenario["participants"][0]["skills"] == {"Drive Auto": 65}
    assert {"vera", "tom"} == {"vera", "tom", "the-deacon"} & set(chase.seats)


def test_a_roster_is_imported_edited_and_healed_while_a_player_waits(server, sit, tmp_path):
    gm = host(server, sit)
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.get_by_label("Or begin with a roster").fill("Tuesdays")
    gm.get_by_role("button", name="New campaign").click()
    phone = sit(gm.locator("#seat-join a").get_attribute("href"), PHONE, live=False)

    saved = [{"name": "<i>Kit</i>", "action_values": {"Type": "PC", "Wounds": "12"}}, "not a character"]
    (tmp_path / "kit.json").write_text(json.dumps(saved))
    gm.get_by_role("button", name="Import characters").click()
    gm.get_by_label("Choose a file").set_input_files(tmp_path / "kit.json")
    expect(gm.locator(".preview .card b")).to_have_text("<i>Kit</i>")
    expect(gm.locator(".preview .warning").first).to_be_visible()
    gm.get_by_role("button", name="Add to the roster").click()
    expect(gm.locator(".people")).to_contain_text("12 wounds")

    phone.get_by_role("button", name="<i>Kit</i>").click()
    expect(phone.locator("#lobby")).to_contain_text("You are <i>Kit</i>")
    gm.get_by_role("button", name="Full heal").click()
    expect(phone.locator("#lobby")).to_contain_text("Unhurt")
    gm.get_by_role("button", name="Edit <i>Kit</i>").click()
    gm.get_by_role("button", name="+ Weapon").click()
    gm.get_by_label("Weapon", exact=True).fill("Sabre")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#panel")).to_be_hidden()

    gm.get_by_role("link", name="New fight").click()
    add(gm, "Boss").locator("summary").click()
    for _ in range(2):
        gm.get_by_role("button", name="+ Weapon").click()
        gm.keyboard.type("Axe")
    gm.get_by_role("button", name="Start the fight").click()
    expect(gm.locator("#problem")).to_have_text("Boss, weapons: 'Axe' is listed twice. Keep one, or rename it.")
    gm.get_by_role("button", name="Remove this weapon").last.click()
    gm.get_by_role("button", name="Start the fight").click()
    assert "Sabre" in json.dumps(at_table(server, gm).view())
    phone.locator("body[data-live]").wait_for()


def test_a_replay_shows_a_player_only_what_they_saw(server, sit, fight):
    fight.do("cheese_it", actor="mei")
    assert server.call("GET", f"{fight.path}/verdict", fight.seats["mei"]).status_code == 403
    fight.do("end")
    phone = sit(fight.link("dutch"), PHONE)
    phone.get_by_role("link", name="Replay").click()
    expect(phone.locator(".entries > li")).to_have_count(1)
    phone.get_by_role("button", name="Step forward").click()
    expect(phone.locator(".entries > li")).to_have_count(2)
    assert "zzsecret" not in phone.content().lower()


def test_a_reveal_that_was_undone_stays_out_of_a_players_replay(server, fight):
    fight.do("reveal", actor="zzsecret")
    fight.do("wait", actor="mei", shots=1)
    fight.do("undo")
    last = fight.do("undo")["seq"]

    def steps_naming_them(seat):
        path = f"/encounters/{fight.id}/replay"
        pages = {n: server.call("GET", f"{path}?step={n}", fight.seats[seat]) for n in range(1, last + 1)}
        assert {page.status_code for page in pages.values()} == {200}
        return [n for n, page in pages.items() if "zzsecret" in page.text.lower()]

    assert (steps_naming_them("mei"), steps_naming_them("gm")) == ([], [1, 2, 3, 4, 5])
    fight.do("reveal", actor="zzsecret")
    fight.do("remove", actor="zzsecret")
    last += 1
    assert steps_naming_them("mei") == [last]


def test_a_revoked_link_loses_its_socket(server, fight):
    with fight.live("mei") as socket:
        heard(socket)
        server.call("POST", f"/api/campaigns/{fight.id}/seats/mei/release", fight.seats["gm"])
        with pytest.raises(ConnectionClosed) as closed:
            heard(socket)
    assert closed.value.rcvd.code == 4403


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_nothing_serious_around_the_table(server, sit, fight, scheme):
    page = host(server, sit, color_scheme=scheme, reduced_motion="reduce")
    fight.do("end")
    empty = server.call("POST", "/api/campaigns", server.host, json={"name": "Tuesdays"}).json()["seats"]
    join = server.call("GET", f"/api/campaigns/{fight.id}", server.host).json()["seats"]["join"]
    table = [f"/encounters/{fight.id}{part}" for part in ("", "/replay", "/log")]
    links = [f"/s/{token}" for token in (join, empty["spectator"], "unknown")]
    for path in ("/", "/new/fight", "/new/chase", *table, *links, f"/campaigns/{fight.id}"):
        page.goto(server.url + path)
        assert (path, serious(page)) == (path, [])
    for opener in ("Edit Mei", "+ Investigator", "Import characters"):
        page.get_by_role("button", name=opener).click()
        expect(page.locator("#panel")).to_be_visible()
        assert (opener, serious(page, "#panel")) == (opener, [])
        page.keyboard.press("Escape")
