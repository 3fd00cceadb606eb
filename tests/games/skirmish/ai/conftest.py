from tests.mcp.conftest import host, skirmish  # noqa: F401
