"""JSON Schema from the games' own types, cut down to what an AI needs to read."""

from collections.abc import Container
from functools import cache
from typing import Any

from hotfoot.core.shapes import Json, Shape

_KEPT = ("type", "enum", "minimum", "maximum", "maxLength", "minItems", "maxItems", "required", "default")
_WORTH_SAYING = 100  # a limit above this only guards against abuse


def _plain(node: Json, definitions: Json, without: Container[str]) -> Json:
    """No references, titles or nulls, which some hosts choke on and the rest pay tokens for."""
    if "$ref" in node:
        return _plain(definitions[node["$ref"].rpartition("/")[2]], definitions, without)
    plain: Json = {key: node[key] for key in _KEPT if node.get(key) not in (None, "", [], {})}
    for limit in ("maximum", "maxItems"):
        if plain.get(limit, 0) > _WORTH_SAYING:
            del plain[limit]
    if "const" in node:
        plain = {"type": node["type"], "enum": [node["const"]]}
    if branches := node.get("anyOf") or node.get("oneOf"):
        kinds = [_plain(branch, definitions, without) for branch in branches if branch.get("type") != "null"]
        return plain | (kinds[0] if len(kinds) == 1 else {"anyOf": kinds})
    if "items" in node:
        plain["items"] = _plain(node["items"], definitions, without)
    if "properties" in node:
        inner, record = node["properties"], node["title"]
        keys = [key for key in inner if key not in without and f"{record}.{key}" not in without]
        plain["properties"] = {key: _plain(inner[key], definitions, without) for key in keys}
    elif values := next(iter(node.get("patternProperties", {}).values()), node.get("additionalProperties")):
        plain["additionalProperties"] = values is True or _plain(values, definitions, without)
    return plain


@cache
def _generated(type_: Any) -> Json:
    return Shape[Any](type_).adapter.json_schema()


def schema_of(type_: Any, without: Container[str] = ()) -> Json:
    """`without` names keys to leave out: of any record, or as `Record.key`, of that one."""
    generated = _generated(type_)
    return _plain(generated, generated.get("$defs", {}), without)


def described(schema: Json, words: dict[str, str], path: str = "") -> Json:
    """Only the keys that `words` describes, by their dotted path. A set of keys with none described stays open."""
    if "items" in schema:
        return schema | {"items": described(schema["items"], words, path)}
    if "properties" not in schema:
        return schema
    here = [key.removeprefix(path) for key in words if key.startswith(path) and "." not in key.removeprefix(path)]
    properties = {
        key: described(schema["properties"][key], words, f"{path}{key}.") | {"description": words[path + key]}
        for key in here
    }
    if not properties:
        return {"type": "object", "additionalProperties": True}
    required = [key for key in schema.get("required", []) if key in properties]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})
