"""Players who change phones, lose their seats, or play two characters."""

import httpx
import pytest
from playwright.sync_api import expect

from hotfoot.table import seat_requests
from hotfoot.table.seat_requests import SeatRequests
from tests.table.story import YARD, refused
from tests.web.axe import serious
from tests.web.harness import PHONE
from tests.web.season import Season, fight


def claimed(season):
    return [who["id"] for who in season.whole()["characters"] if who["claimed"]]


def join(season, sit, name=None):
    phone = sit(season.link("join"), PHONE, live=False)
    if name:
        phone.get_by_role("button", name=f"{name} Free").click()
        expect(phone.locator("#top")).to_contain_text(f"Playing {name}")
    return phone


def test_a_players_code_is_fetched_only_when_its_row_is_open_and_the_row_stays_open(season, sit):
    docks, gm, fetched = season.start(fight("Docks")), season.open(sit), []
    gm.on("request", lambda request: "code.svg" in request.url and fetched.append(request.url))
    gm.reload()
    gm.locator("#seat-mei summary").click()
    docks.do("correct", actor="mei", wounds=7)
    expect(gm.locator("#character-mei")).to_contain_text("7 wounds")
    expect(gm.locator("#seat-mei img")).to_be_visible()
    gm.wait_for_function("() => document.querySelector('#seat-mei img').naturalWidth")
    before = gm.locator("#seat-mei img").get_attribute("src")
    gm.locator("#seat-mei button").click()
    expect(gm.locator("#seat-mei img")).not_to_have_attribute("src", before)
    assert [url for url in fetched if "/seats/mei/" not in url] == []


@pytest.mark.parametrize("playing", [False, True])
def test_only_a_player_who_sits_down_takes_a_seat(season, sit, playing):
    if playing:
        season.start(fight("Docks"))
    with httpx.Client(follow_redirects=True, trust_env=False) as preview:
        assert preview.get(season.link("mei")).status_code == 200
    gm, watching = season.open(sit), season.open(sit)
    with gm.expect_websocket() as opened:
        gm.goto(season.link("mei"))
    opened.value.wait_for_event("framereceived")
    sit(season.link("dutch"), PHONE, live=False)
    expect(watching.locator("#seat-dutch")).to_contain_text("Seated")
    assert claimed(season) == ["dutch"]


def test_a_released_player_is_told_and_must_ask_while_anybody_else_may_claim(season, sit):
    season.start(fight("Docks"))
    phone = join(season, sit, "Mei")
    season.ok("POST", "/seats/mei/release")
    expect(phone.locator("main")).to_contain_text("The game master has released your seat as Mei")
    phone.get_by_role("link", name="Choose a character").click()
    phone.goto(season.link("join"))
    expect(phone.get_by_role("button", name="Mei Released")).to_be_disabled()
    retake = phone.request.post(f"{season.server.url}{season.api}/claim", data={"character": "mei"})
    assert (retake.status, claimed(season)) == (403, [])
    phone.get_by_role("button", name="Dutch Free").click()
    expect(phone.locator("#top")).to_contain_text("Playing Dutch")
    join(season, sit, "Mei")


def test_a_player_in_another_browser_asks_for_their_seat_and_one_tap_grants_it(season, sit):
    docks = season.start(fight("Docks"))
    scanner, safari = join(season, sit, "Mei"), join(season, sit)
    gm = season.open(sit, f"/encounters/{docks.id}")
    undo = gm.locator("#undo").bounding_box()
    safari.get_by_role("button", name="Ask for this seat").click()
    code = safari.get_by_role("status").locator("b").inner_text()
    expect(gm.locator("#requests")).to_contain_text(f"Somebody asks to play Mei. Their screen shows {code}.")
    assert (gm.locator("#undo").bounding_box(), serious(gm, "#notices"), serious(safari)) == (undo, [], [])
    gm.get_by_role("button", name="Refuse").click()
    expect(safari.locator("main")).to_contain_text("The game master said no.")
    safari.get_by_role("button", name="Ask for this seat").click()
    gm.get_by_role("button", name="Let them in").click()
    expect(safari.locator("#top")).to_contain_text("Playing Mei")
    expect(gm.locator("#requests")).to_have_count(0)

    scanner.get_by_role("button", name="Your seat").click()
    expect(sit(scanner.get_by_label("Your own link").input_value(), PHONE).locator("#top")).to_contain_text(
        "Playing Mei"
    )


def test_a_grant_is_void_once_the_seat_is_released_and_requests_are_limited(table, monkeypatch):
    table.create(YARD, id_="yard")
    requests = SeatRequests(table.campaigns, "yard")
    asked = requests.ask("mei", None)
    assert (requests.ask("mei", asked.token), requests.collect(asked.token)) == (asked, None)
    requests.answer(asked.code, granted=True)
    table.campaigns.release("yard", "mei")
    assert (requests.collect(asked.token), refused(requests.ask, "foe", None)) == (None, "unknown_character")
    monkeypatch.setattr(seat_requests, "MAX_WAITING", 1)
    requests.ask("sol", None)
    assert refused(requests.ask, "mei", None) == "too_many"


def test_one_phone_switches_between_characters_and_campaigns_and_is_called_for_each(server, season, sit):
    other = Season(server, "Fridays")
    docks, elsewhere = season.start(fight("Docks")), other.start(fight("Roof"))
    phone = sit(other.link("dutch"), PHONE)
    for seat in ("dutch", "mei"):
        phone.goto(season.link(seat))
    switches = phone.get_by_role("navigation", name="Your other characters").get_by_role("link")
    expect(switches).to_have_text(["DutchFridays", "Dutch"])
    docks.do("attack", actor="thugs", targets=["dutch"])
    expect(phone).to_have_title("▶ Dutch: Your call · Docks · Hotfoot")
    elsewhere.do("wait", actor="mei", shots=3)
    expect(switches).to_have_text(["DutchFridays · Your turn", "DutchYour call"])
    assert serious(phone, "#notices") == []
    switches.last.click()
    expect(phone.locator(".prompt.mine")).to_be_visible()


def test_a_player_looks_back_on_past_encounters_and_is_brought_to_the_live_one(season, sit):
    first = season.start(fight("First"))
    first.do("end")
    second = season.start(fight("Second"))
    phone = sit(season.link("dutch"), PHONE)
    phone.get_by_role("button", name="Your seat").click()
    expect(phone.locator("#panel li b")).to_have_text(["Second", "First"])
    assert serious(phone, "#panel") == []
    phone.get_by_role("link", name="Recap of First").click()
    expect(phone.locator("main")).to_contain_text("Every die and step checks out")
    assert serious(phone) == []
    phone.get_by_role("link", name="Replay").click()
    expect(phone.get_by_text("This is not the live table")).to_be_in_viewport()
    second.do("wait", actor="mei", shots=3)
    expect(phone.locator("#wanted")).to_contain_text("Your turn at the live table")
    season.start(fight("Third"))
    expect(phone.locator("body[data-live] #top h1")).to_have_text("Third")


def test_a_replay_never_says_that_it_is_your_turn(season, sit):
    docks = season.start(fight("Docks"))
    docks.do("end")
    phone = sit(season.link("mei"), PHONE)
    phone.get_by_role("link", name="Replay").click()
    expect(phone.locator("#turn")).to_contain_text("Mei")
    assert ("your turn" in phone.locator("#screen").inner_text().lower(), "▶" in phone.title()) == (False, False)
