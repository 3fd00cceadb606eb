"""A scenario file, read for the table."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.shapes import Json, Shape, alternatives
from hotfoot.files.text import decode, must_fit
from hotfoot.files.tree import Pairs, at, parse
from hotfoot.sheets.coerce import Coercer, word_under

MAX_BYTES = 256 * 1024
MAX_SAVED_BYTES = 8 * 1024 * 1024  # a saved chase holds its whole history

_SAVE_FILE = re.compile(r'[\ufeff\s]*\{.*?"(hotfoot_chase|initiative_cursor)"\s*:', re.DOTALL)  # ours, or coc-chase's


def is_save_file(text: str) -> bool:
    """It looks only for the key, so that a damaged save file is still refused as a save file."""
    return _SAVE_FILE.match(text) is not None


def saved_scenario(source: bytes, filename: str) -> Json:
    """A `save/chase.json` as a scenario."""
    from hotfoot.games.chase.library.saving import parse_save, read_document

    must_fit(len(source), MAX_SAVED_BYTES, filename)
    saved = parse_save(source, filename)
    if isinstance(saved, dict) and "saved" in saved:  # a scenario that holds one
        return saved
    read_document(saved, filename)  # so that a refusal names the file
    return {"kind": "chase", "saved": saved}


@contextmanager
def opening(source: bytes, filename: str, shape_of: Callable[[object], Shape[Any]]) -> Iterator[Json]:
    """Yields the scenario as plain data. A `BadInput`, here or inside the block, gains the file's name and line."""
    text = decode(source, filename)
    if is_save_file(text):
        yield saved_scenario(source, filename)
        return
    must_fit(len(source), MAX_BYTES, filename)
    root = parse(text, filename)
    if not isinstance(root, Pairs):
        wanted = "a scenario is a set of keys and values, such as 'kind: fight'."
        raise Refusal("bad_value", at(filename, root.line, wanted))
    coercer = Coercer()
    try:
        kind = word_under("kind", root)
        try:
            shape = shape_of(kind and unicodedata.normalize("NFKC", kind).casefold())
        except BadInput:
            coercer.coerce(root, [])  # to learn the line
            raise
        yield coercer.coerce(root, alternatives(shape.type))
    except BadInput as problem:
        problem.place = at(filename, coercer.line_of(problem.path), problem.place).removesuffix(": ")
        raise
