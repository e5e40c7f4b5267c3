"""Averages and measures of spread. The mean or variance of ints is an int if it is whole."""

from collections import Counter
from math import exp, fsum, log, sqrt, sumprod
from typing import Iterable, NamedTuple, Sequence

from _builtins.checks import raise_value_error
from _intrinsics import Auto, is_float
from _statistics.exact import Exact, Moments

NormalDist = __intrinsic__("unsupported")
median_grouped = __intrinsic__("unsupported")


class StatisticsError(ValueError):
    pass


class LinearRegression(NamedTuple):
    slope: float
    intercept: float


def _quotient[T](moments: Moments, dividend: Exact, divisor: Exact, kind: type[T]) -> Auto:
    if moments.unbounded != 0.0:
        return moments.unbounded
    if not is_float(T) and moments.all_ints:
        return dividend.whole_or_over(divisor)
    return dividend.over(divisor)


def mean[T](data: Iterable[T]) -> Auto:
    moments = Moments(data, False)
    if moments.count == 0:
        raise StatisticsError("mean requires at least one data point")
    return _quotient(moments, moments.total, Exact.of(moments.count), T)


def fmean[T, W](data: Iterable[T], weights: W = None) -> float:
    values = list(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return fsum(values) / len(values)
    else:
        factors = list(weights)
        if len(factors) != len(values):
            raise StatisticsError("data and weights must be the same length")
        if fsum(factors) == 0.0:
            raise StatisticsError("sum of weights must be non-zero")
        return sumprod(values, factors) / fsum(factors)


def geometric_mean[T](data: Iterable[T]) -> float:
    values = list(data)
    if not values or any(value <= 0 for value in values):
        raise StatisticsError(
            "geometric mean requires a non-empty dataset containing positive numbers"
        )
    return exp(fmean([log(value) for value in values]))


def harmonic_mean[T](data: Iterable[T]) -> T | int | float:
    values = list(data)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    for value in values:
        if value < 0:
            raise StatisticsError("harmonic mean does not support negative values")
        if len(values) == 1:
            return value
        if value == 0:
            return 0
    inverses = Moments([1 / value for value in values], False)
    if inverses.unbounded != 0.0:
        return len(values) / inverses.unbounded
    if inverses.total.sign() == 0:
        raise StatisticsError("Weighted sum must be positive")
    return Exact.of(len(values)).over(inverses.total)


def _in_order[T](data: Iterable[T]) -> list[T]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median[T](data: Iterable[T]) -> Auto:
    values = _in_order(data)
    middle = len(values) // 2
    return values[middle] if len(values) % 2 == 1 else (values[middle - 1] + values[middle]) / 2


def median_low[T](data: Iterable[T]) -> T:
    values = _in_order(data)
    return values[(len(values) - 1) // 2]


def median_high[T](data: Iterable[T]) -> T:
    values = _in_order(data)
    return values[len(values) // 2]


def mode[T](data: Iterable[T]) -> T:
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def multimode[T](data: Iterable[T]) -> list[T]:
    counts = Counter[T](item for item in data)
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def quantiles[T](data: Iterable[T], *, n: int = 4, method: str = "exclusive") -> list[float]:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    if len(values) < 2:
        raise StatisticsError("must have at least two data points")
    if method != "exclusive" and method != "inclusive":
        raise_value_error(f"Unknown method: {method!r}")
    cuts: list[float] = []
    for cut in range(1, n):
        # In nths of the step from one value to the next.
        place = cut * (len(values) - 1) if method == "inclusive" else cut * (len(values) + 1) - n
        below = min(max(place // n, 0), len(values) - 2)
        beyond = place - below * n
        cuts.append((values[below] * (n - beyond) + values[below + 1] * beyond) / n)
    return cuts


def _spread[T, C](
    data: Iterable[T], centre: C, lost: int, function: str
) -> tuple[Moments, Exact, Exact]:
    """The variance as a dividend and a divisor, with `lost` degrees of freedom fewer."""
    if centre is None:
        moments = Moments(data, True)
        scale = Exact.of(moments.count)
        dividend = scale * moments.squares - moments.total * moments.total
    else:
        moments = Moments([(value - centre) * (value - centre) for value in data], False)
        scale = Exact.of(1)
        dividend = moments.total
    if moments.count <= lost:
        needed = "two data points" if lost == 1 else "one data point"
        raise StatisticsError(f"{function} requires at least {needed}")
    return moments, dividend, scale * Exact.of(moments.count - lost)


def _deviation(moments: Moments, dividend: Exact, divisor: Exact) -> float:
    if moments.unbounded != 0.0:
        raise_value_error("inf or nan encountered in data")
    return dividend.over(divisor, True)


def variance[T, C](data: Iterable[T], xbar: C = None) -> Auto:
    moments, dividend, divisor = _spread(data, xbar, 1, "variance")
    return _quotient(moments, dividend, divisor, T)


def pvariance[T, C](data: Iterable[T], mu: C = None) -> Auto:
    moments, dividend, divisor = _spread(data, mu, 0, "pvariance")
    return _quotient(moments, dividend, divisor, T)


def stdev[T, C](data: Iterable[T], xbar: C = None) -> float:
    return _deviation(*_spread(data, xbar, 1, "stdev"))


def pstdev[T, C](data: Iterable[T], mu: C = None) -> float:
    return _deviation(*_spread(data, mu, 0, "pstdev"))


def _require_pairs(left: int, right: int, subject: str) -> None:
    if left != right:
        raise StatisticsError(
            subject + " requires that both inputs have same number of data points"
        )
    if left < 2:
        raise StatisticsError(subject + " requires at least two data points")


def _centred[T](values: Sequence[T]) -> list[float]:
    centre = fmean(values)
    return [value - centre for value in values]


def covariance[A, B](x: Sequence[A], y: Sequence[B], /) -> float:
    _require_pairs(len(x), len(y), "covariance")
    return sumprod(_centred(x), _centred(y)) / (len(x) - 1)


def correlation[A, B](x: Sequence[A], y: Sequence[B], /) -> float:
    _require_pairs(len(x), len(y), "correlation")
    left = _centred(x)
    right = _centred(y)
    scale = sqrt(sumprod(left, left) * sumprod(right, right))
    if scale == 0.0:
        raise StatisticsError("at least one of the inputs is constant")
    return sumprod(left, right) / scale


def linear_regression[A, B](
    x: Sequence[A], y: Sequence[B], /, *, proportional: bool = False
) -> LinearRegression:
    _require_pairs(len(x), len(y), "linear regression")
    left = [float(value) for value in x] if proportional else _centred(x)
    right = [float(value) for value in y] if proportional else _centred(y)
    scale = sumprod(left, left)
    if scale == 0.0:
        raise StatisticsError("x is constant")
    slope = (sumprod(left, right) + 0.0) / scale
    return LinearRegression(slope, 0.0 if proportional else fmean(y) - slope * fmean(x))
