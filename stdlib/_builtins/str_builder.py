"""Building a str piece by piece."""

from _builtins.buffer import Buffer
from _intrinsics import Word, cold, inline, is_small, raw_convert, unlikely
from _runtime.numbers import span_put_float, span_put_int
from _runtime.text import span_copy, str_from_point, str_from_span
from postyp import UInt8

_LONGEST_NUMBER = 32


class StrBuilder:
    _data: Buffer[UInt8]
    _size: Word

    def __init__(self, capacity: int = 104) -> None:
        self._data = Buffer[UInt8].allocate(capacity)
        self._size = 0

    def add(self, text: str) -> None:
        self.add_span(text._raw(), 0, text._size)

    def add_span(self, source: Buffer[UInt8], start: int, end: int) -> None:
        """Adds bytes that are well formed."""
        size = self._size + (end - start)
        if unlikely(size > self._data._capacity):
            self._grow(size)
        span_copy(self._data, self._size, source, start, end - start)
        self._size = size

    @inline
    def add_point(self, point: int) -> None:
        if point < 0x80 and self._size < self._data._capacity:
            self._data.set(self._size, raw_convert(point, UInt8))
            self._size += 1
        else:
            self.add(str_from_point(point))

    @inline
    def add_short(self, text: str) -> None:
        """As `add`, for what is mostly one or two bytes."""
        size = self._size
        if unlikely(not 0 < text._size <= 2 or size + 2 > self._data._capacity):
            self.add(text)
        else:
            self._data.set(size, raw_convert(text._byte(0), UInt8))
            self._data.set(size + 1, raw_convert(text._byte(1), UInt8))
            self._size = size + text._size

    def add_int(self, number: int) -> None:
        if unlikely(not is_small(number)):
            self.add(str(number))
        else:
            self.reserve(_LONGEST_NUMBER)
            self._size = span_put_int(self._data, self._size, number)

    def add_float(self, number: float) -> None:
        """As `repr` shows it."""
        self.reserve(_LONGEST_NUMBER)
        self._size = span_put_float(self._data, self._size, number)

    @inline
    def reserve(self, extra: int) -> None:
        if unlikely(self._size + extra > self._data._capacity):
            self._grow(self._size + extra)

    def take_from(self, start: int) -> str:
        end, self._size = self._size, start
        return str_from_span(self._data, start, end)

    @cold
    def _grow(self, size: int) -> None:
        data = Buffer[UInt8].allocate(2 * size)
        span_copy(data, 0, self._data, 0, self._size)
        self._data = data

    def finish(self) -> str:
        return str_from_span(self._data, 0, self._size)
