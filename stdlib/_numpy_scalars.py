"""What NumPy's scalars have beyond the methods of their plain numbers.

Inside `_array/` every number is plain, and what its functions give to other modules is a scalar.
So the code that must give scalars is here.
"""

from __future__ import annotations

from typing import Self, overload

from _array.dtypes import convert, dtype, dtype_name
from _array.elements import read
from _array.elementwise import around
from _array.scalars import (
    absolute,
    conjugate,
    imaginary_part,
    plain_number,
    python_number,
    real_part,
)
from _intrinsics import Auto, Word, dtype_of, inline, mixin, same_type, wrapping_add, wrapping_mul
from postyp import Array


@mixin
class ScalarMethods:
    @inline
    def item(self) -> Auto:
        return python_number(self)

    @staticmethod
    def _from_number[N](number: N) -> Auto:
        return convert(number, dtype_of(Self))

    def __str__(self) -> str:
        return str(self.item() if same_type(dtype_of(self), int) else plain_number(self))

    def __repr__(self) -> str:
        text = self.__str__()
        if same_type(dtype_of(self), bool):
            return "np." + text + "_"
        else:
            return "np." + dtype_name(dtype_of(self)) + "(" + text.strip("()") + ")"

    @inline
    def __abs__(self) -> Auto:
        return absolute(self)

    @overload
    @inline
    def __round__(self) -> int:
        return round(self.item())

    @overload
    def __round__(self, ndigits: int) -> Auto:
        return around(self, ndigits)

    @inline
    def conjugate(self) -> Auto:
        return conjugate(self)

    @property
    @inline
    def real(self) -> Auto:
        return real_part(self)

    @property
    @inline
    def imag(self) -> Auto:
        return imaginary_part(self)

    @property
    def dtype(self) -> Auto:
        return dtype(dtype_of(self))

    @property
    def shape(self) -> tuple[()]:
        return ()

    @property
    def ndim(self) -> int:
        return 0

    @property
    def size(self) -> int:
        return 1


class Elements[T]:
    _array: Array[T]
    _index: Word

    @inline
    def __init__(self, array: Array[T]) -> None:
        self._array = array
        self._index = -1

    @inline
    def __iter__(self) -> Elements[T]:
        return self

    @inline
    def __advance__(self) -> bool:
        self._index = wrapping_add(self._index, 1)
        return self._index < self._array._n0

    @inline
    def __current__(self) -> Auto:
        return read(self._array, wrapping_mul(self._index, self._array._s0))
