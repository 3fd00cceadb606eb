"""Asking for a seat that is taken, such as one's own from another phone. The game master grants or refuses it."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from hotfoot.core.refusal import NotFound, Refusal
from hotfoot.table.campaigns import Campaigns, with_seat
from hotfoot.table.store.store import Grant, new_token, now

MAX_WAITING = 20
LIFETIME = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class SeatRequest:
    token: str  # only the browser that asked has it
    campaign: str
    seat: str
    code: str  # both screens show it, so that the game master can tell who is asking
    created: str
    answer: Literal["granted", "refused"] | None


def _cutoff() -> str:
    return (datetime.now(UTC) - LIFETIME).isoformat(timespec="microseconds")


class SeatRequests:
    def __init__(self, campaigns: Campaigns, campaign: str) -> None:
        self._campaigns, self._campaign = campaigns, campaign
        self._run = campaigns.store.database.run

    def _all(self) -> list[SeatRequest]:
        query = "SELECT * FROM seat_requests WHERE campaign = ? AND created > ? ORDER BY created"
        return [SeatRequest(*row) for row in self._run(query, (self._campaign, _cutoff()))]

    def waiting(self) -> list[SeatRequest]:
        return [request for request in self._all() if request.answer is None]

    def find(self, token: str | None) -> SeatRequest | None:
        return next((request for request in self._all() if request.token == token), None) if token else None

    def ask(self, character: str, earlier: str | None) -> SeatRequest:
        """It takes the place of the same browser's `earlier` request, unless that one waits for the same seat."""
        with self._campaigns.changing(self._campaign) as roster:
            with_seat(roster, character)
            if (same := self.find(earlier)) and (same.seat, same.answer) == (character, None):
                return same
            self._run("DELETE FROM seat_requests WHERE token = ? OR created <= ?", (same and same.token, _cutoff()))
            if len(self.waiting()) >= MAX_WAITING:
                raise Refusal("too_many", "Too many people are asking for seats. Talk to your game master.")
            used = {request.code for request in self._all()}
            while (code := str(1000 + secrets.randbelow(9000))) in used:
                pass
            row = (new_token(), self._campaign, character, code, now(), None)
            self._run("INSERT INTO seat_requests VALUES (?, ?, ?, ?, ?, ?)", row)
            return SeatRequest(*row)

    def answer(self, code: str, granted: bool) -> None:
        """Giving the same answer twice is no fault. Whoever holds the seat already keeps it too."""
        answer = "granted" if granted else "refused"
        with self._campaigns.locked(self._campaign):
            if not any(request.code == code and request.answer in (None, answer) for request in self._all()):
                raise NotFound("unknown_request", "Nobody is asking for that seat any more.")
            self._run(
                "UPDATE seat_requests SET answer = ? WHERE campaign = ? AND code = ?", (answer, self._campaign, code)
            )

    def collect(self, token: str | None) -> Grant | None:
        """The seat, if the request was granted."""
        request = self.find(token)
        if request is None or request.answer != "granted":
            return None
        with self._campaigns.changing(self._campaign) as roster:
            if self.find(token) is None:  # the seat was released meanwhile
                return None
            self._run("DELETE FROM seat_requests WHERE token = ?", (token,))
            return self._campaigns.occupy(roster, with_seat(roster, request.seat))
