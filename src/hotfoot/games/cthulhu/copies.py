"""Copies of a session's state that warn when they are written to, since the write would change nothing."""

import warnings
from collections.abc import Callable
from typing import Any


def _warning(method: Callable[..., Any]) -> Callable[..., Any]:
    def write(self: Any, *arguments: Any, **keywords: Any) -> Any:
        warnings.warn(f"This changes only a copy, and not the session. {self.advice}", stacklevel=2)
        return method(self, *arguments, **keywords)

    return write


class _Dict(dict[str, Any]):
    __slots__ = ("advice",)
    advice: str

    def __reduce__(self) -> tuple[Any, ...]:
        """Whoever copies or pickles it gets a plain dict, which is theirs to change."""
        return dict, (dict(self),)


class _List(list[Any]):
    __slots__ = ("advice",)
    advice: str

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


for _name in ("__setitem__", "__delitem__", "__ior__", "clear", "pop", "popitem", "setdefault", "update"):
    setattr(_Dict, _name, _warning(getattr(dict, _name)))
for _name in (
    "__setitem__",
    "__delitem__",
    "__iadd__",
    "append",
    "clear",
    "extend",
    "insert",
    "pop",
    "remove",
    "reverse",
    "sort",
):
    setattr(_List, _name, _warning(getattr(list, _name)))


def warning_dict(values: dict[str, Any], advice: str, *nested: str) -> dict[str, Any]:
    """`advice` names the method to call instead. The values of the `nested` keys warn too, at any depth."""
    for key in nested:
        values[key] = _deep(values[key], advice)
    copy = _Dict(values)
    copy.advice = advice
    return copy


def warning_list(values: list[Any], advice: str) -> list[Any]:
    copy = _List(values)
    copy.advice = advice
    return copy


def _deep(value: Any, advice: str) -> Any:
    if type(value) is list:
        return warning_list([_deep(each, advice) for each in value], advice)
    return warning_dict(value, advice) if type(value) is dict else value
