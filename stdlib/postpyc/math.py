"""Scalar functions on floats, under the names that postpyc gives them."""

# ruff: noqa: F401

from math import (
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atan2,
    atanh,
    copysign,
    cos,
    cosh,
    exp,
    exp2,
    expm1,
    fabs,
    fmod,
    hypot,
    isfinite,
    isinf,
    isnan,
    log,
    log1p,
    log2,
    log10,
    nan,
    pow,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
)

from _builtins.float import is_finite
from _intrinsics import inline, native_numerics
from _runtime import libm

PI = 3.141592653589793
E = 2.718281828459045
INF = 1e999
NAN = nan
LOG2 = 0.6931471805599453
LOG_PI = 1.1447298858494002
SQRT2 = 1.4142135623730951
SQRT_PI = 1.7724538509055159
EULER = 0.5772156649015329


@inline
def cbrt(x: float) -> float:
    # Under CPython this is a power, which differs from `math.cbrt` even for perfect cubes.
    root = libm.pow(fabs(x), 1.0 / 3.0)
    return -root if x < 0.0 else root


@inline
def sincos_sin(x: float) -> float:
    return sin(x)


@inline
def sincos_cos(x: float) -> float:
    return cos(x)


@inline
def _through_int(whole: float) -> float:
    """Under CPython the result has been an int: never -0.0, and an error for inf and nan."""
    if not native_numerics() and not is_finite(whole):
        return float(int(whole))
    return whole + 0.0


@inline
def floor(x: float) -> float:
    return _through_int(libm.floor(x))


@inline
def ceil(x: float) -> float:
    return _through_int(libm.ceil(x))
