"""The Agent Skills, one for each game."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hotfoot.core.refusal import Refusal
from hotfoot.files.atomic import unwritable, write_atomic
from hotfoot.games import PACKAGES, file_of


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    body: str
    text: str  # the whole SKILL.md


@cache
def skill_of(game: str) -> Skill:
    text = file_of(game, "SKILL.md").read_text(encoding="utf-8")
    _, front, body = text.split("---\n", 2)
    values = dict(line.split(": ", 1) for line in front.splitlines())
    return Skill(values["name"], values["description"], body.strip(), text)


def write_skills(folder: Path, overwrite: bool) -> list[Path]:
    """Writes every skill. If one is there already and differs, it may hold edits, so that takes `overwrite`."""
    contents = {folder / skill.name / "SKILL.md": skill.text.encode() for skill in map(skill_of, PACKAGES)}
    try:
        for path, content in contents.items():
            if not overwrite and path.exists() and path.read_bytes().replace(b"\r\n", b"\n") != content:
                raise Refusal("file_exists", f"{path} differs from this version's. Add --force to replace it.")
        for path in contents:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    for path, content in contents.items():
        write_atomic(path, content)
    return list(contents)
