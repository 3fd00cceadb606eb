import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.harness import LAPTOP, Server, launch
from tests.web.season import Season

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server") / "home")
    yield running
    running.stop()


@pytest.fixture
def fight(server):
    return server.create(
        {
            "kind": "fight",
            "name": "Rooftops",
            "combatants": [
                {"id": "mei", "name": "Mei", "type": "pc", "speed": 8, "shot": 13},
                {"id": "razor", "name": "Razor", "type": "featured_foe", "speed": 7, "shot": 12},
                {"id": "wren", "name": "Wren", "type": "boss", "shot": 11},
                {"id": "dutch", "name": "Dutch", "type": "pc", "speed": 6, "shot": 10},
                {"id": "thugs", "name": "Thugs", "type": "mook", "count": 5, "shot": 5},
                {"id": "zzsecret", "name": "Zzsecret", "type": "uber_boss", "hidden": True},
            ],
        }
    )


@pytest.fixture
def season(server):
    return Season(server)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def sit(browser):
    """Open a link in a browser of its own. Any script error or CSP violation fails the test."""
    contexts, errors = [], []

    def open_link(link, device=LAPTOP, live=True, **options):
        cheap = {"device_scale_factor": 1, "reduced_motion": "reduce"}  # every pixel is drawn by the processor
        contexts.append(browser.new_context(**device | cheap | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and errors.append(said.text))
        page.goto(link)
        if live:
            page.locator("body[data-live]").wait_for()
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []
