"""Python objects as native values. Under CPython a container is copied."""

from __future__ import annotations

from typing import NoReturn, overload

from _builtins.numbers import convert_checked
from _intrinsics import (
    cold,
    conforms,
    crosses_by_reference,
    dtype_of,
    each,
    exact_ints,
    fits,
    from_word,
    has_attribute,
    inline,
    is_array,
    is_class,
    is_complex,
    is_dynamic,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_signed,
    is_union,
    map_each,
    members,
    raw_convert,
    same_type,
    under_cpython,
    unchecked_cast,
    unlikely,
)
from _runtime import python

from _python.objects import PyObject, PyIterator
from _python.buffers import unwrap_memoryview
from _python.errors import builtin_class, checked, exception_from_python, raise_if_failed, required
from _python.proxies import native_of
from _python.sharing import adopt


@inline
def _kind_for[T](kind: type[T]) -> int:
    """The built-in Python class whose instances become a `kind`."""
    if same_type(kind, type(None)):
        return python.KIND_NONE
    elif same_type(kind, bool):
        return python.KIND_BOOL
    elif is_integer(kind):
        return python.KIND_INT
    elif is_float(kind):
        return python.KIND_FLOAT
    elif is_complex(kind):
        return python.KIND_COMPLEX
    elif same_type(kind, str):
        return python.KIND_STR
    elif same_type(kind, bytes):
        return python.KIND_BYTES
    elif same_type(kind, bytearray):
        return python.KIND_BYTEARRAY
    elif is_fixed_tuple(kind):
        return python.KIND_TUPLE
    else:
        return _kind_for_container(kind)


@overload
def _kind_for_container[T](kind: type[list[T]]) -> int:
    return python.KIND_LIST


@overload
def _kind_for_container[T](kind: type[tuple[T, ...]]) -> int:
    return python.KIND_TUPLE


@overload
def _kind_for_container[K, V](kind: type[dict[K, V]]) -> int:
    return python.KIND_DICT


@overload
def _kind_for_container[T](kind: type[set[T]]) -> int:
    return python.KIND_SET


@overload
def _kind_for_container[T](kind: type[frozenset[T]]) -> int:
    return python.KIND_FROZENSET


@overload
def _kind_for_container[T](kind: type[T]) -> int:
    return python.KIND_OTHER


@cold
def _raise_mismatch(value: PyObject, expected: str) -> NoReturn:
    raise TypeError("expected " + expected + ", not " + required(python.type_name(value)))


@inline
def _suits[T](value: PyObject, kind: type[T]) -> bool:
    """An int also serves as a float, and either as a complex."""
    if python.has_kind(value, _kind_for(kind)):
        return True
    if is_float(kind):
        return python.has_kind(value, python.KIND_INT)
    elif is_complex(kind):
        return _suits(value, float)
    else:
        return False


@inline
def _is_proxied[T](value: PyObject, kind: type[T]) -> bool:
    if crosses_by_reference(kind) and not same_type(kind, PyObject):
        return native_of(value, kind) is not None
    else:
        return False


@inline
def from_python[T](value: PyObject, kind: type[T]) -> T:
    if same_type(kind, PyObject):
        return value
    elif same_type(kind, object):
        return _boxed(value)
    elif is_union(kind):
        return _unwrap_union(value, kind)
    elif is_array(kind):
        return kind._from_python(value, kind)
    elif has_attribute(kind, "_from_number"):
        return kind._from_number(from_python(value, dtype_of(kind)))
    elif same_type(kind, memoryview):
        return unwrap_memoryview(value)
    elif fits(kind, BaseException):
        return _unwrap_exception(value, kind)
    elif crosses_by_reference(kind):
        return _unwrap_proxied(value, kind)
    else:
        if same_type(kind, str) and (short := python.to_short_str(value)) is not None:
            return short
        if unlikely(not _suits(value, kind)):
            _raise_mismatch(value, kind.__name__)
        if (
            not under_cpython()
            and _is_scalar(kind)
            and unlikely(python.exact_kind(value) == python.KIND_OTHER)
        ):
            raise_subclass(value, kind.__name__)
        return _unwrap(value, kind)


@inline
def _is_scalar[T](kind: type[T]) -> bool:
    """A native one has no room for a class of its own."""
    return (
        same_type(kind, str)
        or same_type(kind, bytes)
        or same_type(kind, int)
        or same_type(kind, float)
    )


@cold
def raise_subclass(value: PyObject, base: str) -> NoReturn:
    name = required(python.type_name(value))
    raise TypeError(
        "a name of type " + base + " cannot keep the class of a " + name + "; "
        "annotate it as Any, or convert the value with " + base + "()"
    )


def read_as[T](value: PyObject, kind: type[T]) -> T:
    """For the library, which reads the value of a subclass's instance as CPython's C does."""
    for member in each(members(kind) if is_union(kind) else (kind,)):
        if _is_scalar(member) and python.has_kind(value, _kind_for(member)):
            return _unwrap(value, member)
    return from_python(value, kind)


def _unwrap_exception[T](value: PyObject, kind: type[T]) -> T:
    """A class is called, as `raise` does."""
    error = value._call((), ()) if python.is_exception_class(value) else value
    if not _is_instance(error, BaseException):
        raise TypeError("exceptions must derive from BaseException")
    native = exception_from_python(error)
    if not isinstance(native, kind):
        _raise_mismatch(value, kind.__name__)
    return native


def _unwrap_proxied[T](value: PyObject, kind: type[T]) -> T:
    native = native_of(value, kind)
    if native is not None:
        return native
    if is_dynamic(kind) and conforms(PyObject, kind):
        return value
    else:
        _raise_mismatch(value, kind.__name__)


def _unwrap_union[T](value: PyObject, kind: type[T]) -> T:
    """Prefers the member for the object's own class, so that True stays a bool and 1 an int."""
    exact = python.exact_kind(value)
    for member in each(members(kind)):
        if exact == _kind_for(member) and exact != python.KIND_OTHER or _is_proxied(value, member):
            return from_python(value, member)
    expected = ""
    for member in each(members(kind)):
        if same_type(member, PyObject) or is_dynamic(member) or _suits(value, member):
            return from_python(value, member)
        expected += (" or " if expected else "") + member.__name__
    _raise_mismatch(value, expected)


def _boxed(value: PyObject) -> object:
    """An immutable scalar becomes native. Anything else keeps its identity and class."""
    exact = python.exact_kind(value)
    if exact == python.KIND_NONE:
        return None
    if exact == python.KIND_BOOL:
        return bool(value)
    if exact == python.KIND_INT and exact_ints():
        return unwrap_int(value)
    if exact == python.KIND_INT:
        number = python.to_int(value)
        if number != -1 or not python.failed():
            return number
        python.take_error()
    if exact == python.KIND_FLOAT:
        return python.to_float(value)
    if exact == python.KIND_STR:
        return required(python.to_str(value))
    if exact == python.KIND_BYTES:
        return required(python.to_bytes(value))
    native = native_of(value, object)
    return unchecked_cast(value, object) if native is None else native


@inline
def unwrap_int(value: PyObject) -> int:
    number = python.to_int(value)
    if unlikely(number == -1):
        if exact_ints() and python.failed():
            return _unwrap_big_int(value)
        raise_if_failed()
    return from_word(number)


@cold
def _unwrap_big_int(value: PyObject) -> int:
    """If it is no integer at all, the second try says so as the first did."""
    python.take_error()
    number = python.to_big(value)
    raise_if_failed()
    return number


@inline
def unwrap_float(value: PyObject) -> float:
    number = python.to_float(value)
    if unlikely(number == -1.0):
        raise_if_failed()
    return number


@inline
def _unwrap[T](value: PyObject, kind: type[T]) -> T:
    if same_type(kind, type(None)):
        return None
    elif same_type(kind, bool):
        return bool(value)
    elif same_type(kind, int):
        return unwrap_int(value)
    elif is_integer(kind) and is_signed(kind):
        return convert_checked(unwrap_int(value), kind)
    elif is_integer(kind):
        magnitude = python.to_unsigned(value)
        raise_if_failed()
        return convert_checked(magnitude, kind)
    elif is_float(kind):
        return raw_convert(unwrap_float(value), kind)
    elif is_complex(kind):
        real = python.real(value)
        raise_if_failed()
        return kind(real, python.imag(value))
    elif same_type(kind, str):
        return required(python.to_str(value))
    elif same_type(kind, bytes):
        return required(python.to_bytes(value))
    elif not under_cpython() and (has_attribute(kind, "clear")):
        return adopt(value, kind)
    elif same_type(kind, bytearray):
        return bytearray(required(python.to_bytes(value)))
    elif is_fixed_tuple(kind):
        return _unwrap_fixed(value, kind)
    else:
        return _unwrap_container(value, kind)


def _unwrap_next[T](kind: type[T], items: PyIterator) -> T:
    return from_python(items.__next__(), kind)


def _unwrap_fixed[T](value: PyObject, kind: type[T]) -> T:
    wanted = len(members(kind))
    if len(value) != wanted:
        raise TypeError("expected a tuple of length " + str(wanted) + ", not " + str(len(value)))
    return map_each(_unwrap_next, members(kind), value.__iter__())


@overload
def _unwrap_container[T](value: PyObject, kind: type[list[T]]) -> list[T]:
    items = list[T]._with_capacity(len(value))
    for item in value.__iter__():
        items.append(from_python(item, T))
    return items


@overload
def _unwrap_container[T](value: PyObject, kind: type[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple[T, ...](_unwrap_container(value, list[T]))


@overload
def _unwrap_container[T](value: PyObject, kind: type[set[T]]) -> set[T]:
    return set[T](_unwrap_container(value, list[T]))


@overload
def _unwrap_container[T](value: PyObject, kind: type[frozenset[T]]) -> frozenset[T]:
    return frozenset[T](_unwrap_container(value, list[T]))


@overload
def _unwrap_container[K, V](value: PyObject, kind: type[dict[K, V]]) -> dict[K, V]:
    items = dict[K, V]()
    for key in value.__iter__():
        items[from_python(key, K)] = from_python(value.__getitem__(key), V)
    return items


def python_isinstance[K](value: PyObject, kind: K) -> bool:
    if same_type(kind, PyObject):
        return checked(python.is_instance(value, kind)) != 0
    else:
        return _is_instance(value, kind)


def _is_instance[T](value: PyObject, kind: type[T]) -> bool:
    if same_type(kind, object):
        return True
    elif is_union(kind):
        for member in each(members(kind)):
            if _is_instance(value, member):
                return True
        return False
    elif is_class(kind):
        return _is_proxied(value, kind)
    elif fits(kind, BaseException) or same_type(kind, memoryview) or same_type(kind, range):
        classes = builtin_class(kind.__name__)
        return classes is not None and checked(python.is_instance(value, classes)) != 0
    else:
        return python.has_kind(value, _kind_for(kind)) or _is_proxied(value, kind)
