"""The ways Hotfoot says no. Nothing has changed when one of these is raised."""

from collections.abc import Iterable
from difflib import get_close_matches

Path = tuple[str | int, ...]


class Refusal(ValueError):
    """A stable `code` for programs, and a sentence that tells a person what to do instead."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": self.message}}


class BadInput(Refusal):
    """Input of the wrong shape. `path` leads to the place, so that a file reader can name its line."""

    def __init__(self, code: str, problem: str, path: Path = ()) -> None:
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        super().__init__(code, f"{place.lstrip('.')}: {problem}" if path else problem)
        self.path = path


class Forbidden(Refusal):
    """This seat may not do that, though another might."""


class NotFound(Refusal):
    """No such encounter, file or page."""


class Stale(Refusal):
    """The sender was looking at an older state."""


class TooLarge(Refusal):
    """Input past a stated limit."""


class StorageTrouble(Refusal):
    """The disk or the database is at fault, not the request."""


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, for use in a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suggest(word: object, valid: Iterable[str]) -> str:
    """A sentence that names the valid word nearest to `word`, or else lists them."""
    names = list(valid)
    folded = {name.casefold(): name for name in names}
    nearest = get_close_matches(str(word)[:80].casefold(), folded, n=1, cutoff=0.5)
    if nearest:
        return f"Did you mean {folded[nearest[0]]!r}?"
    if not names:
        return "There is nothing to choose from."
    return f"Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}."
