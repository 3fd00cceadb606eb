"""Where dice come from."""

import hashlib
import hmac
from typing import Protocol

from hotfoot.core.refusal import BadInput, quoted


class Rng(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


def checked_rng(rng: Rng) -> Rng:
    if not callable(getattr(rng, "randint", None)):
        raise BadInput("bad_value", f"must have randint, as random.Random(7) does, not {quoted(rng)}.", ("rng",))
    return rng


def fingerprint(secret: str) -> str:
    """The public hash that commits an encounter to its secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def sealed_die(secret: str, number: int, sides: int) -> int:
    """Die `number` of an encounter: HMAC-SHA256(secret, number in decimal) as an integer, mod `sides`, plus 1."""
    fair = 2**256 - 2**256 % sides
    digest = hmac.digest(secret.encode(), str(number).encode(), "sha256")
    while int.from_bytes(digest) >= fair:  # keeping a number this high would make the low faces likelier
        digest = hmac.digest(secret.encode(), digest, "sha256")
    return int.from_bytes(digest) % sides + 1


class SealedDice:
    """Dice that nobody can foresee without the secret, and that anybody can check with it."""

    def __init__(self, secret: str, first: int = 0) -> None:
        self._secret = secret
        self._first = first
        self.drawn: list[tuple[int, int]] = []  # (sides, face)

    def randint(self, a: int, b: int, /) -> int:
        face = self._face(self._first + len(self.drawn), b - a + 1)
        self.drawn.append((b - a + 1, face))
        return a + face - 1

    def _face(self, number: int, sides: int) -> int:
        return sealed_die(self._secret, number, sides)
