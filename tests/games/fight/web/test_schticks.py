"""Schticks from the players' phones, and writing one."""

import random

import pytest
from playwright.sync_api import expect

from hotfoot.games import file_of
from hotfoot.games.fight.schticks import SCHTICK
from hotfoot.games.fight.sentences import sentence
from hotfoot.games.fight.web.blanks import Blanks, rows_of, schtick_of
from hotfoot.games.fight.web.patterns import PATTERNS
from tests.games.fight.generated import schtick
from tests.games.fight.web.test_panels import number, opened, resolve
from tests.web.axe import serious
from tests.web.harness import PHONE, Encounter, press
from tests.web.season import fight as docks


@pytest.fixture
def sample(server):
    written = file_of("fight", "samples", "fight.yaml").read_bytes()
    made = server.call("POST", "/api/encounters?filename=fight.yaml", server.host, content=written).json()
    return Encounter(server, made["id"], made["seats"])


def answer(page, words):
    press(page.locator(".prompt").get_by_role("button", name=words))


def wait_for(fight, hero):
    while (up := fight.view()["up"]) != hero:
        fight.do("wait", actor=up, shots=20)


def test_the_sample_party_fights_the_boss_from_their_phones(sample, sit):
    gm, mei = sit(sample.link("gm")), sit(sample.link("mei"), PHONE)
    panel = opened(mei, "Attack")
    for box in ("Madame Wren", "Crack the Teapot"):
        panel.get_by_role("checkbox", name=box).tap()
    panel.locator("summary", has_text="Adjust").tap()
    number(panel, "To Attack").fill("2")
    panel.get_by_label("Why").fill("From the <b>balcony</b>")
    number(panel, "Swerve").fill("0")
    expect(panel.locator(".odds")).to_contain_text("Martial Arts 14 + Adjustment 2 against Defense 15")
    assert ("Folds Like" in mei.content(), serious(mei, "#panel")) == (False, [])
    panel.get_by_role("button", name="Resolve").click()
    answer(gm, "No, and don't ask")
    expect(mei.locator("#outcome")).to_contain_text("Mei Ling adjusts: From the <b>balcony</b>")
    assert (sample.combatant("wren")["wounds"], sample.combatant("mei")["fortune"]) == (7, 7)

    sample.do("attack", actor="razor", targets=["mei"], swerve=-5, dodge={"mei": "no"})
    answer(mei, "Use Your Change, Sir")
    expect(mei.locator("#outcome")).to_contain_text("Mei Ling gets a free attack")
    press(mei.get_by_role("button", name="Your sheet"))
    expect(panel).to_contain_text("Chi6of 8")
    assert serious(mei, "#panel") == []
    panel.get_by_role("button", name="Don't ask: skip it").tap()
    expect(mei.locator("#log")).to_contain_text("is not asked about Your Change, Sir")

    wait_for(sample, "dutch")
    dutch = sit(sample.link("dutch"), PHONE)
    panel = opened(dutch, "Attack")
    for box in ("Hatchet Men", "One Long Breath"):
        panel.get_by_role("checkbox", name=box).tap()
    number(panel, "x").fill("2")
    number(panel, "Swerve").fill("-4")
    resolve(dutch, "Costs 4 shots (Cost 3 − Thin the Queue 1 + One Long Breath 2)", "Hatchet Men: 1 down")

    wait_for(sample, "sol")
    sol = sit(sample.link("sol"), PHONE)
    opened(sol, "Paper Lantern Ward")
    resolve(sol, "Costs 2 shots and 2 Magic", "Sister Sol uses Paper Lantern Ward", "Use it")
    expect(dutch.locator("#sheet")).to_contain_text("Defense14 (+1)")

    wait_for(sample, "pip")
    pip = sit(sample.link("pip"), PHONE)
    panel = opened(pip, "Chase")
    panel.get_by_role("checkbox", name="Knows a Short Cut").tap()
    number(panel, "Swerve").fill("0")
    resolve(pip, "Driving 15 + Knows a Short Cut 3", "Pip Navarro outdrives Moth")

    barge = sit(sample.link("barge"), PHONE)
    sample.do("attack", actor="wren", targets=["barge"], swerve=3, dodge={"barge": "no"})
    answer(barge, "Use Was That You?")
    expect(barge.locator("#outcome")).to_contain_text("Toughness 15 (11 + Was That You? 4)")
    expect(barge.locator("#c-barge")).to_contain_text("1/50")


def test_checks_spending_rides_crashes_and_reloading_have_their_panels(sample, sit):
    gm, dutch = sit(sample.link("gm")), sit(sample.link("dutch"), PHONE)
    gm.keyboard.press("q")
    gm.keyboard.type("Gambling\n")
    assert "Gambling" in dutch.locator("#checks[data-cue]").inner_text()
    number(opened(dutch, "Make the check"), "Swerve").fill("-5")
    resolve(dutch, "Gambling 12 against 7", "Dutch Okafor makes the Gambling check", "Roll")
    opened(gm, "Mei Ling Gambling")
    sample.do("check", "mei", actor="mei", skill="Gambling", difficulty=7)
    expect(gm.locator("#panel .odds")).to_contain_text("has been made already")
    gm.keyboard.press("Escape")
    press(gm.get_by_role("button", name="Drop them"))
    expect(dutch.locator("#checks")).to_have_count(0)
    number(opened(dutch, "Spend"), "Fortune").fill("2")
    resolve(dutch, "Leaves 5 Fortune", "Dutch Okafor pays 2 Fortune", "Spend")

    wait_for(sample, "dutch")
    opened(dutch, "Ride")
    resolve(dutch, None, "gets in with Pip Navarro", "Get in with Pip Navarro")
    sample.do("correct", actor="pip", chase_points=34)
    sample.do("gap", actor="pip", target="moth", gap="near")
    sample.do("chase", actor="moth", target="pip", move="ram", swerve=9)
    number(opened(gm, "Smackdown"), "Smackdown").fill("10")
    resolve(gm, "Old Pang takes 4 wounds", "The crash: Dutch Okafor, Pip Navarro and Old Pang", "Deal it")
    expect(gm.locator("#crash-pip")).to_have_count(0)

    sample.do("edit", actor="dutch", weapons=[{"name": "Flintlock", "reload": 7}, {"name": "Knife"}], shot=30)
    sample.do("adjust", sequence=2)
    sample.do("effect", actor="dutch", name="Wet", changes="reload", amount=1)
    sample.do("attack", actor="dutch", targets=["razor"], weapon="Flintlock", swerve=-9)
    expect(dutch.locator("#c-dutch")).to_contain_text("Empty")
    expect(opened(dutch, "Attack").get_by_label("Weapon")).to_have_value("Knife")
    dutch.keyboard.press("Escape")
    opened(dutch, "Reload Flintlock")
    resolve(dutch, "Costs 2 shots (Cost 5 − Pockets Full of Brass 3)", "reloads Flintlock", "Reload")

    panel = opened(gm, "Effect")
    panel.get_by_label("Name").fill("Smoke")
    panel.get_by_label("Changes").select_option(label="Attack")
    panel.get_by_role("button", name="+ Another change").click()
    panel.get_by_role("combobox", name="And").select_option(label="Driving")
    panel.get_by_role("combobox", name="On", exact=True).select_option(label="All the foes")
    panel.get_by_label("Until").select_option(label="The fight ends")
    resolve(gm, "−1 Attack and −1 Driving, for the rest of the fight", "The foes' side: Smoke", "Add the effect")


def test_a_schtick_is_written_from_a_pattern_at_the_table_and_reused_in_the_builder(season, sit):
    fight = season.start(docks("Docks"))
    gm = sit(fight.link("gm"))
    panel, writer = opened(gm, "Edit"), gm.locator("#writer")
    panel.locator("summary", has_text="Schticks").click()
    panel.get_by_role("button", name="+ Schtick").click()
    expect(writer).to_be_visible()
    assert serious(gm, "#writer") == []
    gm.keyboard.press("Escape")
    expect(writer).to_be_hidden()
    panel.get_by_role("button", name="+ Schtick").click()
    writer.get_by_role("button", name="A bonus when").click()
    expect(writer.get_by_label("Name of the schtick")).to_be_focused()
    gm.keyboard.type("<i>Sweep</i>")
    writer.get_by_label("Against").select_option(label="Mooks")
    writer.get_by_role("button", name="+ And also").click()
    writer.get_by_role("combobox", name="What").last.select_option(label="Attack cost")
    writer.get_by_role("combobox", name="How", exact=True).last.select_option(label="Down by")
    writer.get_by_label("Amount").first.fill("two")
    writer.get_by_role("button", name="Put it on the sheet").click()
    expect(writer.locator("#problem")).to_contain_text("What it does, Amount: must be a whole number")
    expect(writer.get_by_label("Amount").first).to_be_focused()
    writer.get_by_label("Amount").first.fill("2")
    expect(writer.locator("output")).to_have_text(
        "Against mooks, your Attack is 2 higher and your Attack cost is 1 lower."
    )
    assert serious(gm, "#writer") == []
    fight.do("correct", actor="mei", wounds=4)
    writer.get_by_label("Amount").first.press("Enter")
    expect(panel.locator(".schtick")).to_have_count(1)
    resolve(gm, None, "edits Mei's schticks", "Save")
    parts = [{"change": "attack", "add": 2}, {"change": "cost:attack", "add": -1}]
    written = {"name": "<i>Sweep</i>", "when": {"target": "mook"}, "do": parts}
    assert (season.sheet("mei")["schticks"], season.sheet("mei")["wounds"]) == ([written], 4)

    season.enrol(name="Kit", type="ally", weapons=[{"name": "Colt", "damage": 11, "reload": 4}])
    gm = season.open(sit, f"/new/fight?campaign={season.id}")
    writer = gm.locator("#writer")
    gm.get_by_role("button", name="+ Boss").click()
    gm.locator(".person summary").click()
    for opener, choice in (("A weapon from the library", "Colt"), ("+ Schtick", "<i>Sweep</i>")):
        gm.get_by_role("button", name=opener).click()
        press(writer.get_by_role("button", name=choice))
    gm.get_by_role("button", name="Edit <i>Sweep</i>").click()
    writer.get_by_label("The weapon is").fill("Clot")
    expect(writer.locator("output")).to_contain_text("no weapon called “Clot”")
    writer.get_by_label("The weapon is").fill("Colt")
    press(writer.get_by_role("button", name="Put it on the sheet"))
    expect(gm.locator(".schtick")).to_contain_text("With Colt against mooks")
    gm.get_by_role("button", name="Start the fight").click()
    gm.locator("body[data-live]").wait_for()
    boss = season.encounter().combatant("boss")
    assert (boss["schticks"], boss["weapons"][0]["reload"]) == (
        [written | {"when": {"weapon": "Colt", "target": "mook"}}],
        4,
    )


def test_a_player_reads_their_sheet_and_once_allowed_writes_one_from_every_pattern(season, sit):
    phone = sit(season.link("mei"), PHONE, live=False)
    phone.get_by_role("link", name="Your sheet").tap()
    expect(phone.get_by_label("Defense")).to_be_disabled()
    gm = season.open(sit)
    gm.get_by_role("switch", name="Players may edit").click()
    expect(gm.get_by_role("switch")).to_be_checked()
    phone.reload()
    expect(phone.get_by_label("Wounds")).to_be_disabled()
    phone.get_by_label("Defense").fill("15")
    for count, pattern in enumerate(PATTERNS.values(), 1):
        phone.get_by_role("button", name="+ Schtick").tap()
        phone.locator("#writer").get_by_role("button", name=pattern.title).tap()
        phone.get_by_label("Name of the schtick").fill(pattern.title)
        press(phone.get_by_role("button", name="Put it on the sheet"))
        expect(phone.locator("form .schtick")).to_have_count(count)
    phone.get_by_role("button", name="Remove Just a note").tap()
    assert serious(phone, "main") == []
    season.ok("PATCH", "/characters/mei", {"speed": 9})
    phone.get_by_role("button", name="Save").tap()
    expect(phone.locator("#notice")).to_contain_text("changed elsewhere")
    phone.get_by_role("button", name="Save").tap()
    expect(phone.get_by_text("Saved.")).to_be_visible()
    starts = [{"name": pattern.title, **pattern.start} for pattern in PATTERNS.values()]
    assert (season.sheet("mei")["defense"], season.sheet("mei")["schticks"]) == (15, starts[:-1])
    gm.get_by_text("Library (8)").click()
    gm.get_by_role("button", name="Take A reaction out").click()
    expect(gm.locator("#library li")).to_have_count(7)


def test_any_schtick_comes_back_the_same_from_its_blanks():
    rng = random.Random(0)
    for _ in range(1000):
        written = schtick(rng, "Trick")
        first = SCHTICK.read(written)
        fields = {key: written.get(key) for key in ("name", "use", "after", "once", "when")}
        cost = {key: str(number) for key, number in written["cost"].items()}
        rows = [row for part in first.do for row in rows_of(part)]
        assert sentence(schtick_of(Blanks(**fields, cost=cost, do=rows))) == sentence(first)


def test_the_writer_guards_against_a_namesake_a_double_tap_and_a_cost_that_cannot_be_paid(season, sit):
    season.enrol(name="Lo", type="boss", schticks=[{"name": "Brace"}])
    gm = season.open(sit)
    writer = gm.locator("#writer")
    for button in ("Edit Lo", "+ Schtick", "Pay for a buff"):
        gm.get_by_role("button", name=button).click()
    expect(writer.locator("output")).to_contain_text("no points to pay for it")
    writer.get_by_label("Name of the schtick").fill("brace")
    expect(writer.locator("#problem")).to_contain_text("on this sheet already")
    writer.get_by_label("Name of the schtick").fill("Guard")
    # The second tap is sent the moment that the dialog has gone, however slow the machine is.
    gm.evaluate("""() => {
        const dialog = document.getElementById("writer");
        dialog.addEventListener("click", (first) => (window.first = first));
        dialog.addEventListener("close", () => {
            const {clientX, clientY} = first;
            const second = new MouseEvent("click", {bubbles: true, cancelable: true, clientX, clientY});
            Object.defineProperty(second, "timeStamp", {value: first.timeStamp + 200});
            window.landed = document.querySelector("#panel [data-close]").dispatchEvent(second);
        });
    }""")
    writer.get_by_role("button", name="Put it on the sheet").click()
    gm.wait_for_function("() => window.landed === false")
    expect(gm.locator("#panel .schtick")).to_have_count(2)
    expect(gm.locator("#panel")).to_be_visible()
