from tests.web.conftest import browser, sit  # noqa: F401
