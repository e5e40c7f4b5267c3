"""Elements and views. The compiler chooses among these by the subscript, which is a fixed tuple."""

from typing import NoReturn

from _array.dtypes import convert, item_size, load, store
from _array.elements import read, typed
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
    stride_of,
    without_axes,
)
from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error, raise_index_error, raise_type_error
from _builtins.indexing import resolve_slice
from _builtins.words import raise_big_index
from _intrinsics import (
    Word,
    ArrayLike,
    Auto,
    blank,
    checks_enabled,
    cold,
    dtype_of,
    each,
    fused,
    inline,
    is_small,
    is_array,
    is_fixed_tuple,
    keep_alive,
    outlined,
    python_scalar,
    rank_of,
    raw_shift_right,
    same_type,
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
    """With no branch but the check, so that what does not vary in a loop can be moved out."""
    found = wrapping_add(index, extent & raw_shift_right(index, 63))
    if checks_enabled() and unlikely(not unsigned_less(found, extent)):
        _raise_out_of_bounds(index, extent, axis)
    return found


@cold
def _raise_out_of_bounds(index: int, extent: int, axis: int) -> NoReturn:
    if not is_small(index):
        raise_big_index(index, extent, axis)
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
def _header[H](a: Strided, kept: H) -> Auto:
    """The address, the rank, then the extent and stride of four axes. In loops it is kept."""
    if kept is None:
        return a._data, a._ndim, a._n0, a._s0, a._n1, a._s1, a._n2, a._s2, a._n3, a._s3
    else:
        return kept


@inline
def _offset[A, H, Ks](a: A, header: H, key: Ks) -> int:
    if rank_of(A) < 0 and checks_enabled() and unlikely(header[1] != len(key)):
        raise_wrong_rank(header[1], len(key))
    offset = 0
    for index, axis, extent, stride in each(key, (0, 1, 2, 3), header[2::2], header[3::2]):
        offset = wrapping_add(offset, wrapping_mul(position(index, extent, axis), stride))
    axis = INLINE_AXES
    for index in each(key[4:]):
        offset += position(index, extent_of(a, axis), axis) * stride_of(a, axis)
        axis += 1
    return offset


@inline
def element[A, H, Ks](a: ArrayLike[A], kept: H, key: Ks) -> Auto:
    header = _header(a, kept)
    value = load(dtype_of(A), header[0], _offset(a, header, key))
    keep_alive(a._owner)
    return value


@inline
def set_element[A, H, Ks, V](a: ArrayLike[A], kept: H, key: Ks, value: V) -> None:
    if unlikely(not a._writable):
        raise_read_only()
    header = _header(a, kept)
    offset = _offset(a, header, key)
    if is_array(value):
        if value._ndim != 0:
            raise_value_error("setting an array element with a sequence.")
        store(header[0], offset, convert(read(value, 0), dtype_of(A)))
    else:
        store(header[0], offset, convert(value, dtype_of(A)))
    keep_alive(a._owner)


@inline
def copy_item[S, A, H, Ks](source: S, a: ArrayLike[A], kept: H, key: Ks) -> None:
    """`a[key] = b[other]`, where neither rank is known and both keys are integers."""
    b, b_kept, other = source
    if unlikely(_header(b, b_kept)[1] != len(other) or _header(a, kept)[1] != len(key)):
        _copy_view(a, key, b, other)
    else:
        set_element(a, kept, key, element(b, b_kept, other))


@outlined
def _copy_view[A, Ks, B, Os](a: A, key: Ks, b: B, other: Os) -> None:
    set_view(a, key, view(b, other))


@inline
def row[A, H, Ks, N](a: ArrayLike[A], kept: H, key: Ks, may_be_number: N) -> Auto:
    """`a[i]`. It lets no header escape, so that a row in a loop needs no allocation."""
    data, ndim, n0, s0, n1, s1, n2, s2, n3, s3 = _header(a, kept)
    if rank_of(A) < 0 and unlikely(ndim == 0):
        raise_wrong_rank(0, 1)
    made = blank(Array[dtype_of(A)])
    made._data = wrapping_add(data, wrapping_mul(position(key[0], n0, 0), s0))
    made._owner = a._owner
    made._itemsize = item_size(dtype_of(A))
    made._writable = a._writable
    made._ndim = wrapping_add(ndim, -1)
    made._n0, made._s0 = n1, s1
    if rank_of(A) < 0 or rank_of(A) > 2:
        made._n1, made._s1, made._n2, made._s2 = n2, s2, n3, s3
    if may_be_number is not None and unlikely(ndim == 1):
        storage = _snapshot(a._owner, made._data, a._itemsize)
        made._owner = storage
        made._data = items_address(storage)
    if (rank_of(A) < 0 or rank_of(A) > INLINE_AXES) and unlikely(ndim > INLINE_AXES):
        made._n3, made._s3, made._more = _without_first(unchecked_cast(a._more, Buffer[Word]))
    return made


@outlined
def _snapshot(owner: object, start: int, size: int) -> Buffer[UInt64]:
    """An array that stands for an element must not see later changes."""
    storage = Buffer[UInt64].allocate(2)
    copy_strided(items_address(storage), 0, size, start, 0, size, 1, 1, size)
    return storage


@cold
def _without_first(more: Buffer[Word]) -> tuple[int, int, Buffer[Word]]:
    rest = Buffer[Word].allocate(more._capacity)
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
        if is_array(part) and same_type(dtype_of(part), bool):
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


def view[T, Ks](a: ArrayLike[Array[T]], key: Ks) -> Array[T]:
    made = _select(a, key)
    return typed(copied(made) if made._ndim == 0 else made, T)


@fused
def set_view[T, Ks, V](a: ArrayLike[Array[T]], key: Ks, value: V) -> None:
    assign(typed(_select(a, key), T), value)


@inline
@python_scalar
def extent_at(a: ArrayLike[Strided], axis: int) -> int:
    """`a.shape[axis]`."""
    if axis < 0:
        axis += a._ndim
    if unlikely(not unsigned_less(axis, a._ndim)):
        raise_index_error("tuple index out of range")
    return a._extent(axis)


def as_number[T](a: ArrayLike[Array[T]]) -> T:
    """For an array that stands for the number that NumPy would have given."""
    if a._ndim != 0:
        raise_type_error("only 0-dimensional arrays can be converted to Python scalars")
    return read(a, 0)


@inline
def with_shape[T, Es](a: ArrayLike[Array[T]], extents: Es) -> Array[T]:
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
