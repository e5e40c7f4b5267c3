"""bytearray: the first `_size` bytes of a buffer, which has room for a NUL that C may expect."""

from __future__ import annotations

from typing import overload

from _builtins.any import Any
from _builtins.buffer import Buffer
from _builtins.bytes import BytesMethods, as_bytes, checked_byte, parse_hex
from _builtins.checks import raise_index_error, raise_value_error
from _builtins.indexing import checked_index, clamp_index, repeated_length, resolve_slice
from _builtins.mixins import Unhashable
from _builtins.text_methods import TextMethods
from _builtins.words import require_size
from _intrinsics import (
    Word,
    Consumed,
    blank,
    cold,
    has_attribute,
    inline,
    is_array,
    is_class,
    is_integer,
    raw_convert,
    resource,
    same_type,
    static_error,
    unchecked_cast,
    unlikely,
    wrapping_add,
)
from _runtime.text import holds_shared, span_copy, span_fill, span_repeat, span_repr
from postyp import UInt8


@resource
class Lease:
    """Every live view of a bytearray refers to its lease, so the count tells if there are any."""


class Exports:
    lease: Lease

    def __init__(self) -> None:
        self.lease = Lease()


class bytearray(BytesMethods, TextMethods, Unhashable):
    _data: Buffer[UInt8]
    _size: Word
    _exports: Exports | None

    @overload
    def __init__(self) -> None:
        self._data = Buffer[UInt8].allocate(24)
        self._size = 0
        self._exports = None

    @overload
    def __init__[S](self, source: S) -> None:
        self._exports = None
        if (
            is_integer(source)
            or isinstance(source, int)
            or (is_array(source) and source._is_index())
            or (not is_array(source) and is_class(source) and has_attribute(source, "__index__"))
        ):
            size = source.__index__() if is_class(source) else int(source)
            if size < 0:
                raise_value_error("negative count")
            self._data = Buffer[UInt8].allocate(wrapping_add(size, 1))
            self._size = size
            span_fill(self._data, 0, size, 0)
        elif same_type(source, str):
            static_error("a {} needs an encoding to become a bytearray; use .encode()", source)
        else:
            self._data = Buffer[UInt8].allocate(1)
            self._size = 0
            self.extend(source)

    @overload
    def __init__(self, source: str, encoding: str, errors: str = "strict") -> None:
        self._data = Buffer[UInt8].allocate(1)
        self._size = 0
        self._exports = None
        self.extend(source.encode(encoding, errors))

    @staticmethod
    def fromhex(text: str, /) -> bytearray:
        return parse_hex(text)

    @inline
    def _raw(self) -> Buffer[UInt8]:
        return self._data

    @inline
    def _byte(self, offset: int) -> int:
        return raw_convert(self._data.get(offset), int)

    @inline
    def _set_byte(self, offset: int, byte: int) -> None:
        self._data.set(offset, raw_convert(byte, UInt8))

    def _slice(self, start: int, end: int) -> bytearray:
        result = self._allocate(end - start, end - start)
        span_copy(result._data, 0, self._data, start, end - start)
        return result

    def _allocate(self, size: int, length: int) -> bytearray:
        made = blank(bytearray)
        made._data = Buffer[UInt8].allocate(wrapping_add(size, 1))
        made._size = size
        return made

    def _lease(self) -> Lease:
        exports = self._exports
        if exports is None:
            exports = Exports()
            self._exports = exports
        return exports.lease

    @inline
    def _is_viewed(self) -> bool:
        exports = self._exports
        return exports is not None and holds_shared(unchecked_cast(exports, Buffer[UInt8]))

    @inline
    def _resize(self, size: int) -> None:
        """Keeps the bytes that fit; any new ones are undefined."""
        if unlikely(size >= self._data._capacity or self._exports is not None):
            self._make_room(size)
        self._size = size

    @cold
    def _make_room(self, size: int) -> None:
        if size != self._size:
            if self._is_viewed():
                raise BufferError("Existing exports of data: object cannot be re-sized")
            self._exports = None
        capacity = self._data._capacity
        if size >= capacity:
            data = Buffer[UInt8].allocate(
                max(wrapping_add(size, 1), capacity + (capacity >> 1) + 24)
            )
            span_copy(data, 0, self._data, 0, self._size)
            self._data = data

    def _replace_range(self, start: int, removed: int, added: int) -> None:
        """Drops `removed` bytes at `start` and leaves `added` undefined ones in their place."""
        tail = self._size - start - removed
        self._resize(start + added + tail)
        if added != removed:
            span_copy(self._data, start + added, self._data, start + removed, tail)

    @inline
    def __getitem__(self, index: int) -> int:
        return self._byte(checked_index(index, self._size, "bytearray index out of range"))

    @inline
    def __setitem__(self, index: int, value: int) -> None:
        byte = checked_byte(value)
        self._set_byte(checked_index(index, self._size, "bytearray index out of range"), byte)

    def __setslice__[S](
        self, start: int | None, stop: int | None, step: int | None, value: S
    ) -> None:
        if is_integer(value):
            static_error("only bytes or an iterable of ints can be assigned, not {}", value)
        elif isinstance(value, bytes):
            self._assign(resolve_slice(start, stop, step, self._size), value)
        else:
            # A copy, since the value may be this bytearray or a view of it.
            copied = bytearray(value)
            self._assign(resolve_slice(start, stop, step, self._size), copied)

    def __delitem__(self, index: int) -> None:
        self._replace_range(checked_index(index, self._size, "bytearray index out of range"), 1, 0)

    def __delslice__(self, start: int | None, stop: int | None, step: int | None) -> None:
        self._assign(resolve_slice(start, stop, step, self._size), b"")

    def _assign[S](self, places: tuple[int, int, int], source: S) -> None:
        first, stride, count = places
        if stride == 1:
            self._replace_range(first, count, source._size)
            span_copy(self._data, first, source._raw(), 0, source._size)
        elif source._size == count:
            for taken in range(count):
                self._set_byte(first + taken * stride, source._byte(taken))
        elif source._size == 0:
            self._delete(min(first, first + (count - 1) * stride), abs(stride), count)
        else:
            raise_value_error(
                f"attempt to assign bytes of size {source._size} to extended slice of size {count}"
            )

    def _delete(self, first: int, stride: int, count: int) -> None:
        size = self._size
        self._resize(size - count)
        for taken in range(count):
            start = first + taken * stride + 1
            end = size if taken == count - 1 else start + stride - 1
            span_copy(self._data, start - taken - 1, self._data, start, end - start)

    def __iadd__[S](self, other: S) -> bytearray:
        self.extend(as_bytes(other))
        return self

    def __imul__(self, times: int) -> bytearray:
        unit = self._size
        self._resize(repeated_length(unit, times))
        span_repeat(self._data, unit, self._size)
        return self

    def __repr__(self) -> str:
        return "bytearray(" + span_repr(self._data, self._size, True) + ")"

    @inline
    def append(self, value: int, /) -> None:
        byte = checked_byte(value)
        offset = self._size
        self._resize(wrapping_add(offset, 1))
        self._set_byte(offset, byte)

    def extend[S](self, items: Consumed[S], /) -> None:
        if isinstance(items, (bytes, bytearray)):
            offset = self._size
            added = items._size
            self._resize(offset + added)
            span_copy(self._data, offset, items._raw(), 0, added)
        elif same_type(items, Any) and not has_attribute(items, "_getattr"):
            self.extend(bytes(items.__iter__()))
        elif has_attribute(items, "_getattr"):
            self.extend(bytes(items.__iter__()) if not items._has_buffer() else items.tobytes())
        elif is_array(items) or has_attribute(items, "tobytes"):
            self.extend(items.tobytes())
        else:
            # Collected first, so that a bad item changes nothing.
            collected = bytearray()
            for item in items:
                collected.append(item.__index__())
            self.extend(collected)

    def insert(self, index: int, value: int, /) -> None:
        require_size(index)
        byte = checked_byte(value)
        offset = clamp_index(index, self._size, 0, self._size)
        self._replace_range(offset, 0, 1)
        self._set_byte(offset, byte)

    def pop(self, index: int = -1, /) -> int:
        require_size(index)
        if self._size == 0:
            raise_index_error("pop from empty bytearray")
        offset = checked_index(index, self._size, "pop index out of range")
        byte = self._byte(offset)
        self._replace_range(offset, 1, 0)
        return byte

    def remove(self, value: int, /) -> None:
        offset = self.find(value)
        if offset < 0:
            raise_value_error("value not found in bytearray")
        self._replace_range(offset, 1, 0)

    def clear(self) -> None:
        self._resize(0)

    def copy(self) -> bytearray:
        return self._slice(0, self._size)

    def reverse(self) -> None:
        self._data.reverse(0, self._size)
