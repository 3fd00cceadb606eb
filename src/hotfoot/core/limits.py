"""Limits on a field, for use in `Annotated`. Unlike pydantic's own, they load it only when input is first checked."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any


class _Limit:
    """Pydantic unpacks this as it builds a validator, by the `GroupedMetadata` protocol of annotated-types."""

    __is_annotated_types_grouped_metadata__ = True

    def __init__(self, made_from: Callable[[Any], Iterable[object]]) -> None:
        self._made_from = made_from

    def __iter__(self) -> Iterator[object]:
        return iter(self._made_from(import_module("pydantic")))


#: For a union of records that their `type` tells apart.
BY_TYPE = _Limit(lambda pydantic: [pydantic.Discriminator("type")])
STRICT = _Limit(lambda pydantic: [pydantic.Strict()])
ONE_LINE = _Limit(lambda pydantic: pydantic.Field(pattern=r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*$").metadata)
STRIPPED = _Limit(lambda pydantic: pydantic.StringConstraints(strip_whitespace=True))


def between(low: int, high: int) -> _Limit:
    """For a whole number. Strict, so that `true` and `2.5` are not numbers."""
    return _Limit(lambda pydantic: pydantic.Field(strict=True, ge=low, le=high).metadata)


def length(low: int | None, high: int) -> _Limit:
    """For a list or a text."""
    return _Limit(lambda pydantic: pydantic.Field(min_length=low, max_length=high).metadata)


def checked_by(check: Callable[[Any], object]) -> _Limit:
    """`check` returns the value, or raises a `ValueError` that finishes a sentence about it."""
    return _Limit(lambda pydantic: [pydantic.AfterValidator(check)])


def tidied_by(tidy: Callable[[Any], object]) -> _Limit:
    """`tidy` sees the value before anything checks it."""
    return _Limit(lambda pydantic: [pydantic.BeforeValidator(tidy)])
