"""A blob, read and written in place."""

from __future__ import annotations

from typing import Any

from _postc import calls
from _postc.sqlite.errors import ProgrammingError


class Blob(calls.Unpicklable):
    __module__ = "sqlite3"
    _connection: Any
    _handle: Any
    _at = 0

    def __new__(cls, *args: Any) -> Any:
        raise TypeError("cannot create 'sqlite3.Blob' instances")

    def __len__(self) -> int:
        self._connection._open()
        if self._handle is None:
            raise ProgrammingError("Cannot operate on a closed blob.")
        return self._handle.size()

    def close(self) -> None:
        self._connection._open()
        self._handle = None

    def __enter__(self) -> Blob:
        len(self)
        return self

    def __exit__(self, *error: Any) -> None:
        len(self)
        self._handle = None

    def _load(self, start: int, size: int) -> bytes:
        self._handle.move(False, block := calls.block(size), start)
        return bytes(block)

    def read(self, length: int = -1, /) -> bytes:
        length, left = calls.c_int(length), len(self) - self._at
        data = self._load(self._at, left if length < 0 else min(length, left))
        self._at += len(data)
        return data

    def write(self, data: Any, /) -> None:
        if len(view := calls.bytes_view(data)) > len(self) - self._at:
            raise ValueError("data longer than blob length")
        self._handle.move(True, view, self._at)
        self._at += len(view)

    def tell(self) -> int:
        len(self)
        return self._at

    def seek(self, offset: int, origin: int = 0, /) -> None:
        offset, size = calls.c_int(offset), len(self)
        if calls.c_int(origin) not in (0, 1, 2):
            raise ValueError("'origin' should be os.SEEK_SET, os.SEEK_CUR, or os.SEEK_END")
        if (at := offset + (0, self._at, size)[origin]) >= 2**31:
            raise OverflowError("seek offset results in overflow")
        if not 0 <= at <= size:
            raise ValueError("offset out of blob range")
        self._at = at

    def _places(self, key: Any) -> range:
        size = len(self)
        if isinstance(key, slice):
            return range(*key.indices(size))
        if not hasattr(key, "__index__"):
            raise TypeError("Blob indices must be integers")
        if abs(at := calls.index(key)) >= 2**63:
            raise IndexError("cannot fit 'int' into an index-sized integer")
        if not -size <= at < size:
            raise IndexError("Blob index out of range")
        return range(at % size, at % size + 1)

    def _span(self, places: range) -> tuple[int, bytes]:
        low, high = sorted((places[0], places[-1]))
        return low, self._load(low, high + 1 - low)

    def __getitem__(self, key: Any) -> Any:
        places = self._places(key)
        data = self._span(places)[1][:: places.step] if places else b""
        return data if isinstance(key, slice) else data[0]

    def __setitem__(self, key: Any, value: Any) -> None:
        places = self._places(key)
        if not isinstance(key, slice):
            if not 0 <= calls.index(value) < 256:
                raise ValueError("byte must be in range(0, 256)")
            value = bytes([value])
        if places:
            if len(view := calls.bytes_view(value)) != len(places):
                raise IndexError("Blob slice assignment is wrong size")
            start, data = self._span(places)
            changed = bytearray(data)
            changed[:: places.step] = view
            self._handle.move(True, changed, start)

    def __delitem__(self, key: Any) -> None:
        self._places(key)
        raise TypeError(
            f"Blob doesn't support {'slice' if isinstance(key, slice) else 'item'} deletion"
        )

    __iter__ = None
