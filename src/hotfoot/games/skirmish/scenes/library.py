"""The scene files of one language. Each is read when first needed, so that a turn reads only its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from hotfoot.core.refusal import Refusal, TooLarge
from hotfoot.files.text import decode, read_file
from hotfoot.games.skirmish.scenes.reading import read_book
from hotfoot.games.skirmish.scenes.shapes import Book, Move, Scene, Story
from hotfoot.games.skirmish.tables import Lang

FOLDER = "game/Scenes"
MAX_BYTES = 256 * 1024
MAX_FILES = 100

_BUILT_IN = files(__package__) / "books"


@cache
def _built_in_names(lang: Lang) -> list[str]:
    suffix = f".{lang}.toml"
    return sorted(file.name.removesuffix(suffix) for file in _BUILT_IN.iterdir() if file.name.endswith(suffix))


@cache
def _built_in(name: str, lang: Lang) -> Book:
    filename = f"{name}.{lang}.toml"
    return read_book((_BUILT_IN / filename).read_text("utf-8"), filename)


def read_scene_file(file: Path, filename: str) -> Book:
    return read_book(decode(read_file(file, MAX_BYTES), filename), filename)


def scene_files(root: Path) -> dict[tuple[str, str], Path]:
    """A vault's own files, by name and language. One whose name starts with a dot or an underscore is set aside."""
    found = {}
    for file in sorted((root / FOLDER).glob("[!._]*.[tT][oO][mM][lL]")):
        name, _, lang = file.stem.lower().rpartition(".")
        if not name or lang not in ("en", "zh") or not name.isprintable() or len(name) > 40:
            wanted = "a short name and its language, such as mill.en.toml or mill.zh.toml"
            raise Refusal("broken_scenes", f"{FOLDER}/{file.name} needs {wanted}.")
        found[name, lang] = file
    if len(found) > MAX_FILES:
        raise TooLarge("file_too_large", f"{FOLDER} has {len(found)} scene files, and the limit is {MAX_FILES}.")
    return found


@dataclass(frozen=True)
class Entry:
    """A scene, with the file that it is in."""

    file: str
    key: str
    book: Book

    @property
    def id(self) -> str:
        return f"{self.file}/{self.key}"

    @property
    def scene(self) -> Scene:
        return self.book.scenes[self.key]

    @property
    def story(self) -> Story | None:
        """The story that it is a chapter of."""
        return self.book.story if self.book.story and self.key in self.book.story.chapters else None


class Library:
    def __init__(self, lang: Lang, root: Path | None = None) -> None:
        self.lang, self._root = lang, root
        self._read: dict[str, Book] = {}

    @cached_property
    def own(self) -> dict[str, Path]:
        """The vault's files in its language."""
        found = scene_files(self._root) if self._root else {}
        return {name: file for (name, lang), file in found.items() if lang == self.lang}

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.own, *_built_in_names(self.lang)]))

    def book(self, name: str) -> Book:
        if name not in self._read:
            file = self.own.get(name)
            self._read[name] = read_scene_file(file, f"{FOLDER}/{file.name}") if file else _built_in(name, self.lang)
        return self._read[name]

    def entries(self) -> Iterator[Entry]:
        return (Entry(name, key, self.book(name)) for name in self.names for key in self.book(name).scenes)

    def entry(self, id_: str) -> Entry | None:
        """Finds `file/scene`, or a bare scene as earlier saves name it. None if it has since been removed."""
        name, _, key = id_.rpartition("/")
        if not name:
            return next((entry for entry in self.entries() if entry.key == key), None) if key else None
        return Entry(name, key, self.book(name)) if name in self.names and key in self.book(name).scenes else None

    def stories(self) -> dict[str, Story]:
        """By file, in the order that they start."""
        found = {name: story for name in self.names if (story := self.book(name).story)}
        return dict(sorted(found.items(), key=lambda item: item[1].order))

    def borrowed(self, entry: Entry) -> dict[str, Move]:
        """The moves that fill out a scene's own, by id. The built-in ones are the last resort for each stake."""
        if not entry.scene.borrows:
            return {}
        lender = entry.file if entry.file != entry.key else f"{entry.file}*"
        moves = {f"{lender}.{index}": move for index, move in enumerate(entry.book.moves)}
        if len({move.stake for move in moves.values()}) < 3:
            usual = _built_in(entry.scene.kind, self.lang).moves
            moves = {f"{entry.scene.kind}.{index}": move for index, move in enumerate(usual)} | moves
        return moves
