"""From a tap on one screen to the change showing on another, in Chromium on loopback.

Run from the repository's root: python -m benchmarks.tap
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.harness import LAPTOP, PHONE, Encounter, Server, launch

TAPS = 40
NOTE_TAP = "document.addEventListener('click', () => { window.tapped = Date.now() }, {capture: true})"
NOTE_CHANGE = """new MutationObserver(() => requestAnimationFrame(() => { window.shown = Date.now() }))
    .observe(document.body, {attributeFilter: ['data-seq']})"""


def main() -> None:
    server = Server(Path(tempfile.mkdtemp()) / "home", "demo", "--no-browser")
    fight = Encounter(server, "demo-fight", server.announced["seats"])
    delays = []
    try:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            pages = []
            for seat, device in (("mei", PHONE), ("gm", LAPTOP), ("dutch", PHONE)):
                pages.append(page := browser.new_context(**device).new_page())
                page.goto(fight.link(seat))
                page.locator("body[data-live]").wait_for()
                page.evaluate(f"() => {{ {NOTE_TAP}; {NOTE_CHANGE} }}")
            phone, *others = pages
            for _ in range(TAPS):
                phone.get_by_role("button", name="Cheese It").tap()
                phone.wait_for_timeout(500)
                shown = [page.evaluate("window.shown") - phone.evaluate("window.tapped") for page in others]
                assert min(shown) >= 0, "a screen did not follow"
                delays.append(max(shown))
                fight.do("undo")
                phone.wait_for_timeout(200)
    finally:
        server.stop()
    print(f"{TAPS} taps to the next frame on two other screens: median {statistics.median(delays):.0f} ms,", end=" ")
    print(f"worst {max(delays)} ms")


if __name__ == "__main__":
    main()
