"""The powers that have another type than their operands. The compiler tests for them."""

from _builtins.arithmetic import raise_zero_division
from _builtins.float import is_finite
from _intrinsics import cold, inline
from _runtime import libm


@cold
def negative_power(base: float, exponent: float) -> float:
    if base == 0.0:
        raise_zero_division("0.0 cannot be raised to a negative power")
    return libm.pow(base, exponent)


@inline
def is_complex_power(base: float, exponent: float) -> bool:
    return base < 0.0 and _is_fractional(base, exponent)


@cold
def _is_fractional(base: float, exponent: float) -> bool:
    return is_finite(base) and is_finite(exponent) and libm.floor(exponent) != exponent


@cold
def complex_power(base: float, exponent: float) -> complex:
    """For a negative base, whose angle is pi."""
    length = libm.pow(-base, exponent)
    if not is_finite(length):
        raise OverflowError("complex exponentiation")
    angle = 3.141592653589793 * exponent
    return complex(length * libm.cos(angle), length * libm.sin(angle))
