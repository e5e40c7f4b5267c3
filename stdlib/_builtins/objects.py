"""`object`, which hands each operation to the boxed value's own type, and `None`."""

from __future__ import annotations

from _intrinsics import Auto, ask, inline, named, visit


class object:
    def __new__() -> object:
        return PlainObject()

    def __repr__(self) -> str:
        return visit(self, str, _repr_of)

    def __str__(self) -> str:
        return visit(self, str, _str_of)

    def __format__(self, spec: str) -> str:
        return visit(self, str, _format_of, spec)

    def __eq__[U](self, other: U) -> Auto:
        return ask(self, "__eq__", other)

    def __hash__(self) -> int:
        return visit(self, int, _hash_of)

    def __bool__(self) -> bool:
        return visit(self, bool, _truth_of)


@named("object")
class PlainObject:
    """What `object()` makes: an identity and nothing else."""


@named("ellipsis")
class EllipsisType:
    def __repr__(self) -> str:
        return "Ellipsis"


Ellipsis = EllipsisType()


def ellipsis() -> EllipsisType:
    return Ellipsis


def _repr_of[T](value: T) -> str:
    return repr(value)


def _str_of[T](value: T) -> str:
    return str(value)


def _format_of[T](value: T, spec: str) -> str:
    return format(value, spec)


def _hash_of[T](value: T) -> int:
    return hash(value)


def _truth_of[T](value: T) -> bool:
    return bool(value)


class NoneType:
    def __repr__(self) -> str:
        return "None"

    @inline
    def __bool__(self) -> bool:
        return False

    @inline
    def __hash__(self) -> int:
        return 0xFCA86420
