"""The operators on numbers that differ from the machine's.

These are inlined into hot loops. Each tests a divisor or count before anything else, so that the
tests fold away when it is a constant.
"""

from typing import NoReturn

from _builtins.big_ints import big_ratio, big_to_float, check_long_shift, compare_big_float
from _builtins.checks import raise_overflow, raise_value_error
from _builtins.float import is_finite
from _builtins.int import magnitude
from _builtins.plain_errors import raise_plain
from _builtins.words import word_to_float
from _intrinsics import (
    Auto,
    bit_width,
    cold,
    errors_are_plain,
    exact_divide,
    exact_ints,
    exact_modulo,
    exact_shift_left,
    exact_shift_right,
    from_word,
    inline,
    is_float,
    is_signed,
    is_small,
    low_bits,
    native_numerics,
    raw_convert,
    raw_divide,
    raw_remainder,
    raw_shift_left,
    raw_shift_right,
    same_type,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_sub,
)
from _runtime import libm
from _runtime.numbers import divide_exactly
from postyp import UInt64


@cold
def raise_zero_division(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("ZeroDivisionError: " + message)
    raise ZeroDivisionError(message)


@inline
def check_float_divisor[T](divisor: T, message: str) -> None:
    if not native_numerics():
        if unlikely(divisor == 0.0):
            raise_zero_division(message)


@inline
def floor_divide[T](a: T, b: T) -> T:
    if is_float(T):
        check_float_divisor(b, "float floor division by zero")
        return raw_convert(_float_floor_divide(raw_convert(a, float), raw_convert(b, float)), T)
    elif same_type(T, int) and exact_ints():
        if unlikely(b == 0):
            raise_zero_division("integer division or modulo by zero")
        return exact_divide(a, b)
    else:
        if unlikely(b <= 0):
            if b == 0:
                raise_zero_division("integer division or modulo by zero")
            if is_signed(T):
                # The machine traps on MIN / -1, where negation overflows as it should.
                if b == -1:
                    return -a
                quotient = raw_divide(a, b)
                return (
                    wrapping_sub(quotient, raw_convert(1, T))
                    if raw_remainder(a, b) > 0
                    else quotient
                )
        if is_signed(T):
            borrow = raw_shift_right(raw_remainder(a, b), raw_convert(bit_width(T) - 1, T))
            return wrapping_add(raw_divide(a, b), borrow)
        else:
            return raw_divide(a, b)


@inline
def modulo[T](a: T, b: T) -> T:
    """The result has the sign of `b`."""
    if is_float(T):
        check_float_divisor(b, "float modulo")
        return raw_convert(_float_modulo(raw_convert(a, float), raw_convert(b, float)), T)
    elif same_type(T, int) and exact_ints():
        if unlikely(b == 0):
            raise_zero_division("integer modulo by zero")
        return exact_modulo(a, b)
    else:
        if unlikely(b <= 0):
            if b == 0:
                raise_zero_division("integer modulo by zero")
            if is_signed(T):
                if b == -1:
                    return raw_convert(0, T)
                rest = raw_remainder(a, b)
                return wrapping_add(rest, b) if rest > 0 else rest
        rest = raw_remainder(a, b)
        if is_signed(T):
            return wrapping_add(rest, b) if rest < 0 else rest
        else:
            return rest


def _float_modulo(a: float, b: float) -> float:
    rest = libm.fmod(a, b)
    if rest == 0.0:
        return libm.copysign(0.0, b)
    return rest + b if (rest < 0.0) != (b < 0.0) else rest


def _float_floor_divide(a: float, b: float) -> float:
    if b == 0.0:
        return raw_divide(a, b)
    # Taking the remainder off first keeps the result consistent with `%`.
    rest = libm.fmod(a, b)
    quotient = raw_divide(a - rest, b)
    if rest != 0.0 and (rest < 0.0) != (b < 0.0):
        quotient -= 1.0
    if quotient == 0.0:
        return libm.copysign(0.0, raw_divide(a, b))
    whole = libm.floor(quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


@inline
def true_divide[T](a: T, b: T) -> Auto:
    if is_float(T):
        check_float_divisor(b, "float division by zero")
        return raw_divide(a, b)
    else:
        if unlikely(b == 0):
            raise_zero_division("division by zero")
        if bit_width(T) == 64:
            if unlikely(not (_is_exact_as_float(a) and _is_exact_as_float(b))):
                return _divide_large(a, b)
        return raw_divide(word_to_float(a), word_to_float(b))


@inline
def _is_exact_as_float[T](value: T) -> bool:
    if is_signed(T):
        return unsigned_less(wrapping_add(value, 0x20000000000000), 0x40000000000000)
    else:
        return value < 0x20000000000000


@cold
def _divide_large[T](a: T, b: T) -> float:
    if not (is_small(a) and is_small(b)):
        return big_ratio(a, b)
    quotient = divide_exactly(magnitude(a), magnitude(b))
    return -quotient if (a < 0) != (b < 0) else quotient


@inline
def power[T](a: T, b: T) -> T:
    if is_float(T):
        x = raw_convert(a, float)
        y = raw_convert(b, float)
        result = x * x if y == 2.0 else libm.pow(x, y)
        if not native_numerics():
            if unlikely(not is_finite(result)):
                _check_power(x, y, result)
        return raw_convert(result, T)
    elif b == 2:
        return a * a
    else:
        return _integer_power(a, b)


@cold
def _check_power(x: float, y: float, result: float) -> None:
    if not (is_finite(x) and is_finite(y)):
        return
    if x == 0.0:
        raise_zero_division("0.0 cannot be raised to a negative power")
    if result != result:
        raise_value_error("a negative float to a fractional power is complex; use complex(x) ** y")
    raise OverflowError(34, "Numerical result out of range")


def _integer_power[T](base: T, exponent: T) -> T:
    if exponent < 0:
        if base == 0:
            raise_zero_division("0.0 cannot be raised to a negative power")
        raise_value_error("an int to a negative power is a float; use float(x) ** y")
    result = raw_convert(1, T)
    while True:
        if exponent & 1 != 0:
            result *= base
        exponent >>= 1
        if exponent == 0:
            return result
        base *= base


@inline
def _is_long_shift[T](count: T) -> bool:
    """Whether the count is the width or more."""
    if unlikely(not unsigned_less(raw_convert(count, int), bit_width(T))):
        if count < 0:
            raise_value_error("negative shift count")
        return True
    return False


@inline
def shift_left[T](a: T, b: T) -> T:
    if same_type(T, int) and exact_ints():
        if unlikely(not unsigned_less(b, 1 << 16)):
            check_long_shift(a, b)
        return exact_shift_left(a, b)
    if _is_long_shift(b):
        if same_type(T, int) and not native_numerics() and a != 0:
            raise_overflow()
        return raw_convert(0, T)
    result = raw_shift_left(a, b)
    if same_type(T, int) and not native_numerics():
        if unlikely(raw_shift_right(result, b) != a):
            raise_overflow()
    return result


@inline
def shift_right[T](a: T, b: T) -> T:
    if same_type(T, int) and exact_ints():
        if unlikely(b < 0):
            raise_value_error("negative shift count")
        return exact_shift_right(a, b)
    if _is_long_shift(b):
        return raw_convert(-1 if a < 0 else 0, T)
    return raw_shift_right(a, b)


@inline
def convert_checked[T, K](value: T, kind: type[K]) -> K:
    if same_type(T, K):
        return value
    if same_type(T, UInt64) and same_type(K, int) and exact_ints():
        return from_word(value)
    if same_type(T, int) and same_type(K, UInt64) and exact_ints():
        if unlikely(value < 0 or value > 0xFFFFFFFFFFFFFFFF):
            raise_out_of_bounds(str(value), False, 64)
        return low_bits(value, K)
    result = raw_convert(value, K)
    if unlikely(raw_convert(result, T) != value or (result < 0) != (value < 0)):
        raise_out_of_bounds(str(value), is_signed(K), bit_width(K))
    return result


@cold
def raise_out_of_bounds(value: str, signed: bool, bits: int) -> NoReturn:
    family = "int" if signed else "uint"
    raise OverflowError(f"Python integer {value} out of bounds for {family}{bits}")


@inline
def int_to_float(value: int) -> float:
    return big_to_float(value) if unlikely(not is_small(value)) else word_to_float(value)


@inline
def compare_int_float[T](a: T, b: float) -> float:
    """A number with the sign of `a - b`, or nan."""
    if unlikely(not is_small(a)):
        return compare_big_float(a, b)
    near = word_to_float(a)
    if unlikely(near == b and not _is_exact_as_float(a)):
        return _compare_large(a, b)
    # Rounding keeps order, so it cannot have carried `a` past `b`.
    return near - b


@cold
def _compare_large[T](a: T, b: float) -> float:
    if b >= (9223372036854775808.0 if is_signed(T) else 18446744073709551616.0):
        return -1.0
    whole = raw_convert(b, T)
    return 0.0 if a == whole else -1.0 if a < whole else 1.0
