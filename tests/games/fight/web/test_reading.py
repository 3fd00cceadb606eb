"""A fight's screen can be read: by anybody, with any names, and with a crowd on it."""

import pytest
from playwright.sync_api import expect

from tests.games.fight.bout import one, scenario
from tests.web.axe import serious
from tests.web.harness import PHONE, news

MARKUP, EMOJI, ARABIC = "<img src=x onerror=alert(1)>'\"", "🐉 {{ 7*7 }}", "ليلى الحمراء"
PANELS = ["attack", "chase", "heal", "boost", "up_check", "effect", "edit", "add", "gaps", "keys", "more"]


@pytest.fixture
def odd(server):
    gear = {"weapons": [{"name": MARKUP}], "skills": {MARKUP: 9}, "vehicle": {"name": MARKUP}}
    fight = server.create(
        scenario(
            one("mei", "pc", 12, name=MARKUP, wounds=36, **gear),
            one("sol", "pc", 13, name=EMOJI),
            one("foe", "boss", 11, name=ARABIC, **gear),
            one("thugs", "mook", 4, count=3),
            one("lurker", "boss", hidden=True),
        )
    )
    fight.do("effect", actor="mei", name=MARKUP, changes="attack", amount=1)
    fight.do("boost", actor="sol", target="mei", cost=0)
    fight.do("cheese_it", actor="sol")
    return fight


def each_panel(page, names):
    for name in names:
        page.evaluate("name => import('/static/panel.js').then(m => m.openPanel(name + '?actor=mei'))", name)
        expect(page.locator("#panel")).to_be_visible()
        page.evaluate("document.querySelectorAll('#panel details').forEach(details => details.open = true)")
        yield name
        page.keyboard.press("Escape")


def test_odd_names_are_shown_as_text(odd, sit):
    gm = sit(odd.link("gm"))
    for id_, name in {"mei": MARKUP, "sol": EMOJI, "foe": ARABIC}.items():
        expect(gm.locator(f"#c-{id_} bdi").first).to_have_text(name)
    for _ in each_panel(gm, PANELS):
        assert gm.locator("img[src=x]").count() == 0
    gm.keyboard.press("a")
    expect(gm.locator("#panel .odds")).to_be_visible()
    gm.get_by_role("checkbox", name=ARABIC).click()
    gm.get_by_role("button", name="Resolve").click()
    expect(news(gm)).to_contain_text(f"\u2068{ARABIC}\u2069 ({MARKUP})")


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_nothing_serious(odd, sit, scheme):
    options = {"color_scheme": scheme, "reduced_motion": "reduce"}
    gm, mei = sit(odd.link("gm"), **options), sit(odd.link("mei"), PHONE, **options)
    assert serious(gm) + serious(mei) == []
    for name in each_panel(gm, PANELS):
        assert (name, serious(gm, "#panel")) == (name, [])
    odd.do("attack", actor="foe", targets=["mei"])
    expect(mei.locator(".prompt")).to_be_visible()
    assert serious(mei, "#board") == []
    odd.do("cancel")
    odd.do("next_sequence", initiative="typed")
    for page in (gm, mei):
        expect(page.locator("#initiative")).to_be_visible()
        assert serious(page, "#board") == []


def test_thirty_combatants_scroll_beside_the_action_bar_and_keep_their_numbers(server, sit):
    guards = [one(f"g{n}", "featured_foe", n % 13, name=f"Lieutenant of the Guard {n}", wounds=n) for n in range(30)]
    gm = sit(server.create(scenario(*guards)).link("gm"))
    for n in range(30):
        gm.locator(f"#c-g{n}").scroll_into_view_if_needed()
        expect(gm.locator(f"#c-g{n} .copy")).to_be_in_viewport(ratio=1)
    expect(gm.get_by_role("toolbar")).to_be_in_viewport(ratio=1)
    assert serious(gm) == []
