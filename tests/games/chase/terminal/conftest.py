from tests.cli.conftest import fight, hotfoot  # noqa: F401
