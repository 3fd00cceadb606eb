import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, home, monkeypatch):
    """Runs a test once on each. Ask for it before `table`."""
    if request.param == "postgres":
        monkeypatch.setenv("HOTFOOT_DB", request.getfixturevalue("postgres"))
    return request.param
