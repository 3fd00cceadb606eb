"""Typed records, and reading them from JSON with errors that a person can act on."""

import re
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from types import UnionType
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, Strict, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import is_typeddict

from hotfoot.core.refusal import BadInput, Path, StorageTrouble, quoted, suggest
from hotfoot.core.seat import RESERVED

T = TypeVar("T")
Json = dict[str, Any]

MAX_NAME = 80
MAX_ID = 40
MAX_REMARK = 200
_ID = re.compile(r"\w[\w-]*")
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*$"


class Record:
    """Base of every dataclass that crosses a boundary: an unknown key is an error."""

    __slots__ = ()
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


def between(low: int, high: int) -> Any:
    """The limits of a whole number. They are strict, so `true` and `2.5` are refused."""
    return Field(strict=True, ge=low, le=high)


def length(low: int | None, high: int) -> Any:
    """The limits of a list or a text."""
    return Field(min_length=low, max_length=high)


def _usable_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError("may hold only letters, digits, '-' and '_'")
    if text.casefold() in RESERVED:
        raise ValueError("is the name of a seat, so pick another id")
    return text


def is_usable_id(text: str) -> bool:
    """The library takes ids that a scenario does not."""
    return len(text) <= MAX_ID and _ID.fullmatch(text) is not None and text.casefold() not in RESERVED


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME, pattern=_ONE_LINE)]
Remark = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_REMARK, pattern=_ONE_LINE)
]
Ref = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_ID)]
NewId = Annotated[Ref, AfterValidator(_usable_id)]
Flag = Annotated[bool, Strict()]


def keyword(text: object) -> object:
    return text.strip().lower().replace(" ", "_").replace("-", "_") if isinstance(text, str) else text


#: Lets a `Literal` be written as `Very Long` or `very-long`.
AnyCase = BeforeValidator(keyword)


class Shape(Generic[T]):
    """Reads and writes one type. Pydantic's code for it is built on first use, which keeps start-up short."""

    def __init__(self, type_: Any) -> None:
        self.type = type_

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def read(self, data: object) -> T:
        try:
            return self.adapter.validate_python(data)
        except ValidationError as error:
            raise _explain(self.type, data, error) from None

    def plain(self, value: T) -> Any:
        return self.adapter.serializer.to_python(value, mode="json", by_alias=True)

    def brief(self, value: T) -> Any:
        """As `plain`, but leaves out each field that still has its default."""
        return self.adapter.serializer.to_python(value, mode="json", by_alias=True, exclude_defaults=True)

    def load(self, text: str) -> T:
        """Read back what `dump` wrote."""
        try:
            return self.adapter.validate_json(text)
        except ValueError:
            raise StorageTrouble("step_damaged", "The saved game is damaged. Restore a backup.") from None

    def dump(self, value: T) -> str:
        return self.adapter.serializer.to_json(value).decode()


def alternatives(type_: Any) -> list[Any]:
    """The members of a union, without their annotations. Any other type is its own only member."""
    origin = get_origin(type_)
    if origin is Annotated:
        return alternatives(get_args(type_)[0])
    if origin in (Union, UnionType):
        return [member for arg in get_args(type_) for member in alternatives(arg)]
    return [type_]


def keys_of(record: Any) -> dict[str, Any]:
    """A record's keys and their types; none for any other type."""
    return _keys_of(record) if _is_record(record) else {}


def _is_record(type_: Any) -> bool:
    return is_dataclass(type_) or is_typeddict(type_)


@cache
def _keys_of(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record)
    # A key that is a Python keyword, such as `with`, is the alias of a field that ends in an underscore.
    return hints if is_typeddict(record) else {f.name.removesuffix("_"): hints[f.name] for f in fields(record)}


def tag_of(record: Any) -> tuple[object, ...]:
    """The values of `type` that pick this record out of a union."""
    tag = keys_of(record).get("type")
    return get_args(tag) if get_origin(tag) is Literal else ()


def _follow(type_: Any, data: Any, location: Path) -> tuple[Path, list[Any]]:
    """The place in `data` that pydantic means (its locations also name union branches), and the types there."""
    path: list[str | int] = []
    types = alternatives(type_)
    for part in location:
        if len(types) > 1 and (tagged := [t for t in types if part in tag_of(t)]):
            types = tagged
        elif isinstance(part, int) and isinstance(data, dict):  # a lone record that stands for a list of one
            types = [member for t in types if get_origin(t) is list for member in alternatives(get_args(t)[0])] or types
        elif isinstance(data, dict | list | tuple) and (
            part in data if isinstance(data, dict) else isinstance(part, int)
        ):
            path.append(part)
            data = data[part]  # type: ignore[index]
            inner = [keys_of(t).get(str(part)) if _is_record(t) else (get_args(t) or [None])[-1] for t in types]
            types = [member for t in inner if t is not None for member in alternatives(t)]
    return tuple(path), types


_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
_EXPECTED = {
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "string_type": "text",
    "string_unicode": "valid Unicode text",
    "list_type": "a list",
    "dict_type": "a set of keys and values",
    "dataclass_type": "a set of keys and values",
    "model_attributes_type": "a set of keys and values",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "string_too_long": "at most {max_length} characters long",
    "string_too_short": "at least {min_length} character long",
    "string_pattern_mismatch": "one line, without control characters",
    "literal_error": "{expected}",
}


def _explain(type_: Any, data: object, error: ValidationError) -> BadInput:
    problems = error.errors(include_url=False)
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    first = next((p for p in problems if p["type"] in _UNKNOWN_KEY), problems[0])
    kind, location, context = first["type"], first["loc"], first.get("ctx", {})
    if kind in _UNKNOWN_KEY:
        path, types = _follow(type_, data, location[:-1])
        keys = [key for t in types for key in keys_of(t)]
        unknown = BadInput("unknown_key", f"unknown key {quoted(location[-1])}. {suggest(location[-1], keys)}", path)
        unknown.path = (*path, location[-1])
        return unknown
    if kind == "missing":
        return BadInput("missing_key", f"{location[-1]!r} is missing.", _follow(type_, data, location[:-1])[0])
    path, types = _follow(type_, data, location)
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        tags = [str(tag) for t in types for tag in tag_of(t)]
        said = f"unknown type {quoted(context['tag'])}." if "tag" in context else "'type' is missing."
        return BadInput("unknown_type", f"{said} {suggest(context.get('tag', ''), tags)}", path)
    here = [p for p in problems[:8] if _follow(type_, data, p["loc"])[0] == path]
    return BadInput("bad_value", _bad_value(here or [first], types), path)


def _bad_value(problems: list[ErrorDetails], types: list[Any]) -> str:
    first = problems[0]
    value, context = first["input"], first.get("ctx", {})
    if first["type"] == "value_error":
        problem = str(context["error"])
        subject = quoted(value["name"] if isinstance(value, dict) and "name" in value else value)
        return f"{subject} {problem}{'' if problem.endswith(('.', '?')) else '.'}"
    if first["type"] == "string_too_short" and not value.strip():
        return "cannot be blank."
    if first["type"] == "too_long":
        return f"has {len(value)} entries, and the limit is {context['max_length']}."
    if first["type"] == "too_short":
        return f"needs at least {'one' if context['min_length'] == 1 else context['min_length']}."
    words = [word for t in types if get_origin(t) is Literal for word in get_args(t)]
    if len(problems) == 1 and first["type"] == "literal_error" and isinstance(value, str) and words:
        return f"{quoted(value)} is not known. {suggest(value, map(str, words))}"
    wanted = [_EXPECTED[p["type"]].format(**p.get("ctx", {})) for p in problems if p["type"] in _EXPECTED]
    if not wanted:
        return f"{first['msg']}."
    given = "and is empty" if value in (None, "") else f"not {quoted(value)}"
    return f"must be {' or '.join(dict.fromkeys(wanted))}, {given}."
