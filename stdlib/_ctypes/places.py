"""Reading and assigning a field, an item, or what a pointer points to."""

from typing import NoReturn

from _builtins.any import Any
from _builtins.checks import raise_type_error
from _ctypes.intrinsics import c_is
from _ctypes.kinds import (
    Lengths,
    as_c_type,
    class_name,
    is_a,
    name_of,
    same_lengths,
    size_of,
    view,
)
from _ctypes.memory import Memory
from _ctypes.scalars import ADDRESSES, SIMPLE, address_bits, decoded, number_bits, read, write
from _intrinsics import (
    Auto,
    cold,
    inline,
    keep_alive,
    members,
    raw_convert,
    same_type,
    visit,
    visit_or_raise,
    wrapping_add,
)
from _python import PyObject
from _runtime.ctypes import move
from postyp import UInt64


@inline
def by_class[V, R, F, Ts](value: V, result: type[R], function: F, *extra: Ts) -> R:
    """`function(value, *extra)`, compiled for each class that the value may have."""
    if same_type(value, Any) and not same_type(value, PyObject):
        return visit_or_raise(value, R, "C cannot be given a '{}' here", function, *extra)
    else:
        return visit(value, R, function, *extra)


@inline
def load[T](kind: type[T], lengths: Lengths | None, address: int, memory: Memory) -> Auto:
    if c_is(T, "="):
        value = decoded(T, read(T, address))
        keep_alive(memory)
        return value
    else:
        return view(T, lengths, address, memory)


@inline
def store[T, V](
    kind: type[T], lengths: Lengths | None, address: int, memory: Memory, value: V
) -> None:
    by_class(value, type(None), _store, T, lengths, address, memory)
    keep_alive(memory)


@inline
def store_simple[V, T](value: V, kind: type[T], address: int, memory: Memory) -> None:
    if c_is(T, ADDRESSES):
        bits, target = address_bits(value, T)
        write(T, address, bits)
        if not c_is(T, "P"):
            memory.keep(address, target)
    else:
        write(T, address, number_bits(value, T, 0))


@inline
def _store[V, T](
    value: V, kind: type[T], lengths: Lengths | None, address: int, memory: Memory
) -> None:
    if c_is(value, "."):
        _store_object(value, T, lengths, address, memory)
    elif c_is(T, SIMPLE):
        store_simple(value, T, address, memory)
    elif isinstance(value, tuple):
        _store_object(_built(T, lengths, value), T, lengths, address, memory)
    elif value is None and c_is(T, "*"):
        write(T, address, 0)
    else:
        raise_type_error("expected " + name_of(T, lengths) + " instance, got " + class_name(value))


def _built[T, Ts](kind: type[T], lengths: Lengths | None, values: Ts) -> T:
    try:
        return as_c_type(T, lengths)(*values)
    except (IndexError, RuntimeError, TypeError, ValueError) as error:
        _raise_not_built(name_of(T, lengths), error)


@cold
def _raise_not_built(name: str, error: Exception) -> NoReturn:
    raise RuntimeError(f"({name}) {type(error).__name__}: {error}") from None


def _store_object[V, T](
    value: V, kind: type[T], lengths: Lengths | None, address: int, memory: Memory
) -> None:
    if is_a(value, T, lengths):
        move(address, value._address, size_of(T, lengths))
        if c_is(T, "*&zZP"):
            memory.keep(address, value._memory.target_of(value._address))
        elif c_is(T, "!"):
            # The next byte is no pointer's place.
            memory.keep(wrapping_add(address, 1), value._memory)
        keep_alive(value)
        return
    if c_is(T, "*") and c_is(value, "[") and same_type(members(T)[0], members(V)[0]):
        if same_lengths(value._lengths.inner, lengths):
            write(T, address, raw_convert(value._address, UInt64))
            memory.keep(address, value._memory)
            return
    given, wanted = class_name(value), name_of(T, lengths)
    raise_type_error(f"incompatible types, {given} instance instead of {wanted} instance")
