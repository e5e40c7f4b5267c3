"""Sums, extremes and moments, of a whole array or along axes."""

from _array import scalars
from math import inf, nan
from _array.dtypes import common_type
from _array.elementwise import astype, subtract
from _array.formula import strong
from _array.creation import asarray
from _array.dtypes import cast, chosen_type, quotient_type, sum_type
from _array.elements import get, put, read, typed
from _array.elementwise import divide, isclose, isnan, square, where
from _array.folding import axis_bits, count_along, fold_all, fold_along, reduced
from _array.formula import as_array, as_type
from _array.mathematics import sqrt
from _array.nest import copied
from _array.shaping import diagonal, ravel
from _array.strided import checked_axis, extent_of, have_same_shape, size_of, stride_of
from _intrinsics import (
    ArrayLike,
    Auto,
    DtypeLike,
    StaticFlag,
    dtype_of,
    is_complex,
    native,
    python_scalar,
    rank_of,
    ranked,
    same_type,
)
from postyp import Array, Float16, Float32


def _reduce[F, A, K, X, D](function: F, a: A, start: K, axis: X, keepdims: D) -> Auto:
    source = as_array(a)
    if axis is None and keepdims is None:
        return fold_all(function, source, start)
    else:
        made = fold_along(function, source, axis_bits(source, axis), start, K)
        return reduced(made, source, axis, keepdims)


def sum[A, X, T, D](
    a: ArrayLike[A], axis: X = None, dtype: DtypeLike[T] = None, *, keepdims: StaticFlag[D] = None
) -> Auto:
    return _reduce(
        scalars.add, a, cast(0, chosen_type(dtype, sum_type(dtype_of(a)))), axis, keepdims
    )


def prod[A, X, T, D](
    a: ArrayLike[A], axis: X = None, dtype: DtypeLike[T] = None, *, keepdims: StaticFlag[D] = None
) -> Auto:
    one = cast(1, chosen_type(dtype, sum_type(dtype_of(a))))
    return _reduce(scalars.multiply, a, one, axis, keepdims)


def any[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    return _reduce(scalars.bitwise_or, a, False, axis, keepdims)


def all[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    return _reduce(scalars.bitwise_and, a, True, axis, keepdims)


def _extreme[F, A, X, D, I](function: F, name: str, a: A, axis: X, keepdims: D, initial: I) -> Auto:
    if initial is not None:
        return _reduce(function, a, cast(initial, dtype_of(a)), axis, keepdims)
    else:
        source = as_array(a)
        axes = axis_bits(source, axis)
        if count_along(source, axes) == 0:
            raise ValueError(f"zero-size array to reduction operation {name} which has no identity")
        if axis is None and keepdims is None:
            return fold_all(function, source, read(source, 0))
        else:
            made = fold_along(function, source, axes, None, dtype_of(a))
            return reduced(made, source, axis, keepdims)


def max[A, X, D, I](
    a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None, initial: I = None
) -> Auto:
    return _extreme(scalars.maximum, "maximum", a, axis, keepdims, initial)


def min[A, X, D, I](
    a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None, initial: I = None
) -> Auto:
    return _extreme(scalars.minimum, "minimum", a, axis, keepdims, initial)


def ptp[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    return max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims)


def count_nonzero[A, X, D](
    a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None
) -> Auto:
    return sum(asarray(a, bool), axis, keepdims=keepdims)


def trace[A](a: ArrayLike[A], offset: int = 0) -> Auto:
    return sum(diagonal(a, offset), -1)


def _divided[X](total: X, count: int) -> Auto:
    """In double precision, whatever the type of the result."""
    return astype(divide(total, strong(count)), dtype_of(total))


def mean[A, X, T, D](
    a: ArrayLike[A], axis: X = None, dtype: DtypeLike[T] = None, *, keepdims: StaticFlag[D] = None
) -> Auto:
    source = as_array(a)
    count = count_along(source, axis_bits(source, axis))
    if dtype is None and same_type(dtype_of(a), Float16):
        return astype(mean(source, axis, Float32, keepdims=keepdims), Float16)
    else:
        kind = chosen_type(dtype, quotient_type(dtype_of(a)))
        return _divided(sum(source, axis, kind, keepdims=keepdims), count)


def var[A, X, D](
    a: ArrayLike[A], axis: X = None, *, ddof: int = 0, keepdims: StaticFlag[D] = None
) -> Auto:
    source = as_array(a)
    count = count_along(source, axis_bits(source, axis)) - ddof
    centre = strong(mean(source)) if axis is None else mean(source, axis, keepdims=True)
    if is_complex(dtype_of(a)):
        offsets = subtract(source, centre)
        squares = square(offsets.real) + square(offsets.imag)
    else:
        squares = square(subtract(source, centre))
    return _divided(sum(squares, axis, keepdims=keepdims), count if count > 0 else 0)


def std[A, X, D](
    a: ArrayLike[A], axis: X = None, *, ddof: int = 0, keepdims: StaticFlag[D] = None
) -> Auto:
    return sqrt(var(a, axis, ddof=ddof, keepdims=keepdims))


def average[A, X, W](a: ArrayLike[A], axis: X = None, weights: W = None) -> Auto:
    if weights is None:
        return mean(a, axis)
    else:
        source = as_array(a)
        kind = quotient_type(common_type(source, as_array(weights)))
        scaled = as_type(weights, kind)
        if axis is not None and scaled._ndim == 1:
            extents = [1] * source._ndim
            extents[axis] = len(scaled)
            scaled = scaled.reshape(extents)
        elif not have_same_shape(source, scaled):
            raise TypeError("Axis must be specified when shapes of a and weights differ.")
        scaled = ranked(scaled, kind, rank_of(a))
        total = sum(scaled, axis)
        if any(total == 0):
            raise ZeroDivisionError("Weights sum to zero, can't be normalized")
        return divide(sum(source * scaled, axis), total)


def nansum[A, X](a: ArrayLike[A], axis: X = None) -> Auto:
    return sum(where(isnan(a), 0, a), axis)


def nanmean[A, X](a: ArrayLike[A], axis: X = None) -> Auto:
    return astype(divide(nansum(a, axis), sum(~isnan(a), axis)), quotient_type(dtype_of(a)))


def nanmax[A, X](a: ArrayLike[A], axis: X = None) -> Auto:
    return where(all(isnan(a), axis), nan, max(where(isnan(a), -inf, a), axis))


def nanmin[A, X](a: ArrayLike[A], axis: X = None) -> Auto:
    return where(all(isnan(a), axis), nan, min(where(isnan(a), inf, a), axis))


@python_scalar
def allclose[A, B](
    a: ArrayLike[A],
    b: ArrayLike[B],
    rtol: float = 1e-05,
    atol: float = 1e-08,
    equal_nan: bool = False,
) -> bool:
    return all(isclose(a, b, rtol, atol, equal_nan))


@python_scalar
def array_equal[A, B](a: ArrayLike[A], b: ArrayLike[B], equal_nan: bool = False) -> bool:
    first, second = as_array(a), as_array(b)
    if not have_same_shape(first, second):
        return False
    return all((first == second) | equal_nan & isnan(first) & isnan(second))


@native
def _accumulate[F, T](function: F, made: Array[T], axis: int) -> None:
    """In place, in a contiguous array."""
    axis = checked_axis(axis, made._ndim)
    gap = stride_of(made, axis) // made._itemsize
    span = gap * extent_of(made, axis)
    for start in range(0, size_of(made), span if span > 0 else 1):
        for at in range(start + gap, start + span):
            put(made, at, function(get(made, at - gap), get(made, at)))


def accumulated[F, A, X, K](function: F, a: A, axis: X, kind: type[K]) -> Auto:
    if axis is None:
        return accumulated(function, ravel(a), 0, K)
    else:
        made = typed(copied(as_type(a, K)), K)
        _accumulate(function, made, axis)
        return ranked(made, K, rank_of(a))


def cumsum[A, X, T](a: ArrayLike[A], axis: X = None, dtype: DtypeLike[T] = None) -> Auto:
    return accumulated(scalars.add, a, axis, chosen_type(dtype, sum_type(dtype_of(a))))


def cumprod[A, X, T](a: ArrayLike[A], axis: X = None, dtype: DtypeLike[T] = None) -> Auto:
    return accumulated(scalars.multiply, a, axis, chosen_type(dtype, sum_type(dtype_of(a))))
