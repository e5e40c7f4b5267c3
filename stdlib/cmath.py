"""Functions of complex numbers.

The inverse functions follow Kahan's "Branch cuts for complex elementary functions", and infinities
and nans follow Annex G of the C standard.
"""

from _builtins.checks import raise_value_error
from _builtins.float import is_finite, is_infinite, not_a_number
from _intrinsics import native_numerics, raw_abs, raw_divide, raw_sqrt
from _runtime import libm

pi = 3.141592653589793
e = 2.718281828459045
tau = 6.283185307179586
inf = 1e999
nan = not_a_number()
infj = complex(0.0, inf)
nanj = complex(0.0, nan)

_LARGE = 4.4942328371557893e307  # a quarter of the largest float
_LOG_LARGE = 708.3964185322641
_SMALLEST_NORMAL = 2.2250738585072014e-308
_LOG_2 = 0.6931471805599453
_LOG_10 = 2.302585092994046


def _reject(outside_domain: bool) -> None:
    if outside_domain and not native_numerics():
        raise_value_error("math domain error")


def _in_range(real: float, imag: float) -> complex:
    if (is_infinite(real) or is_infinite(imag)) and not native_numerics():
        raise OverflowError("math range error")
    return complex(real, imag)


def _parts[T](z: T) -> tuple[float, float]:
    number = complex(z)
    return number.real, number.imag


def _times_i[T](z: T) -> complex:
    x, y = _parts(z)
    return complex(-y, x)


def _over_i(z: complex) -> complex:
    return complex(z.imag, -z.real)


def _is_huge(x: float, y: float) -> bool:
    return raw_abs(x) > _LARGE or raw_abs(y) > _LARGE


def _log_of_double_modulus(x: float, y: float) -> float:
    return libm.log(libm.hypot(x / 2.0, y / 2.0)) + 2.0 * _LOG_2


def _towards(real_size: float, imag_size: float, angle: float) -> complex:
    """Parts of the given sizes, each zero or infinite, in the quadrant of the angle."""
    if angle == 0.0:
        return complex(real_size, angle * libm.copysign(1.0, imag_size))
    return complex(real_size * libm.cos(angle), imag_size * libm.sin(angle))


def isfinite[T](z: T, /) -> bool:
    x, y = _parts(z)
    return is_finite(x) and is_finite(y)


def isinf[T](z: T, /) -> bool:
    x, y = _parts(z)
    return is_infinite(x) or is_infinite(y)


def isnan[T](z: T, /) -> bool:
    x, y = _parts(z)
    return x != x or y != y


def isclose[A, B](a: A, b: B, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0.0 or abs_tol < 0.0:
        raise_value_error("tolerances must be non-negative")
    left = complex(a)
    right = complex(b)
    if left == right or isinf(left) or isinf(right):
        return left == right
    gap = libm.hypot(left.real - right.real, left.imag - right.imag)
    size = max(libm.hypot(left.real, left.imag), libm.hypot(right.real, right.imag))
    return gap <= rel_tol * size or gap <= abs_tol


def phase[T](z: T, /) -> float:
    x, y = _parts(z)
    return libm.atan2(y, x)


def polar[T](z: T, /) -> tuple[float, float]:
    x, y = _parts(z)
    radius = libm.hypot(x, y)
    return _in_range(radius, 0.0).real if isfinite(z) else radius, libm.atan2(y, x)


def rect(r: float, phi: float, /) -> complex:
    if is_finite(phi):
        return complex(r, 0.0) if r != r and phi == 0.0 else _towards(r, r, phi)
    _reject(is_infinite(phi) and r != 0.0 and r == r)
    return complex(0.0, 0.0) if r == 0.0 else complex(inf if is_infinite(r) else nan, nan)


def sqrt[T](z: T, /) -> complex:
    x, y = _parts(z)
    if is_infinite(y):
        return complex(inf, y)
    if is_infinite(x):
        small = 0.0 if y == y else nan
        if x > 0.0:
            return complex(inf, libm.copysign(small, y))
        return complex(small, libm.copysign(inf, y) if y == y else inf)
    if x == 0.0 and y == 0.0:
        return complex(0.0, y)
    width = raw_abs(x)
    height = raw_abs(y)
    if width < _SMALLEST_NORMAL and height < _SMALLEST_NORMAL:
        width = libm.ldexp(width, 53)
        larger = libm.ldexp(raw_sqrt(width + libm.hypot(width, libm.ldexp(height, 53))), -27)
    else:
        larger = 2.0 * raw_sqrt(width / 8.0 + libm.hypot(width / 8.0, height / 8.0))
    smaller = raw_divide(height, 2.0 * larger)
    if x >= 0.0:
        return complex(larger, libm.copysign(smaller, y))
    return complex(smaller, libm.copysign(larger, y))


def exp[T](z: T, /) -> complex:
    x, y = _parts(z)
    if not is_finite(y):
        _reject(is_infinite(y) and x > -inf)
        return complex(0.0, 0.0) if x == -inf else complex(inf if x == inf else nan, nan)
    if not is_finite(x):
        return _towards(libm.exp(x), libm.exp(x), y) if x == x or y != 0.0 else complex(x, y)
    if x > _LOG_LARGE:
        size = libm.exp(x - 1.0)
        return _in_range(size * libm.cos(y) * e, size * libm.sin(y) * e)
    return _in_range(libm.exp(x) * libm.cos(y), libm.exp(x) * libm.sin(y))


def _log(z: complex) -> complex:
    x, y = _parts(z)
    _reject(x == 0.0 and y == 0.0)
    larger = max(raw_abs(x), raw_abs(y))
    smaller = min(raw_abs(x), raw_abs(y))
    radius = libm.hypot(x, y)
    if _is_huge(x, y):
        real = libm.log(libm.hypot(x / 2.0, y / 2.0)) + _LOG_2
    elif larger < _SMALLEST_NORMAL:
        real = libm.log(libm.hypot(libm.ldexp(x, 53), libm.ldexp(y, 53))) - 53.0 * _LOG_2
    elif 0.71 <= radius <= 1.73:
        real = libm.log1p((larger - 1.0) * (larger + 1.0) + smaller * smaller) / 2.0
    else:
        real = libm.log(radius)
    return complex(real, libm.atan2(y, x))


def log[T, B](z: T, base: B = None, /) -> complex:
    result = _log(complex(z))
    if base is None:
        return result
    else:
        divisor = _log(complex(base))
        _reject(not divisor)
        return result / divisor


def log10[T](z: T, /) -> complex:
    result = _log(complex(z))
    return complex(result.real / _LOG_10, result.imag / _LOG_10)


def _hyperbolic(x: float, y: float, odd: bool) -> complex:
    """sinh if `odd`, else cosh, for finite `y`."""
    reduced = x - libm.copysign(1.0, x) if raw_abs(x) > _LOG_LARGE else x
    real_size = libm.sinh(reduced) if odd else libm.cosh(reduced)
    imag_size = libm.cosh(reduced) if odd else libm.sinh(reduced)
    if x != x:
        return complex(nan, (y if odd else 0.0) if y == 0.0 else nan)
    if is_infinite(x):
        return _towards(real_size, imag_size, y)
    factor = 1.0 if reduced == x and raw_abs(x) <= _LOG_LARGE else e
    return _in_range(libm.cos(y) * real_size * factor, libm.sin(y) * imag_size * factor)


def sinh[T](z: T, /) -> complex:
    x, y = _parts(z)
    if is_finite(y):
        return _hyperbolic(x, y, True)
    _reject(is_infinite(y) and x == x)
    return complex(raw_abs(x) if x == 0.0 or is_infinite(x) else nan, nan)


def cosh[T](z: T, /) -> complex:
    x, y = _parts(z)
    if is_finite(y):
        return _hyperbolic(x, y, False)
    _reject(is_infinite(y) and x == x)
    return complex(inf if is_infinite(x) else nan, 0.0 if x == 0.0 else nan)


def tanh[T](z: T, /) -> complex:
    x, y = _parts(z)
    _reject(is_infinite(y) and is_finite(x))
    if x != x:
        return complex(nan, y if y == 0.0 else nan)
    if raw_abs(x) > _LOG_LARGE and (is_finite(y) or is_infinite(x)):
        swing = 4.0 * libm.sin(y) * libm.cos(y) if is_finite(y) else 0.0
        return complex(libm.copysign(1.0, x), swing * libm.exp(-2.0 * raw_abs(x)))
    along = libm.tanh(x)
    across = libm.tan(y)
    secant = raw_divide(1.0, libm.cosh(x))
    scale = 1.0 + (along * across) * (along * across)
    return complex(
        raw_divide(along * (1.0 + across * across), scale),
        raw_divide(across, scale) * secant * secant,
    )


def sin[T](z: T, /) -> complex:
    return _over_i(sinh(_times_i(z)))


def cos[T](z: T, /) -> complex:
    return cosh(_times_i(z))


def tan[T](z: T, /) -> complex:
    return _over_i(tanh(_times_i(z)))


def acos[T](z: T, /) -> complex:
    x, y = _parts(z)
    if _is_huge(x, y):
        size = _log_of_double_modulus(x, y)
        return complex(libm.atan2(raw_abs(y), x), libm.copysign(size, -y) if y == y else size)
    if x == 0.0 and y != y:
        return complex(pi / 2.0, nan)
    below = sqrt(complex(1.0 - x, -y))
    above = sqrt(complex(1.0 + x, y))
    return complex(
        2.0 * libm.atan2(below.real, above.real),
        libm.asinh(above.real * below.imag - above.imag * below.real),
    )


def acosh[T](z: T, /) -> complex:
    x, y = _parts(z)
    if _is_huge(x, y):
        return complex(_log_of_double_modulus(x, y), libm.atan2(y, x))
    below = sqrt(complex(x - 1.0, y))
    above = sqrt(complex(x + 1.0, y))
    return complex(
        libm.asinh(below.real * above.real + below.imag * above.imag),
        2.0 * libm.atan2(below.imag, above.real),
    )


def asinh[T](z: T, /) -> complex:
    x, y = _parts(z)
    if _is_huge(x, y):
        size = _log_of_double_modulus(x, y)
        return complex(libm.copysign(size, x) if x == x else size, libm.atan2(y, raw_abs(x)))
    if x != x and y == 0.0:
        return complex(nan, y)
    first = sqrt(complex(1.0 + y, -x))
    second = sqrt(complex(1.0 - y, x))
    return complex(
        libm.asinh(first.real * second.imag - second.real * first.imag),
        libm.atan2(y, first.real * second.real - first.imag * second.imag),
    )


def asin[T](z: T, /) -> complex:
    return _over_i(asinh(_times_i(z)))


def _atanh(x: float, y: float) -> complex:
    if x < 0.0:
        return -_atanh(-x, -y)
    height = raw_abs(y)
    if is_infinite(x) or is_infinite(y) or (x == 0.0 and y != y):
        return complex(x if x == 0.0 else 0.0, libm.copysign(pi / 2.0, y) if y == y else nan)
    if x != x or y != y:
        return complex(nan, nan)
    if x > raw_sqrt(_LARGE) or height > raw_sqrt(_LARGE):
        half = libm.hypot(x / 2.0, y / 2.0)
        return complex(x / 4.0 / half / half, libm.copysign(pi / 2.0, y))
    if x == 1.0 and height < raw_sqrt(_SMALLEST_NORMAL):
        _reject(y == 0.0)
        if y == 0.0:
            return complex(inf, y)
        return complex(
            -libm.log(raw_sqrt(height) / raw_sqrt(libm.hypot(height, 2.0))),
            libm.copysign(libm.atan2(2.0, -height) / 2.0, y),
        )
    return complex(
        libm.log1p(raw_divide(4.0 * x, (1.0 - x) * (1.0 - x) + y * y)) / 4.0,
        -libm.atan2(-2.0 * y, (1.0 - x) * (1.0 + x) - y * y) / 2.0,
    )


def atanh[T](z: T, /) -> complex:
    x, y = _parts(z)
    return _atanh(x, y)


def atan[T](z: T, /) -> complex:
    return _over_i(atanh(_times_i(z)))
