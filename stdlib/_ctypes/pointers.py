"""Pointers, and the functions that take any address."""

from __future__ import annotations

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.mixins import hex_digits
from _ctypes.arguments import Passed, as_declared
from _ctypes.arrays import slice_at
from _ctypes.intrinsics import c_is, c_size
from _ctypes.kinds import (
    DataMethods,
    Lengths,
    as_c_type,
    class_name,
    kind_of,
    lengths_of,
    size_of,
    view,
    zeroed,
)
from _ctypes.memory import Memory, allocate, lent
from _ctypes.places import by_class, load, store
from _ctypes.scalars import decoded, read, write
from _ctypes.simple import Omitted, c_void_p
from _ctypes.text import bytes_at, c_string, text_at, wide_string
from _intrinsics import (
    Auto,
    Word,
    address,
    has_attribute,
    inline,
    keep_alive,
    raw_convert,
    same_type,
    static_error,
    type_of,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from _runtime.ctypes import fill, move
from postyp import UInt64


class Pointer[T](DataMethods):
    _address: Word
    _memory: Memory
    _lengths: Lengths | None

    def __init__[V](self, target: V = Omitted, /) -> None:
        self._memory = allocate(c_size(self))
        self._address = self._memory.start()
        if not same_type(target, type_of(Omitted)):
            self._memory.pointee = by_class(target, Memory, _aim, self)

    @property
    def _type_(self) -> Auto:
        return as_c_type(T, self._lengths)

    def _type(self) -> Auto:
        return as_c_type(Pointer[T], self._lengths)

    def _type_name(self) -> str:
        return class_name(self)

    def __repr__(self) -> str:
        return (
            "<__main__." + class_name(self) + " object at 0x" + hex_digits(address(self), 1) + ">"
        )

    def __bool__(self) -> bool:
        is_set = read(c_void_p, self._address) != 0
        keep_alive(self)
        return is_set

    @inline
    def _place(self, index: int) -> int:
        start = raw_convert(read(c_void_p, self._address), int)
        if unlikely(start == 0):
            raise_value_error("NULL pointer access")
        return wrapping_add(start, wrapping_mul(index, size_of(T, self._lengths)))

    @inline
    def _target(self) -> Memory:
        return self._memory.target_of(self._address)

    @property
    def contents(self) -> T:
        return view(T, self._lengths, self._place(0), self._target())

    @contents.setter
    def contents[V](self, target: V) -> None:
        self._memory.keep(self._address, by_class(target, Memory, _aim, self))

    @inline
    def __getitem__(self, index: int) -> Auto:
        if c_is(T, "="):
            return load(T, None, self._place(index), self._memory)
        else:
            return load(T, self._lengths, self._place(index), self._target())

    @inline
    def __setitem__[V](self, index: int, value: V) -> None:
        memory = self._target() if c_is(T, "!") else self._memory
        store(T, self._lengths, self._place(index), memory, value)

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Auto:
        stride = 1 if step is None else step
        if stride == 0:
            raise_value_error("slice step cannot be zero")
        if start is None and stride < 0:
            raise_value_error("slice start is required for step < 0")
        if stop is None:
            raise_value_error("slice stop is required")
        first = 0 if start is None else start
        count = len(range(first, stop, stride))
        place = self._place(first) if count != 0 else 0
        return slice_at(T, self._lengths, place, stride, count, self._target())


def _aim[V, T](target: V, pointer: Pointer[T]) -> Memory:
    if c_is(target, "."):
        write(c_void_p, pointer._address, raw_convert(target._address, UInt64))
        return target._memory
    else:
        wanted = class_name(pointer).removeprefix("LP_")
        raise_type_error("expected " + wanted + " instead of " + class_name(target))


def _pointer_type[T](kind: type[T], lengths: Lengths | None) -> Auto:
    if not c_is(T, "."):
        static_error("a pointer's target needs a C type, not {}", T)
    return as_c_type(Pointer[T], lengths)


def POINTER[K](target: K, /) -> Auto:
    if target is None:
        return c_void_p
    else:
        return _pointer_type(kind_of(target), lengths_of(target))


def pointer[V](target: V, /) -> Auto:
    if not c_is(target, "."):
        static_error("`pointer()` needs an object of one C type, not {}", target)
    made = zeroed(Pointer[V], lengths_of(target))
    made._memory.pointee = _aim(target, made)
    return made


@inline
def _any_address[V](value: V, position: int) -> Passed:
    return by_class(value, Passed, as_declared, c_void_p, None, position)


def _owner[V](value: V) -> Memory | None:
    """What keeps valid the address that a value stands for."""
    if c_is(value, "["):
        return value._memory
    elif c_is(value, "."):
        return value._memory.target_of(value._address)
    elif has_attribute(value, "_referent"):
        return value._referent._memory
    elif same_type(value, bytes):
        return lent(value)
    else:
        return None


def cast[V, K](obj: V, typ: K) -> Auto:
    if not c_is(kind_of(typ), "*&zZP"):
        static_error("cast() argument 2 must be a pointer type, not {}", typ)
    bits, temporary = _any_address(obj, 1)
    made = zeroed(kind_of(typ), lengths_of(typ))
    write(c_void_p, made._address, bits)
    made._memory.pointee = by_class(obj, Memory | None, _owner) if temporary is None else temporary
    return made


def _check_size(size: int, function: str) -> None:
    if size < -1:
        raise SystemError("Negative size passed to " + function)


def string_at[V](ptr: V, size: int = -1) -> bytes:
    bits, temporary = _any_address(ptr, 1)
    _check_size(size, "PyBytes_FromStringAndSize")
    start = raw_convert(bits, int)
    data = c_string(start) if size == -1 else bytes_at(start, size)
    keep_alive(ptr)
    keep_alive(temporary)
    return data


def wstring_at[V](ptr: V, size: int = -1) -> str:
    bits, temporary = _any_address(ptr, 1)
    _check_size(size, "PyUnicode_New")
    start = raw_convert(bits, int)
    text = wide_string(start) if size == -1 else text_at(start, size)
    keep_alive(ptr)
    keep_alive(temporary)
    return text


def memmove[D, S](dst: D, src: S, count: int, /) -> int | None:
    target, source = _any_address(dst, 1), _any_address(src, 2)
    move(raw_convert(target[0], int), raw_convert(source[0], int), count)
    keep_alive((dst, src, target, source))
    return decoded(c_void_p, target[0])


def memset[D](dst: D, c: int, count: int, /) -> int | None:
    target = _any_address(dst, 1)
    fill(raw_convert(target[0], int), c & 0xFF, count)
    keep_alive((dst, target))
    return decoded(c_void_p, target[0])
