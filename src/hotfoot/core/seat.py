"""Who is asking."""

from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.refusal import Forbidden

#: No character may take one of these as an id, since a player's seat is named after their character.
RESERVED = ("gm", "ai", "spectator", "host", "join")


def can_have_seat(character: str) -> bool:
    """False for a character named like one of the table's own seats, whom an old database may hold."""
    return character not in RESERVED


@dataclass(frozen=True, slots=True)
class Seat:
    """`gm`, `ai`, `spectator`, or the id of a player's character."""

    name: str
    is_gm: bool = field(init=False, repr=False, compare=False)
    #: A human or AI game master, who sees everything and acts for anyone.
    runs_the_game: bool = field(init=False, repr=False, compare=False)
    character: str | None = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_gm", self.name == "gm")
        object.__setattr__(self, "runs_the_game", self.name in ("gm", "ai"))
        object.__setattr__(self, "character", self.name if can_have_seat(self.name) else None)

    @property
    def screen(self) -> Literal["console", "hand", "stage"]:
        """Which of the three screens a browser in this seat is given."""
        return "console" if self.runs_the_game else "hand" if self.character else "stage"

    def controls(self, character: str | None) -> bool:
        return self.runs_the_game or (character is not None and character == self.character)

    def must_be_gm(self, to: str) -> None:
        if not self.is_gm:
            who = "a human game master" if self.runs_the_game else "the game master"
            raise Forbidden("gm_only", f"Only {who} can {to}.")

    def must_run_the_game(self, to: str) -> None:
        if not self.runs_the_game:
            self.must_be_gm(to)

    def must_be_trusted_with_dice(self) -> None:
        if self.name == "ai":
            raise Forbidden("no_typed_dice", "An AI cannot supply dice. Leave the roll out, and Hotfoot rolls.")


GM = Seat("gm")
AI = Seat("ai")
SPECTATOR = Seat("spectator")
