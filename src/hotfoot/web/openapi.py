"""The OpenAPI document. Commands and scenarios are described from the types that read them."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from hotfoot.core.shapes import Json
from hotfoot.games import KINDS, game_of
from hotfoot.table.commands import command_shape

_REFS = "#/components/schemas/"
_TEXT, _NUMBER, _FLAG, _ANY_OBJECT = ({"type": name} for name in ("string", "integer", "boolean", "object"))
_AS = {"name": "as", "in": "query", "schema": _TEXT, "description": "A game master may look or act as another seat."}


def _ref(name: str) -> Json:
    return {"$ref": _REFS + name}


def _content(name: str) -> Json:
    return {"content": {"application/json": {"schema": _ref(name)}}}


def _object(optional: Json | None = None, **required: Json) -> Json:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _or_null(name: str) -> Json:
    return {"type": [name, "null"]}


def described(
    result: str | None, body: str | type | None = None, status: int = 200, seated: bool = True
) -> dict[str, Any]:
    """A route's keywords, naming the schemas of its reply and its body."""
    extra: Json = {"security": [{"token": []}]}
    if seated:
        extra["parameters"] = [_AS]
    if body:
        schema = _ref(body) if isinstance(body, str) else TypeAdapter(body).json_schema()
        extra["requestBody"] = {"required": True, "content": {"application/json": {"schema": schema}}}
    responses = {
        status: {"description": "Done", **(_content(result) if result else {})},
        "4XX": {"description": "Refused, with nothing changed", **_content("Refusal")},
        503: {"description": "The disk or the database is in trouble", **_content("Refusal")},
    }
    return {"status_code": status, "responses": responses, "openapi_extra": extra}


def _derived() -> Json:
    shapes = {("Command", kind): command_shape(kind) for kind in KINDS}
    shapes |= {("Scenario", kind): game_of(kind).scenario for kind in KINDS}
    roots, definitions = TypeAdapter.json_schemas(
        [(key, "validation", shape.adapter) for key, shape in shapes.items()], ref_template=_REFS + "{model}"
    )
    schemas: Json = definitions["$defs"]
    for ((name, _), _), schema in roots.items():
        schemas.setdefault(name, {"anyOf": []})["anyOf"].append(schema)
    return schemas


def _written() -> Json:
    view = _object(id=_TEXT, kind=_TEXT, seq=_NUMBER, seat=_TEXT, ended=_FLAG, prompt=_or_null("object"))
    events = _list(_object(type=_TEXT, text=_TEXT, math=_TEXT))
    request_id = _TEXT | {"minLength": 1, "maxLength": 128}
    closed = {"additionalProperties": False}
    return {
        "View": view | {"description": "What one seat sees. Each game adds its own keys."},
        "Result": {"allOf": [_ref("View"), _object(events=events)]},
        "Created": {"allOf": [_ref("View"), _object(seats=_ANY_OBJECT | {"additionalProperties": _TEXT})]},
        "Envelope": _object({"expected_seq": _or_null("integer")}, request_id=request_id, command=_ref("Command"))
        | closed,
        "OddsRequest": _object(command=_ref("Command")) | closed,
        "Odds": _object(chance=_or_null("number"), exact=_or_null("string"), of=_TEXT, lines=_list(_TEXT)),
        "Log": _object(id=_TEXT, steps=_list(_object(seq=_NUMBER, at=_TEXT, by=_TEXT, undone=_FLAG, events=events))),
        "Document": _ANY_OBJECT,
        "Refusal": _object(error=_object(code=_TEXT, message=_TEXT)),
    }


def document(app: FastAPI) -> Json:
    if app.openapi_schema is None:
        schema = get_openapi(title=app.title, version=app.version, summary=app.summary, routes=app.routes)
        schema["components"] = {
            "schemas": _derived() | _written(),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        }
        app.openapi_schema = schema
    return app.openapi_schema
