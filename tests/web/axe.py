"""What axe finds seriously wrong with a page, or a part of it."""

from axe_playwright_python.sync_playwright import Axe


def serious(page, part=None):
    options = {"resultTypes": ["violations"], "preload": False}  # preloading trips the content policy
    found = Axe().run(page, context=part, options=options).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
