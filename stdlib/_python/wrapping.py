"""Native values as Python objects. A container is copied."""

from __future__ import annotations

from typing import overload

from _intrinsics import (
    each,
    inline,
    is_dynamic,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_signed,
    is_union,
    raw_convert,
    same_type,
    static_error,
    fits,
    type_name,
    visit,
)
from _runtime import python
from postyp import UInt64

from _python.any import Any
from _python.errors import checked, exception_to_python, required


class Declared:
    """The program chose the value's type, so one that cannot cross is an error in the program."""


class Boxed:
    """The type is one of all that an `object` may hold, so it is an error only if it turns up."""


class CannotCross(TypeError):
    def _type_name(self) -> str:
        return "TypeError"


@inline
def to_python[T](value: T) -> Any:
    return wrap(value, Declared)


@inline
def _wrap_member[T, M](value: T, mode: type[M]) -> Any:
    return wrap(value, mode)


def _wrap_items[I, M](target: Any, items: I, mode: type[M]) -> Any:
    index = 0
    for item in items:
        python.fill(target, index, wrap(item, mode))
        index += 1
    return target


@inline
def wrap[T, M](value: T, mode: type[M]) -> Any:
    if same_type(value, Any):
        return value
    elif is_dynamic(value):
        return visit(value, Any, _wrap_member, Boxed)
    elif is_union(value):
        return visit(value, Any, _wrap_member, mode)
    elif value is None:
        return python.none()
    elif same_type(value, bool):
        return python.from_bool(value)
    elif is_integer(value) and is_signed(value):
        return required(python.from_int(raw_convert(value, int)))
    elif is_integer(value):
        return required(python.from_unsigned(raw_convert(value, UInt64)))
    elif is_float(value):
        return required(python.from_float(float(value)))
    elif same_type(value, complex):
        return required(python.from_complex(value.real, value.imag))
    elif same_type(value, str):
        return required(python.from_str(value))
    elif same_type(value, bytes):
        return required(python.from_bytes(value))
    elif same_type(value, bytearray):
        return required(python.new_bytearray(value._data, len(value)))
    elif is_fixed_tuple(value):
        return _wrap_fixed(value, mode)
    elif fits(value, BaseException):
        return exception_to_python(value)
    else:
        return _wrap_container(value, mode)


def _wrap_fixed[Ts, M](items: Ts, mode: type[M]) -> Any:
    target = required(python.new_tuple(len(items)))
    index = 0
    for item in each(items):
        python.fill(target, index, wrap(item, mode))
        index += 1
    return target


@overload
def _wrap_container[T, M](items: list[T], mode: type[M]) -> Any:
    return _wrap_items(required(python.new_list(len(items))), items, mode)


@overload
def _wrap_container[T, M](items: tuple[T], mode: type[M]) -> Any:
    return _wrap_items(required(python.new_tuple(len(items))), items, mode)


@overload
def _wrap_container[T, M](items: set[T], mode: type[M]) -> Any:
    listed = _wrap_items(required(python.new_list(len(items))), items, mode)
    return required(python.new_set(listed, False))


@overload
def _wrap_container[T, M](items: frozenset[T], mode: type[M]) -> Any:
    listed = _wrap_items(required(python.new_list(len(items))), items, mode)
    return required(python.new_set(listed, True))


@overload
def _wrap_container[K, V, M](items: dict[K, V], mode: type[M]) -> Any:
    target = required(python.new_dict())
    for key, value in items.items():
        checked(python.set_item(target, wrap(key, mode), wrap(value, mode)))
    return target


@overload
def _wrap_container[T, M](value: T, mode: type[M]) -> Any:
    if same_type(mode, Declared):
        static_error("a {} cannot become a Python object", value)
    else:
        raise CannotCross("a '" + type_name(value) + "' cannot become a Python object")
