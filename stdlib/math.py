"""Mathematical functions. With native numerics they give inf and nan in place of errors."""

from typing import Iterable, NoReturn, overload

from _builtins.words import require_size
from _runtime.integers import int_as_float
from _builtins.checks import raise_overflow, raise_value_error
from _builtins.float import LARGEST, decompose, is_finite, is_infinite
from _builtins.int import magnitude
from _intrinsics import (
    Auto,
    Consumed,
    bit_cast,
    cold,
    each,
    exact_ints,
    has_attribute,
    inline,
    is_float,
    is_small,
    mul_overflows,
    native_numerics,
    raw_abs,
    raw_convert,
    raw_divide,
    raw_sqrt,
    subclasses_with,
    unlikely,
)
from _runtime import libm
from postyp import Int32, UInt64

pi = 3.141592653589793
e = 2.718281828459045
tau = 6.283185307179586
inf = 1e999
nan = bit_cast(0x7FF8000000000000, float)


@cold
def _raise_domain_error() -> NoReturn:
    raise ValueError("math domain error")


@cold
def _raise_range_error() -> NoReturn:
    raise OverflowError("math range error")


@inline
def _reject(outside_domain: bool) -> None:
    if not native_numerics():
        if unlikely(outside_domain):
            _raise_domain_error()


@inline
def _in_range(result: float, x: float) -> float:
    if not native_numerics():
        if unlikely(is_infinite(result)) and is_finite(x):
            _raise_range_error()
    return result


# Classifying and taking apart.


@inline
def isfinite(x: float, /) -> bool:
    return is_finite(x)


@inline
def isinf(x: float, /) -> bool:
    return is_infinite(x)


@inline
def isnan(x: float, /) -> bool:
    return x != x


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0.0 or abs_tol < 0.0:
        raise_value_error("tolerances must be non-negative")
    if a == b or is_infinite(a) or is_infinite(b):
        return a == b
    gap = raw_abs(b - a)
    return gap <= raw_abs(rel_tol * b) or gap <= raw_abs(rel_tol * a) or gap <= abs_tol


@inline
def fabs(x: float, /) -> float:
    return raw_abs(x)


@inline
def copysign(x: float, y: float, /) -> float:
    return libm.copysign(x, y)


@inline
def floor[T](x: T, /) -> Auto:
    for subclass in each(subclasses_with(x, "__floor__")):
        if isinstance(x, subclass):
            return x.__floor__()
    if has_attribute(x, "__floor__"):
        return x.__floor__()
    else:
        return x.__float__().__floor__()


@inline
def ceil[T](x: T, /) -> Auto:
    for subclass in each(subclasses_with(x, "__ceil__")):
        if isinstance(x, subclass):
            return x.__ceil__()
    if has_attribute(x, "__ceil__"):
        return x.__ceil__()
    else:
        return x.__float__().__ceil__()


@inline
def trunc[T](x: T, /) -> Auto:
    return x.__trunc__()


def modf(x: float, /) -> tuple[float, float]:
    whole = libm.trunc(x)
    return libm.copysign(0.0 if is_infinite(x) else x - whole, x), whole


def frexp(x: float, /) -> tuple[float, int]:
    if x == 0.0 or not is_finite(x):
        return x, 0
    mantissa, exponent = decompose(x)
    exponent += mantissa.bit_length()
    return libm.ldexp(x, raw_convert(-exponent, Int32)), exponent


def ldexp(x: float, i: int, /) -> float:
    return _in_range(libm.ldexp(x, raw_convert(max(-5000, min(i, 5000)), Int32)), x)


@inline
def fmod(x: float, y: float, /) -> float:
    _reject((is_infinite(x) and y == y) or (y == 0.0 and x == x))
    return libm.fmod(x, y)


def remainder(x: float, y: float, /) -> float:
    _reject((is_infinite(x) and y == y) or (y == 0.0 and x == x))
    return libm.remainder(x, y)


def _rank(x: float) -> int:
    """The place of a float among all floats, where both zeros have place zero."""
    bits = bit_cast(raw_abs(x), int)
    return -bits if x < 0.0 else bits


def nextafter(x: float, y: float, /, *, steps: int | None = None) -> float:
    if steps is None:
        return libm.nextafter(x, y)
    if steps < 0:
        raise_value_error("steps must be a non-negative integer")
    if steps == 0 or x != x:
        return x
    if y != y:
        return y
    low = raw_convert(_rank(min(x, y)), UInt64)
    if raw_convert(_rank(max(x, y)), UInt64) - low <= raw_convert(steps, UInt64):
        return y
    rank = _rank(x) + (steps if y > x else -steps)
    return libm.copysign(bit_cast(abs(rank), float), x if rank == 0 else float(rank))


def ulp(x: float, /) -> float:
    x = raw_abs(x)
    if not is_finite(x):
        return x
    return x - libm.nextafter(x, 0.0) if x == LARGEST else libm.nextafter(x, inf) - x


# Powers and logarithms.


@inline
def sqrt(x: float, /) -> float:
    _reject(x < 0.0)
    return raw_sqrt(x)


@inline
def cbrt(x: float, /) -> float:
    return libm.cbrt(x)


@inline
def exp(x: float, /) -> float:
    return _in_range(libm.exp(x), x)


@inline
def exp2(x: float, /) -> float:
    return _in_range(libm.exp2(x), x)


@inline
def expm1(x: float, /) -> float:
    return _in_range(libm.expm1(x), x)


@inline
def pow(x: float, y: float, /) -> float:
    result = libm.pow(x, y)
    if not native_numerics():
        if unlikely(not is_finite(result)) and is_finite(x) and is_finite(y):
            _reject(result != result or x == 0.0)
            _raise_range_error()
    return result


@inline
def _logarithm[T, F](value: T, function: F) -> float:
    """It takes an int that is too large for a float."""
    if not is_small(value):
        _reject(value < 0)
        exponent = value.bit_length()
        if is_infinite(int_as_float(value)):
            return function(value / (1 << exponent)) + function(2.0) * exponent
    x: float = value
    _reject(x <= 0.0)
    return function(x)


@overload
@inline
def log(x: int, /) -> float:
    return _logarithm(x, libm.log)


@overload
@inline
def log(x: float, /) -> float:
    return _logarithm(x, libm.log)


@overload
def log[A, B](x: A, base: B, /) -> float:
    return log(x) / log(base)


@overload
@inline
def log2(x: int, /) -> float:
    return _logarithm(x, libm.log2)


@overload
@inline
def log2(x: float, /) -> float:
    return _logarithm(x, libm.log2)


@overload
@inline
def log10(x: int, /) -> float:
    return _logarithm(x, libm.log10)


@overload
@inline
def log10(x: float, /) -> float:
    return _logarithm(x, libm.log10)


@inline
def log1p(x: float, /) -> float:
    _reject(x <= -1.0)
    return libm.log1p(x)


# Angles and hyperbolic functions.


@inline
def sin(x: float, /) -> float:
    _reject(is_infinite(x))
    return libm.sin(x)


@inline
def cos(x: float, /) -> float:
    _reject(is_infinite(x))
    return libm.cos(x)


@inline
def tan(x: float, /) -> float:
    _reject(is_infinite(x))
    return libm.tan(x)


@inline
def asin(x: float, /) -> float:
    _reject(raw_abs(x) > 1.0)
    return libm.asin(x)


@inline
def acos(x: float, /) -> float:
    _reject(raw_abs(x) > 1.0)
    return libm.acos(x)


@inline
def acosh(x: float, /) -> float:
    _reject(x < 1.0)
    return libm.acosh(x)


@inline
def atanh(x: float, /) -> float:
    _reject(raw_abs(x) >= 1.0)
    return libm.atanh(x)


@inline
def atan(x: float, /) -> float:
    return libm.atan(x)


@inline
def asinh(x: float, /) -> float:
    return libm.asinh(x)


@inline
def tanh(x: float, /) -> float:
    return libm.tanh(x)


@inline
def sinh(x: float, /) -> float:
    return _in_range(libm.sinh(x), x)


@inline
def cosh(x: float, /) -> float:
    return _in_range(libm.cosh(x), x)


@inline
def atan2(y: float, x: float, /) -> float:
    return libm.atan2(y, x)


@inline
def degrees(x: float, /) -> float:
    return x * (180.0 / pi)


@inline
def radians(x: float, /) -> float:
    return x * (pi / 180.0)


# Special functions.


@inline
def erf(x: float, /) -> float:
    return libm.erf(x)


@inline
def erfc(x: float, /) -> float:
    return libm.erfc(x)


def gamma(x: float, /) -> float:
    whole = x == libm.floor(x)
    _reject(whole and x <= 0.0)
    if whole and 1.0 <= x <= 23.0:
        # These factorials are exact as floats, which not every C library achieves.
        product = 1.0
        for factor in range(2, int(x)):
            product *= float(factor)
        return product
    return _in_range(libm.tgamma(x), x)


def lgamma(x: float, /) -> float:
    _reject(is_finite(x) and x <= 0.0 and x == libm.floor(x))
    return _in_range(libm.lgamma(x), x)


# Sums and products, with more precision than a float has.


@inline
def _exact_sum(a: float, b: float) -> tuple[float, float]:
    """The rounded sum, and what rounding lost."""
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


@inline
def _halves(x: float) -> tuple[float, float]:
    """Two floats of 26 bits or fewer that add up to `x`."""
    spread = x * 134217729.0
    high = spread - (spread - x)
    return high, x - high


@inline
def _exact_product(a: float, b: float) -> tuple[float, float]:
    """The rounded product, and what rounding lost."""
    a_high, a_low = _halves(a)
    b_high, b_low = _halves(b)
    product = a * b
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def fsum[T](values: Consumed[Iterable[T]], /) -> float:
    # Shewchuk's method: the partial sums do not overlap, grow in size, and add up exactly.
    partials = list[float]()
    special = 0.0
    infinities = 0.0
    for value in values:
        x = value.__float__()
        if not is_finite(x):
            special += x
            infinities += x if is_infinite(x) else 0.0
            partials.clear()
            continue
        kept = 0
        for index in range(len(partials)):
            x, lost = _exact_sum(x, partials[index])
            if lost != 0.0:
                partials[kept] = lost
                kept += 1
        if not is_finite(x):
            raise OverflowError("intermediate overflow in fsum")
        while len(partials) > kept:
            partials.pop()
        if x != 0.0:
            partials.append(x)
    if infinities != infinities:
        raise_value_error("-inf + inf in fsum")
    return special if special != 0.0 else _round_partials(partials)


def _round_partials(partials: list[float]) -> float:
    total = 0.0
    lost = 0.0
    while partials and lost == 0.0:
        total, lost = _exact_sum(total, partials.pop())
    # What looked like a tie is none if the smaller parts lean the same way.
    if partials and (lost < 0.0) == (partials[-1] < 0.0):
        moved = total + 2.0 * lost
        if moved - total == 2.0 * lost:
            return moved
    return total


def prod[T, S](values: Consumed[Iterable[T]], /, *, start: S = 1) -> Auto:
    product = start
    for value in values:
        product = product * value
    return product


def sumprod[A, B](p: Iterable[A], q: Iterable[B], /) -> Auto:
    left = list[A](p)
    right = list[B](q)
    if len(left) != len(right):
        raise_value_error("Inputs are not the same length")
    if (
        (is_float(A) or is_float(B))
        and has_attribute(A, "__float__")
        and has_attribute(B, "__float__")
    ):
        return _float_sumprod(left, right)
    else:
        return sum([left[index] * right[index] for index in range(len(left))])


def _float_sumprod[A, B](left: list[A], right: list[B]) -> float:
    high = 0.0
    low = 0.0
    tiny = 0.0
    for index in range(len(left)):
        product, error = _exact_product(float(left[index]), float(right[index]))
        high, carried = _exact_sum(high, product)
        low, first_loss = _exact_sum(low, error)
        low, second_loss = _exact_sum(low, carried)
        tiny += first_loss + second_loss
    total, lost = _exact_sum(low, high)
    refined = tiny + lost + total
    return refined if is_finite(refined) else high


def _norm[Items](coordinates: Items) -> float:
    largest = 0.0
    unknown = False
    for coordinate in coordinates:
        size = raw_abs(float(coordinate))
        unknown = unknown or size != size
        largest = size if size > largest else largest
    if is_infinite(largest) or (largest == 0.0 and not unknown):
        return largest
    if unknown:
        return nan
    # Scaling by 2**600 either way is exact, and keeps the squares in range.
    scale = (
        2.409919865102884e-181
        if largest > 1e120
        else 4.149515568880993e180
        if largest < 1e-120
        else 1.0
    )
    total = 0.0
    error = 0.0
    for coordinate in coordinates:
        scaled = float(coordinate) * scale
        square, square_loss = _exact_product(scaled, scaled)
        total, sum_loss = _exact_sum(total, square)
        error += square_loss + sum_loss
    root = raw_sqrt(total)
    square, square_loss = _exact_product(root, root)
    root += raw_divide((total - square) + (error - square_loss), 2.0 * root)
    return raw_divide(root, scale)


def hypot[Ts](*coordinates: Ts) -> float:
    if len(coordinates) == 0:
        return 0.0
    else:
        return _norm(coordinates)


def dist[A, B](p: Iterable[A], q: Iterable[B], /) -> float:
    gaps = [float(coordinate) for coordinate in p]
    others = [float(coordinate) for coordinate in q]
    if len(gaps) != len(others):
        raise_value_error("both points must have the same number of dimensions")
    for index in range(len(gaps)):
        gaps[index] -= others[index]
    return _norm(gaps)


# Integers.


def _gcd(a: UInt64, b: UInt64) -> UInt64:
    while b != 0:
        a, b = b, a % b
    return a


@cold
def _big_gcd(a: int, b: int) -> int:
    while not (is_small(a) and is_small(b)):
        if b == 0:
            return abs(a)
        a, b = b, a % b
    return int(_gcd(magnitude(a), magnitude(b)))


def gcd[Ts](*integers: Ts) -> int:
    divisor = 0
    for integer in each(integers):
        number = integer.__index__()
        if is_small(number) and is_small(divisor):
            divisor = int(_gcd(magnitude(number), magnitude(divisor)))
        else:
            divisor = _big_gcd(number, divisor)
    return divisor


def lcm[Ts](*integers: Ts) -> int:
    for integer in each(integers):
        if integer.__index__() == 0:
            return 0
    multiple = 1
    for integer in each(integers):
        multiple = _times(multiple // gcd(multiple, integer), abs(integer.__index__()))
    return multiple


def _times(a: int, b: int) -> int:
    """A product that never wraps, whatever the numerics."""
    if not exact_ints() and mul_overflows(a, b):
        raise_overflow()
    return a * b


@cold
def _big_root(n: int) -> int:
    """One step of Newton's method doubles the bits that are right, and never falls short."""
    shift = (n.bit_length() - 2) // 4
    guess = isqrt(n >> 2 * shift) + 1 << shift
    root = guess + n // guess >> 1
    while root * root > n:
        root -= 1
    return root


def isqrt(n: int, /) -> int:
    if n < 0:
        raise_value_error("isqrt() argument must be nonnegative")
    if not is_small(n):
        return _big_root(n)
    # The float root is at most one too large, and never too small.
    root = raw_convert(raw_sqrt(float(n)), int)
    return root - 1 if root * root > n else root


def factorial(n: int, /) -> int:
    if n > 0:
        require_size(n, "factorial() argument should not exceed 9223372036854775807")
    if n < 0:
        raise_value_error("factorial() not defined for negative values")
    return perm(n, n)


def _check_counts(n: int, k: int) -> None:
    if n < 0 or k < 0:
        raise_value_error(("n" if n < 0 else "k") + " must be a non-negative integer")


def perm(n: int, k: int | None = None, /) -> int:
    if k is None:
        return factorial(n)
    _check_counts(n, k)
    return 0 if k > n else _falling_product(n, k)


def _falling_product(n: int, k: int) -> int:
    """By halves, so that big factors are of a size."""
    if k > 32 and exact_ints():
        return _falling_product(n, k // 2) * _falling_product(n - k // 2, k - k // 2)
    count = 1
    for taken in range(k):
        count = _times(count, n - taken)
    return count


def comb(n: int, k: int, /) -> int:
    _check_counts(n, k)
    if k > n:
        return 0
    k = min(k, n - k)
    if k > 32 and exact_ints():
        return _falling_product(n, k) // _falling_product(k, k)
    count = 1
    for taken in range(k):
        # Dividing first keeps every step within the size of the result.
        common = gcd(count, taken + 1)
        count = _times(count // common, (n - taken) // ((taken + 1) // common))
    return count
