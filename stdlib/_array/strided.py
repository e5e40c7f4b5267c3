"""The header of every array, and all that can be done with one without knowing its dtype."""

from __future__ import annotations

from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error
from _builtins.objects import PlainObject
from _intrinsics import (
    Word,
    ArrayLike,
    address,
    cold,
    inline,
    mul_overflows,
    named,
    outlined,
    unchecked_cast,
)
from _runtime.numbers import pointer_size
from _runtime.objects import clone
from postyp import UInt64

MOST_AXES = 64
# Axes beyond these are in a buffer; these are fields, which can become registers.
INLINE_AXES = 4


@named("AxisError")
class AxisError(ValueError, IndexError):
    pass


class Strided:
    """Element (i, j, ...) is at `_data + i * _s0 + j * _s1 + ...`. Only new headers change."""

    _data: Word
    _owner: object  # keeps the elements alive; None if someone else does
    _itemsize: Word
    _writable: bool
    _ndim: Word
    _n0: Word
    _s0: Word
    _n1: Word
    _s1: Word
    _n2: Word
    _s2: Word
    _n3: Word
    _s3: Word
    _more: Buffer[Word] | None  # the extent and stride of each further axis

    @inline
    def _extent(self, axis: int) -> int:
        if axis < 2:
            return self._n0 if axis == 0 else self._n1
        if axis < INLINE_AXES:
            return self._n2 if axis == 2 else self._n3
        return unchecked_cast(self._more, Buffer[Word]).get(2 * (axis - INLINE_AXES))

    @inline
    def _stride(self, axis: int) -> int:
        if axis < 2:
            return self._s0 if axis == 0 else self._s1
        if axis < INLINE_AXES:
            return self._s2 if axis == 2 else self._s3
        return unchecked_cast(self._more, Buffer[Word]).get(2 * (axis - INLINE_AXES) + 1)


@outlined
def extent_of(a: Strided, axis: int) -> int:
    return a._extent(axis)


@outlined
def stride_of(a: Strided, axis: int) -> int:
    return a._stride(axis)


@outlined
def set_axis(a: Strided, axis: int, extent: int, stride: int) -> None:
    if axis == 0:
        a._n0, a._s0 = extent, stride
    elif axis == 1:
        a._n1, a._s1 = extent, stride
    elif axis == 2:
        a._n2, a._s2 = extent, stride
    elif axis == 3:
        a._n3, a._s3 = extent, stride
    else:
        _set_further_axis(a, axis, extent, stride)


@cold
def _set_further_axis(a: Strided, axis: int, extent: int, stride: int) -> None:
    if axis >= MOST_AXES:
        raise_value_error("maximum supported dimension for an ndarray is currently 64")
    more = a._more
    if more is None:
        more = Buffer[Word].allocate(2 * (MOST_AXES - INLINE_AXES))
        a._more = more
    more.set(2 * (axis - INLINE_AXES), extent)
    more.set(2 * (axis - INLINE_AXES) + 1, stride)


@outlined
def add_axis(a: Strided, extent: int, stride: int) -> None:
    set_axis(a, a._ndim, extent, stride)
    a._ndim += 1


@outlined
def add_axes(made: Strided, a: Strided, first: int, stop: int) -> None:
    for axis in range(first, stop):
        add_axis(made, extent_of(a, axis), stride_of(a, axis))


@outlined
def without_axes(a: Strided) -> Strided:
    """A new header for the first element of `a`, to which axes can be added."""
    made = unchecked_cast(clone(unchecked_cast(a, PlainObject)), Strided)
    made._ndim = 0
    made._more = None
    return made


def same_view(a: Strided) -> Strided:
    made = without_axes(a)
    add_axes(made, a, 0, a._ndim)
    return made


def extents_of(a: ArrayLike[Strided]) -> list[int]:
    return [extent_of(a, axis) for axis in range(a._ndim)]


@outlined
def size_of(a: Strided) -> int:
    size = 1
    for axis in range(a._ndim):
        size *= a._extent(axis)
    return size


@outlined
def have_same_shape(a: Strided, b: Strided) -> bool:
    if a._ndim != b._ndim:
        return False
    for axis in range(a._ndim):
        if a._extent(axis) != b._extent(axis):
            return False
    return True


@outlined
def is_contiguous(a: Strided, fortran: bool = False) -> bool:
    expected = a._itemsize
    for step in range(a._ndim):
        axis = step if fortran else a._ndim - 1 - step
        extent = a._extent(axis)
        if extent != 1 and a._stride(axis) != expected:
            return size_of(a) == 0
        expected *= extent
    return True


def items_address[O](holder: O) -> int:
    """Where the items of a `Buffer` or `bytes` start: after the header and the count."""
    return address(holder) + 2 * pointer_size() + 8


def give_storage(made: Strided, order: list[int] | None = None) -> None:
    """Gives a header its strides, and elements with no value yet. The innermost axis is first."""
    size = made._itemsize
    is_empty = False
    for step in range(made._ndim):
        axis = made._ndim - 1 - step if order is None else order[step]
        extent = extent_of(made, axis)
        if extent < 0 or mul_overflows(size, extent):
            _raise_bad_extent(extent)
        set_axis(made, axis, extent, size)
        if extent == 0:
            is_empty = True
        else:
            size *= extent
    storage = Buffer[UInt64].allocate(0 if is_empty else (size - 1) // 8 + 1)
    made._owner = storage
    made._data = items_address(storage)
    made._writable = True


@cold
def _raise_bad_extent(extent: int) -> NoReturn:
    if extent < 0:
        raise ValueError("negative dimensions are not allowed")
    raise ValueError(
        "array is too big; `arr.size * arr.dtype.itemsize` is larger than the maximum"
        " possible size."
    )


def give_shape(made: Strided, extents: list[int], fortran: bool = False) -> None:
    for extent in extents:
        add_axis(made, extent, 0)
    give_storage(made, list(range(made._ndim)) if fortran else None)


def new_like(a: Strided, extents: list[int]) -> Strided:
    """A new array with the dtype of `a`."""
    made = without_axes(a)
    give_shape(made, extents)
    return made


def byte_span(a: Strided) -> tuple[int, int]:
    """The lowest address in the array, and the one after its highest."""
    low, high = a._data, a._data + a._itemsize
    for axis in range(a._ndim):
        extent = extent_of(a, axis)
        if extent == 0:
            return 0, 0
        reach = (extent - 1) * stride_of(a, axis)
        low += min(reach, 0)
        high += max(reach, 0)
    return low, high


def may_overlap(a: Strided, b: Strided) -> bool:
    a_low, a_high = byte_span(a)
    b_low, b_high = byte_span(b)
    return a_low < b_high and b_low < a_high


def is_same_view(a: Strided, b: Strided) -> bool:
    if a._data != b._data or a._itemsize != b._itemsize or not have_same_shape(a, b):
        return False
    for axis in range(a._ndim):
        if stride_of(a, axis) != stride_of(b, axis):
            return False
    return True


def checked_axis(axis: int, ndim: int) -> int:
    if not -ndim <= axis < ndim:
        _raise_bad_axis(axis, ndim)
    return axis + ndim if axis < 0 else axis


@cold
def _raise_bad_axis(axis: int, ndim: int) -> NoReturn:
    raise AxisError(f"axis {axis} is out of bounds for array of dimension {ndim}")


@cold
def extents_text(extents: list[int], separator: str = ",") -> str:
    text = ""
    for extent in extents:
        text += (separator if text else "") + str(extent)
    return f"({text},)" if len(extents) == 1 else f"({text})"


@cold
def shape_text(a: Strided, separator: str = ",") -> str:
    return extents_text(extents_of(a), separator)


@cold
def raise_read_only() -> NoReturn:
    raise ValueError("assignment destination is read-only")


def flat_offset(a: ArrayLike[Strided], index: int) -> int:
    """The offset of the element that is at `index` in C's order."""
    offset = 0
    for axis in range(a._ndim - 1, -1, -1):
        index, own = divmod(index, extent_of(a, axis))
        offset += own * stride_of(a, axis)
    return offset
