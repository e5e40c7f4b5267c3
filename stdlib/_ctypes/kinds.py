"""What all C objects share.

Each has an `_address` and the `_memory` that keeps it valid. Its type, or kind, leaves out the
lengths of arrays, which go beside it. A program holds a kind with no array in it as a class, and
any other as a `Shaped`.
"""

from __future__ import annotations

from typing import Self

from _builtins.bytes import as_bytes
from _builtins.checks import raise_type_error, raise_unreachable, raise_value_error
from _ctypes.arguments import Converted, converted
from _ctypes.arrays import Shaped
from _ctypes.intrinsics import Constant, c_address, c_alignment, c_is, c_key, c_name, c_size
from _ctypes.libraries import CDLL
from _ctypes.memory import Memory, allocate, elsewhere, lent
from _ctypes.text import bytes_at
from _intrinsics import (
    Auto,
    Word,
    blank,
    cold,
    fits,
    has_attribute,
    inline,
    is_class,
    is_never,
    is_type,
    keep_alive,
    members,
    mixin,
    raw_convert,
    static_error,
    type_name,
    type_of,
    typed_by_pattern,
    unchecked_cast,
    visit,
    wrapping_add,
    wrapping_mul,
)
from _runtime.ctypes import items_of, move, store
from _runtime.numbers import is_big_endian
from postyp import UInt64


class Lengths:
    """Of the arrays that a type is, holds or points to, outermost first."""

    length: Word
    inner: Lengths | None

    @inline
    def __init__(self, length: int, inner: Lengths | None) -> None:
        self.length = length
        self.inner = inner


@typed_by_pattern
class Inferred[T]:
    """For the names that only type checkers know, such as `_CData`."""


def member[T](owner: T) -> None:
    """Stands for each field of a structure and each symbol of a library."""
    static_error("postc cannot compile this use of an attribute of {}", owner)


def same_lengths(first: Lengths | None, second: Lengths | None) -> bool:
    while first is not None and second is not None:
        if first.length != second.length:
            return False
        first, second = first.inner, second.inner
    return True


@inline
def lengths_of[V](value: V) -> Lengths | None:
    """Of an object, or of a type as the program has it."""
    if not is_type(value) and has_attribute(value, "_lengths"):
        return value._lengths
    else:
        return None


@inline
def kind_of[K](c_type: K) -> Auto:
    """Of the instances of a type, as the program has it."""
    if is_type(c_type):
        return c_type
    elif has_attribute(c_type, "_instance_kind"):
        return c_type._instance_kind()
    else:
        static_error("postc needs a C type here that it knows as it compiles, not {}", c_type)


def as_c_type[T](kind: type[T], lengths: Lengths | None) -> Auto:
    """The reverse of `kind_of`."""
    if c_is(T, "[") or (c_is(T, "*") and not is_type(type_of(as_c_type(members(T)[0], None)))):
        return Shaped[T](unchecked_cast(lengths, Lengths))
    else:
        return T


@inline
def size_of[T](kind: type[T], lengths: Lengths | None) -> int:
    if c_is(T, "["):
        own = unchecked_cast(lengths, Lengths)
        return wrapping_mul(own.length, size_of(members(T)[0], own.inner))
    else:
        return c_size(T)


@inline
def size_of_object[V](value: V) -> int:
    if c_is(value, "{"):
        return value._size
    else:
        return size_of(V, lengths_of(value))


@cold
def name_of[T](kind: type[T], lengths: Lengths | None) -> str:
    if c_is(T, "["):
        own = unchecked_cast(lengths, Lengths)
        return name_of(members(T)[0], own.inner) + "_Array_" + str(own.length)
    elif c_is(T, "*"):
        return "LP_" + name_of(members(T)[0], lengths)
    elif c_is(T, "~"):
        return members(T)[0].__name__ + ("_le" if is_big_endian() else "_be")
    else:
        return T.__name__


@inline
def class_name[V](value: V) -> str:
    if c_is(value, "[*~"):
        return name_of(V, lengths_of(value))
    else:
        return type_name(value)


@inline
def is_a[V, T](value: V, kind: type[T], lengths: Lengths | None) -> bool:
    if not c_is(value, "."):
        return False
    elif fits(value, T):
        return not c_is(T, "[*") or same_lengths(lengths_of(value), lengths)
    elif is_class(T) and fits(T, value):
        return isinstance(value, T)
    else:
        return False


@inline
def view[T](kind: type[T], lengths: Lengths | None, address: int, memory: Memory) -> T:
    """An object for the bytes at an address. No `__init__` runs."""
    made = blank(T)
    made._address = address
    made._memory = memory
    if c_is(T, "["):
        made._lengths = unchecked_cast(lengths, Lengths)
    elif c_is(T, "*"):
        made._lengths = lengths
    elif c_is(T, "{"):
        made._size = c_size(T)
    return made


def zeroed[T](kind: type[T], lengths: Lengths | None) -> T:
    memory = allocate(size_of(T, lengths))
    return view(T, lengths, memory.start(), memory)


def copied[T](kind: type[T], lengths: Lengths | None, address: int) -> T:
    made = zeroed(T, lengths)
    move(made._address, address, size_of(T, lengths))
    return made


def _check_room(size: int, offset: int, needed: int) -> None:
    if offset < 0:
        raise_value_error("offset cannot be negative")
    if needed > size - offset:
        raise_value_error(
            f"Buffer size too small ({size} instead of at least {needed + offset} bytes)"
        )


def in_buffer[T, B](kind: type[T], lengths: Lengths | None, source: B, offset: int) -> T:
    if c_is(source, "."):
        _check_room(size_of_object(source), offset, size_of(T, lengths))
        return view(T, lengths, wrapping_add(source._address, offset), source._memory)
    elif has_attribute(source, "_export"):
        start, size, lease = source._export()
        _check_room(size, offset, size_of(T, lengths))
        return view(T, lengths, wrapping_add(start, offset), lent(lease))
    else:
        window = memoryview(source)
        if window._readonly:
            raise_type_error("underlying buffer is not writable")
        if not window.c_contiguous:
            raise_type_error("underlying buffer is not C contiguous")
        _check_room(window.nbytes, offset, size_of(T, lengths))
        start = wrapping_add(items_of(window._data), window._start)
        return view(T, lengths, wrapping_add(start, offset), lent(window))


def from_bytes[T, B](kind: type[T], lengths: Lengths | None, source: B, offset: int) -> T:
    data = as_bytes(source)
    _check_room(data._size, offset, size_of(T, lengths))
    made = copied(T, lengths, wrapping_add(items_of(data._raw()), offset))
    keep_alive(data)
    return made


def in_library[T, N](kind: type[T], lengths: Lengths | None, key: type[N]) -> T:
    if is_never(N):
        raise_unreachable()  # in a helper that nothing calls, and so has no name
    address = c_address(N, True, None)
    if address == 0:
        raise_value_error("undefined symbol: " + c_name(N))
    return view(T, lengths, raw_convert(address, int), elsewhere())


@mixin
class DataMethods:
    @classmethod
    def from_address(cls, address: int, /) -> Self:
        return view(cls, None, address, elsewhere())

    @classmethod
    def from_buffer[B](cls, source: B, offset: int = 0, /) -> Self:
        return in_buffer(cls, None, source, offset)

    @classmethod
    def from_buffer_copy[B](cls, source: B, offset: int = 0, /) -> Self:
        return from_bytes(cls, None, source, offset)

    @classmethod
    def in_dll(cls, library: CDLL, name: Constant[str], /) -> Self:
        return in_library(cls, None, c_key(name))

    @classmethod
    def from_param[V](cls, value: V, /) -> Converted[Self]:
        return converted(cls, None, value)

    @classmethod
    def _aimed_at[O](cls, address: int, owner: O) -> Self:
        if not c_is(cls, "*zZP"):
            static_error("cast() argument 2 must be a pointer type, not {}", cls)
        made = zeroed(cls, None)
        store(made._address, c_size(cls), raw_convert(address, UInt64))
        made._memory.pointee = lent(owner)
        return made

    def __bytes__(self) -> bytes:
        return self._as_bytes()

    def _as_bytes(self) -> bytes:
        data = bytes_at(self._address, size_of_object(self))
        keep_alive(self)
        return data

    def _byte_count(self) -> int:
        return size_of_object(self)

    def _overwrite(self, data: bytes) -> None:
        """Its first bytes."""
        move(self._address, items_of(data), data._size)
        keep_alive(data)

    def _detach(self) -> None:
        """Gives a clone bytes of its own."""
        if c_is(self, "!"):
            raise_value_error("ctypes objects containing pointers cannot be pickled")
        memory = allocate(size_of_object(self))
        move(memory.start(), self._address, size_of_object(self))
        self._address, self._memory = memory.start(), memory

    def __hash__(self) -> int:
        raise_type_error("unhashable type")


def _size[V](value: V) -> int:
    if is_type(value) and not c_is(value, "."):
        raise_type_error("this type has no size")
    elif is_type(value) or has_attribute(value, "_instance_kind"):
        return size_of(kind_of(value), lengths_of(value))
    elif c_is(value, "."):
        return size_of_object(value)
    else:
        raise_type_error("this type has no size")


def sizeof[V](obj_or_type: V, /) -> int:
    return visit(obj_or_type, int, _size)


def _alignment[V](value: V) -> int:
    if has_attribute(value, "_instance_kind"):
        return c_alignment(kind_of(value))
    elif c_is(value, "."):
        return c_alignment(value)
    else:
        raise_type_error("no alignment info")


def alignment[V](obj_or_type: V, /) -> int:
    return visit(obj_or_type, int, _alignment)


def _address[V](value: V) -> int:
    if c_is(value, ".") and not is_type(value):
        return value._address
    else:
        raise_type_error("invalid type")


def addressof[V](obj: V, /) -> int:
    return visit(obj, int, _address)
