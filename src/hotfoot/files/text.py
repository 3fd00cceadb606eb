"""Files as people's editors save them, read as plain text."""

import codecs
import re
from pathlib import Path

from hotfoot.core.refusal import NotFound, Refusal, TooLarge

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


def must_fit(size: int, limit: int, filename: str) -> None:
    if size > limit:
        most = f"{limit >> 20} MiB" if limit >= 1 << 20 else f"{limit >> 10} KiB"
        raise TooLarge("file_too_large", f"{filename} is larger than the limit of {most}.")


def read_file(path: str | Path, limit: int) -> bytes:
    """Reads no further than the limit, so a huge file or an endless pipe is refused at once."""
    try:
        with open(path, "rb") as file:
            source = file.read(limit + 1)
    except FileNotFoundError:
        raise NotFound("unknown_file", f"There is no file {path}.") from None
    except OSError as error:
        raise Refusal("unreadable_file", f"Cannot read {path}: {error.strerror}.") from None
    must_fit(len(source), limit, str(path))
    return source


def _encodings(source: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if source.startswith(mark):
            return (encoding,)
    if source[:2].count(0) == 1:
        return ("utf-16-be" if source[0] == 0 else "utf-16-le",)
    return ("utf-8", "cp1252")


def decode_exactly(source: bytes, filename: str) -> tuple[str, str]:
    """The text with its own line ends and any byte order mark, and the encoding that gives `source` back."""
    for encoding in _encodings(source):
        try:
            text = source.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, encoding
    raise Refusal("not_text", f"{filename} is not a text file that Hotfoot can read. Save it as plain UTF-8 text.")


def decode(source: bytes, filename: str) -> str:
    """The text, with `\\n` for every line ending and no byte order mark."""
    text, _ = decode_exactly(source, filename)
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
