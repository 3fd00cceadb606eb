"""Checking scene files for their writer, before play meets a fault."""

from dataclasses import asdict
from graphlib import CycleError, TopologicalSorter

from hotfoot.core.refusal import Refusal, quoted
from hotfoot.core.shapes import Json
from hotfoot.files.paths import path_of
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.lore import starter_people, starter_places
from hotfoot.games.skirmish.scenes.library import FOLDER, read_scene_file, scene_files
from hotfoot.games.skirmish.scenes.shapes import Book
from hotfoot.games.skirmish.vault.vault import LOCATIONS, NPCS, Vault


def _as_read(filename: str, book: Book) -> Json:
    return {"file": filename, **asdict(book)}


def check_file(file: str) -> Json:
    return {"files": [_as_read(file, read_scene_file(path_of(file), file))]}


def _must_name_what_exists(vault: Vault, filename: str, book: Book) -> None:
    """Play would make up a person or a place that has no card, which is seldom what a writer meant."""
    people, places = starter_people(vault.lang) | book.people, starter_places(vault.lang) | book.places
    for key, scene in book.scenes.items():
        missing = [
            ("people", who) for who in scene.people + scene.found if not (who in people or vault.find(NPCS, who))
        ]
        if scene.place and not (scene.place in places or vault.find(LOCATIONS, scene.place)):
            missing.append(("places", scene.place))
        for section, slug in missing:
            problem = f"{quoted(slug)} has no card, and is not under [{section}]."
            raise Refusal("broken_scenes", f"{filename}: scenes.{key}: {problem}")
    for slug, site in book.places.items():
        if site.near and not (world.site_of(vault, site.near) or vault.find(LOCATIONS, site.near)):
            raise Refusal("broken_scenes", f"{filename}: places.{slug}.near: there is no place {quoted(site.near)}.")
    for other in book.story.after if book.story else ():
        if other not in vault.library.stories():
            raise Refusal("broken_scenes", f"{filename}: story.after: no file named {quoted(other)} has a story.")


def _must_be_able_to_start(vault: Vault) -> None:
    try:
        TopologicalSorter({name: story.after for name, story in vault.library.stories().items()}).prepare()
    except CycleError as error:
        circle = " comes after ".join(reversed(error.args[1]))
        raise Refusal("broken_scenes", f"{FOLDER}: story.after: {circle}, so it can never start.") from None


def check_vault(vault: Vault) -> Json:
    checked = []
    for (_, lang), file in scene_files(vault.root).items():
        book = read_scene_file(file, filename := f"{FOLDER}/{file.name}")
        if lang == vault.lang:
            _must_name_what_exists(vault, filename, book)
        checked.append(_as_read(filename, book))
    _must_be_able_to_start(vault)
    return {"files": checked}
