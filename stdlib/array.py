"""Sequences of numbers of one C type, packed in bytes as the target has them."""

from __future__ import annotations

from struct import calcsize
from typing import Any, Iterable, Literal, overload

from _builtins.bytes import as_bytes
from _builtins.checks import raise_index_error, raise_type_error, raise_value_error
from _builtins.indexing import checked_index, clamp_index, resolve_slice
from _builtins.mixins import IteratorMethods, Unhashable
from _intrinsics import (
    Word,
    address,
    bit_cast,
    blank,
    cold,
    from_word,
    inline,
    low_bits,
    named,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    same_type,
    static_error,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from _runtime.numbers import is_big_endian, pointer_size
from _runtime.text import span_copy
from _system import WINDOWS
from postyp import Float32, UInt8, UInt32, UInt64

typecodes = "bBuhHiIlLqQfd"

type _FloatCode = Literal["f", "d"]
type _IntCode = Literal["b", "B", "h", "H", "i", "I", "l", "L", "q", "Q"]


# A memoryview reaches the same memory, so it is all read as bytes. A C compiler joins those reads.
@inline
def _load(data: bytearray, at: int, size: int) -> UInt64:
    bits: UInt64 = 0
    for byte in range(size):
        part = raw_convert(data._data.get(wrapping_add(at, byte)), UInt64)
        bits |= raw_shift_left(part, raw_convert(8 * byte, UInt64))
    return bits


@inline
def _store(data: bytearray, at: int, size: int, bits: UInt64) -> None:
    buffer = data._data
    for byte in range(size):
        part = raw_shift_right(bits, raw_convert(8 * byte, UInt64))
        buffer.set(wrapping_add(at, byte), raw_convert(part, UInt8))


@cold
def _swapped(bits: UInt64, size: int) -> UInt64:
    made: UInt64 = 0
    for _ in range(size):
        made, bits = made << 8 | bits & 0xFF, bits >> 8
    return made


@named("arrayiterator")
class _Items[T](IteratorMethods):
    _array: array[T] | None
    _next: Word
    _item: T

    def __init__(self, source: array[T]) -> None:
        self._array = source

    @inline
    def __advance__(self) -> bool:
        source = self._array
        if source is None or self._next >= len(source):
            self._array = None
            return False
        self._item, self._next = source._get(self._next), wrapping_add(self._next, 1)
        return True

    @inline
    def __current__(self) -> T:
        return self._item


class array[T](Unhashable):
    typecode: str
    _bytes: bytearray
    _shift: Word  # the logarithm of an item's size
    _is_signed: bool
    _is_swapped: bool

    @overload
    def __new__[I](typecode: _FloatCode, initializer: I = None, /) -> array[float]:
        return array[float]._of(typecode, initializer)

    @overload
    def __new__[I](typecode: _IntCode, initializer: I = None, /) -> array[int]:
        return array[int]._of(typecode, initializer)

    @overload
    def __new__[I](typecode: Literal["u"], initializer: I = None, /) -> array[str]:
        return array[str]._of(typecode, initializer)

    @overload
    def __new__[I](typecode: str, initializer: I = None, /) -> array[int | float]:
        return array[int | float]._of(typecode, initializer)

    @staticmethod
    def _of[I](typecode: str, initializer: I) -> array[T]:
        if typecode == "u" and (WINDOWS or not same_type(T, str)):
            raise NotImplementedError(
                "an array of characters needs a constant typecode, and is not for Windows"
            )
        if len(typecode) != 1 or typecode not in typecodes:
            raise_value_error("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
        made = blank(array[T])
        made.typecode, made._bytes, made._is_signed = typecode, bytearray(), typecode in "bhilq"
        made._shift = 2 if same_type(T, str) else calcsize(typecode).bit_length() - 1
        made._is_swapped = is_big_endian()
        if isinstance(initializer, (bytes, bytearray)):
            made.frombytes(initializer)
        elif initializer is not None:
            for item in initializer:
                made.append(item)
        return made

    def _like(self, data: bytearray) -> array[T]:
        made = array[T]._of(self.typecode, None)
        made._bytes = data
        return made

    @property
    @inline
    def itemsize(self) -> int:
        return raw_shift_left(1, self._shift)

    @inline
    def _bits_at(self, index: int) -> UInt64:
        data, shift = self._bytes, self._shift
        if shift == 3:
            bits = _load(data, wrapping_mul(index, 8), 8)
        elif shift == 2:
            bits = _load(data, wrapping_mul(index, 4), 4)
        else:
            bits = _load(data, wrapping_mul(index, 2), 2) if shift == 1 else _load(data, index, 1)
        return _swapped(bits, self.itemsize) if unlikely(self._is_swapped) else bits

    @inline
    def _put(self, index: int, bits: UInt64) -> None:
        data, shift = self._bytes, self._shift
        bits = _swapped(bits, self.itemsize) if unlikely(self._is_swapped) else bits
        if shift == 3:
            _store(data, wrapping_mul(index, 8), 8, bits)
        elif shift == 2:
            _store(data, wrapping_mul(index, 4), 4, bits)
        elif shift == 1:
            _store(data, wrapping_mul(index, 2), 2, bits)
        else:
            _store(data, index, 1, bits)

    @inline
    def _get(self, index: int) -> T:
        bits = self._bits_at(index)
        if same_type(T, str):
            return chr(raw_convert(bits, int))
        elif same_type(T, float) or not same_type(T, int) and self.typecode in "fd":
            if self._shift == 3:
                return bit_cast(bits, float)
            return float(bit_cast(raw_convert(bits, UInt32), Float32))
        elif self._is_signed:
            unused = raw_convert(64 - 8 * self.itemsize, UInt64)
            return from_word(
                raw_shift_right(
                    raw_convert(raw_shift_left(bits, unused), int), raw_convert(unused, int)
                )
            )
        else:
            return int(bits)

    @inline
    def _bits_of[V](self, value: V) -> UInt64:
        if same_type(T, str):
            letter: str = value
            if len(letter) != 1:
                raise_type_error("array item must be unicode character")
            return raw_convert(ord(letter), UInt64)
        elif same_type(T, float) or not same_type(T, int) and self.typecode in "fd":
            if isinstance(value, (str, bytes)) and not same_type(V, Any):
                static_error("an array holds numbers, not {}", value)
            if self._shift == 3:
                return bit_cast(float(value), UInt64)
            return raw_convert(bit_cast(raw_convert(float(value), Float32), UInt32), UInt64)
        elif isinstance(value, float):
            raise_type_error("'float' object cannot be interpreted as an integer")
        else:
            number = value.__index__()
            excess = number >> 8 * self.itemsize - self._is_signed
            if unlikely(excess != 0 and not (excess == -1 and self._is_signed)):
                _raise_out_of_range(self.typecode, number)
            return low_bits(number, UInt64)

    def _replace(self, start: int, removed: int, added: int) -> None:
        """In items. The new ones are undefined."""
        size = self.itemsize
        if unlikely(added != removed and self._bytes._is_viewed()):
            raise BufferError("cannot resize an array that is exporting buffers")
        self._bytes._replace_range(start * size, removed * size, added * size)

    def _copy(self, index: int, source: array[T], start: int, count: int) -> None:
        size = self.itemsize
        span_copy(self._bytes._data, index * size, source._bytes._data, start * size, count * size)

    @inline
    def __len__(self) -> int:
        return raw_shift_right(self._bytes._size, self._shift)

    @inline
    def __getitem__(self, index: int) -> T:
        return self._get(checked_index(index, len(self), "array index out of range"))

    @inline
    def __setitem__[V](self, index: int, value: V) -> None:
        at = checked_index(index, len(self), "array assignment index out of range")
        self._put(at, self._bits_of(value))

    def __delitem__(self, index: int) -> None:
        self._replace(checked_index(index, len(self), "array assignment index out of range"), 1, 0)

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> array[T]:
        first, stride, count = resolve_slice(start, stop, step, len(self))
        made = self._like(bytearray(count * self.itemsize))
        if stride == 1:
            made._copy(0, self, first, count)
        else:
            for at in range(count):
                made._copy(at, self, first + at * stride, 1)
        return made

    def __setslice__(
        self, start: int | None, stop: int | None, step: int | None, other: array[T]
    ) -> None:
        self._require_same(other, "bad argument type for built-in operation")
        first, stride, count = resolve_slice(start, stop, step, len(self))
        source = other[:] if other is self else other
        if len(source) == 0:
            self.__delslice__(start, stop, step)
        elif stride == 1:
            self._replace(first, count, len(source))
            self._copy(first, source, 0, len(source))
        elif len(source) == count:
            for at in range(count):
                self._copy(first + at * stride, source, at, 1)
        else:
            raise_value_error(
                f"attempt to assign array of size {len(source)} to extended slice of size {count}"
            )

    def __delslice__(self, start: int | None, stop: int | None, step: int | None) -> None:
        first, stride, count = resolve_slice(start, stop, step, len(self))
        if count != 0:
            first, stride, length = min(first, first + (count - 1) * stride), abs(stride), len(self)
            self._replace(length - count, count, 0)
            for taken in range(count):
                kept = first + taken * stride + 1
                self._copy(
                    kept - taken - 1,
                    self,
                    kept,
                    length - kept if taken == count - 1 else stride - 1,
                )

    def _clamped(self, index: int) -> int:
        return clamp_index(index, len(self), 0, len(self))

    def _require_same(self, other: array[T], problem: str) -> None:
        if other.typecode != self.typecode:
            raise_type_error(problem)

    @inline
    def __iter__(self) -> _Items[T]:
        return _Items(self)

    def __contains__[V](self, value: V) -> bool:
        return any(item == value for item in self)

    def __eq__[U](self, other: array[U]) -> bool:
        return len(self) == len(other) and all(own == its for own, its in zip(self, other))

    def __lt__[U](self, other: array[U]) -> bool:
        return self.tolist() < other.tolist()

    def __le__[U](self, other: array[U]) -> bool:
        return self.tolist() <= other.tolist()

    def __add__(self, other: array[T]) -> array[T]:
        self._require_same(other, "bad argument type for built-in operation")
        return self._like(self._bytes + other._bytes)

    def __iadd__(self, other: array[T]) -> array[T]:
        self.extend(other)
        return self

    def __mul__(self, count: int) -> array[T]:
        return self._like(self._bytes * count)

    def __rmul__(self, count: int) -> array[T]:
        return self * count

    def __imul__(self, count: int) -> array[T]:
        self[:] = self * count
        return self

    def __copy__(self) -> array[T]:
        return self[:]

    def __deepcopy__[M](self, memo: M) -> array[T]:
        return self[:]

    def __repr__(self) -> str:
        items = self.tounicode() if same_type(T, str) else self.tolist()
        return f"array({self.typecode!r}" + (f", {items!r})" if items else ")")

    @inline
    def append[V](self, value: V, /) -> None:
        bits, data, end = self._bits_of(value), self._bytes, len(self)
        size = wrapping_add(data._size, self.itemsize)
        if unlikely(size >= data._data._capacity or data._exports is not None):
            self._replace(end, 0, 1)
        data._size = size
        self._put(end, bits)

    def extend[V](self, values: Iterable[V], /) -> None:
        if isinstance(values, array):
            if values.typecode != self.typecode:
                raise_type_error("can only extend with array of same kind")
            self.frombytes(values.tobytes())
        else:
            for value in values:
                self.append(value)

    def fromlist[V](self, values: list[V], /) -> None:
        self.extend(array[T]._of(self.typecode, values))

    def insert[V](self, index: int, value: V, /) -> None:
        bits, at = self._bits_of(value), self._clamped(index)
        self._replace(at, 0, 1)
        self._put(at, bits)

    def pop(self, index: int = -1, /) -> T:
        if len(self) == 0:
            raise_index_error("pop from empty array")
        at = checked_index(index, len(self), "pop index out of range")
        item = self._get(at)
        self._replace(at, 1, 0)
        return item

    def count[V](self, value: V, /) -> int:
        return sum(item == value for item in self)

    def index[V](self, value: V, start: int = 0, stop: int = 0x7FFFFFFFFFFFFFF, /) -> int:
        return self._find(value, self._clamped(start), self._clamped(stop), "index")

    def remove[V](self, value: V, /) -> None:
        self._replace(self._find(value, 0, len(self), "remove"), 1, 0)

    def _find[V](self, value: V, start: int, stop: int, method: str) -> int:
        for at in range(start, stop):
            if self._get(at) == value:
                return at
        raise_value_error(f"array.{method}(x): x not in array")

    def reverse(self) -> None:
        self._copy(0, self[::-1], 0, len(self))

    def byteswap(self) -> None:
        self._bytes.reverse()
        self.reverse()

    def buffer_info(self) -> tuple[int, int]:
        # The items follow a header of two pointers, and their count.
        return address(self._bytes._data) + 2 * pointer_size() + 8 if len(self) else 0, len(self)

    def tolist(self) -> list[T]:
        return [item for item in self]

    def tobytes(self) -> bytes:
        return bytes(self._bytes)

    def tounicode(self) -> str:
        if not same_type(T, str):
            raise_value_error("tounicode() may only be called on unicode type arrays")
        else:
            return "".join(self)

    def tofile[F](self, file: F, /) -> None:
        file.write(self.tobytes())

    def frombytes[B](self, buffer: B, /) -> None:
        data, end = as_bytes(buffer), self._bytes._size
        if len(data) % self.itemsize != 0:
            raise_value_error("bytes length not a multiple of item size")
        self._replace(len(self), 0, len(data) // self.itemsize)
        span_copy(self._bytes._data, end, data._raw(), 0, len(data))

    def fromunicode(self, text: str, /) -> None:
        if not same_type(T, str):
            raise_value_error("fromunicode() may only be called on unicode type arrays")
        else:
            self.extend(text)

    def fromfile[F](self, file: F, count: int, /) -> None:
        if count < 0:
            raise_value_error("negative count")
        data = file.read(count * self.itemsize)
        self.frombytes(data)
        if len(data) != count * self.itemsize:
            raise EOFError("read() didn't return enough bytes")

    def _view(self) -> memoryview:
        view = memoryview(self._bytes).cast(self.typecode)
        view._owner = b""
        return view


ArrayType = array


@cold
def _raise_out_of_range(typecode: str, number: int) -> None:
    side = "less than minimum" if number < 0 else "greater than maximum"
    if typecode in "qQ":
        problem = (
            "can't convert negative int to unsigned"
            if typecode == "Q" and number < 0
            else "int too big to convert"
        )
    elif typecode in "IL" and number < 0:
        problem = "can't convert negative value to unsigned int"
    elif typecode in "IL" and number >> 64:
        problem = "Python int too large to convert to C unsigned long"
    elif typecode in "lL" or typecode != "I" and not -1 <= number >> 63 <= 0:
        problem = "Python int too large to convert to C long"
    elif typecode == "b" and -(1 << 15) <= number < 1 << 15:
        problem = f"signed char is {side}"
    elif typecode == "H" and -(1 << 31) <= number < 1 << 31:
        problem = f"unsigned short is {side}"
    else:
        names = {
            "B": "unsigned byte integer",
            "I": "unsigned int",
            "H": "signed integer",
            "i": "signed integer",
        }
        problem = f"{names.get(typecode, 'signed short integer')} is {side}"
    raise OverflowError(problem)
