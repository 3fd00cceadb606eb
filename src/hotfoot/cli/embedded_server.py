"""The web table that `hotfoot mcp` brings up when no other server is running."""

import threading
from contextlib import ExitStack

from hotfoot.cli.server_discovery import Address, announced, running
from hotfoot.core.refusal import Refusal

_STOP_SECONDS = 1.0  # a host allows little time before it kills the process


class EmbeddedServer:
    """It runs in a thread, so it stops when the process does, even if that is killed."""

    def __init__(self, port: int, db: str | None) -> None:
        self._port, self._db = port, db
        self._url: str | None = None
        self._lock = threading.Lock()
        self._cleanup = ExitStack()

    def url(self) -> str | None:
        """A running server's address, or else this one's. None if no port is free, and play goes on without screens."""
        with self._lock:
            if address := running(self._db):
                return address.url
            for port in dict.fromkeys((self._port, 0)):
                if self._url is None:
                    self._url = self._start(port)
            return self._url

    def _start(self, port: int) -> str | None:
        import uvicorn

        from hotfoot.web.server import listen

        try:
            server = listen(port)
            self._cleanup.enter_context(server.listener)
            self._cleanup.enter_context(announced(Address(server.url, lan=False), self._db))
        except (Refusal, OSError):
            self._cleanup.close()
            return None
        serving = uvicorn.Server(server.config(self._db))
        thread = threading.Thread(target=serving.run, args=([server.listener],), daemon=True)
        thread.start()
        self._cleanup.callback(thread.join, _STOP_SECONDS)
        self._cleanup.callback(setattr, serving, "should_exit", True)
        return server.url

    def close(self) -> None:
        with self._lock:
            self._cleanup.close()
