"""Values as the bytes of C structs. A constant format gives `unpack` its exact result type."""

from __future__ import annotations

from typing import Iterator, cast

from _builtins.bytes import as_bytes
from _intrinsics import (
    blank,
    each,
    element_type,
    has_attribute,
    is_fixed_tuple,
    map_each,
    members,
    static_error,
    typed_by_format,
)
from _struct.layout import Fields, fail, measure
from _struct.layout import error as error
from _struct.values import read_any, read_next, write_value


def calcsize(format: str, /) -> int:
    return measure(format)[0]


def _checked_size(format: str, given: int, function: str) -> int:
    size, count = measure(format)
    if count != given:
        fail(f"{function} expected {count} items for packing (got {given})")
    return size


def _packed[Ts](format: str, size: int, values: Ts) -> bytes:
    target = bytes(size)
    fields = Fields(format, 0)
    if is_fixed_tuple(values):
        for value in each(values):
            fields.advance()
            write_value(value, fields, target)
    else:
        for value in values:
            fields.advance()
            write_value(value, fields, target)
    return target


def pack[Ts](format: str, /, *values: Ts) -> bytes:
    return _packed(format, _checked_size(format, len(values), "pack"), values)


def _start(offset: int, size: int, length: int, packing: bool) -> int:
    """Where a struct starts in a buffer that must have room for it."""
    if offset < 0:
        if offset + size > 0:
            problem = "no space to pack" if packing else "not enough data to unpack"
            fail(f"{problem} {size} bytes at offset {offset}")
        if offset + length < 0:
            fail(f"offset {offset} out of range for {length}-byte buffer")
        return offset + length
    if length - offset < size:
        fail(
            f"{'pack_into' if packing else 'unpack_from'} requires a buffer of at least"
            f" {size + offset} bytes for {'packing' if packing else 'unpacking'} {size} bytes"
            f" at offset {offset} (actual buffer size is {length})"
        )
    return offset


def pack_into[B, Ts](format: str, buffer: B, offset: int, /, *values: Ts) -> None:
    size = _checked_size(format, len(values), "pack_into")
    if not isinstance(buffer, (bytearray, memoryview)) and not has_attribute(buffer, "_is_mapped"):
        static_error("`pack_into` needs a bytearray, a memoryview or an mmap, not {}", buffer)
    target = buffer.cast("B") if isinstance(buffer, memoryview) else buffer
    start = _start(offset, size, len(target), True)
    target[start : start + size] = _packed(format, size, values)


def _unpacked[B, T](format: str, source: B, start: int, kind: type[T]) -> T:
    fields = Fields(format, start)
    if is_fixed_tuple(T):
        return map_each(read_next, members(T), fields, source)
    else:
        values: list[element_type(T)] = []
        while fields.advance():
            values.append(cast(element_type(T), read_any(fields, source)))
        return tuple(values)


def _unpack[B, T](format: str, size: int, buffer: B, kind: type[T]) -> T:
    source = as_bytes(buffer)
    if len(source) != size:
        fail(f"unpack requires a buffer of {size} bytes")
    return _unpacked(format, source, 0, T)


def _unpack_from[B, T](format: str, size: int, buffer: B, offset: int, kind: type[T]) -> T:
    if isinstance(buffer, memoryview):
        # Only the struct's own bytes are copied out of a view.
        start = _start(offset, size, buffer.nbytes, False)
        return _unpacked(format, buffer.cast("B")[start : start + size].tobytes(), 0, T)
    elif has_attribute(buffer, "_is_mapped"):
        start = _start(offset, size, len(buffer), False)
        return _unpacked(format, buffer[start : start + size], 0, T)
    else:
        source = as_bytes(buffer)
        return _unpacked(format, source, _start(offset, size, len(source), False), T)


def _iter_unpack[B, T](format: str, size: int, buffer: B, kind: type[T]) -> Iterator[T]:
    source = bytes(as_bytes(buffer))
    if size == 0:
        fail("cannot iteratively unpack with a struct of length 0")
    if len(source) % size != 0:
        fail(f"iterative unpacking requires a buffer of a multiple of {size} bytes")
    return (_unpacked(format, source, start, T) for start in range(0, len(source), size))


@typed_by_format
def unpack[B, T](format: str, buffer: B, /, *, kind: type[T]) -> T:
    return _unpack(format, calcsize(format), buffer, T)


@typed_by_format
def unpack_from[B, T](format: str, /, buffer: B, offset: int = 0, *, kind: type[T]) -> T:
    return _unpack_from(format, calcsize(format), buffer, offset, T)


@typed_by_format
def iter_unpack[B, T](format: str, buffer: B, /, *, kind: type[T]) -> Iterator[T]:
    return _iter_unpack(format, calcsize(format), buffer, T)


class Struct[T]:
    """`T` is the tuple that the format unpacks to."""

    format: str
    size: int

    @typed_by_format
    def __new__(format: str, *, kind: type[T]) -> Struct[T]:
        made = blank(Struct[T])
        made.size = calcsize(format)
        made.format = format
        return made

    def pack[Ts](self, *values: Ts) -> bytes:
        return pack(self.format, *values)

    def pack_into[B, Ts](self, buffer: B, offset: int, /, *values: Ts) -> None:
        pack_into(self.format, buffer, offset, *values)

    def unpack[B](self, buffer: B, /) -> T:
        return _unpack(self.format, self.size, buffer, T)

    def unpack_from[B](self, buffer: B, offset: int = 0) -> T:
        return _unpack_from(self.format, self.size, buffer, offset, T)

    def iter_unpack[B](self, buffer: B, /) -> Iterator[T]:
        return _iter_unpack(self.format, self.size, buffer, T)
