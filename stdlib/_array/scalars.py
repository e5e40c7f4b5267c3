"""What the cheap elementwise functions do to one element. Floats and overflow never raise."""

from _array.dtypes import cast, part_type
from _builtins.checks import raise_value_error
from _intrinsics import (
    Auto,
    bit_width,
    from_word,
    inline,
    is_complex,
    is_float,
    is_integer,
    is_signed,
    native,
    python_scalar,
    raw_abs,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    raw_sqrt,
    same_type,
    static_error,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from _runtime import libm
from cmath import sqrt as complex_sqrt
from postyp import Float32, Int32, UInt64
from math import frexp


@inline
def same[T](x: T) -> T:
    return x


@inline
def add[T](x: T, y: T) -> T:
    if is_integer(T):
        return wrapping_add(x, y)
    elif same_type(T, bool):
        return x | y
    else:
        return x + y


@inline
def subtract[T](x: T, y: T) -> T:
    if is_integer(T):
        return wrapping_sub(x, y)
    elif same_type(T, bool):
        static_error("bool arrays cannot be subtracted; use `^` or `np.logical_xor`")
    else:
        return x - y


@inline
def multiply[T](x: T, y: T) -> T:
    if is_integer(T):
        return wrapping_mul(x, y)
    elif same_type(T, bool):
        return x & y
    else:
        return x * y


@inline
def divide[T](x: T, y: T) -> T:
    if is_complex(T):
        # NumPy multiplies by a reciprocal where Python divides, which rounds differently.
        a, b, c, d = x.real, x.imag, y.real, y.imag
        if c == 0.0 and d == 0.0:
            return T(a / abs(c), b / abs(c))
        if abs(c) >= abs(d):
            ratio = d / c
            scale = 1.0 / (c + d * ratio)
            return T((a + b * ratio) * scale, (b - a * ratio) * scale)
        ratio = c / d
        scale = 1.0 / (d + c * ratio)
        return T((a * ratio + b) * scale, (b * ratio - a) * scale)
    else:
        return x / y


@native
@inline
def floor_divide[T](x: T, y: T) -> T:
    if is_integer(T):
        if unlikely(y == 0):
            return y
        if is_signed(T) and unlikely(y == -1):
            return negative(x)
    return x // y


@native
@inline
def remainder[T](x: T, y: T) -> T:
    if is_integer(T) and unlikely(y == 0):
        return y
    return x % y


@inline
def fmod[T](x: T, y: T) -> T:
    if is_float(T):
        return cast(libm.fmod(x, y), T)
    else:
        rest = remainder(x, y)
        return subtract(rest, y) if rest != 0 and (x < 0) != (y < 0) else rest


def integer_power[T](x: T, y: T) -> T:
    if y < 0:
        raise_value_error("Integers to negative integer powers are not allowed.")
    result = cast(1, T)
    while y != 0:
        if y & 1 != 0:
            result = wrapping_mul(result, x)
        x = wrapping_mul(x, x)
        y = raw_shift_right(y, cast(1, T))
    return result


@inline
def square[T](x: T) -> T:
    return multiply(x, x)


@inline
def reciprocal[T](x: T) -> T:
    if is_integer(T):
        return x if x == 1 or x == -1 else cast(0, T)
    else:
        return divide(cast(1, T), x)


@native
@inline
def negative[T](x: T) -> T:
    if same_type(T, bool):
        static_error("a bool array cannot be negated; use `~` or `np.logical_not`")
    elif is_integer(T):
        return wrapping_sub(cast(0, T), x)
    else:
        return -x


@native
@inline
def absolute[T](x: T) -> Auto:
    if is_signed(T):
        return negative(x) if x < 0 else x
    elif is_float(T) or is_complex(T):
        return abs(x)
    else:
        return x


@inline
def sign[T](x: T) -> T:
    return cast(1, T) if x > 0 else cast(-1, T) if x < 0 else cast(0, T) if x == 0 else x


@inline
def conjugate[T](x: T) -> T:
    return x.conjugate() if is_complex(T) else x


@inline
def real_part[T](x: T) -> Auto:
    return x.real if is_complex(T) else x


@inline
def imaginary_part[T](x: T) -> Auto:
    return x.imag if is_complex(T) else cast(0, T)


@python_scalar
@inline
def plain_number[T](x: T) -> T:
    return x


@python_scalar
@inline
def python_number[T](x: T) -> Auto:
    if is_complex(T):
        return complex(x)
    elif same_type(T, int):
        return from_word(x)
    elif is_integer(T) and not same_type(T, UInt64):
        return int(x)
    else:
        return float(x) if is_float(T) else x


@inline
def maximum[T](x: T, y: T) -> T:
    """A nan wins."""
    return x if (x > y) | (x != x) else y


@inline
def minimum[T](x: T, y: T) -> T:
    return x if (x < y) | (x != x) else y


@inline
def fmax[T](x: T, y: T) -> T:
    """A nan loses."""
    return x if (x > y) | (y != y) else y


@inline
def fmin[T](x: T, y: T) -> T:
    return x if (x < y) | (y != y) else y


@inline
def bitwise_and[T](x: T, y: T) -> T:
    return x & y


@inline
def bitwise_or[T](x: T, y: T) -> T:
    return x | y


@inline
def bitwise_xor[T](x: T, y: T) -> T:
    return x ^ y


@native
@inline
def invert[T](x: T) -> T:
    return not x if same_type(T, bool) else ~x


@native
@inline
def left_shift[T](x: T, y: T) -> T:
    _require_integer(x)
    return raw_shift_left(x, y) if unsigned_less(raw_convert(y, int), bit_width(T)) else cast(0, T)


@native
@inline
def right_shift[T](x: T, y: T) -> T:
    _require_integer(x)
    if unsigned_less(raw_convert(y, int), bit_width(T)):
        return raw_shift_right(x, y)
    return cast(-1 if x < 0 else 0, T)


@inline
def _require_integer[T](x: T) -> None:
    if not is_integer(T):
        static_error("this needs integers, not {}", T)


def gcd[T](x: T, y: T) -> T:
    _require_integer(x)
    while y != 0:
        x, y = y, remainder(x, y)
    return absolute(x)


def lcm[T](x: T, y: T) -> T:
    return absolute(multiply(floor_divide(x, gcd(x, y)), y))


@inline
def equal[A, B](x: A, y: B) -> bool:
    return x == y


@inline
def not_equal[A, B](x: A, y: B) -> bool:
    return x != y


@inline
def less[A, B](x: A, y: B) -> bool:
    return x < y


@inline
def less_equal[A, B](x: A, y: B) -> bool:
    return x <= y


@inline
def greater[A, B](x: A, y: B) -> bool:
    return x > y


@inline
def greater_equal[A, B](x: A, y: B) -> bool:
    return x >= y


@inline
def select[T](condition: bool, x: T, y: T) -> T:
    return x if condition else y


@inline
def isnan[T](x: T) -> bool:
    return x != x


@inline
def isinf[T](x: T) -> bool:
    if is_complex(T):
        return isinf(x.real) | isinf(x.imag)
    else:
        return raw_abs(cast(x, float)) > 1.7976931348623157e308


@inline
def isfinite[T](x: T) -> bool:
    return not (isnan(x) | isinf(x))


@inline
def signbit[T](x: T) -> bool:
    return libm.copysign(1.0, cast(x, float)) < 0.0


@inline
def isclose[T](x: T, y: T, rtol: float, atol: float, equal_nan: bool) -> bool:
    part = part_type(T)
    is_near = abs(x - y) <= cast(atol, part) + cast(rtol, part) * abs(y)
    return is_near and isfinite(y) or x == y or equal_nan and isnan(x) and isnan(y)


@inline
def sqrt[T](x: T) -> T:
    if is_complex(T):
        return T(complex_sqrt(complex(x)))
    elif same_type(T, Float32):
        return raw_sqrt(x)
    else:
        return cast(raw_sqrt(cast(x, float)), T)


@inline
def floor[T](x: T) -> T:
    return cast(libm.floor(x), T) if is_float(T) else x


@inline
def ceil[T](x: T) -> T:
    return cast(libm.ceil(x), T) if is_float(T) else x


@inline
def trunc[T](x: T) -> T:
    return cast(libm.trunc(x), T) if is_float(T) else x


@inline
def rint[T](x: T) -> T:
    if is_complex(T):
        return T(rint(x.real), rint(x.imag))
    else:
        return cast(libm.rint(x), T)


@inline
def round_scaled[T](x: T, scale: float, is_fraction: bool) -> T:
    """Rounds to a multiple of `1 / scale`, or of `scale`."""
    if is_complex(T):
        return T(round_scaled(x.real, scale, is_fraction), round_scaled(x.imag, scale, is_fraction))
    elif not is_float(T):
        return x if is_fraction else cast(round_scaled(cast(x, float), scale, False), T)
    else:
        factor = cast(scale, T)
        return rint(x * factor) / factor if is_fraction else rint(x / factor) * factor


@inline
def copysign[T](x: T, y: T) -> T:
    return cast(libm.copysign(x, y), T)


@inline
def ldexp[T](x: T, power: int) -> T:
    return cast(libm.ldexp(x, cast(min(max(power, -9999), 9999), Int32)), T)


@inline
def exponent[T](x: T) -> Int32:
    return cast(frexp(cast(x, float))[1], Int32)


@inline
def radians[T](x: T) -> T:
    return x * cast(0.017453292519943295, T)


@inline
def degrees[T](x: T) -> T:
    return x * cast(57.29577951308232, T)
