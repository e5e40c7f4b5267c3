"""Order statistics, histograms, differences and interpolation."""

from _array.creation import array, asarray, empty_like, full, linspace
from _array.dtypes import quotient_type
from _array.elements import typed
from _array.elementwise import conjugate, divide, clip, isnan, where
from _array.folding import reduced
from _array.formula import as_array
from _array.joining import concatenate, diag, vstack
from _array.linear import matmul
from _array.mathematics import sqrt
from _array.reductions import mean
from _array.searching import bincount, searchsorted, sort
from _array.shaping import atleast_2d, like, moved, narrowed, ravel
from _array.strided import checked_axis, extent_of
from _builtins.checks import raise_value_error
from _intrinsics import ArrayLike, Auto, StaticFlag, dtype_of, native, rank_of, ranked, same_type
from math import nan, pi
from _array.creation import arange
from _array.mathematics import cos, sin
from _array.elementwise import add, multiply, equal
from _array.formula import strong
from _array.dtypes import cast, promoted
from postyp import Array


def _slab[T](a: Array[T], axis: int, index: int) -> Array[T]:
    return typed(narrowed(a, axis, index, 1), T)


def _sorted_along[A](a: A, axis: int) -> Auto:
    """Never empty: the statistics of nothing are nan."""
    keys = sort(asarray(a, quotient_type(dtype_of(a))), axis)
    extents = list(keys.shape)
    if extents[axis] > 0:
        return ranked(keys, dtype_of(keys), -1)
    extents[axis] = 1
    return full(extents, nan, dtype_of(keys))


def _or_nan[T](found: Array[T], keys: Array[T], axis: int) -> Array[T]:
    last = _slab(keys, axis, extent_of(keys, axis) - 1)
    return where(isnan(last), last, found)


def median[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    if axis is None:
        return _whole(median(ravel(a), 0), a, keepdims)
    else:
        keys = _sorted_along(a, axis)
        own = checked_axis(axis, keys._ndim)
        length = extent_of(keys, own)
        low, high = _slab(keys, own, (length - 1) // 2), _slab(keys, own, length // 2)
        middle = low if length % 2 == 1 else (low + high) / 2
        return reduced(_or_nan(middle, keys, own), a, axis, keepdims)


def _whole[X, A, D](result: X, a: A, keepdims: D) -> Auto:
    if keepdims is None:
        return result
    else:
        return ranked(full([1] * as_array(a)._ndim, result), X, rank_of(a))


def _quantile_of[T](keys: Array[T], q: float, axis: int) -> Array[T]:
    last = extent_of(keys, axis) - 1
    position = last * q
    below = int(position)
    low, high = _slab(keys, axis, below), _slab(keys, axis, min(below + 1, last))
    weight = position - below
    # From the nearer side, as NumPy interpolates.
    found = high - (high - low) * (1 - weight) if weight >= 0.5 else low + (high - low) * weight
    return _or_nan(found, keys, axis)


def quantile[A, Q, X](a: ArrayLike[A], q: Q, axis: X = None) -> Auto:
    if axis is None:
        return quantile(ravel(a), q, 0)
    else:
        if not all(0 <= part <= 1 for part in ravel(q)):
            raise_value_error("Quantiles must be in the range [0, 1]")
        keys = _sorted_along(a, axis)
        own = checked_axis(axis, keys._ndim)
        parts = [reduced(_quantile_of(keys, part, own), a, axis, None) for part in ravel(q)]
        return parts[0] if rank_of(q) == 0 else array(parts)


def percentile[A, Q, X](a: ArrayLike[A], q: Q, axis: X = None) -> Auto:
    if not all(0 <= part <= 100 for part in ravel(q)):
        raise_value_error("Percentiles must be in the range [0, 100]")
    return quantile(a, divide(q, 100), axis)


def _even_edges[A, R](values: A, count: int, limits: R) -> Auto:
    if count < 1:
        raise_value_error("`bins` must be positive, when an integer")
    if limits is not None:
        low, high = float(limits[0]), float(limits[1])
    else:
        low, high = (float(values.min()), float(values.max())) if len(values) > 0 else (0.0, 1.0)
    if low > high:
        raise_value_error("max must be larger than min in range parameter.")
    if not (high - low) * 0.0 == 0.0:
        origin = "autodetected" if limits is None else "supplied"
        raise ValueError(f"{origin} range of [{low}, {high}] is not finite")
    edges = (
        linspace(low - 0.5, high + 0.5, count + 1)
        if low == high
        else linspace(low, high, count + 1)
    )
    return asarray(edges, quotient_type(dtype_of(values)))


def histogram[A, B, R, D, W](
    a: ArrayLike[A], bins: B = 10, range: R = None, density: StaticFlag[D] = None, weights: W = None
) -> Auto:
    values = ravel(a)
    edges = _even_edges(values, bins, range) if rank_of(bins) == 0 else ravel(bins)
    if (edges[:-1] > edges[1:]).any():
        raise_value_error("`bins` must increase monotonically, when an array")
    is_inside = (values >= edges[0]) & (values <= edges[-1])
    places = searchsorted(edges[1:-1], values[is_inside], "right")
    if weights is None:
        counts = bincount(places, minlength=len(edges) - 1)
    else:
        sums = bincount(places, ravel(weights)[is_inside], len(edges) - 1)
        counts = asarray(sums, dtype_of(weights))
    return counts if density is None else counts / diff(edges) / counts.sum(), edges


def diff[A, P, Q](
    a: ArrayLike[A], n: int = 1, axis: int = -1, prepend: P = None, append: Q = None
) -> Auto:
    made = as_array(a)
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n}")
    if made._ndim == 0:
        raise_value_error("diff requires input that is at least one dimensional")
    axis = checked_axis(axis, made._ndim)
    if prepend is not None:
        made = concatenate((_as_edge(prepend, made, axis), made), axis)
    if append is not None:
        made = concatenate((made, _as_edge(append, made, axis)), axis)
    for _ in range(n):
        count = max(extent_of(made, axis) - 1, 0)
        later, earlier = (
            like(narrowed(made, axis, 1, count), made),
            like(narrowed(made, axis, 0, count), made),
        )
        made = later != earlier if same_type(dtype_of(made), bool) else later - earlier
    return made


def _as_edge[X, A](value: X, a: A, axis: int) -> Auto:
    if rank_of(value) != 0:
        return as_array(value)
    else:
        extents = list(a.shape)
        extents[axis] = 1
        return ranked(full(extents, value), X, rank_of(a))


def _gradient_along[A](a: A, spacing: float, axis: int) -> A:
    made = empty_like(a)
    values, slopes = like(moved(a, axis, 0), a), like(moved(made, axis, 0), a)
    if len(values) < 2:
        raise_value_error(
            "Shape of array too small to calculate a numerical gradient,"
            " at least (edge_order + 1) elements are required."
        )
    slopes[1:-1] = (values[2:] - values[:-2]) / (2.0 * spacing)
    slopes[:1] = (values[1:2] - values[:1]) / spacing
    slopes[-1:] = (values[-1:] - values[-2:-1]) / spacing
    return made


def gradient[A, X](f: A, spacing: float = 1.0, /, *, axis: X = None) -> Auto:
    a = asarray(f, quotient_type(dtype_of(f)))
    if axis is not None:
        return _gradient_along(a, spacing, axis)
    elif rank_of(a) == 2:
        return _gradient_along(a, spacing, 0), _gradient_along(a, spacing, 1)
    else:
        if a._ndim != 1:
            raise_value_error("postc's gradient() needs `axis` for an array of this rank")
        return _gradient_along(a, spacing, 0)


def trapezoid[Y, X](y: Y, x: X = None, dx: float = 1.0) -> Auto:
    heights = as_array(y)
    return ((dx if x is None else diff(x)) * (heights[..., 1:] + heights[..., :-1]) / 2.0).sum(-1)


@native
def interp[X, P, F](
    x: X, xp: P, fp: F, left: float | None = None, right: float | None = None
) -> Auto:
    points, knots, heights = (
        ravel(asarray(x, float)),
        ravel(asarray(xp, float)),
        ravel(asarray(fp, float)),
    )
    if len(knots) == 0:
        raise_value_error("array of sample points is empty")
    if len(knots) != len(heights):
        raise_value_error("fp and xp are not of the same length.")
    made, places = empty_like(points), searchsorted(knots, points, "right")
    for at, point in enumerate(points):
        low = places[at] - 1
        if point != point:
            made[at] = point
        elif low < 0:
            made[at] = heights[0] if left is None else left
        elif point > knots[-1]:
            made[at] = heights[-1] if right is None else right
        elif point == knots[low]:
            made[at] = heights[low]
        else:
            slope = (heights[low + 1] - heights[low]) / (knots[low + 1] - knots[low])
            made[at] = slope * (point - knots[low]) + heights[low]
    return (
        made[0] if rank_of(x) == 0 else ranked(made.reshape(as_array(x).shape), float, rank_of(x))
    )


def polyval[P, X](p: P, x: X) -> Auto:
    total = multiply(x, strong(cast(0, dtype_of(p))))
    for coefficient in ravel(p):
        total = add(multiply(total, x), strong(coefficient))
    return total


def cov[M, Y](
    m: ArrayLike[M], y: Y = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None
) -> Auto:
    table = (
        _variables(m, rowvar)
        if y is None
        else vstack((_variables(m, rowvar), _variables(y, rowvar)))
    )
    offsets = table - mean(table, 1, keepdims=True)
    freedom = table.shape[1] - (int(not bias) if ddof is None else ddof)
    made = matmul(offsets, conjugate(offsets.T)) * divide(1, max(freedom, 0))
    return made[0, 0] if rank_of(m) == 1 and y is None else made


def _variables[M](m: M, rowvar: bool) -> Auto:
    a = asarray(m, promoted(dtype_of(m), float))
    if a._ndim > 2:
        raise_value_error("m has more than 2 dimensions")
    return ranked(atleast_2d(a if rowvar else a.T), dtype_of(a), 2)


def corrcoef[X, Y](x: X, y: Y = None, rowvar: bool = True) -> Auto:
    products = cov(x, y, rowvar)
    deviations = sqrt(diag(products))
    return clip(products / deviations[:, None] / deviations, -1, 1)


def _cosine_window(M: int, mean: float, first: float, second: float) -> Auto:
    if M <= 1:
        return full(max(M, 0), 1.0)
    steps = arange(1 - M, M, 2)
    return mean + first * cos(pi * steps / (M - 1)) + second * cos(2.0 * pi * steps / (M - 1))


def hanning(M: int) -> Auto:
    return _cosine_window(M, 0.5, 0.5, 0.0)


def hamming(M: int) -> Auto:
    return _cosine_window(M, 0.54, 0.46, 0.0)


def blackman(M: int) -> Auto:
    return _cosine_window(M, 0.42, 0.5, 0.08)


def sinc[X](x: X) -> Auto:
    angle = pi * where(equal(x, 0), 1e-20, x)
    return sin(angle) / angle
