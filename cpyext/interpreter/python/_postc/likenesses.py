"""`isinstance` and `issubclass` of objects that only have `__bases__`, as classes do."""

from __future__ import annotations

from typing import Any


def _bases(kind: Any) -> tuple[Any, ...] | None:
    bases = getattr(kind, "__bases__", None)
    return bases if isinstance(bases, tuple) else None


def _descends(kind: Any, base: Any) -> bool:
    if kind is base:
        return True
    for each in _bases(kind) or ():
        if _descends(each, base):
            return True
    return False


def is_instance(value: Any, kind: Any) -> bool:
    if _bases(kind) is None:
        raise TypeError("isinstance() arg 2 must be a type, a tuple of types, or a union")
    return _descends(getattr(value, "__class__", None), kind)


def is_subclass(kind: Any, base: Any) -> bool:
    if _bases(kind) is None:
        raise TypeError("issubclass() arg 1 must be a class")
    if _bases(base) is None:
        raise TypeError("issubclass() arg 2 must be a class, a tuple of classes, or a union")
    return _descends(kind, base)
