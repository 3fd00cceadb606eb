"""Records from JSON that Hotfoot itself wrote, for a process too short-lived to be worth loading pydantic."""

from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


class Unsure(Exception):
    """The data is not exactly what the type would write, or the type has limits. Pydantic must judge."""


@cache
def _fields(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in fields(record)}


def rebuild(type_: Any, data: Any) -> Any:
    origin, inner, found = get_origin(type_), get_args(type_), type(data)
    if type_ is Any or (type_ is found and found in (str, int, float, bool, NoneType)):
        return data
    if origin is Literal and any(type(word) is found and word == data for word in inner):
        return data
    if origin is list and found is list:
        return [rebuild(inner[0], item) for item in data]
    if origin is tuple and found is list and len(inner) == len(data):
        return tuple(map(rebuild, inner, data))
    if origin is dict and found is dict:
        return {rebuild(inner[0], key): rebuild(inner[1], value) for key, value in data.items()}
    if isinstance(type_, type) and is_dataclass(type_) and found is dict and data.keys() == _fields(type_).keys():
        return type_(**{key: rebuild(_fields(type_)[key], value) for key, value in data.items()})
    if origin in (Union, UnionType):
        fits = []
        for member in inner:
            try:
                fits.append(rebuild(member, data))
            except Unsure:
                continue
        if len(fits) == 1:
            return fits[0]
    raise Unsure
