"""Dice that follow from a commit."""

import hashlib
from dataclasses import dataclass, field


def digest(sha: str, turn: int, label: str, secret: str | None = None) -> str:
    return hashlib.sha256(f"{sha}:{turn}:{label}{f':{secret}' if secret else ''}".encode()).hexdigest()


def die(sha: str, turn: int, label: str, sides: int = 20, secret: str | None = None) -> int:
    return int(digest(sha, turn, label, secret)[:8], 16) % sides + 1


@dataclass(frozen=True, slots=True)
class Die:
    sha: str
    turn: int
    label: str
    sides: int
    face: int


@dataclass
class Dice:
    """The dice of one turn. A label that is used again gets `-2`."""

    sha: str
    turn: int
    secret: str | None = None
    _labels: set[str] = field(default_factory=set)

    def roll(self, label: str, sides: int = 20) -> Die:
        free, copy = label, 1
        while free in self._labels:
            copy += 1
            free = f"{label}-{copy}"
        self._labels.add(free)
        return Die(self.sha, self.turn, free, sides, die(self.sha, self.turn, free, sides, self.secret))
