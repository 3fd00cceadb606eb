"""Characters that people bring: Chi War or Dhole's House JSON, or pasted stat blocks."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from hotfoot.core.refusal import Refusal, TooLarge, quoted
from hotfoot.core.shapes import MAX_NAME, Json
from hotfoot.core.words import isolated
from hotfoot.files.text import decode, encoding_warnings, must_fit
from hotfoot.games import game_of
from hotfoot.sheets.chi_war import read_chi_war
from hotfoot.sheets.dholes_house import read_dholes_house
from hotfoot.sheets.notes import Keys, Reading, folded, plain_text
from hotfoot.sheets.statblocks import read_stat_blocks

MAX_BYTES = 2 * 1024 * 1024
MAX_TEXT = 100_000  # characters of stat blocks
MAX_CHARACTERS = 200
MAX_WARNINGS = 40  # for one character

_WRAPPINGS = 4
_JSON = re.compile(r'[{]|\[\s*[\[\]{"]')
_FENCE_OR_COMMENT = re.compile(r"^(?:```\w*|[ \t]{0,40}//.*)$", re.MULTILINE)
_SCENARIO = re.compile(r"^kind ?: ?(fight|chase)\b", re.MULTILINE | re.IGNORECASE)
_FORMATS = "Hotfoot reads Chi War JSON, Dhole's House JSON, and Call of Cthulhu stat blocks such as 'DEX 55 CON 60'."


@dataclass(slots=True)
class Imported:
    characters: list[Json] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # "fight" or "chase", for each character
    warnings: list[str] = field(default_factory=list)


def _parsed(text: str, name: str, warnings: list[str]) -> object:
    """Numbers stay text, as these files mostly write them anyway."""
    repeated: dict[str, None] = {}

    def pairs(found: list[tuple[str, object]]) -> Json:
        kept: Json = {}
        for key, value in found:
            if key in kept:
                repeated[key] = None
            kept[key] = value
        return kept

    try:
        data = json.loads(
            text, strict=False, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=pairs
        )
    except json.JSONDecodeError as error:
        problem = f"{name}, line {error.lineno}: this is cut short, or is not valid JSON ({error.msg})."
        raise Refusal("bad_syntax", problem) from None
    except RecursionError:
        raise TooLarge("too_complex", f"{name} is nested too deeply to be a character.") from None
    warnings += [f"The key {quoted(key)} is repeated, and the last is used." for key in islice(repeated, MAX_WARNINGS)]
    return data


def _saved_in(data: object, depth: int = 0) -> Iterator[Reading]:
    """Each character, alone, in a list, or wrapped as in `{"characters": [...]}`."""
    keys = Keys(data)
    if "action_values" in keys:
        yield read_chi_war(keys)
    elif "Characteristics" in keys or "PersonalDetails" in keys:
        yield read_dholes_house(keys)
    elif depth < _WRAPPINGS and isinstance(data, dict):
        for key, value in data.items():
            if folded(key) != "user":
                yield from _saved_in(value, depth + 1)
    elif depth < _WRAPPINGS and isinstance(data, list):
        others, any_found = [], False
        for number, item in enumerate(data, 1):
            found = False
            for reading in _saved_in(item, depth + 1):
                found = any_found = True
                yield reading
            if not found:
                others.append(f"entry {number}")
        if any_found and others:
            skipped = Reading("", "")
            skipped.list_of("Skipped, having neither action_values nor Characteristics", others)
            yield skipped


def _readings(text: str, name: str, warnings: list[str]) -> Iterator[Reading]:
    if _JSON.match(text.lstrip()):
        return _saved_in(_parsed(text, name, warnings))
    if len(text) > MAX_TEXT or len(plain_text(text)) > MAX_TEXT:  # one ligature can stand for 18 letters
        raise TooLarge("file_too_large", f"{name} is longer than the limit of {MAX_TEXT:,} characters of stat blocks.")
    if _SCENARIO.search(text):
        raise Refusal("no_characters", f"{name} is a scenario, not a character. Start it with 'hotfoot new'.")
    return read_stat_blocks(text)


def _add(reading: Reading, imported: Imported, names: set[str]) -> None:
    if sheet := reading.sheet:
        copy = 1
        while sheet["name"].casefold() in names:
            copy += 1
            sheet["name"] = f"{reading.name[: MAX_NAME - 4].rstrip()} {copy}"
        if copy > 1:
            reading.note(f"The name is taken, so this one is {isolated(sheet['name'])}.")
        try:
            game_of(reading.kind).system.sheet(sheet)
        except Refusal as refusal:
            reading.notes.insert(0, f"Skipped: {refusal}")
        else:
            names.add(sheet["name"].casefold())
            imported.characters.append(sheet)
            imported.kinds.append(reading.kind)
    notes = list(dict.fromkeys(reading.notes))
    if len(notes) > MAX_WARNINGS:
        notes[MAX_WARNINGS:] = [f"There are {len(notes) - MAX_WARNINGS} more warnings."]
    imported.warnings += [f"{isolated(reading.name)}: {note}" if reading.name else note for note in notes]


def read_characters(data: bytes, name: str) -> Imported:
    """Everyone in the file called `name`. Only a file with nobody in it that can be read is refused."""
    must_fit(len(data), MAX_BYTES, name)
    text = _FENCE_OR_COMMENT.sub("", decode(data, name).replace("\xa0", " "))
    if not text.strip():
        raise Refusal("empty_file", f"{name} is empty.")
    imported = Imported()
    names: set[str] = set()
    for count, reading in enumerate(_readings(text, name, imported.warnings)):
        if count >= MAX_CHARACTERS:
            raise TooLarge("too_many", f"{name} holds more than the limit of {MAX_CHARACTERS} characters. Split it.")
        _add(reading, imported, names)
    if not imported.characters:
        why = " ".join(imported.warnings[:3]) or _FORMATS
        raise Refusal("no_characters", f"{name} holds no character that can be imported. {why}")
    imported.warnings[:0] = encoding_warnings(data, name)
    return imported
