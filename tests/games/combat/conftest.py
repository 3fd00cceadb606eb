from tests.table.conftest import either_database  # noqa: F401
