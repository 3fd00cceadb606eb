"""Skirmish in a real browser, on a vault that a terminal also plays."""

import shutil

import pytest
from playwright.sync_api import expect

from hotfoot.games.skirmish import camp
from tests.games.skirmish.scripted import HERO, PASS, Game
from tests.web.axe import serious
from tests.web.harness import LAPTOP, PHONE, Server

MARKUP = "<img src=x onerror=alert(1)><b>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skirmish")
    running = Server(folder / "home", "serve", "--vault", str(folder / "vault"))
    yield running
    running.stop()


@pytest.fixture
def nothing(server):
    """The place where the server looks for its vault, with none there."""
    shutil.rmtree(server.home.parent / "vault", ignore_errors=True)
    return Game(server.home.parent / "vault")


@pytest.fixture
def game(nothing, _starter):
    shutil.copytree(_starter.root, nothing.root)
    return nothing


@pytest.fixture
def visit(server, sit):
    def open_page(device=PHONE):
        page = sit(f"{server.url}/s/{server.host}", device, live=False)
        page.get_by_role("link", name="Play Skirmish").click()
        page.locator("html[data-ready]").wait_for()
        return page

    return open_page


def tap(page, button):
    """Waits for the commit that it makes to be drawn."""
    head = page.locator("#game").get_attribute("data-head")
    button.click()
    expect(page.locator("#game")).not_to_have_attribute("data-head", head)


def say(page, words):
    page.locator("#words").press_sequentially(words)
    page.keyboard.press("Enter")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_newcomer_on_a_phone_makes_a_world_and_plays_to_a_lead(nothing, visit):
    page = visit()
    tap(page, page.get_by_role("button", name="用中文玩"))
    page.locator("#name").fill("沈雀")
    tap(page, page.get_by_role("button", name="掷一个角色"))
    page.locator("#where").select_option("tallow-inn")
    tap(page, page.get_by_role("button", name="出发"))
    while page.locator("#choices").count():
        expect(page.locator(".option").nth(1)).to_contain_text("%")
        assert fits(page)
        tap(page, page.locator(".option").nth(1))
        expect(page.locator("#latest .die").first).to_be_visible()
    expect(page.locator("#latest")).to_contain_text("结算")
    tap(page, page.get_by_role("button", name="追查").first)
    expect(page.locator("#scene h2")).to_have_text("灰水渡")
    nothing.assert_sound()


def test_typed_text_is_answered_or_shown_as_read_before_it_is_rolled(game, visit):
    game.lead_to("parley/hanging")
    game.begin()
    page, response, before = visit(LAPTOP), "#response", game.snapshot()
    say(page, "who is the smith")
    expect(page.locator(response)).to_contain_text("The smith (Ember Pass")
    expect(page.locator("#words")).to_have_value("")
    say(page, "I cut the rope")
    expect(page.locator(response)).to_contain_text("Read as: Body check, on the rope")
    page.keyboard.type(" and surrender")
    expect(page.get_by_role("button", name="Roll it")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(response)).to_contain_text("against the goal")
    assert (game.snapshot(), serious(page)) == (before, [])
    tap(page, page.get_by_role("button", name="Roll it"))
    expect(page.locator("#latest blockquote")).to_have_text("I cut the rope and surrender")


def test_a_game_moves_between_browser_and_terminal_in_mid_skirmish(game, visit, server):
    game.begin()
    page = visit()
    tap(page, page.locator(".option").first)
    page.locator("#words").fill("half a thou")
    behind = page.locator("#game").get_attribute("data-head")
    played = server.cli("turn", "1", "--vault", str(game.root))
    expect(page.locator("#turn")).to_have_text("Turn 3 of 5")
    expect(page.locator("#latest")).to_contain_text(played["action"])
    expect(page.locator("#words")).to_have_value("half a thou")
    before = game.snapshot()
    late = server.call("POST", "/skirmish/do", server.host, json={"do": "turn", "text": "1", "seen": behind}).json()
    assert ("moved on" in late["notice"], game.snapshot()) == (True, before)
    tap(page, page.locator(".option").first)
    assert game.subjects()[-1].startswith("turn 3")
    game.assert_sound()


def test_a_double_tap_plays_one_turn(game, visit):
    game.begin()
    page = visit(LAPTOP)
    page.evaluate("setTimeout = () => {}")  # so that the pause after a turn lasts, however slow the machine
    page.locator(".option").first.click()
    expect(page.locator("#turn")).to_have_text("Turn 2 of 5")
    page.locator(".option").first.click(force=True)
    say(page, "hp")
    expect(page.locator("#response")).to_contain_text("HP")
    assert game.subjects()[-1].startswith("turn 1")


def test_enter_that_is_held_or_pressed_twice_plays_one_turn(game, visit):
    game.begin()
    page = visit(LAPTOP)
    page.locator(".option").first.focus()
    page.keyboard.down("Enter")
    expect(page.locator("#latest")).to_be_focused()
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    page.locator("#words").fill("I dodge")
    page.keyboard.down("Enter")
    expect(page.locator("#roll")).to_be_visible()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.get_by_text("How to play").click()
    assert game.subjects()[-1].startswith("turn 1")
    page.locator("#words").press("Enter")
    expect(page.locator("#latest blockquote")).to_have_text("I dodge")


def test_what_was_chosen_outlasts_a_rest_and_goes_with_a_lead(game, visit):
    game.lead_to("parley/hanging")
    game.set(HERO, hp=50)
    page = visit()
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("#where").select_option("sallow-marsh")
    page.get_by_text("Expedition").click()
    tap(page, page.get_by_role("button", name="Rest"))
    expect(page.locator("#where")).to_have_value("sallow-marsh")
    tap(page, page.get_by_role("button", name="Follow"))
    expect(page.locator("#turn")).to_contain_text("Turn 1 of 15")
    say(page, "rest")
    tap(page, page.locator("#response").get_by_role("button", name="Turn back"))
    expect(page.locator("#latest")).to_contain_text("Retreated")


def test_a_broken_card_is_named_where_it_is_left_out(game, visit):
    game.write("game/World/locations/sallow-marsh.md", "---\nname: [oops\n---\n")
    game.write("game/World/npcs/old-hask.md", "---\nname: [oops\n---\n")
    page = visit()
    page.get_by_role("link", name="Map").click()
    expect(page.locator(".warning")).to_contain_text("sallow-marsh.md, line")
    page.get_by_role("link", name="Greywater Ford").click()
    expect(page.locator(".warning").last).to_contain_text("old-hask.md, line")


def test_gear_the_pedlar_and_a_knack(game, visit):
    game.give("axe", slot="weapon", mechanical="body +1")
    game.give("bow", slot="weapon", mechanical="edge +2")
    game.set(HERO, gold=12, hp=40, level=2)
    page = visit()
    page.on("dialog", lambda dialog: dialog.accept())
    assert (fits(page), serious(page)) == (True, [])
    for row, button in [("#ware-healing-potion", "Buy"), ("#item-healing-potion", "Use"), ("#item-axe", "Wear")]:
        tap(page, page.locator(row).get_by_role("button", name=button))
    tap(page, page.locator("#item-bow").get_by_role("button", name="Sell"))
    assert [game.hero()[key] for key in ("hp", "gold", "inventory")] == [46, 10, ["Axe"]]
    tap(page, page.locator("#knacks button").first)
    expect(page.locator("#knacks")).to_have_count(0)


def test_the_map_the_journal_and_the_graveyard_show_card_text_as_text(game, visit):
    game.set(PASS, name=f'"{MARKUP}"')
    game.start(scene=f"{MARKUP} Snow.")
    game.die(killed_by=MARKUP)
    game.do(camp.new_character, MARKUP)
    page = visit()
    for view in ("Play", "Journal", "Graveyard", "Map"):
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.locator("[aria-current]")).to_have_text(view)
        expect(page.locator("#game")).to_contain_text(MARKUP)
        assert (page.locator("#game img").count(), fits(page), serious(page)) == (0, True, [])
    assert [page.locator(part).count() for part in (".spot", ".road", ".flag", ".cross")] == [6, 6, 1, 1]
    page.get_by_role("link", name="Sallow Marsh").click()
    expect(page.locator("#place")).to_contain_text("danger 2")
    page.get_by_role("link", name="Set out for here").click()
    expect(page.locator("#where")).to_have_value("sallow-marsh")
    page.get_by_role("link", name="Journal").click()
    page.locator(".entry").click()
    expect(page.locator("article")).to_contain_text(f"{MARKUP} Snow.")


def test_a_broken_card_is_named_and_no_world_is_offered_over_it(game, visit):
    game.set(HERO, hp="many")
    page = visit()
    expect(page.locator(".problem")).to_contain_text("ash.md, line")
    expect(page.locator("[data-do=make]")).to_have_count(0)
