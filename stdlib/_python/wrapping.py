"""Native values as Python objects.

Under CPython a container is copied, and `loans`, unless None, notes each.
"""

from __future__ import annotations

from typing import overload

from _intrinsics import (
    each,
    fits,
    has_attribute,
    has_interpreter,
    inline,
    is_array,
    is_class,
    is_complex,
    is_dynamic,
    is_fixed_tuple,
    is_float,
    is_function,
    is_integer,
    is_signed,
    is_small,
    is_type,
    is_union,
    observe,
    raw_convert,
    same_type,
    under_cpython,
    unlikely,
    visit,
)
from _runtime import python
from postyp import UInt64

from _python.objects import PyObject
from _python.buffers import wrap_memoryview
from _python.errors import checked, exception_to_python, required
from _python.proxies import wrap_class, wrap_function, wrap_instance
from _python.sharing import share


@inline
def to_python[T](value: T) -> PyObject:
    return wrap(value, None)


@inline
def _may_be_kept[T](value: T) -> None:
    """An extension may keep the address of its data while the program has a name for it."""
    observe(value, "address")


def _wrap_items[I, L](target: PyObject, items: I, loans: L) -> PyObject:
    index = 0
    for item in items:
        python.fill(target, index, wrap(item, loans))
        index += 1
    return target


@inline
def wrap[T, L](value: T, loans: L) -> PyObject:
    if same_type(value, PyObject):
        return value
    elif is_dynamic(value):
        return visit(value, PyObject, wrap, loans)
    elif is_union(value):
        return visit(value, PyObject, wrap, loans)
    elif value is None:
        return python.none()
    elif value is NotImplemented:
        return python.not_implemented()
    elif has_attribute(value, "_from_number"):
        # There is no NumPy on the other side.
        return wrap(value.item(), loans)
    elif same_type(value, bool):
        return python.from_bool(value)
    elif is_integer(value) and is_signed(value):
        if unlikely(not is_small(value)):
            return required(python.from_big(value))
        return required(python.from_int(raw_convert(value, int)))
    elif is_integer(value):
        return required(python.from_unsigned(raw_convert(value, UInt64)))
    elif is_float(value):
        return required(python.from_float(float(value)))
    elif is_complex(value):
        return required(python.from_complex(float(value.real), float(value.imag)))
    elif is_array(value):
        _may_be_kept(value)
        return value._to_python()
    elif same_type(value, str):
        _may_be_kept(value)
        return required(python.from_str(value))
    elif same_type(value, bytes):
        _may_be_kept(value)
        return required(python.from_bytes(value))
    elif same_type(value, bytearray):
        _may_be_kept(value)
        return _wrap_bytearray(value, loans)
    elif same_type(value, memoryview):
        _may_be_kept(value)
        return wrap_memoryview(value)
    elif same_type(value, range):
        return required(python.new_range(value.start, value.stop, value.step))
    elif is_function(value) or has_interpreter() and has_attribute(value, "_is_wrapper"):
        return wrap_function(value)
    elif is_type(value):
        return wrap_class(value)
    elif is_fixed_tuple(value):
        return _wrap_fixed(value, loans)
    elif (
        is_class(value) and has_attribute(value, "_asdict") or has_attribute(value, "__mixed_in__")
    ):
        return wrap_instance(value)
    elif fits(value, BaseException):
        return exception_to_python(value)
    else:
        return _wrap_container(value, loans)


def _wrap_bytearray[L](value: bytearray, loans: L) -> PyObject:
    if not under_cpython():
        return share(value)
    elif loans is None:
        return required(python.new_bytearray(value._data, len(value)))
    else:
        known = loans.find(value)
        return (loans.share(value) if known is None else known).converted


def _wrap_mutable[C, L](original: C, loans: L) -> PyObject:
    if not under_cpython():
        return share(original)
    elif loans is None:
        return _fill(_empty_like(original), original, loans)
    else:
        loan = loans.find(original)
        if loan is None:
            loan = loans.begin(original, _empty_like(original))
            loan.before = required(python.snapshot(_fill(loan.converted, original, loans)))
        return loan.converted


def _empty_like[C](original: C) -> PyObject:
    if isinstance(original, list):
        return required(python.new_list(len(original)))
    elif isinstance(original, dict):
        return required(python.new_dict())
    else:
        return required(python.new_set(None, False))


def _fill[C, L](target: PyObject, original: C, loans: L) -> PyObject:
    if isinstance(original, list):
        _wrap_items(target, original, loans)
    elif isinstance(original, dict):
        for key, value in original.items():
            checked(python.set_item(target, wrap(key, loans), wrap(value, loans)))
    else:
        for item in original:
            checked(python.add_to_set(target, wrap(item, loans)))
    return target


def _wrap_fixed[Ts, L](items: Ts, loans: L) -> PyObject:
    target = required(python.new_tuple(len(items)))
    index = 0
    for item in each(items):
        python.fill(target, index, wrap(item, loans))
        index += 1
    return target


@overload
def _wrap_container[T, L](items: list[T], loans: L) -> PyObject:
    return _wrap_mutable(items, loans)


@overload
def _wrap_container[T, L](items: tuple[T, ...], loans: L) -> PyObject:
    return _wrap_items(required(python.new_tuple(len(items))), items, loans)


@overload
def _wrap_container[T, L](items: set[T], loans: L) -> PyObject:
    return _wrap_mutable(items, loans)


@overload
def _wrap_container[T, L](items: frozenset[T], loans: L) -> PyObject:
    listed = _wrap_items(required(python.new_list(len(items))), items, loans)
    return required(python.new_set(listed, True))


@overload
def _wrap_container[K, V, L](items: dict[K, V], loans: L) -> PyObject:
    return _wrap_mutable(items, loans)


@overload
def _wrap_container[T, L](value: T, loans: L) -> PyObject:
    return visit(value, PyObject, wrap_instance)
