"""Building a str piece by piece."""

from _builtins.buffer import Buffer
from _intrinsics import Word, cold, inline, raw_convert, unlikely
from _runtime.text import span_copy, str_from_point, str_from_span
from postyp import UInt8


class StrBuilder:
    _data: Buffer[UInt8]
    _size: Word

    def __init__(self) -> None:
        self._data = Buffer[UInt8].allocate(104)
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

    @cold
    def _grow(self, size: int) -> None:
        data = Buffer[UInt8].allocate(2 * size)
        span_copy(data, 0, self._data, 0, self._size)
        self._data = data

    def finish(self) -> str:
        return str_from_span(self._data, 0, self._size)
