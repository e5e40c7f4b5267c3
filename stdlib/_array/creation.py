"""The functions that make arrays."""

from math import nan
from typing import NoReturn

from _array.dtypes import cast, chosen_type, convert
from _array.elements import new_array, new_header, new_vector, put, read, typed
from _array.elementwise import power
from _array.formula import as_array, as_type, assign, packed
from _array.ndarray import rows
from _array.nest import contiguous, copied, copy_elements, memory_order
from _array.shaping import reversed_axes
from _array.scalars import python_number
from _array.strided import (
    Strided,
    add_axes,
    add_axis,
    extent_of,
    extents_of,
    extents_text,
    give_storage,
    is_contiguous,
    items_address,
    size_of,
    without_axes,
)
from _builtins.bytes import new_bytes
from _builtins.checks import raise_value_error
from _intrinsics import (
    ArrayLike,
    Auto,
    DtypeLike,
    StaticFlag,
    cold,
    dtype_of,
    fits,
    is_array,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_union,
    keep_alive,
    python_scalar,
    rank_of,
    ranked,
    same_type,
    static_error,
    type_of,
    visit,
    wrapping_add,
    wrapping_mul,
)
from _runtime import libm
from _runtime.array import copy_strided, zero_bytes
from postyp import Array
from _builtins.bytearray import Lease


def index_of[N](number: N) -> int:
    return number.__index__()


def as_extents[S](shape: S) -> list[int]:
    """From an int or a sequence of them."""
    if rank_of(shape) == 0:
        return [index_of(shape)]
    elif is_fixed_tuple(shape) and len(shape) == 0:
        return list[int]()
    else:
        return [extent.__index__() for extent in shape]


def shaped[T, S](made: Strided, kind: type[T], shape: S) -> Auto:
    """The array, with the rank that a `shape` argument shows."""
    if is_fixed_tuple(shape):
        return ranked(made, T, len(shape))
    else:
        return ranked(made, T, 1 if rank_of(shape) == 0 else -1)


def is_fortran(order: str) -> bool:
    if order != "C" and order != "F":
        raise_value_error("only 'C' or 'F' order is permitted")
    return order == "F"


def _cleared(made: Strided) -> None:
    zero_bytes(made._data, size_of(made) * made._itemsize)
    keep_alive(made)


def empty[S, D](shape: S, dtype: DtypeLike[D] = None, order: str = "C") -> Auto:
    kind = chosen_type(dtype, float)
    return shaped(new_array(kind, as_extents(shape), is_fortran(order)), kind, shape)


def zeros[S, D](shape: S, dtype: DtypeLike[D] = None, order: str = "C") -> Auto:
    made = empty(shape, dtype, order)
    _cleared(made)
    return made


def full[S, V, D](shape: S, fill_value: V, dtype: DtypeLike[D] = None, order: str = "C") -> Auto:
    made = empty(shape, chosen_type(dtype, dtype_of(fill_value)), order)
    assign(made, fill_value)
    return made


def ones[S, D](shape: S, dtype: DtypeLike[D] = None, order: str = "C") -> Auto:
    kind = chosen_type(dtype, float)
    return full(shape, cast(1, kind), kind, order)


def _like[T](model: Strided, kind: type[T]) -> Array[T]:
    made = new_header(T)
    add_axes(made, model, 0, model._ndim)
    give_storage(made, memory_order([model], model._ndim))
    return made


def empty_like[A, D, S](a: ArrayLike[A], dtype: DtypeLike[D] = None, *, shape: S = None) -> Auto:
    kind = chosen_type(dtype, dtype_of(a))
    if shape is None:
        return ranked(_like(as_array(a), kind), kind, rank_of(a))
    else:
        return empty(shape, kind)


def zeros_like[A, D, S](a: ArrayLike[A], dtype: DtypeLike[D] = None, *, shape: S = None) -> Auto:
    made = empty_like(a, dtype, shape=shape)
    _cleared(made)
    return made


def full_like[A, V, D, S](
    a: ArrayLike[A], fill_value: V, dtype: DtypeLike[D] = None, *, shape: S = None
) -> Auto:
    made = empty_like(a, dtype, shape=shape)
    assign(made, fill_value)
    return made


def ones_like[A, D, S](a: ArrayLike[A], dtype: DtypeLike[D] = None, *, shape: S = None) -> Auto:
    return full_like(a, cast(1, chosen_type(dtype, dtype_of(a))), dtype, shape=shape)


def eye[D](N: int, M: int | None = None, k: int = 0, dtype: DtypeLike[D] = None) -> Auto:
    columns = N if M is None else M
    made = zeros((N, columns), dtype)
    for row in range(max(0, -k), min(N, columns - k)):
        put(made, row * columns + row + k, cast(1, dtype_of(made)))
    return made


def identity[D](n: int, dtype: DtypeLike[D] = None) -> Auto:
    return eye(n, dtype=dtype)


def arange[A, B, C, D](start: A, stop: B = None, step: C = 1, dtype: DtypeLike[D] = None) -> Auto:
    if stop is None:
        return arange(0, start, step, dtype)
    elif is_float(dtype_of(start)) or is_float(dtype_of(stop)) or is_float(dtype_of(step)):
        return _float_range(float(start), float(stop), float(step), chosen_type(dtype, float))
    else:
        return _integer_range(int(start), int(stop), int(step), chosen_type(dtype, int))


def _integer_range[T](start: int, stop: int, step: int, kind: type[T]) -> Auto:
    if step == 0:
        raise ZeroDivisionError("division by zero")
    made = new_vector(T, len(range(start, stop, step)))
    for index in range(made._n0):
        put(made, index, cast(wrapping_add(start, wrapping_mul(index, step)), T))
    return ranked(made, T, 1)


def _float_range[T](start: float, stop: float, step: float, kind: type[T]) -> Auto:
    length = libm.ceil((stop - start) / step)
    if length != length:
        raise_value_error("arange: cannot compute length")
    if length >= 9e18:
        raise_value_error("Maximum allowed size exceeded")
    made = new_vector(T, int(max(length, 0.0)))
    # As in NumPy, the step is the difference of the first two elements.
    first = cast(start, T)
    difference = cast(start + step, T) - first
    for index in range(made._n0):
        put(made, index, cast(first + cast(index, T) * difference, T))
    return ranked(made, T, 1)


def linspace[R, D](
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    retstep: StaticFlag[R] = None,
    dtype: DtypeLike[D] = None,
) -> Auto:
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    made = ranked(new_vector(float, num), float, 1)
    step = (stop - start) / max(num - 1 if endpoint else num, 1)
    for index in range(num):
        put(made, index, index * step + start)
    if endpoint and num > 1:
        put(made, num - 1, stop)
    if is_integer(chosen_type(dtype, float)):
        for index in range(num):
            made[index] = libm.floor(made[index])
    if retstep is None:
        return asarray(made, dtype)
    else:
        return asarray(made, dtype), step if num > int(endpoint) else nan


def logspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, base: float = 10.0
) -> Auto:
    return power(base, linspace(start, stop, num, endpoint))


def _measure[X](x: X, extents: list[int]) -> None:
    """The shape that the first item at each depth suggests."""
    if is_union(x):
        visit(x, None, _measure, extents)
    elif is_array(x):
        extents.extend(extents_of(x))
    elif rank_of(x) != 0:
        extents.append(len(x))
        for item in x:
            _measure(item, extents)
            break


def _store_nested[X, T](x: X, made: Array[T], axis: int, at: int) -> int:
    """Stores `x` from element `at` on. Returns the element after it."""
    if is_union(x):
        return visit(x, int, _store_nested, made, axis, at)
    elif is_array(x):
        return _store_array(as_type(x, T), made, axis, at)
    elif rank_of(x) != 0:
        if axis >= made._ndim or len(x) != extent_of(made, axis):
            _raise_ragged(made, axis)
        for item in x:
            at = _store_nested(item, made, axis + 1, at)
        return at
    else:
        if axis != made._ndim:
            _raise_ragged(made, axis)
        put(made, at, convert(x, T))
        return at + 1


def _store_array(source: Strided, made: Strided, axis: int, at: int) -> int:
    target = without_axes(made)
    add_axes(target, made, axis, made._ndim)
    target._data += at * made._itemsize
    for own in range(max(source._ndim, target._ndim)):
        if own == min(source._ndim, target._ndim) or extent_of(source, own) != extent_of(
            target, own
        ):
            _raise_ragged(made, axis + own)
    copy_elements(target, source)
    return at + size_of(target)


@cold
def _raise_ragged(made: Strided, axis: int) -> NoReturn:
    raise ValueError(
        "setting an array element with a sequence. The requested array has an inhomogeneous shape"
        f" after {axis} dimensions. The detected shape was"
        f" {extents_text(extents_of(made)[:axis], ', ')} + inhomogeneous part."
    )


def _from_nested[X, T](x: X, kind: type[T]) -> Array[T]:
    extents: list[int] = []
    _measure(x, extents)
    made = new_array(T, extents)
    _store_nested(x, made, 0, 0)
    return made


def copied_in_order(a: Strided, order: str) -> Strided:
    if order == "K":
        return copied(a, memory_order([a], a._ndim))
    is_reversed = is_contiguous(a, True) if order == "A" else is_fortran(order)
    return copied(a, list(range(a._ndim)) if is_reversed else None)


def array[X, D, O](
    object: X, dtype: DtypeLike[D] = None, *, copy: bool = True, order: O = None
) -> Auto:
    kind = chosen_type(dtype, dtype_of(object))
    if not is_array(object):
        made = _from_nested(object, kind)
    elif same_type(dtype_of(object), kind):
        made = typed(copied_in_order(object, "K") if copy else object, kind)
    else:
        made = _like(object, kind)
        assign(made, object)
    if order is not None:
        made = typed(copied_in_order(made, order), kind)
    return ranked(made, kind, rank_of(object))


def asarray[X, D](a: ArrayLike[X], dtype: DtypeLike[D] = None) -> Auto:
    kind = chosen_type(dtype, dtype_of(a))
    return ranked(as_type(a, kind), kind, rank_of(a))


def ascontiguousarray[X, D](a: ArrayLike[X], dtype: DtypeLike[D] = None) -> Auto:
    kind = chosen_type(dtype, dtype_of(a))
    return ranked(packed(a, kind), kind, rank_of(a))


def asfortranarray[X, D](a: ArrayLike[X], dtype: DtypeLike[D] = None) -> Auto:
    return ascontiguousarray(asarray(a, dtype).T).T


def copy[A](a: ArrayLike[A], order: str = "K") -> Auto:
    return ranked(copied_in_order(as_array(a), order), dtype_of(a), rank_of(a))


def copy_method[A](a: ArrayLike[A], order: str = "C") -> Auto:
    return copy(a, order)


def fromiter[I, D](iter: I, dtype: DtypeLike[D], count: int = -1) -> Auto:
    items = list(iter) if count < 0 else [item for _, item in zip(range(count), iter)]
    if len(items) < count:
        raise ValueError(
            f"iterator too short: Expected {count} but iterator had only {len(items)} items."
        )
    return array(items, dtype)


def frombuffer[B, D](
    buffer: B, dtype: DtypeLike[D] = None, count: int = -1, offset: int = 0
) -> Auto:
    made = new_header(chosen_type(dtype, float))
    if isinstance(buffer, bytes):
        made._owner = buffer
        made._data = items_address(buffer)
    elif isinstance(buffer, bytearray):
        made._owner = Borrowed(buffer)
        made._data = items_address(buffer._data)
        made._writable = True
    else:
        static_error("frombuffer() needs bytes or a bytearray, not {}", buffer)
    return ranked(_over_bytes(made, len(buffer), count, offset), dtype_of(made), 1)


class Borrowed:
    """Keeps a bytearray from resizing, and tells the compiler that its bytes may be elements."""

    _source: bytearray
    _lease: Lease

    def __init__(self, source: bytearray) -> None:
        self._source = source
        self._lease = source._lease()


def _over_bytes(made: Strided, length: int, count: int, offset: int) -> Strided:
    size = made._itemsize
    if not 0 <= offset <= length:
        raise ValueError(
            f"offset must be non-negative and no greater than buffer length ({length})"
        )
    if count < 0 and (length - offset) % size != 0:
        raise_value_error("buffer size must be a multiple of element size")
    if count > (length - offset) // size:
        raise_value_error("buffer is smaller than requested size")
    made._data += offset
    add_axis(made, (length - offset) // size if count < 0 else count, size)
    if made._data % min(size, 8) == 0:
        return made
    # Some machines cannot load what is not aligned. A copy of bytes serves as well as they do.
    if made._writable:
        raise_value_error("postc cannot share a bytearray at an offset that is not aligned")
    made = copied(made)
    made._writable = False
    return made


def tobytes(a: ArrayLike[Strided], order: str = "C") -> bytes:
    source = contiguous(reversed_axes(a) if is_fortran(order) else a)
    size = size_of(source) * source._itemsize
    made = new_bytes(size)
    copy_strided(items_address(made), 0, 1, source._data, 0, 1, 1, size, 1)
    keep_alive(source)
    return made


def tolist[A](a: ArrayLike[A]) -> Auto:
    if rank_of(a) == 0:
        return item(a)
    elif rank_of(a) > 1:
        return [tolist(row) for row in a]
    else:
        return [python_number(element) for element in a]


def widened_list[T, K](items: list[T], kind: type[list[K]]) -> list[K]:
    """What `tolist()` gave, for a place whose lists hold ints as well as floats."""
    if fits(T, K):
        return list[K](items)
    else:
        return [widened_list(row, K) for row in items]


type Nested[T] = T | list[Nested[T]]


def _nested[T, N](a: Array[T], kind: type[N]) -> Nested[N]:
    if a._ndim == 0:
        return item(a)
    items: list[Nested[N]] = [_nested(part, N) for part in rows(a)]
    return items


def nested_list[T](a: ArrayLike[Array[T]]) -> Auto:
    """`tolist()` at a depth that is known only at run time, which is of use only for showing."""
    return _nested(a, type_of(item(a)))


@python_scalar
def item[A, Ks](a: ArrayLike[A], *index: Ks) -> Auto:
    if len(index) == 1:
        return python_number(a.flat[index[0]])
    elif len(index) > 1:
        return python_number(a[index])
    else:
        if size_of(a) != 1:
            raise_value_error("can only convert an array of size 1 to a Python scalar")
        return python_number(read(a, 0))
