"""The built-in functions on numbers."""

from typing import overload

from _builtins.arithmetic import check_float_divisor
from _builtins.checks import raise_bad_operands, raise_value_error
from _builtins.int import magnitude, radix_digits, widened
from _intrinsics import (
    Auto,
    ask,
    defines,
    has_attribute,
    inline,
    is_float,
    is_integer,
    is_small,
    raw_convert,
    static_error,
    type_name,
    wrapping_mul,
    wrapping_sub,
)
from _runtime.integers import int_power
from _runtime.numbers import multiply_modulo
from postyp import UInt64


@inline
def abs[T](value: T, /) -> Auto:
    if has_attribute(value, "__abs__"):
        return value.__abs__()
    else:
        static_error("bad operand type for abs(): {}", value)


@inline
def divmod[A, B](a: A, b: B, /) -> Auto:
    if defines(a, "__divmod__") or defines(b, "__rdivmod__"):
        answer = ask(a, "__divmod__", b)
        if answer is not NotImplemented:
            return answer
        if type(a) is not type(b):
            reflected = ask(b, "__rdivmod__", a)
            if reflected is not NotImplemented:
                return reflected
        raise_bad_operands("unsupported operand type(s) for divmod():", type_name(a), type_name(b))
    elif has_attribute(a, "__divmod__"):
        return a.__divmod__(b)
    elif has_attribute(b, "__rdivmod__"):
        return b.__rdivmod__(a)
    else:
        if is_float(a) or is_float(b):
            check_float_divisor(float(b), "float divmod()")
        return a // b, a % b


@overload
@inline
def round[T](number: T, ndigits: None = None) -> Auto:
    return number.__round__()


@overload
@inline
def round[T](number: T, ndigits: int) -> Auto:
    return number.__round__(ndigits)


@overload
@inline
def round[T](number: T, ndigits: int | None) -> Auto:
    if ndigits is None:
        return number.__round__()
    return number.__round__(ndigits)


@overload
@inline
def pow[A, B](base: A, exp: B, mod: None = None) -> Auto:
    # The compiler takes this call for a program's `**`, which may change the type.
    return pow(base, exp)


@overload
def pow(base: int, exp: int, mod: int) -> int:
    if mod == 0:
        raise_value_error("pow() 3rd argument cannot be 0")
    if not (is_small(base) and is_small(exp) and is_small(mod)):
        return int_power(base if exp >= 0 else _inverse(base, abs(mod)), exp, mod)
    modulus = magnitude(mod)
    factor = magnitude(base) % modulus
    if base < 0 and factor != 0:
        factor = modulus - factor
    if exp < 0:
        factor = _word_inverse(factor, modulus)
    result = raw_convert(1, UInt64) % modulus
    remaining = magnitude(exp)
    while remaining != 0:
        if remaining & 1 != 0:
            result = multiply_modulo(result, factor, modulus)
        factor = multiply_modulo(factor, factor, modulus)
        remaining >>= 1
    return raw_convert(result, int) + (mod if mod < 0 and result != 0 else 0)


def _inverse(value: int, modulus: int) -> int:
    """By Euclid's algorithm."""
    larger, smaller = modulus, value % modulus
    coefficient, following = 0, 1
    while smaller != 0:
        quotient, rest = divmod(larger, smaller)
        larger, smaller = smaller, rest
        coefficient, following = following, coefficient - quotient * following
    if larger != 1:
        raise_value_error("base is not invertible for the given modulus")
    return coefficient


def _word_inverse(value: UInt64, modulus: UInt64) -> UInt64:
    # Only the last coefficient, which is not used, can fail to fit.
    larger, smaller = modulus, value
    coefficient, following = 0, 1
    while smaller != 0:
        quotient = raw_convert(larger // smaller, int)
        larger, smaller = smaller, larger % smaller
        coefficient, following = (
            following,
            wrapping_sub(coefficient, wrapping_mul(quotient, following)),
        )
    if larger != 1:
        raise_value_error("base is not invertible for the given modulus")
    return modulus - magnitude(coefficient) if coefficient < 0 else magnitude(coefficient)


def _with_prefix[T](value: T, prefix: str, digit_bits: int) -> str:
    if is_integer(value):
        text = prefix + radix_digits(value, digit_bits, False)
        return "-" + text if widened(value) < 0 else text
    elif has_attribute(value, "__index__"):
        return _with_prefix(value.__index__(), prefix, digit_bits)
    else:
        static_error("{} cannot be interpreted as an integer", value)


def bin[T](number: T, /) -> str:
    return _with_prefix(number, "0b", 1)


def oct[T](number: T, /) -> str:
    return _with_prefix(number, "0o", 3)


def hex[T](number: T, /) -> str:
    return _with_prefix(number, "0x", 4)
