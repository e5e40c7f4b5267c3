"""bytes, and the methods that it shares with bytearray."""

from __future__ import annotations

from typing import Literal, NoReturn, Self, overload

from _builtins.interrupts import require_room
from _builtins.buffer import Buffer
from _builtins.checks import raise_no_memory, raise_type_error, raise_value_error
from _builtins.codecs import decode, decode_latin1, decode_utf8
from _builtins.indexing import checked_index, resolve_slice
from _builtins.mixins import IteratorMethods
from _builtins.number_parsing import digit_value
from _builtins.percent_format import percent_format
from _builtins.str_builder import StrBuilder
from _builtins.text_methods import TextMethods
from _intrinsics import (
    Word,
    Auto,
    Consumed,
    cold,
    each,
    external,
    has_attribute,
    inline,
    is_array,
    is_integer,
    load_item,
    mixin,
    named,
    raw_convert,
    same_type,
    static_error,
    store_item,
    subclasses_with,
    type_name,
    unchecked_cast,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_sub,
)
from _runtime.text import (
    bytes_from_span,
    bytes_try_allocate,
    span_compare,
    span_copy,
    span_fill,
    span_hash,
    span_matches,
    span_repr,
)
from postyp import UInt8


@inline
def as_bytes[T](value: T) -> Auto:
    """A bytes-like value as a bytes or bytearray, either of which has `_raw()` and `_size`."""
    if isinstance(value, (bytes, bytearray)):
        return value
    elif has_attribute(value, "tobytes"):
        return value.tobytes()
    elif has_attribute(value, "_as_bytes"):
        return value._as_bytes()
    else:
        static_error("a bytes-like object is required, not {}", value)


@inline
def checked_byte(value: int) -> int:
    if unlikely(not unsigned_less(value, 256)):
        raise_value_error("byte must be in range(0, 256)")
    return value


def new_bytes(size: int) -> bytes:
    """The caller fills in the bytes."""
    made = bytes_try_allocate(size)
    if made is None:
        raise_no_memory()
    return made


@inline
def is_ascii_space(byte: int) -> bool:
    return byte == 0x20 or 0x09 <= byte <= 0x0D


@inline
def _is_lower(byte: int) -> bool:
    return 0x61 <= byte <= 0x7A


@inline
def _is_letter(byte: int) -> bool:
    return _is_lower(byte | 0x20)


@inline
def _is_digit(byte: int) -> bool:
    return 0x30 <= byte <= 0x39


@inline
def _with_case(byte: int, upper: bool) -> int:
    if not _is_letter(byte):
        return byte
    return byte & 0x5F if upper else byte | 0x20


@cold
def _raise_not_hex(position: int) -> NoReturn:
    raise ValueError(f"non-hexadecimal number found in fromhex() arg at position {position}")


def parse_hex(text: str) -> bytearray:
    if not text.isascii():
        for position in range(len(text)):
            if text._byte(position) >= 0x80:
                _raise_not_hex(position)
    result = bytearray()
    position = 0
    while position < text._size:
        if is_ascii_space(text._byte(position)):
            position += 1
            continue
        high = digit_value(text._byte(position))
        low = digit_value(text._byte(position + 1))
        if high > 15 or low > 15:
            _raise_not_hex(position if high > 15 else position + 1)
        result.append(high << 4 | low)
        position += 2
    return result


@mixin
class BytesMethods:
    """Needs `_size`, `_raw`, `_byte`, `_set_byte`, `_slice` and `_allocate`."""

    @property
    @inline
    def _length(self) -> int:
        return self._size

    @inline
    def _point(self, offset: int) -> int:
        return self._byte(offset)

    @inline
    def _after(self, offset: int) -> int:
        return wrapping_add(offset, 1)

    @inline
    def _before(self, offset: int) -> int:
        return wrapping_sub(offset, 1)

    @inline
    def _offset(self, index: int) -> int:
        return index

    @inline
    def _distance(self, start: int, end: int) -> int:
        return end - start

    @inline
    def _operand[T](self, value: T) -> Auto:
        return as_bytes(value)

    def _needle[T](self, value: T) -> Auto:
        if is_integer(value) or isinstance(value, int):
            single = new_bytes(1)
            single._set_byte(0, checked_byte(int(value)))
            return single
        else:
            return as_bytes(value)

    def _fill_operand[T](self, value: T, method: str) -> Auto:
        if value is None:
            return b" "
        else:
            fill = as_bytes(value)
            if fill._size != 1:
                raise_type_error(
                    f"{method}() argument 2 must be a byte string of length 1,"
                    f" not {type_name(value)}"
                )
            return fill

    def _has_point[T](self, chars: T, point: int) -> bool:
        for byte in chars:
            if byte == point:
                return True
        return False

    @inline
    def _is_space(self, point: int) -> bool:
        return is_ascii_space(point)

    @inline
    def _is_line_break(self, point: int) -> bool:
        return point == 0x0A or point == 0x0D

    def _not_found(self) -> str:
        return "subsection not found"

    @inline
    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Self:
        first, stride, count = resolve_slice(start, stop, step, self._size)
        if stride == 1:
            return self._slice(first, first + count)
        return self._stepped(first, stride, count)

    def _stepped(self, first: int, stride: int, count: int) -> Self:
        result = self._allocate(count, count)
        for taken in range(count):
            result._set_byte(taken, self._byte(first + taken * stride))
        return result

    @inline
    def __iter__(self) -> BytesIterator[Self]:
        return BytesIterator[Self](self)

    def __add__(self, other: bytes | bytearray | memoryview) -> Self:
        part = as_bytes(other)
        size = self._size + part._size
        result = self._allocate(size, size)
        span_copy(result._raw(), 0, self._raw(), 0, self._size)
        span_copy(result._raw(), self._size, part._raw(), 0, part._size)
        return result

    def __mod__[A](self, arguments: A) -> Self:
        text = percent_format(decode_latin1(self), arguments, bytes)
        result = self._allocate(len(text), len(text))
        offset = 0
        for character in text:
            result._set_byte(offset, ord(character))
            offset += 1
        return result

    @overload
    @inline
    def __eq__(self, other: bytes) -> bool:
        return self._equals(other)

    @overload
    def __eq__(self, other: bytearray) -> bool:
        return self._equals(other)

    @overload
    def __eq__(self, other: memoryview) -> bool:
        return other.__eq__(self)

    @inline
    def _equals[T](self, other: T) -> bool:
        return self._size == other._size and span_matches(self._raw(), 0, other._raw(), self._size)

    def _compare(self, other: bytes | bytearray) -> int:
        return span_compare(self._raw(), self._size, other._raw(), other._size)

    def __lt__(self, other: bytes | bytearray) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: bytes | bytearray) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: bytes | bytearray) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: bytes | bytearray) -> bool:
        return self._compare(other) >= 0

    @overload
    def decode(self) -> str:
        return decode_utf8(self)

    @overload
    def decode(self, encoding: Literal["utf-8", "utf8", "UTF-8"]) -> str:
        return decode_utf8(self)

    @overload
    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return decode(self, encoding, errors)

    def hex(self, sep: str | bytes | None = None, bytes_per_sep: int = 1) -> str:
        mark = 0
        group = 0
        if sep is not None:
            if len(sep) != 1:
                raise_value_error("sep must be length 1.")
            mark = sep._point(0)
            if mark >= 0x80:
                raise_value_error("sep must be ASCII.")
            group = bytes_per_sep
        text = StrBuilder()
        for offset in range(self._size):
            # Groups are counted from the right, or from the left if their size is negative.
            counted = offset if group < 0 else self._size - offset
            if group != 0 and offset != 0 and counted % group == 0:
                text.add_point(mark)
            text.add_point("0123456789abcdef"._byte(self._byte(offset) >> 4))
            text.add_point("0123456789abcdef"._byte(self._byte(offset) & 15))
        return text.finish()

    @staticmethod
    def maketrans[S, T](source: S, target: T, /) -> bytes:
        old = as_bytes(source)
        new = as_bytes(target)
        if old._size != new._size:
            raise_value_error("maketrans arguments must have same length")
        table = new_bytes(256)
        for byte in range(256):
            table._set_byte(byte, byte)
        for offset in range(old._size):
            table._set_byte(old._byte(offset), new._byte(offset))
        return table

    def translate[T, D](self, table: T, /, delete: D = b"") -> Self:
        mapping = bytes.maketrans(b"", b"") if table is None else as_bytes(table)
        if mapping._size != 256:
            raise_value_error("translation table must be 256 characters long")
        dropped = bytearray(256)
        for byte in as_bytes(delete):
            dropped._set_byte(byte, 1)
        result = self._allocate(self._size, self._size)
        size = 0
        for byte in self:
            result._set_byte(size, mapping._byte(byte))
            size += 1 - dropped._byte(byte)
        return result if size == self._size else result._slice(0, size)

    def lower(self) -> Self:
        result = self._allocate(self._size, self._size)
        for offset in range(self._size):
            result._set_byte(offset, _with_case(self._byte(offset), False))
        return result

    def upper(self) -> Self:
        result = self._allocate(self._size, self._size)
        for offset in range(self._size):
            result._set_byte(offset, _with_case(self._byte(offset), True))
        return result

    def swapcase(self) -> Self:
        result = self._allocate(self._size, self._size)
        for offset in range(self._size):
            byte = self._byte(offset)
            result._set_byte(offset, _with_case(byte, _is_lower(byte)))
        return result

    def capitalize(self) -> Self:
        result = self.lower()
        if self._size != 0:
            result._set_byte(0, _with_case(self._byte(0), True))
        return result

    def title(self) -> Self:
        result = self._allocate(self._size, self._size)
        in_word = False
        for offset in range(self._size):
            byte = self._byte(offset)
            result._set_byte(offset, _with_case(byte, not in_word))
            in_word = _is_letter(byte)
        return result

    def isalpha(self) -> bool:
        for byte in self:
            if not _is_letter(byte):
                return False
        return self._size != 0

    def isalnum(self) -> bool:
        for byte in self:
            if not (_is_letter(byte) or _is_digit(byte)):
                return False
        return self._size != 0

    def isdigit(self) -> bool:
        for byte in self:
            if not _is_digit(byte):
                return False
        return self._size != 0

    def isspace(self) -> bool:
        return self._size != 0 and self._skip_forward(0, None) == self._size

    def _has_letter(self) -> bool:
        for byte in self:
            if _is_letter(byte):
                return True
        return False

    def islower(self) -> bool:
        return self._has_letter() and self._equals(self.lower())

    def isupper(self) -> bool:
        return self._has_letter() and self._equals(self.upper())

    def istitle(self) -> bool:
        return self._has_letter() and self._equals(self.title())


@external("post_bytes_type")
class bytes(BytesMethods, TextMethods):
    _size: Word

    @overload
    def __new__() -> bytes:
        return b""

    @overload
    def __new__[S](source: Consumed[S]) -> bytes:
        for subclass in each(subclasses_with(source, "__bytes__")):
            if isinstance(source, subclass):
                return source.__bytes__()
        if isinstance(source, bytes):
            return source
        elif isinstance(source, bytearray):
            return bytes_from_span(source._data, 0, source._size)
        elif has_attribute(source, "__bytes__"):
            return source.__bytes__()
        elif is_array(source):
            return bytes(source.__index__()) if source._is_index() else source.tobytes()
        elif has_attribute(source, "tobytes"):
            return source.tobytes()
        elif is_integer(source) or has_attribute(source, "__index__"):
            size = int(source) if is_integer(source) else source.__index__()
            if size < 0:
                raise_value_error("negative count")
            zeros = new_bytes(size)
            span_fill(zeros._raw(), 0, size, 0)
            return zeros
        elif same_type(source, str):
            static_error("a {} needs an encoding to become bytes; use .encode()", source)
        else:
            collected = bytearray()
            for item in source:
                byte = item.__index__()
                if not unsigned_less(byte, 256):
                    raise_value_error("bytes must be in range(0, 256)")
                collected.append(byte)
            return bytes_from_span(collected._data, 0, collected._size)

    @overload
    def __new__(source: str, encoding: str, errors: str = "strict") -> bytes:
        return source.encode(encoding, errors)

    @staticmethod
    def fromhex(text: str, /) -> bytes:
        return bytes(parse_hex(text))

    @inline
    def _raw(self) -> Buffer[UInt8]:
        return unchecked_cast(self, Buffer[UInt8])

    @inline
    def _byte(self, offset: int) -> int:
        return raw_convert(load_item(self, UInt8, offset), int)

    @inline
    def _set_byte(self, offset: int, byte: int) -> None:
        """Only while the value is being made."""
        store_item(self, UInt8, offset, raw_convert(byte, UInt8))

    @inline
    def _slice(self, start: int, end: int) -> bytes:
        if end - start == self._size:
            return self
        require_room(end - start)
        return bytes_from_span(self._raw(), start, end - start)

    @inline
    def _allocate(self, size: int, length: int) -> bytes:
        return new_bytes(size)

    @inline
    def __getitem__(self, index: int) -> int:
        return self._byte(checked_index(index, self._size, "index out of range"))

    def __hash__(self) -> int:
        return span_hash(self._raw(), self._size)

    def __bytes__(self) -> bytes:
        return self

    def __repr__(self) -> str:
        return span_repr(self._raw(), self._size, False)


@named("bytes_iterator")
class BytesIterator[B](IteratorMethods):
    _source: B
    _offset: Word

    @inline
    def __init__(self, source: B) -> None:
        self._source = source
        self._offset = -1

    @inline
    def __advance__(self) -> bool:
        following = wrapping_add(self._offset, 1)
        if following >= self._source._size:
            return False
        self._offset = following
        return True

    @inline
    def __current__(self) -> int:
        return self._source._byte(self._offset)
