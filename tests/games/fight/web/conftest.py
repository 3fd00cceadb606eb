from tests.web.conftest import browser, fight, season, server, sit  # noqa: F401
