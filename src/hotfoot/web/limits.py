"""How much of one server process a single seat may take, so that no table can crowd out another."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hotfoot.core.refusal import Refusal

REQUESTS_A_SECOND = 100
BURST = 1000
SOCKETS_A_SEAT = 64
CONNECTIONS = 4096  # of every kind, from everybody
_SWEEP_AT = 10_000


class TooMany(Refusal):
    """The same request may succeed a little later."""


class Limits:
    def __init__(self) -> None:
        self._paid_until: dict[str, float] = {}
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._lock = threading.Lock()

    def charge(self, token: str, now: float | None = None) -> None:
        """Counts a request, and refuses a seat that sends too many. Only real tokens are counted, to bound memory."""
        now = time.monotonic() if now is None else now
        with self._lock:
            until = max(now, self._paid_until.get(token, now)) + 1 / REQUESTS_A_SECOND
            if until - now > BURST / REQUESTS_A_SECOND:
                raise TooMany("too_fast", f"A seat may send {REQUESTS_A_SECOND} requests a second. Wait, then retry.")
            self._paid_until[token] = until
            if len(self._paid_until) > _SWEEP_AT:
                self._paid_until = {token: until for token, until in self._paid_until.items() if until > now}

    @contextmanager
    def socket(self, encounter: str, seat: str) -> Iterator[None]:
        key = encounter, seat
        if self._sockets[key] >= SOCKETS_A_SEAT:
            raise TooMany("too_many_screens", f"A seat may have {SOCKETS_A_SEAT} screens open. Close one.")
        self._sockets[key] += 1
        try:
            yield
        finally:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]
