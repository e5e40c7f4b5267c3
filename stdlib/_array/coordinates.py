"""The indexes of elements, as arrays and one at a time."""

from _array.creation import arange, asarray, as_extents, shaped
from _array.formula import as_array, as_type
from _array.joining import stack
from _array.ndarray import per_axis
from _array.shaping import broadcast_to, ravel, reshaped
from _array.strided import Strided, add_axis, checked_axis, extent_of, size_of
from _intrinsics import Auto, blank, dtype_of, map_each, rank_of, ranked, same_type
from postyp import Array


def _along(vector: Strided, axis: int, ndim: int) -> Strided:
    """The vector, with further axes of one element around its own."""
    return reshaped(vector, [-1 if own == axis else 1 for own in range(ndim)])


def _outline[S](shape: S) -> Auto:
    """A header with this shape and no elements."""
    made = blank(Array[bool])
    for extent in as_extents(shape):
        add_axis(made, extent, 0)
    return shaped(made, bool, shape)


def _counter[A](axis: int, a: A) -> Auto:
    return ranked(_along(arange(extent_of(a, axis)), axis, a._ndim), int, rank_of(a))


def indices[S](dimensions: S) -> Auto:
    outline = _outline(dimensions)
    return stack([broadcast_to(part, dimensions) for part in per_axis(_counter, outline, outline)])


def _open_axis[V, I, Vs](vector: V, axes: I, vectors: Vs) -> Auto:
    chosen = as_array(vector)
    places = chosen.nonzero()[0] if same_type(dtype_of(vector), bool) else chosen
    return ranked(_along(as_type(places, int), next(axes), len(vectors)), int, len(vectors))


def ix_[Vs](*args: Vs) -> Auto:
    return map_each(_open_axis, args, iter(range(len(args))), args)


def _digit(axis: int, given: tuple[Strided, int]) -> int:
    a, index = given
    for inner in range(axis + 1, a._ndim):
        index //= extent_of(a, inner)
    return index % extent_of(a, axis)


def _positions[A](a: A) -> Auto:
    for index in range(size_of(a)):
        yield per_axis(_digit, a, (a, index))


def ndindex[Ss](*shape: Ss) -> Auto:
    return _positions(_outline(shape[0] if len(shape) == 1 else shape))


def ndenumerate[A](arr: A) -> Auto:
    return zip(_positions(as_array(arr)), ravel(arr))


def _along_or_given[A, I](axis: int, given: tuple[A, I, int]) -> Auto:
    a, chosen, own = given
    return chosen if axis == own else _counter(axis, a)


def take_along_axis[A, I](arr: A, indices: I, axis: int = -1) -> Auto:
    if arr._ndim != indices._ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    given = arr, asarray(indices, int), checked_axis(axis, arr._ndim)
    return arr[per_axis(_along_or_given, arr, given)]
