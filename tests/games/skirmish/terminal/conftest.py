from tests.cli.conftest import hotfoot  # noqa: F401
