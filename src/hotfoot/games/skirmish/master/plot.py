"""What the game master remembers from turn to turn, and from one outing to the next."""

import base64
import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Record, Shape
from hotfoot.games.skirmish.gm_protocol import Memo

#: The scene that takes over an outing which another game master opened.
TAKEN_OVER = "spare/taken-over"

_VERSION = 2
_MARK = 3  # characters of a hash, which stand for a line that has been heard
_REMEMBERED = 1200  # lines, which is about seventy skirmishes


def _mark(line: str) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(line.encode(errors="replace")).digest()).decode()[:_MARK]


@dataclass(kw_only=True)
class Plot(Record):
    encounter: str = TAKEN_OVER  # the scene's id
    seed: str = ""  # kept from the opening, since HEAD changes every turn
    who: str = ""
    subject: str = "trouble"  # the noun in the dice labels, as in attack-wolf
    pack: str = "wolf"
    cast: dict[str, tuple[str, str]] = field(default_factory=dict)  # the slug and name behind each name in braces
    used: list[str] = field(default_factory=list)  # the moves played in this scene
    passed: list[str] = field(default_factory=list)  # those offered on earlier turns
    beats: int = 0  # how many of a story's have been told
    is_set_up: bool = False  # by a careful success on the last turn
    heard: str = ""  # a mark for each line told in this vault, the latest last

    @classmethod
    def of(cls, memo: Memo) -> "Plot":
        """Reads a memo of any version. One that the built-in game master did not write gives a blank plot."""
        if memo.get("master") in (1, _VERSION):
            with suppress(Refusal):
                return _SHAPE.read({key: value for key, value in memo.items() if key not in ("master", "stale")})
        return cls()

    @property
    def memo(self) -> Memo:
        return {"master": _VERSION, **asdict(self), "cast": {key: list(who) for key, who in self.cast.items()}}

    def staleness(self, line: str) -> float:
        """0 for a line that has not been heard. Otherwise from 1, for long ago, to 2, for just now."""
        mark, end = _mark(line), len(self.heard)
        while (at := self.heard.rfind(mark, 0, end)) > 0 and at % _MARK:
            end = at + _MARK - 1
        return 1 + at / len(self.heard) if at >= 0 else 0

    def hear(self, line: str) -> None:
        self.heard = (self.heard + _mark(line))[-_MARK * _REMEMBERED :]


_SHAPE: Shape[Plot] = Shape(Plot)
