"""The console, the hand and the stage, each at its own size, in a crowded encounter."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.combat.seated import ADA, GHOUL
from tests.games.fight.bout import one, scenario
from tests.web.axe import serious
from tests.web.crowds import crowded_chase, crowded_combat, crowded_fight, sample, settle
from tests.web.harness import PHONE, TV, Server, news, press

#: How to make each crowd, the player who is up, one who is waiting, and an attack on the second that asks them.
CROWDS = {
    "fight": (crowded_fight, "mei", "sol", {"type": "attack", "actor": "wren", "targets": ["sol"]}),
    "chase": (crowded_chase, "nell", "amos", {"type": "melee", "actor_id": "ghoul", "target_id": "amos"}),
    "combat": (crowded_combat, "edith", "walter", {"type": "melee", "actor_id": "gnawer", "target_id": "walter"}),
}

#: Whatever scrolls, and any text that reaches past the screen or past a box that would cut it off.
CUT_OFF = """(selector) => {
  const faults = [], root = document.querySelector(selector);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (!text.data.trim() || text.parentElement.closest(".unseen") || !text.parentElement.checkVisibility()) continue;
    range.selectNodeContents(text);
    const at = range.getBoundingClientRect(), frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let box = text.parentElement; box; box = box.parentElement) {
      if (getComputedStyle(box).overflow !== "visible") frames.push(box.getBoundingClientRect());
    }
    const past = (f) => Math.max(f.left - at.left, at.right - f.right, f.top - at.top, at.bottom - f.bottom);
    if (frames.some((frame) => past(frame) > 3)) faults.push(text.data);
  }
  return faults;
}"""
SCROLLS = "() => document.body.scrollHeight > innerHeight || document.body.scrollWidth > innerWidth"


def ask(encounter, kind):
    if kind == "fight":
        encounter.do("adjust", ask_dodge="players")
    assert encounter.post("gm", CROWDS[kind][3]).json()["prompt"]


def caught_up(page, encounter):
    page.locator(f"body[data-seq='{encounter.view()['seq']}']").wait_for()
    return page


def assert_whole(tv):
    assert (tv.evaluate(CUT_OFF, "#board"), tv.evaluate(SCROLLS)) == ([], False)


@pytest.mark.parametrize("scheme", ["dark", "light"])
@pytest.mark.parametrize("kind", CROWDS)
def test_three_screens_in_a_crowd(server, sit, kind, scheme):
    make, up, waiting, _ = CROWDS[kind]
    encounter = make(server)
    gm, tv = sit(encounter.link("gm"), color_scheme=scheme), sit(encounter.link("spectator"), TV, color_scheme=scheme)
    phone = sit(encounter.link(waiting), PHONE, color_scheme=scheme)
    people = encounter.view().get("combatants") or encounter.view()["participants"]

    assert_whole(tv)
    assert float(tv.locator(".story").evaluate("story => getComputedStyle(story).fontSize")[:-2]) >= 56
    assert tv.locator(".math").count() == 0
    expect(tv.locator(f"#c-{up}")).to_have_attribute("aria-current", "true")
    heroes = tv.locator("#hero-side li")
    expect(heroes.locator("progress")).to_have_count(heroes.count())

    assert (len(people), gm.evaluate(SCROLLS)) == (10 if kind == "chase" else 16, False)
    for row in gm.locator("#roster li").all():
        expect(row).to_be_in_viewport(ratio=1)
    expect(gm.locator("#turn")).to_be_in_viewport(ratio=1)
    assert {round(line.bounding_box()["height"]) for line in gm.locator("#log summary").all()} == {27}

    expect(phone.locator("#turn")).to_contain_text(re.compile("You act .*Out of turn", re.DOTALL))
    expect(phone.locator("#own #sheet")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#screen [aria-disabled]")).to_have_count(0)
    assert serious(gm) + serious(tv) + serious(phone) == []

    phone.locator("#log").scroll_into_view_if_needed()
    ask(encounter, kind)
    for page in (phone, gm):
        expect(page.locator(".prompt")).to_be_in_viewport(ratio=1)
    expect(tv.locator(".story")).to_have_text(re.compile("(Madame Wren|Ghoul|The Gnawer) attacks .+…"))
    assert_whole(tv)
    settle(encounter)
    expect(caught_up(tv, encounter).locator(".die").first).to_be_visible()
    assert_whole(tv)


def test_the_stage_sums_up_a_whole_action_and_marks_a_moment(server, sit):
    fight = crowded_fight(server)
    tv = sit(fight.link("spectator"), TV)
    story = "Hatchet Men attack: Dutch Okafor takes 7 wounds, Sister Sol 6 and Mei Ling 8"
    expect(tv.locator(".story")).to_have_text(story)
    expect(tv.locator("#c-gunmen")).to_contain_text("6 left")
    fight.do("correct", actor="moth", shot=4)
    expect(caught_up(tv, fight).locator(".story")).to_have_text(story)
    fight.do("wound", actor="twins", amount=9)
    expect(tv.locator(".moment")).to_have_text("Down!")
    assert tv.evaluate("document.getAnimations().length") == 0
    tv.emulate_media(reduced_motion="no-preference")
    for runner in ("mei", "razor"):
        fight.do("cheese_it", actor=runner)
    expect(tv.locator("#escape-razor")).to_be_visible()
    timings = tv.locator("#outcome *").evaluate_all("all => all.map(each => getComputedStyle(each).animationDuration)")
    assert 0 < max(float(timing[:-1]) for timing in timings) <= 0.5


def test_the_stage_holds_sixty_people_with_the_longest_names(server, sit):
    names = [f"{'Wu ' * 25}{n}" if n % 2 else f"{'W' * 76} {n}" for n in range(60)]
    people = [one(f"p{n}", "pc" if n < 14 else "boss", n % 30, name=name) for n, name in enumerate(names)]
    fight = server.create(scenario(*people, ask_dodge="nobody"))
    tv = sit(fight.link("spectator"), TV)
    fight.do("harm", targets=[f"p{n}" for n in range(12)], smackdown=60)
    fight.do("cheese_it", actor="p59")
    fight.do("harm", targets=[f"p{n}" for n in range(20, 32)], smackdown=20)
    expect(caught_up(tv, fight).locator("#foe-side .more")).to_have_text("and 35 more")
    assert_whole(tv)


def test_the_stage_says_whom_it_waits_for_when_it_may_not_say_why(server, sit):
    name = "Professor " + "Wilhelmina " * 5 + "Oakes"
    people = [ADA | {"name": name, "side": "quarry"}, GHOUL | {"side": "pursuer"}]
    chase = server.create({"kind": "chase", "terrain": "woods", "speed_roll": False, "participants": people})
    tv = sit(chase.link("spectator"), TV)
    chase.do("check", actor_ids=["ada"], skill="Listen")
    expect(tv.locator(".story")).to_have_text(f"Over to {name}…")
    assert_whole(tv)


def test_heroes_keep_their_emblems_when_one_of_them_is_absent(server, sit):
    fight = crowded_fight(server)
    tv, rest = sit(fight.link("spectator"), TV), ["dutch", "sol", "pip", "barge"]
    before = [tv.locator(f"#c-{id_} .emblem").evaluate("emblem => emblem.outerHTML") for id_ in rest]
    written = scenario(*({"id": id_} for id_ in reversed(rest)), one("lo", "boss"))
    assert server.call("POST", f"/api/encounters?campaign={fight.id}", server.host, json=written).is_success
    expect(tv.locator("#c-lo")).to_be_visible()
    assert [tv.locator(f"#c-{id_} .emblem").evaluate("emblem => emblem.outerHTML") for id_ in rest] == before


def test_a_chases_console_gives_a_question_or_the_result_the_room_that_there_is(server, sit):
    chase = server.create(sample("car-chase") | {"speed_roll": False, "real_dice": "everyone"})
    gm = sit(chase.link("gm"))
    chase.do("sudden_hazard", caller="players")
    chase.do("answer", prompt=chase.view()["prompt"]["id"], value=1)
    expect(caught_up(gm, chase).locator(".prompt")).to_be_in_viewport(ratio=1)
    chase.do("cancel")
    chase.do("conclude", outcome="escaped")
    expect(gm.get_by_role("button", name="End the chase")).to_be_in_viewport(ratio=1)
    expect(news(gm).locator(".gist")).to_have_text("Vera Quill, Tom Brandt and Ida Marsh escape")


def test_monsters_do_not_look_like_joggers(server, sit):
    tv = sit(crowded_chase(server).link("spectator"), TV)
    figures = [tv.locator(f"#mover-{id_} .figure use").get_attribute("href") for id_ in ("nell", "cultist-1", "ghoul")]
    assert figures == ["#f-runner", "#f-stalker", "#f-monster"]


def test_the_action_bar_stays_through_escapes_a_question_and_a_panel(server, sit):
    fight = crowded_fight(server)
    gm = sit(fight.link("gm"))
    for n in range(9):
        fight.do("effect", actor="wren", name=f"Hex {n}")
    for runner in ("mei", "razor"):
        fight.do("cheese_it", actor=runner)
    fight.do("ask_check", actors=["pip", "barge"], skill="Notice", difficulty=7)
    bar = caught_up(gm, fight).get_by_role("toolbar")
    gm.locator("#drivers").scroll_into_view_if_needed()
    gm.keyboard.press("a")
    assert gm.locator("#panel[open]").bounding_box()["y"] >= bar.bounding_box()["y"] + bar.bounding_box()["height"]
    gm.keyboard.press("Escape")
    ask(fight, "fight")
    for part in (gm.locator(".prompt"), bar):
        expect(part).to_be_in_viewport(ratio=1)
    assert gm.evaluate(CUT_OFF, "#bar") == []


def test_a_row_has_its_numbers_and_takes_damage_and_healing_in_place(server, sit):
    fight = crowded_fight(server)
    gm = sit(fight.link("gm"))
    expect(gm.locator("#c-dutch")).to_contain_text(re.compile(r"Impaired.*Defense 12.*Tough 6.*7/7.*26/35", re.DOTALL))
    expect(gm.locator("#c-razor")).to_contain_text("Tea in the eyes")
    amount = gm.get_by_label("Amount for Sister Sol")
    amount.fill("5")
    fight.do("attack", actor="sol", targets=["razor"], swerve=-9)  # her row moves while the number is in it
    fight.do("wound", actor="sol", amount=1)
    expect(caught_up(gm, fight).get_by_label("Amount for Sister Sol")).to_be_focused()
    gm.keyboard.press("Enter")
    expect(gm.locator("#c-sol")).to_contain_text("12/35")
    expect(amount).to_have_value("")
    amount.fill("99")
    press(gm.get_by_role("button", name="Mend Sister Sol"))
    expect(gm.locator("#c-sol")).to_contain_text("0/35")
    gm.keyboard.press("z")
    expect(gm.locator("#c-sol")).to_contain_text("12/35")

    line = gm.locator("#log li", has_text="Hatchet Men attack:")
    expect(line.locator(".math").first).to_be_hidden()
    line.locator("summary").click()
    fight.do("wound", actor="gunmen", amount=2)
    expect(news(gm)).to_contain_text("Rooftop Gunmen lose 2 of their number")
    expect(line.get_by_text("Swerves +9 [typed]")).to_be_visible()


def test_the_attack_panel_fits_a_phone_and_a_question_comes_over_it(server, sit):
    fight = crowded_fight(server)
    mei = sit(fight.link("mei"), PHONE)
    mei.get_by_role("button", name="Attack").tap()
    mei.get_by_role("checkbox", name="Razor").tap()
    expect(mei.locator(".odds .chance")).to_have_text("68.6% to hit Razor Kwan 88.1% with a Chi die")
    for name in ("Swerve", "Chi"):
        expect(mei.get_by_role("spinbutton", name=name)).to_be_in_viewport(ratio=1)
    expect(mei.locator(".targets > .chip")).to_have_count(9)
    expect(mei.get_by_role("checkbox", name="Dutch")).to_be_hidden()
    assert mei.evaluate(CUT_OFF, ".targets") == []
    mei.get_by_role("spinbutton", name="Swerve").fill("3")
    fight.do("adjust", ask_dodge="players")
    fight.do("attack", actor="razor", targets=["mei"], swerve=9)
    mei.get_by_role("button", name="Don't dodge").tap()
    expect(mei.locator(".prompt")).to_have_count(0)
    expect(mei.get_by_role("spinbutton", name="Swerve")).to_have_value("3")


@pytest.mark.parametrize("kind", ["chase", "combat"])
def test_many_foes_make_few_buttons(server, sit, kind):
    make, up, *_ = CROWDS[kind]
    encounter = make(server)
    phone = sit(encounter.link(up), PHONE)
    assert len(encounter.view(up)["actions"]) > 24
    assert phone.locator("#choices :is(button, summary):visible").count() <= 7
    phone.get_by_text("Strike…").tap()
    phone.get_by_role("button", name="Strike Cultist 3").tap()
    expect(phone.locator(".prompt, #outcome").first).to_contain_text("Cultist 3")


def test_a_newcomer_is_led_from_the_home_page_through_an_escape(tmp_path, sit):
    server = Server(tmp_path / "home")
    try:
        gm = sit(f"{server.url}/s/{server.host}", live=False)
        expect(gm.locator(".game h3 > span")).to_contain_text(["Fight", "Chase", "Combat", "Skirmish"])
        assert serious(gm) == []
        gm.get_by_role("button", name="Sample fight").click()
        gm.locator("body[data-live]").wait_for()
        expect(gm.locator("#hint")).to_contain_text("press Cheese It")
        windows = []
        for name in ("Open Mei Ling's phone", "Open the TV"):
            with gm.expect_popup() as opened:
                gm.get_by_role("link", name=name).click()
            windows.append(opened.value)
        phone, tv = windows
        phone.locator("body[data-live]").wait_for()
        phone.get_by_role("button", name="Cheese It").click()
        expect(tv.locator(".moment")).to_have_text("Cheese It!")
        expect(gm.locator("#hint")).to_contain_text("Press Prevent Escape")
        gm.locator("#stop-mei-razor button").click()
        gm.get_by_role("button", name="Resolve").click()
        expect(gm.locator("#hint")).to_contain_text("That is an escape")
        assert server.call("POST", "/api/samples/demo-fight", server.host).json()["seq"] == 3
        assert server.call("POST", "/api/samples/nope", server.host).status_code == 404
    finally:
        server.stop()
