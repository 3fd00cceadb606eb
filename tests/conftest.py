import pytest

from hotfoot.table.table import open_table
from tests.table.store.cluster import Cluster


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("HOTFOOT_HOME", str(folder))
    monkeypatch.delenv("HOTFOOT_DB", raising=False)
    return folder


@pytest.fixture
def table(home):
    opened = open_table()
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """The URL of an empty PostgreSQL database."""
    return cluster.emptied()
