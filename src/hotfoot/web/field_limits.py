"""The limits of a form's fields, read from the records that will check them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from hotfoot.core.shapes import Json, Shape, alternatives, tag_of
from hotfoot.games import game_of


@dataclass(frozen=True, slots=True)
class Limits:
    """What a record allows for one value. `low` and `high` are None unless it can be a number.

    A list or a mapping has the limits of its members, and a union has those of all its branches.
    """

    low: int | None
    high: int | None
    default: Any
    inner: dict[str, "Limits"]

    def __getitem__(self, key: str) -> "Limits":
        """Lets a template write `attack.swerve`. A key that the record lacks stops the template with an error."""
        return self.inner[key]

    def narrowed(self, low: int | None = None, high: int | None = None) -> "Limits":
        """For a form that offers less than the record allows on purpose."""
        return replace(self, low=self.low if low is None else low, high=self.high if high is None else high)


@cache
def limits(kind: str) -> dict[str, Limits]:
    """The limits of each of a game's commands, by its type, and of its `scenario`."""
    game = game_of(kind)
    shapes: dict[str, Shape[Any]] = {str(tag_of(record)[0]): Shape(record) for record in alternatives(game.command)}
    schemas = {name: shape.adapter.json_schema() for name, shape in (shapes | {"scenario": game.scenario}).items()}
    return {name: _limits_of(schema, schema.get("$defs", {})) for name, schema in schemas.items()}


def _limits_of(schema: Json, definitions: Json) -> Limits:
    branches = list(_branches(schema, definitions))
    properties = {key: inner for branch in branches for key, inner in branch.get("properties", {}).items()}
    return Limits(
        low=min((branch["minimum"] for branch in branches if "minimum" in branch), default=None),
        high=max((branch["maximum"] for branch in branches if "maximum" in branch), default=None),
        default=schema.get("default"),
        inner={key: _limits_of(inner, definitions) for key, inner in properties.items()},
    )


def _branches(schema: Json, definitions: Json) -> Iterator[Json]:
    """A JSON schema, and every schema that it refers to, offers as a choice or has as a member."""
    yield schema
    referred = [definitions[schema["$ref"].rpartition("/")[2]]] if "$ref" in schema else []
    members = [schema.get("items"), schema.get("additionalProperties"), *schema.get("patternProperties", {}).values()]
    for branch in (*referred, *schema.get("anyOf", ()), *schema.get("oneOf", ()), *members):
        if isinstance(branch, dict):
            yield from _branches(branch, definitions)
