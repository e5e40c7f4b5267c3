"""Elements and views. The compiler chooses among these by the subscript, which is a fixed tuple."""

from typing import NoReturn

from _array.dtypes import convert
from _array.elements import read, typed, write
from _array.formula import assign
from _array.nest import copied
from _array.strided import (
    INLINE_AXES,
    Strided,
    add_axes,
    add_axis,
    extent_of,
    items_address,
    raise_read_only,
    shape_text,
    size_of,
    stride_of,
    without_axes,
)
from _builtins.buffer import Buffer
from _builtins.checks import raise_index_error, raise_type_error
from _builtins.indexing import resolve_slice
from _intrinsics import (
    Auto,
    blank,
    checks_enabled,
    cold,
    dtype_of,
    each,
    fused,
    inline,
    is_array,
    is_fixed_tuple,
    outlined,
    rank_of,
    unchecked_cast,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
)
from _runtime.array import copy_strided
from postyp import Array, UInt64


class Slice:
    """`start:stop:step` in a key is `(Slice, start, stop, step)`."""


class Ellipsis:
    """`...` in a key."""


def slice_part(part: slice) -> Auto:
    return (Slice,) + part._parts()


@inline
def position(index: int, extent: int, axis: int) -> int:
    """One comparison when the index is in range and not negative."""
    if checks_enabled():
        if unlikely(not unsigned_less(index, extent)):
            from_end = wrapping_add(index, extent)
            if unlikely(not unsigned_less(from_end, extent)):
                _raise_out_of_bounds(index, extent, axis)
            return from_end
    elif unlikely(index < 0):
        return wrapping_add(index, extent)
    return index


@cold
def _raise_out_of_bounds(index: int, extent: int, axis: int) -> NoReturn:
    raise IndexError(f"index {index} is out of bounds for axis {axis} with size {extent}")


@cold
def raise_wrong_rank(ndim: int, count: int) -> NoReturn:
    if count > ndim:
        raise IndexError(
            f"too many indices for array: array is {ndim}-dimensional, but {count} were indexed"
        )
    raise TypeError(
        f"an array of rank {ndim} is used where postc took its rank for {count};"
        " declare the rank, as in Array[Float64, Shape[None, None]]"
    )


@inline
def _offset[A, Ks](a: A, key: Ks) -> int:
    if rank_of(A) < 0 and checks_enabled():
        if unlikely(a._ndim != len(key)):
            raise_wrong_rank(a._ndim, len(key))
    offset = 0
    axis = 0
    for index in each(key):
        steps = position(index, a._extent(axis), axis)
        offset = wrapping_add(offset, wrapping_mul(steps, a._stride(axis)))
        axis = wrapping_add(axis, 1)
    return offset


@inline
def element[A, Ks](a: A, key: Ks) -> Auto:
    return read(a, _offset(a, key))


@inline
def set_element[A, Ks, V](a: A, key: Ks, value: V) -> None:
    if unlikely(not a._writable):
        raise_read_only()
    offset = _offset(a, key)
    if is_array(value):
        if size_of(value) != 1:
            raise ValueError("setting an array element with a sequence.")
        write(a, offset, convert(read(value, 0), dtype_of(A)))
    else:
        write(a, offset, convert(value, dtype_of(A)))


@inline
def copy_item[S, A, Ks](source: S, a: A, key: Ks) -> None:
    """`a[key] = b[other]`, where neither rank is known and both keys are integers."""
    b, other = source
    if unlikely(b._ndim != len(other) or a._ndim != len(key)):
        set_view(a, key, view(b, other))
    else:
        set_element(a, key, element(b, other))


@inline
def row[A, Ks](a: A, key: Ks) -> Auto:
    """`a[i]`. It lets no header escape, so that a row in a loop needs no allocation."""
    if rank_of(A) < 0 and unlikely(a._ndim == 0):
        raise_wrong_rank(0, 1)
    made = blank(Array[dtype_of(A)])
    made._data = wrapping_add(a._data, wrapping_mul(position(key[0], a._n0, 0), a._s0))
    made._owner = a._owner
    made._itemsize = a._itemsize
    made._writable = a._writable
    made._ndim = wrapping_add(a._ndim, -1)
    made._n0, made._s0 = a._n1, a._s1
    if not 0 <= rank_of(A) <= 2:
        made._n1, made._s1 = a._n2, a._s2
        made._n2, made._s2 = a._n3, a._s3
    if rank_of(A) < 0 and unlikely(a._ndim == 1):
        made._owner, made._data = _snapshot(a._owner, made._data, a._itemsize)
    if not 0 <= rank_of(A) <= INLINE_AXES and unlikely(a._ndim > INLINE_AXES):
        made._n3, made._s3, made._more = _without_first(unchecked_cast(a._more, Buffer[int]))
    return made


@outlined
def _snapshot(owner: object, start: int, size: int) -> tuple[object, int]:
    """An array that stands for an element must not see later changes."""
    storage = Buffer[UInt64].allocate(2)
    copy_strided(items_address(storage), 0, size, start, 0, size, 1, 1, size)
    return storage, items_address(storage)


@cold
def _without_first(more: Buffer[int]) -> tuple[int, int, Buffer[int]]:
    rest = Buffer[int].allocate(more._capacity)
    rest.copy_from(0, more, 2, more._capacity - 2)
    return more.get(0), more.get(1), rest


def take_index(made: Strided, a: Strided, axis: int, index: int) -> None:
    made._data += position(index, extent_of(a, axis), axis) * stride_of(a, axis)


def take_slice(
    made: Strided, a: Strided, axis: int, start: int | None, stop: int | None, step: int | None
) -> None:
    first, steps, count = resolve_slice(start, stop, step, extent_of(a, axis))
    if count > 0:
        made._data += first * stride_of(a, axis)
    add_axis(made, count, stride_of(a, axis) * (steps if count > 1 else 1))


def take_part[P](made: Strided, a: Strided, axis: int, part: P, unnamed: int) -> int:
    """Applies a part of a key that is no array. Returns the next axis of `a`."""
    if part is None:
        add_axis(made, 1, 0)
        return axis
    elif isinstance(part, int):
        take_index(made, a, axis, part)
        return axis + 1
    elif is_fixed_tuple(part):
        take_slice(made, a, axis, *part[1:])
        return axis + 1
    else:
        add_axes(made, a, axis, axis + unnamed)
        return axis + unnamed


def unnamed_axes[Ks](a: Strided, key: Ks) -> int:
    """How many axes `...` stands for."""
    count = 0
    for part in each(key):
        if is_array(part) and isinstance(read(part, 0), bool):
            count += part._ndim
        elif is_array(part) or isinstance(part, int) or is_fixed_tuple(part):
            count += 1
    if count > a._ndim:
        raise_wrong_rank(a._ndim, count)
    return a._ndim - count


def _select[Ks](a: Strided, key: Ks) -> Strided:
    made, unnamed, axis = without_axes(a), unnamed_axes(a, key), 0
    for part in each(key):
        axis = take_part(made, a, axis, part, unnamed)
    add_axes(made, a, axis, a._ndim)
    return made


def view[T, Ks](a: Array[T], key: Ks) -> Array[T]:
    made = _select(a, key)
    return typed(copied(made) if made._ndim == 0 else made, T)


@fused
def set_view[T, Ks, V](a: Array[T], key: Ks, value: V) -> None:
    assign(typed(_select(a, key), T), value)


@inline
def extent_at(a: Strided, axis: int) -> int:
    """`a.shape[axis]`."""
    if axis < 0:
        axis += a._ndim
    if unlikely(not unsigned_less(axis, a._ndim)):
        raise_index_error("tuple index out of range")
    return a._extent(axis)


def as_number[T](a: Array[T]) -> T:
    """For an array that stands for the number that NumPy would have given."""
    if a._ndim != 0:
        raise_type_error("only 0-dimensional arrays can be converted to Python scalars")
    return read(a, 0)


@inline
def with_shape[T, Es](a: Array[T], extents: Es) -> Array[T]:
    """Checks an array against a declared shape, whose extents are ints or None."""
    matches = a._ndim == len(extents)
    axis = 0
    for extent in each(extents):
        if extent is not None:
            matches = matches and a._extent(axis) == extent
        axis += 1
    if unlikely(not matches):
        _raise_wrong_shape(a, extents)
    return a


@cold
def _raise_wrong_shape[Es](a: Strided, extents: Es) -> NoReturn:
    raise ValueError(f"expected an array of shape {extents}, not {shape_text(a, ', ')}")
