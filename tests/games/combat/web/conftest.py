from tests.web.conftest import browser, fight, server, sit  # noqa: F401
