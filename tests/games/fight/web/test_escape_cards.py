"""Several runners, and many who could stop them."""

import re

from playwright.sync_api import expect

from tests.games.fight.bout import one, scenario
from tests.web.harness import PHONE


def test_every_chance_to_stop_a_runner_is_shown_named_and_cued(server, sit):
    thugs = [one(f"thugs-{n}", "mook", 12) for n in range(4)]
    heroes = [one(f"hero-{n}", "pc", 11) for n in range(4)]
    crowd = [one(f"extra-{n}", "mook", 1) for n in range(4)]
    fight = server.create(scenario(one("Lo", "boss", 12), one("Fu", "boss", 12), *thugs, *heroes, *crowd))
    gm, hero = sit(fight.link("gm")), sit(fight.link("hero-0"), PHONE)
    for runner in ("Fu", "Lo"):
        fight.do("cheese_it", actor=runner)

    card = gm.locator("#escape-Lo")
    expect(card.locator("li b")).to_have_text([entry["id"] for entry in (*heroes, *thugs)])
    expect(card).to_contain_text("one of these 8")
    assert card.locator("ul").evaluate("list => list.scrollHeight <= list.clientHeight")
    for page in (gm, hero):
        expect(page.locator("#bar .do-prevent_escape .whom")).to_have_text(["Fu", "Lo"])
    assert hero.title().startswith("▶ You can stop")
    gm.keyboard.press("p")
    expect(gm.locator("#panel")).to_contain_text("hero-0 tries to stop Fu")
    for entry in thugs:
        fight.do("wait", actor=entry["id"], shots=5)
    expect(hero).to_have_title(re.compile("▶ Your turn"))
