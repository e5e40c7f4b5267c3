"""The array class. Its operators are in elementwise.py, and its other methods in methods.py."""

from __future__ import annotations

from _array.buffers import array_from_python, array_to_python
from _array.creation import array, zeros_like
from _array.dtypes import dtype, part_type
from _array.elements import new_header, read
from _array.elementwise import absolute, floor_divide, remainder
from _array.indexing import as_number, raise_wrong_rank, row
from _array.printing import array_repr, array_str
from _array.shaping import ravel, reversed_axes
from _array.strided import (
    Strided,
    add_axes,
    is_contiguous,
    size_of,
)
from _builtins.checks import raise_type_error, raise_value_error
from _builtins.mixins import Unhashable
from _intrinsics import (
    Word,
    ArrayLike,
    Auto,
    dtype_of,
    inline,
    is_complex,
    is_integer,
    map_each,
    named,
    observe,
    rank_of,
    ranked,
    unlikely,
    wrapping_add,
)
from _numpy_scalars import Elements
from _python.objects import PyObject
from postyp import Array


@inline
def _extent(axis: int, a: Strided) -> int:
    return a._extent(axis)


@inline
def _stride(axis: int, a: Strided) -> int:
    return a._stride(axis)


@inline
def per_axis[F, A, X](function: F, a: A, extra: X) -> Auto:
    """`function(axis, extra)` for each axis: a fixed tuple, if the rank is known."""
    if 0 <= rank_of(A) and rank_of(A) <= 8:
        return map_each(function, (0, 1, 2, 3, 4, 5, 6, 7)[: rank_of(A)], extra)
    else:
        return tuple([function(axis, extra) for axis in range(a._ndim)])


class ndarray[T, R](Strided, Unhashable):
    """`R` is what is known of the shape. The class has no fields, so that `R` changes nothing."""

    def _to_python(self) -> PyObject:
        return array_to_python(self)

    @staticmethod
    def _from_python[A](value: PyObject, kind: type[A]) -> A:
        return array_from_python(value, kind)

    @property
    @inline
    def shape(self) -> Auto:
        return per_axis(_extent, self, self)

    @property
    def strides(self) -> Auto:
        return per_axis(_stride, self, self)

    @property
    @inline
    def ndim(self) -> int:
        return self._ndim

    @property
    @inline
    def size(self) -> int:
        return self._n0 if rank_of(self) == 1 else size_of(self)

    @property
    def itemsize(self) -> int:
        return self._itemsize

    @property
    def nbytes(self) -> int:
        return size_of(self) * self._itemsize

    @property
    def dtype(self) -> dtype[T]:
        return dtype(T)

    @property
    def flags(self) -> Flags:
        return Flags(self)

    @property
    def ctypes(self) -> ForC:
        return ForC(self)

    @property
    def T(self) -> Auto:
        return ranked(reversed_axes(self), dtype_of(self), rank_of(self))

    @property
    def flat(self) -> Auto:
        """It may be a copy, so it is only for reading."""
        made = ravel(self)
        made._writable = made._writable and is_contiguous(self)
        return made

    @property
    def real(self) -> Auto:
        if is_complex(dtype_of(self)):
            return ranked(_part(self, 0), part_type(dtype_of(self)), rank_of(self))
        else:
            return self

    @real.setter
    def real[V](self, value: V) -> None:
        self.real[...] = value

    @property
    def imag(self) -> Auto:
        if is_complex(dtype_of(self)):
            return ranked(_part(self, 1), part_type(dtype_of(self)), rank_of(self))
        else:
            made = zeros_like(self)
            made._writable = False
            return made

    @imag.setter
    def imag[V](self, value: V) -> None:
        self.imag[...] = value

    @inline
    def __len__(self) -> int:
        if rank_of(self) <= 0 and unlikely(self._ndim == 0):
            raise_type_error("len() of unsized object")
        return self._n0

    def __getitem__(self, index: int) -> Auto:
        return self[index]

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Auto:
        return self[start:stop:step]

    # These two let an array pass for a `Sequence`, as it does under CPython until they are called.
    def index[Ts](self, *args: Ts) -> int:
        raise AttributeError("'numpy.ndarray' object has no attribute 'index'")

    def count[V](self, value: V) -> int:
        raise AttributeError("'numpy.ndarray' object has no attribute 'count'")

    def __setitem__[V](self, index: int, value: V) -> None:
        self[index] = value

    @inline
    def __iter__(self) -> Auto:
        if rank_of(self) > 1:
            return rows(self)
        else:
            if rank_of(self) != 1 and unlikely(self._ndim != 1):
                if self._ndim == 0:
                    raise_type_error("iteration over a 0-d array")
                raise_wrong_rank(self._ndim, 1)
            return Elements(self)

    def __reversed__(self) -> Auto:
        return self[::-1].__iter__()

    def __contains__[V](self, value: V) -> bool:
        return (self == value).any()

    def __bool__(self) -> bool:
        if size_of(self) != 1:
            raise_value_error(_ambiguity(size_of(self)))
        return bool(read(self, 0))

    def __int__(self) -> int:
        return int(as_number(self))

    def _is_index(self) -> bool:
        return is_integer(dtype_of(self)) and self._ndim == 0

    def __index__(self) -> int:
        if not self._is_index():
            raise_type_error("only integer scalar arrays can be converted to a scalar index")
        return int(read(self, 0))

    def __float__(self) -> float:
        return float(as_number(self))

    def __complex__(self) -> complex:
        return complex(as_number(self))

    def __round__[N](self, ndigits: N = None) -> Auto:
        if ndigits is None:
            return round(as_number(self))
        else:
            return round(as_number(self), ndigits)

    def __abs__(self) -> Auto:
        return absolute(self)

    def __divmod__[V](self, other: V) -> Auto:
        return floor_divide(self, other), remainder(self, other)

    def __copy__(self) -> Auto:
        return array(self)

    def __str__(self) -> str:
        return array_str(self)

    def __repr__(self) -> str:
        return array_repr(self)

    def __format__(self, spec: str) -> str:
        if rank_of(self) <= 0 and self._ndim == 0:
            return format(read(self, 0), spec)
        if spec:
            raise_type_error("unsupported format string passed to numpy.ndarray.__format__")
        return array_str(self)


def _ambiguity(size: int) -> str:
    if size == 0:
        return (
            "The truth value of an empty array is ambiguous."
            " Use `array.size > 0` to check that an array is not empty."
        )
    return (
        "The truth value of an array with more than one element is ambiguous."
        " Use a.any() or a.all()"
    )


def _part[T](a: Array[T], index: int) -> Strided:
    made = new_header(part_type(T))
    made._data = a._data + index * made._itemsize
    made._owner = a._owner
    made._writable = a._writable
    add_axes(made, a, 0, a._ndim)
    return made


@named("_ctypes")
class ForC:
    """It asks the C type to make the pointer, so that arrays do not need `ctypes`."""

    _array: Strided

    def __init__(self, array: Strided) -> None:
        self._array = array

    @property
    def data(self) -> int:
        observe(self._array, "address")
        return self._array._data

    def data_as[K](self, obj: K) -> Auto:
        return obj._aimed_at(self._array._data, self._array)


class Flags:
    _array: Strided

    def __init__(self, array: Strided) -> None:
        self._array = array

    @property
    def c_contiguous(self) -> bool:
        return is_contiguous(self._array)

    @property
    def f_contiguous(self) -> bool:
        return is_contiguous(self._array, True)

    @property
    def writeable(self) -> bool:
        return self._array._writable

    @writeable.setter
    def writeable(self, value: bool) -> None:
        if value and not self._array._writable:
            raise_value_error("cannot set WRITEABLE flag to True of this array")
        self._array._writable = value

    def __getitem__(self, name: str) -> bool:
        if name == "C_CONTIGUOUS" or name == "C":
            return self.c_contiguous
        if name == "F_CONTIGUOUS" or name == "F":
            return self.f_contiguous
        if name == "WRITEABLE" or name == "W":
            return self.writeable
        raise KeyError("Unknown flag")


class Rows[A]:
    _array: A
    _index: Word

    @inline
    def __init__(self, array: A) -> None:
        self._array = array
        self._index = -1

    @inline
    def __iter__(self) -> Rows[A]:
        return self

    @inline
    def __advance__(self) -> bool:
        self._index = wrapping_add(self._index, 1)
        return self._index < len(self._array)

    @inline
    def __current__(self) -> Auto:
        made = row(self._array, None, (self._index,), True if rank_of(A) < 0 else None)
        return ranked(made, dtype_of(A), rank_of(A) - 1)


@inline
def rows[A](a: ArrayLike[A]) -> Rows[A]:
    return Rows(a)
