"""`Any`: a reference to a native value, boxed if it has no address, and null for `None`.

The compiler does attributes, calls, subscripts and operators. This class has what the built-in
functions ask of a value.
"""

from __future__ import annotations

from typing import Iterator, NoReturn

from _intrinsics import (
    Auto,
    address,
    cold,
    inline,
    is_exactly,
    map_each,
    members,
    same_type,
    type_name,
    unchecked_cast,
    visit,
    visit_or_raise,
)

from _builtins.bytes import as_bytes
from _builtins.checks import raise_type_error
from _builtins.iteration import iterate
from _builtins.objects import _format_of, _hash_of, _repr_of, _str_of, _truth_of


class Any:
    def __repr__(self) -> str:
        return visit(self, str, _repr_of)

    def __str__(self) -> str:
        return visit(self, str, _str_of)

    def __format__(self, spec: str) -> str:
        return visit(self, str, _format_of, spec)

    def __hash__(self) -> int:
        return visit_or_raise(self, int, "unhashable type: '{}'", _hash_of)

    def __bool__(self) -> bool:
        return visit(self, bool, _truth_of)

    @inline
    def _is(self, other: Any) -> bool:
        """Each bool has a box of its own."""
        if address(self) == address(other):
            return True
        if is_exactly(self, bool) and is_exactly(other, bool):
            return unchecked_cast(self, bool) == unchecked_cast(other, bool)
        return False

    def _compare_as_set(self, other: Any, if_less: bool, if_equal: bool, if_greater: bool) -> bool:
        """Serves every pair of a dict's views, each of which would otherwise have its own code."""
        own, theirs = len(self), len(other)
        small, large = (self, other) if own <= theirs else (other, self)
        if not (if_equal if own == theirs else if_less if own < theirs else if_greater):
            return False
        for item in small:
            if item not in large:
                return False
        return True

    def __int__(self) -> int:
        return visit_or_raise(
            self,
            int,
            "int() argument must be a string, a bytes-like object or a real number, not '{}'",
            _made,
            int,
        )

    def __float__(self) -> float:
        return visit_or_raise(
            self,
            float,
            "float() argument must be a string or a real number, not '{}'",
            _made,
            float,
        )

    def __complex__(self) -> complex:
        return visit_or_raise(
            self,
            complex,
            "complex() first argument must be a string or a number, not '{}'",
            _made,
            complex,
        )

    def __bytes__(self) -> bytes:
        return visit_or_raise(self, bytes, "cannot convert '{}' object to bytes", _made, bytes)

    def tobytes(self) -> bytes:
        """The library's way to read a bytes-like object."""
        return visit_or_raise(self, bytes, "a bytes-like object is required, not '{}'", _bytes_in)

    def __index__(self) -> int:
        return visit_or_raise(self, int, "'{}' object cannot be interpreted as an integer", _index)

    def __abs__(self) -> Any:
        return visit_or_raise(self, Any, "bad operand type for abs(): '{}'", _absolute)

    def __round__[D](self, digits: D = None) -> Any:
        return visit_or_raise(self, Any, "type {} doesn't define __round__ method", _round, digits)

    def __floor__(self) -> int:
        return visit_or_raise(self, int, "must be real number, not {}", _floor)

    def __ceil__(self) -> int:
        return visit_or_raise(self, int, "must be real number, not {}", _ceil)

    def __trunc__(self) -> int:
        return visit_or_raise(self, int, "type {} doesn't define __trunc__ method", _trunc)

    def __len__(self) -> int:
        return visit_or_raise(self, int, "object of type '{}' has no len()", _length)

    def __iter__(self) -> Iterator[Any]:
        return visit_or_raise(self, Iterator[Any], "'{}' object is not iterable", iterate)

    def __reversed__(self) -> Iterator[Any]:
        return visit_or_raise(self, Iterator[Any], "'{}' object is not reversible", _reversed)

    def __next__(self) -> Any:
        return visit_or_raise(self, Any, "'{}' object is not an iterator", _next)

    @inline
    def __contains__[U](self, item: U) -> bool:
        return item in self

    @inline
    def __getitem__[K](self, key: K) -> Any:
        return self[key]

    def __fspath__(self) -> str:
        return visit_or_raise(
            self, str, "expected str, bytes or os.PathLike object, not {}", _path_of
        )


def _made[T, K](value: T, kind: type[K]) -> K:
    return kind(value)


def _bytes_in[T](value: T) -> bytes:
    return bytes(as_bytes(value))


def _index[T](value: T) -> int:
    return value.__index__()


def _absolute[T](value: T) -> Auto:
    return abs(value)


def _round[T, D](value: T, digits: D) -> Auto:
    return round(value, digits)


def _floor[T](value: T) -> int:
    return value.__floor__()


def _ceil[T](value: T) -> int:
    return value.__ceil__()


def _trunc[T](value: T) -> int:
    return value.__trunc__()


def _length[T](value: T) -> int:
    return len(value)


def _reversed[T](value: T) -> Auto:
    return iterate(reversed(value))


def _next[T](value: T) -> Auto:
    return next(value)


def _path_of[T](value: T) -> str:
    return value if same_type(value, str) else value.__fspath__()


def as_fixed_tuple[T, K](items: tuple[T, ...], kind: type[K]) -> K:
    wanted = len(members(kind))
    if len(items) != wanted:
        raise_type_error("expected a tuple of length " + str(wanted) + ", not " + str(len(items)))
    return map_each(_next_as, members(kind), iter(items))


def _next_as[K, I](kind: type[K], items: I) -> K:
    item: Any = next(items)
    return item


@cold
def raise_unsuited[T](before: str, value: T, after: str) -> NoReturn:
    raise_type_error(before + type_name(value) + after)


@cold
def raise_unsupported(symbol: str, left: str, right: str) -> NoReturn:
    pair = " '" + left + "' and '" + right + "'"
    if symbol == "<" or symbol == "<=" or symbol == ">" or symbol == ">=":
        raise_type_error("'" + symbol + "' not supported between instances of" + pair)
    if (symbol == "+" or symbol == "+=") and _is_sequence(left):
        if left == "bytes" or left == "bytearray":
            raise_type_error("can't concat " + right + " to " + left)
        raise_type_error("can only concatenate " + left + ' (not "' + right + '") to ' + left)
    if (symbol == "*" or symbol == "*=") and (_is_sequence(left) or _is_sequence(right)):
        count = right if _is_sequence(left) else left
        raise_type_error("can't multiply sequence by non-int of type '" + count + "'")
    shown = "** or pow()" if symbol == "**" else symbol
    raise_type_error("unsupported operand type(s) for " + shown + ":" + pair)


@cold
def raise_bad_subscript(container: str, key: str, item: str, lack: str) -> NoReturn:
    """`item` is empty unless one is stored."""
    is_read = lack == "is not subscriptable"
    if container == "str" and is_read:
        raise_type_error("string indices must be integers, not '" + key + "'")
    if (
        key != "int"
        and key != "slice"
        and (container == "list" or is_read and _is_sequence(container))
    ):
        name = "byte" if container == "bytes" else container
        raise_type_error(name + " indices must be integers or slices, not " + key)
    if item and (container == "list" or container == "dict"):
        raise_type_error("this " + container + " is declared to hold other types than " + item)
    raise_type_error("'" + container + "' object " + lack)


@cold
def raise_not_container(container: str, item: str) -> NoReturn:
    if container == "str":
        raise_type_error("'in <string>' requires string as left operand, not " + item)
    raise_type_error("argument of type '" + container + "' is not iterable")


def _is_sequence(name: str) -> bool:
    return (
        name == "str" or name == "list" or name == "tuple" or name == "bytes" or name == "bytearray"
    )
