"""The methods of elementwise functions: `np.add.name(...)` is `name(np.add, ...)`."""

from _array import elementwise, reductions
from _array.creation import arange, asarray
from _array.dtypes import cast, sum_type
from _array.formula import as_array
from _array.shaping import broadcast_to, moveaxis, ravel, reshaped
from _array.elements import read, write
from _array.strided import extents_of, flat_offset, raise_read_only
from _intrinsics import ArrayLike, Auto, dtype_of, rank_of, ranked, same_type, type_of


def reduce[F, A, X](function: F, a: ArrayLike[A], axis: X = 0) -> Auto:
    if same_type(F, type_of(elementwise.add)):
        return reductions.sum(a, axis)
    elif same_type(F, type_of(elementwise.multiply)):
        return reductions.prod(a, axis)
    elif same_type(F, type_of(elementwise.logical_and)):
        return reductions.all(a, axis)
    elif same_type(F, type_of(elementwise.logical_or)):
        return reductions.any(a, axis)
    elif axis is None:
        return reduce(function, ravel(a))
    else:
        return moveaxis(accumulate(function, a, axis), axis, 0)[-1]


def accumulate[F, A](function: F, a: ArrayLike[A], axis: int = 0) -> Auto:
    if same_type(F, type_of(elementwise.add)) or same_type(F, type_of(elementwise.multiply)):
        return reductions.accumulated(function, a, axis, sum_type(dtype_of(a)))
    else:
        element = cast(0, dtype_of(a))
        return reductions.accumulated(function, a, axis, type_of(function(element, element)))


def outer[F, A, B](function: F, a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    left, right = as_array(a), as_array(b)
    spread = reshaped(left, extents_of(left) + [1] * right._ndim)
    return function(ranked(spread, dtype_of(a), rank_of(a) + rank_of(b)), right)


def at[F, A, I, B](function: F, a: ArrayLike[A], indices: I, b: ArrayLike[B]) -> None:
    """Unlike `a[indices] += b`, it applies each repeat of an index."""
    if not a._writable:
        raise_read_only()
    places = arange(a.size).reshape(a.shape)[indices]
    for place, value in zip(ravel(places), ravel(broadcast_to(asarray(b), places.shape))):
        offset = flat_offset(a, place)
        write(a, offset, cast(function(read(a, offset), value), dtype_of(a)))
