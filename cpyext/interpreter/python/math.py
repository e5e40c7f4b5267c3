"""`math`: what its C lacks."""

from __future__ import annotations

from typing import Any

import _postc_math as _c
from _postc.calls import index as _index
from _postc_math import *  # noqa: F403
from _postc_math import copysign, factorial, frexp, gcd, inf, isfinite, isinf, isnan, ldexp, nan


def _real(value: Any) -> float:
    return float(ldexp(value, 0))


def isqrt(n: Any, /) -> int:
    if (n := _index(n)) < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    if n < 1 << 52:
        return int(_c.sqrt(n))
    half = n.bit_length() // 4
    root = isqrt(n >> 2 * half) + 1 << half
    while root * root > n:
        root = (root + n // root) >> 1
    return int(root)


def lcm(*integers: Any) -> int:
    result = 1
    for each in map(_index, integers):
        result = abs(result // gcd(result, each) * each) if result and each else 0
    return result


def _product(low: int, high: int) -> int:
    """Of the range. Halves keep the factors of a size."""
    if high - low > 16:
        return _product(low, (low + high) // 2) * _product((low + high) // 2, high)
    return int(prod(range(low, high)))


def _counts(n: Any, k: Any) -> tuple[int, int]:
    n, k = _index(n), _index(k)
    if n < 0 or k < 0:
        raise ValueError(f"{'n' if n < 0 else 'k'} must be a non-negative integer")
    return n, k


def perm(n: Any, k: Any = None, /) -> int:
    if k is None:
        return int(factorial(n))
    n, k = _counts(n, k)
    if n >= k >= 1 << 63:
        raise OverflowError("k must not exceed 9223372036854775807")
    return _product(n - k + 1, n + 1) if k <= n else 0


def comb(n: Any, k: Any, /) -> int:
    n, k = _counts(n, k)
    k = min(k, n - k)
    if k >= 1 << 63:
        raise OverflowError("min(n - k, k) must not exceed 9223372036854775807")
    return _product(n - k + 1, n + 1) // _product(1, k + 1) if k >= 0 else 0


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for item in iterable:
        start = start * item
    return start


def _exact_sum(ratios: list[tuple[int, int]]) -> tuple[int, int]:
    """Each denominator is a power of two."""
    common = max([bottom for _, bottom in ratios], default=1)
    return sum([top * (common // bottom) for top, bottom in ratios]), common


def fsum(seq: Any, /) -> float:
    values = [each if type(each) is float else _real(each) for each in seq]
    if special := [each for each in values if not isfinite(each)]:
        if inf in special and -inf in special:
            raise ValueError("-inf + inf in fsum")
        return float(sum(special))
    top, bottom = _exact_sum([each.as_integer_ratio() for each in values])
    try:
        return top / bottom
    except OverflowError:
        raise OverflowError("intermediate overflow in fsum") from None


def sumprod(p: Any, q: Any, /) -> Any:
    p, q = list(p), list(q)
    if len(p) != len(q):
        raise ValueError("Inputs are not the same length")
    plain = sum([a * b for a, b in zip(p, q)])
    if type(plain) is not float or not isfinite(plain) or {*map(type, p + q)} - {int, bool, float}:
        return plain
    # CPython's extra precision ends at two ints that come after a float.
    if (kinds := [float in (type(a), type(b)) for a, b in zip(p, q)]) != sorted(kinds):
        return plain
    pairs = [(a.as_integer_ratio(), b.as_integer_ratio()) for a, b in zip(p, q)]
    top, bottom = _exact_sum([(a[0] * b[0], a[1] * b[1]) for a, b in pairs])
    return top / bottom


def hypot(*coordinates: Any) -> float:
    values = [abs(_real(each)) for each in coordinates]
    if any(map(isinf, values)) or any(map(isnan, values)) or not any(values):
        return float(inf if inf in values else nan if any(values) else 0)
    ratios = [each.as_integer_ratio() for each in values]
    top, bottom = _exact_sum([(a * a, b * b) for a, b in ratios])
    # With this many more bits, and an odd last one if it is inexact, the root rounds rightly.
    root = isqrt(top << 128)
    try:
        return (root | (root * root != top << 128)) / (isqrt(bottom) << 64)
    except OverflowError:
        return float(inf)


def dist(p: Any, q: Any, /) -> float:
    p, q = tuple(p), tuple(q)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return hypot(*[_real(a) - _real(b) for a, b in zip(p, q)])


def _rank(x: float) -> int:
    """How many floats lie from zero up to it."""
    bits = memoryview(bytearray(8))
    bits.cast("d")[0] = abs(x)
    return bits.cast("q")[0] * (-1 if x < 0 else 1)


def nextafter(x: Any, y: Any, /, *, steps: Any = None) -> float:
    x, y = _real(x), _real(y)
    if (steps := 1 if steps is None else _index(steps)) < 0:
        raise ValueError("steps must be a non-negative integer")
    if steps == 0 or isnan(x) or isnan(y):
        return float(x if steps == 0 else nan)
    if _rank(y) == 0 != _rank(x) and abs(_rank(x)) <= steps:
        return float(copysign(0, x))
    if abs(_rank(y) - _rank(x)) <= steps:
        return float(y)
    bits, rank = memoryview(bytearray(8)), _rank(x) + (steps if y > x else -steps)
    bits.cast("q")[0] = abs(rank)
    return float(copysign(bits.cast("d")[0], rank or x))


def ulp(x: Any, /) -> float:
    x = abs(_real(x))
    return float(ldexp(1, max(frexp(x)[1] - 53, -1074) if x else -1074) if isfinite(x) else x)
