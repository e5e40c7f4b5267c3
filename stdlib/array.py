"""Sequences of numbers that keep to the range of a C type. The items are held as ints or floats."""

from __future__ import annotations

from struct import calcsize, iter_unpack, pack
from typing import Iterable, Literal, overload

from _builtins.checks import raise_index_error, raise_type_error, raise_value_error
from _builtins.indexing import checked_index
from _builtins.mixins import Unhashable
from _intrinsics import (
    Auto,
    blank,
    cold,
    inline,
    raw_convert,
    same_type,
    static_error,
    type_of,
    unlikely,
    zero,
)
from postyp import Float32

typecodes = "bBuhHiIlLqQfd"

type _FloatCode = Literal["f", "d"]
type _IntCode = Literal["b", "B", "h", "H", "i", "I", "l", "L", "q", "Q"]


class array[T](Unhashable):
    typecode: str
    itemsize: int
    _items: list[T]
    # What an int has above this many bits is 0, or the sign that it may have.
    _bits: int
    _sign: int

    @overload
    def __new__[I](typecode: _FloatCode, initializer: I = None, /) -> array[float]:
        return array[float]._of(typecode, initializer)

    @overload
    def __new__[I](typecode: _IntCode, initializer: I = None, /) -> array[int]:
        return array[int]._of(typecode, initializer)

    @overload
    def __new__[I](typecode: str, initializer: I = None, /) -> array[int | float]:
        return array[int | float]._of(typecode, initializer)

    @staticmethod
    def _of[I](typecode: str, initializer: I) -> array[T]:
        if typecode == "u":
            raise NotImplementedError("postc has no array of characters")
        if len(typecode) != 1 or typecode not in typecodes:
            raise_value_error("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
        made = blank(array[T])
        made.typecode, made.itemsize, made._items = typecode, calcsize(typecode), list[T]()
        made._sign = -1 if typecode.islower() else 0
        made._bits = 8 * made.itemsize + made._sign
        if isinstance(initializer, (bytes, bytearray)):
            made.frombytes(initializer)
        elif initializer is not None:
            for item in initializer:
                made.append(item)
        return made

    def _like(self, items: list[T]) -> array[T]:
        made = array[T]._of(self.typecode, None)
        made._items = items
        return made

    @inline
    def _stored[V](self, value: V) -> T:
        if same_type(T, float):
            return self._as_float(value)
        elif same_type(T, int):
            return self._as_int(value)
        elif self.typecode in "fd":
            return self._as_float(value)
        else:
            return self._as_int(value)

    @inline
    def _as_float[V](self, value: V) -> float:
        if isinstance(value, (str, bytes)):
            static_error("an array holds numbers, not {}", value)
        number = float(value)
        return number if self.itemsize == 8 else float(raw_convert(number, Float32))

    @inline
    def _as_int[V](self, value: V) -> int:
        if isinstance(value, float):
            raise_type_error("'float' object cannot be interpreted as an integer")
        else:
            number = value.__index__()
            if unlikely(not self._sign <= number >> self._bits <= 0):
                _raise_out_of_range(self.typecode, number)
            return number

    @inline
    def __len__(self) -> int:
        return len(self._items)

    @inline
    def __getitem__(self, index: int) -> T:
        return self._items._get(checked_index(index, len(self._items), "array index out of range"))

    @inline
    def __setitem__[V](self, index: int, value: V) -> None:
        at = checked_index(index, len(self._items), "array assignment index out of range")
        self._items._data.set(at, self._stored(value))

    def __delitem__(self, index: int) -> None:
        del self._items[
            checked_index(index, len(self._items), "array assignment index out of range")
        ]

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> array[T]:
        return self._like(self._items[start:stop:step])

    def __setslice__(
        self, start: int | None, stop: int | None, step: int | None, other: array[T]
    ) -> None:
        self._items[start:stop:step] = self._items_of(
            other, "bad argument type for built-in operation"
        )

    def __delslice__(self, start: int | None, stop: int | None, step: int | None) -> None:
        del self._items[start:stop:step]

    def _items_of(self, other: array[T], problem: str) -> list[T]:
        if other.typecode != self.typecode:
            raise_type_error(problem)
        return other._items

    def __iter__(self) -> Auto:
        return iter(self._items)

    def __contains__[V](self, value: V) -> bool:
        return value in self._items

    def __eq__[U](self, other: array[U]) -> bool:
        return self._items == other._items

    def __lt__[U](self, other: array[U]) -> bool:
        return self._items < other._items

    def __le__[U](self, other: array[U]) -> bool:
        return self._items <= other._items

    def __add__(self, other: array[T]) -> array[T]:
        return self._like(
            self._items + self._items_of(other, "bad argument type for built-in operation")
        )

    def __iadd__(self, other: array[T]) -> array[T]:
        self.extend(other)
        return self

    def __mul__(self, count: int) -> array[T]:
        return self._like(self._items * count)

    def __rmul__(self, count: int) -> array[T]:
        return self * count

    def __imul__(self, count: int) -> array[T]:
        self._items *= count
        return self

    def __copy__(self) -> array[T]:
        return self[:]

    def __repr__(self) -> str:
        return f"array({self.typecode!r}" + (f", {self._items!r})" if self._items else ")")

    def append[V](self, value: V, /) -> None:
        self._items.append(self._stored(value))

    def extend[V](self, values: Iterable[V], /) -> None:
        if isinstance(values, array):
            if values.typecode != self.typecode:
                raise_type_error("can only extend with array of same kind")
            self.fromlist(values._items)
        else:
            for value in values:
                self.append(value)

    def fromlist[V](self, values: list[V], /) -> None:
        self._items.extend([self._stored(value) for value in values])

    def insert[V](self, index: int, value: V, /) -> None:
        self._items.insert(index, self._stored(value))

    def pop(self, index: int = -1, /) -> T:
        if not self._items:
            raise_index_error("pop from empty array")
        return self._items.pop(index)

    def count[V](self, value: V, /) -> int:
        return sum(item == value for item in self._items)

    def index[V](self, value: V, /) -> int:
        return self._find(value, "index")

    def remove[V](self, value: V, /) -> None:
        del self._items[self._find(value, "remove")]

    def _find[V](self, value: V, method: str) -> int:
        for at, item in enumerate(self._items):
            if item == value:
                return at
        raise_value_error(f"array.{method}(x): x not in array")

    def reverse(self) -> None:
        self._items.reverse()

    def tolist(self) -> list[T]:
        return self._items.copy()

    def tobytes(self) -> bytes:
        return b"".join([pack(self.typecode, item) for item in self._items])

    def frombytes(self, data: bytes | bytearray, /) -> None:
        if len(data) % self.itemsize != 0:
            raise_value_error("bytes length not a multiple of item size")
        if self.typecode in "fd":
            self._add_unpacked(data, float)
        else:
            self._add_unpacked(data, int)

    def _add_unpacked[B, V](self, data: B, kind: type[V]) -> None:
        for (value,) in iter_unpack(self.typecode, bytes(data), kind=type_of((zero(V),))):
            self.append(value)

    def byteswap(self) -> None:
        data = self.tobytes()[::-1]
        self._items.clear()
        self.frombytes(data)
        self._items.reverse()

    def tofile[F](self, file: F, /) -> None:
        file.write(self.tobytes())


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
