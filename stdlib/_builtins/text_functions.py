"""The built-in functions that make or take text."""

from typing import NoReturn

from _builtins.interrupts import LARGE, require_room
from _builtins.bytes import as_bytes
from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _intrinsics import (
    Shown,
    cold,
    each,
    inline,
    polls,
    type_name,
    unlikely,
    unsigned_less,
    wrapping_add,
)
from _runtime.numbers import format_error
from _runtime.text import (
    is_known_character,
    known_character,
    str_allocate,
    str_append,
    str_escape_non_ascii,
    str_from_point,
    str_put_before,
)


@inline
def repr[T](value: Shown[T], /) -> str:
    return value.__repr__()


def ascii[T](value: T, /) -> str:
    return str_escape_non_ascii(repr(value))


@inline
def format[T](value: T, spec: str = "", /) -> str:
    return value.__format__(spec)


@inline
def formatted[T](text: str | None, value: T, spec: str) -> str:
    """The result of a `format_*` primitive, or the error that it stands for."""
    if text is None:
        _raise_format_error(spec, type_name(value))
    return text


@cold
def _raise_format_error(spec: str, kind: str) -> NoReturn:
    message = format_error(spec, kind)
    if message.startswith("%c"):
        raise_overflow_error(message)
    raise_value_error(message)


@inline
def chr(point: int, /) -> str:
    if unlikely(not unsigned_less(point, 0x110000)):
        raise_value_error("chr() arg not in range(0x110000)")
    return str_from_point(point)


@inline
def ord[T](character: T, /) -> int:
    if isinstance(character, str):
        text = str(character)
        return known_character(text) if is_known_character(text) else _only_point(text)
    else:
        return _only_point(as_bytes(character))


@inline
def _only_point[T](text: T) -> int:
    if unlikely(text._length != 1):
        _raise_not_a_character(text._length)
    return text._point(0)


@cold
def _raise_not_a_character(length: int) -> NoReturn:
    raise_type_error(f"ord() expected a character, but string of length {length} found")


@inline
def append_str(a: str, b: str) -> str:
    """`a += b`, in place when `a` is not shared."""
    if polls():
        size = wrapping_add(a._size, b._size)
        # A large text can outgrow its block only near a multiple of 64 KiB.
        if unlikely(size >= LARGE) and (size + 64) >> 16 != a._size >> 16:
            require_room(size)
    return str_append(a, b)


@inline
def concatenate[Ts](parts: Ts) -> str:
    if len(parts) == 0:
        return ""
    elif len(parts) == 1:
        return parts[0]
    else:
        size = 0
        length = 0
        for part in each(parts):
            size = wrapping_add(size, part._size)
            length = wrapping_add(length, part._length)
        require_room(size)
        result = str_allocate(size, length)
        for part in each(parts[::-1]):
            size = str_put_before(result, size, part)
        return result
