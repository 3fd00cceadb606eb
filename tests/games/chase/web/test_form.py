"""The form's road, options and forecast."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.games.chase.seated import ADA, HOUND, scenario
from tests.games.chase.web.test_in_browser import hit
from tests.games.combat.web.test_in_browser import current
from tests.web.axe import serious


@pytest.fixture
def form(server, sit):
    page = sit(f"{server.url}/s/{server.host}", live=False)
    page.get_by_role("link", name="New chase").click()
    for row, name in zip(page.locator(".person").all(), ("Ada", "Hound"), strict=True):
        row.get_by_label("Name").fill(name)
    return page


def test_the_road_is_seen_edited_and_forecast_before_go(server, form):
    form.get_by_label("Length").fill("5")
    form.get_by_label("Head start").select_option("1")
    form.get_by_label("Lost actions").select_option("immediate")
    form.get_by_label("Make the speed rolls").uncheck()
    hit(form, "See and edit the road")
    rows = form.locator(".location")
    expect(rows).to_have_count(5)
    for row in rows.all():
        row.get_by_label("The way in").select_option("clear")
    third = rows.nth(2)
    third.get_by_label("Place").fill("Mews")
    third.get_by_label("The way in").select_option("hazard")
    third.locator(".hazard").get_by_label("Skill").fill("Occult")
    third.locator(".hazard").get_by_label("Difficulty").select_option("extreme")
    hit(form, "Forecast")
    expect(form.locator("#notice")).to_contain_text("At location 2, Mews: Ada has no number for 'Occult'")
    third.locator(".hazard").get_by_label("Skill").fill("Jump")
    rows.nth(3).get_by_role("button", name="Remove").click()
    hit(form, "Forecast")
    expect(form.locator("#panel")).to_contain_text("2,000 runs from the start")
    assert serious(form) == []
    hit(form, "Go")
    expect(form.locator(".do-advance")).to_contain_text("Failing means 1D10 damage")
    view = current(server, form)
    assert ([at["hazard"] is not None for at in view["locations"]], view["participants"][0]["position"]) == (
        [False, False, True, False],
        1,
    )
    form.goto(f"{server.url}/new/chase?campaign={view['id']}")
    expect(form.get_by_label("Lost actions")).to_have_value("immediate")


def test_a_driver_is_told_that_mov_and_build_are_on_foot(form):
    note = form.get_by_text("A driver's MOV and Build").first
    expect(note).to_be_hidden()
    form.get_by_label("Travels").first.select_option("car_standard")
    expect(note).to_be_visible()


def test_the_forecasts_tiles_are_only_outcomes_and_its_axis_labels_keep_apart(server, sit):
    car = {"vehicle": "car_standard", "skills": {"Drive Auto": 50}}
    road = [{}] * 150 + [{"hazard": {"difficulty": "extreme"}}] * 6 + [{}] * 200
    gm = sit(server.create(scenario(ADA | car, HOUND | car, locations=road)).link("gm"))
    hit(gm, "Forecast")
    expect(gm.locator("#panel")).to_contain_text("have a wreck along the way")
    assert sum(
        float(tile.partition("%")[0].strip("<>")) for tile in gm.locator(".forecast dd").all_inner_texts()
    ) == pytest.approx(100, abs=0.3)
    boxes = [label.bounding_box() for label in gm.locator(".chart .round").all()]
    assert len(boxes) > 4
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))
