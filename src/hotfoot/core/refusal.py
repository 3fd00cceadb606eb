"""The ways Hotfoot says no. Nothing has changed when one of these is raised."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

Path = tuple[str | int, ...]


class Refusal(ValueError):
    """A stable `code` for programs, and a `message` that tells a person what is wrong.

    The message is put together from parts that an adapter may word in its own way. `path` leads to the field at
    fault, if there is one, and `place` names it. `hint` is a way to go on that suits a person at the command line.
    """

    def __init__(self, code: str, message: str, *, hint: str = "") -> None:
        super().__init__(code, message)
        self.code = code
        self.path: Path = ()
        self.place = ""
        self.problem = message
        self.hint = hint

    @property
    def message(self) -> str:
        return " ".join(filter(None, (self.place and f"{self.place}:", self.problem, self.hint)))

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": self.message}}


class BadInput(Refusal):
    """Input of the wrong shape. With a `path`, the problem is worded to follow the field's name."""

    def __init__(self, code: str, problem: str, path: Path = (), *, hint: str = "") -> None:
        super().__init__(code, problem, hint=hint)
        self.path = path
        self.place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


class Forbidden(Refusal):
    """This seat may not do that, though another might."""


class NotFound(Refusal):
    """No such encounter, file or page."""


class InTheBin(NotFound):
    """It was deleted, and may yet be restored."""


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


def nearest(word: object, valid: list[str], at_least: int = 50) -> str | None:
    """The valid word that is most like `word`, if the two are `at_least` that many percent alike."""
    found = process.extractOne(str(word)[:80], valid, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=at_least)
    return found[0] if found else None


def suggest(word: object, valid: Iterable[str]) -> str:
    """A sentence that names the valid word nearest to `word`, or else lists them."""
    names = list(valid)
    if (meant := nearest(word, names)) is not None:
        return f"Did you mean {meant!r}?"
    if not names:
        return "There is nothing to choose from."
    return f"Choose from: {', '.join(names[:30])}{', ...' if len(names) > 30 else ''}."
