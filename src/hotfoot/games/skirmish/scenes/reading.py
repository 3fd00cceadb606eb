"""Reading one scene file, and checking that its parts agree."""

import re
import tomllib
from collections.abc import Collection
from functools import lru_cache
from typing import Any, get_args

from hotfoot.core.refusal import BadInput, Path, Refusal, quoted, suggest
from hotfoot.core.shapes import Shape
from hotfoot.games.skirmish.scenes.shapes import FORMAT, Book, Outcome, Scene, Stake, Story

#: A name in braces, which play fills in.
BLANK = re.compile(r"\{\s*([^{}]*?)\s*\}")

_SHAPE: Shape[Book] = Shape(Book)
_ALWAYS = ("hero", "place", "foe")
_BY_OCCASION = {"revenge": ("forebear", "killer")}


def _lower_keys(value: Any, path: Path = ()) -> Any:
    if isinstance(value, list):
        return [_lower_keys(inner, (*path, index)) for index, inner in enumerate(value)]
    if not isinstance(value, dict):
        return value
    lowered = {}
    for key, inner in value.items():
        if (lower := key.strip().lower()) in lowered:
            raise BadInput("bad_value", f"{quoted(lower)} is given twice. Keep one.", path)
        lowered[lower] = _lower_keys(inner, (*path, lower))
    return lowered


def _must_name_only(known: Collection[str], text: str, path: Path) -> None:
    for name in BLANK.findall(text):
        if name.lower() not in known:
            raise BadInput("bad_value", f"{{{name}}} stands for nobody here. {suggest(name, known)}", path)
    if re.search("[{}]", BLANK.sub("", text)):
        raise BadInput("bad_value", "has a brace with no partner.", path)


def _check_outcome(outcome: Outcome, people: Collection[str], path: Path) -> None:
    for who in outcome.people:
        if who not in people:
            raise BadInput("bad_value", f"{quoted(who)} has no part here. {suggest(who, people)}", (*path, "people"))


def _check_scene(scene: Scene, path: Path) -> None:
    cast = () if scene.cast is None else ("pack", "leader") if scene.cast == "pack" else ("who",)
    people = [*scene.people, *scene.found, *cast, *_BY_OCCASION.get(scene.occasion, ())]
    for keys, text in scene.phrases():
        known = [name for name in (*_ALWAYS, *people) if (name,) != keys]  # the foe is not made of itself
        _must_name_only(known, text, (*path, *keys))
    for key in ("rumor", "rumor_after_loss"):
        _must_name_only(["place"], getattr(scene, key) or "", (*path, key))
    for key in ("on_win", "on_loss"):
        _check_outcome(getattr(scene, key), people, (*path, key))
    if scene.danger[0] > scene.danger[1]:
        raise BadInput("bad_value", "goes from the lowest to the highest.", (*path, "danger"))
    lacking = [stake for stake in get_args(Stake) if all(move.stake != stake for move in scene.moves)]
    if lacking and not scene.borrows:
        raise BadInput("bad_value", f"needs a {lacking[0]} move, since the scene borrows none.", (*path, "moves"))


def _check_story(book: Book, story: Story) -> None:
    for index, chapter in enumerate(story.chapters):
        if chapter not in book.scenes or chapter in story.chapters[:index]:
            problem = "is listed twice." if chapter in book.scenes else f"is no scene. {suggest(chapter, book.scenes)}"
            raise BadInput("bad_value", f"{quoted(chapter)} {problem}", ("story", "chapters"))
        for key in ("rumor", "place"):
            if getattr(book.scenes[chapter], key) is None:
                raise BadInput("missing_key", f"{key!r} is missing, and a chapter needs it.", ("scenes", chapter))
    people = {who for chapter in story.chapters for who in book.scenes[chapter].people + book.scenes[chapter].found}
    for index, ending in enumerate(story.endings):
        path = ("story", "endings", index)
        for chapter in ending.needs:
            if chapter not in story.chapters:
                problem = f"{quoted(chapter)} is no chapter. {suggest(chapter, story.chapters)}"
                raise BadInput("bad_value", problem, (*path, "needs"))
        for key, most in (("at_least", len(story.chapters)), ("good_stories", len(story.after))):
            if getattr(ending, key) > most:
                raise BadInput("bad_value", f"can never be met, since there are only {most}.", (*path, key))
        _must_name_only(["hero"], ending.text, (*path, "text"))
        _must_name_only([], ending.echo or "", (*path, "echo"))
        _check_outcome(ending.outcome, sorted(people), (*path, "outcome"))
    last = story.endings[-1]
    if last.needs or last.at_least or last.good_stories:
        raise BadInput("bad_value", "must end with one that asks for nothing, to fall back on.", ("story", "endings"))


@lru_cache(maxsize=128)
def read_book(text: str, filename: str) -> Book:
    """Refuses with the file's name, and the line or the keys that lead to the fault."""
    try:
        data = _lower_keys(tomllib.loads(text))
        if isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise BadInput("bad_value", "This file was written for a newer Hotfoot. Upgrade to play it.")
        book = _SHAPE.read(data)
        for key, scene in book.scenes.items():
            _check_scene(scene, ("scenes", key))
        for index, move in enumerate(book.moves):
            for key in ("text", "win", "lose"):
                _must_name_only(_ALWAYS, getattr(move, key), ("moves", index, key))
        if book.story:
            _check_story(book, book.story)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("broken_scenes", f"{filename} is not valid TOML: {error}.") from None
    except BadInput as fault:
        raise Refusal("broken_scenes", f"{filename}: {fault.message}") from None
    return book
