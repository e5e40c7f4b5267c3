"""What the slow elementwise functions do to one element.

The compiler does not fuse these where broadcasting would have them computed many times over.
"""

import cmath

from _array.dtypes import cast
from _intrinsics import inline, is_complex
from _runtime import libm


@inline
def power[T](x: T, y: T) -> T:
    return x**y


@inline
def logaddexp[T](x: T, y: T) -> T:
    if x == y:
        return cast(x + 0.6931471805599453, T)
    return cast((x if x > y else y) + libm.log1p(libm.exp(-abs(x - y))), T)


@inline
def exp[T](x: T) -> T:
    return cast(cmath.exp(x) if is_complex(T) else libm.exp(x), T)


@inline
def log[T](x: T) -> T:
    return cast(cmath.log(x) if is_complex(T) else libm.log(x), T)


@inline
def log10[T](x: T) -> T:
    return cast(cmath.log10(x) if is_complex(T) else libm.log10(x), T)


@inline
def sin[T](x: T) -> T:
    return cast(cmath.sin(x) if is_complex(T) else libm.sin(x), T)


@inline
def cos[T](x: T) -> T:
    return cast(cmath.cos(x) if is_complex(T) else libm.cos(x), T)


@inline
def tan[T](x: T) -> T:
    return cast(cmath.tan(x) if is_complex(T) else libm.tan(x), T)


@inline
def sinh[T](x: T) -> T:
    return cast(cmath.sinh(x) if is_complex(T) else libm.sinh(x), T)


@inline
def cosh[T](x: T) -> T:
    return cast(cmath.cosh(x) if is_complex(T) else libm.cosh(x), T)


@inline
def tanh[T](x: T) -> T:
    return cast(cmath.tanh(x) if is_complex(T) else libm.tanh(x), T)


@inline
def arcsin[T](x: T) -> T:
    return cast(cmath.asin(x) if is_complex(T) else libm.asin(x), T)


@inline
def arccos[T](x: T) -> T:
    return cast(cmath.acos(x) if is_complex(T) else libm.acos(x), T)


@inline
def arctan[T](x: T) -> T:
    return cast(cmath.atan(x) if is_complex(T) else libm.atan(x), T)


@inline
def arcsinh[T](x: T) -> T:
    return cast(cmath.asinh(x) if is_complex(T) else libm.asinh(x), T)


@inline
def arccosh[T](x: T) -> T:
    return cast(cmath.acosh(x) if is_complex(T) else libm.acosh(x), T)


@inline
def arctanh[T](x: T) -> T:
    return cast(cmath.atanh(x) if is_complex(T) else libm.atanh(x), T)


@inline
def exp2[T](x: T) -> T:
    return cast(libm.exp2(x), T)


@inline
def expm1[T](x: T) -> T:
    return cast(libm.expm1(x), T)


@inline
def log2[T](x: T) -> T:
    return cast(libm.log2(x), T)


@inline
def log1p[T](x: T) -> T:
    return cast(libm.log1p(x), T)


@inline
def cbrt[T](x: T) -> T:
    return cast(libm.cbrt(x), T)


@inline
def arctan2[T](x: T, y: T) -> T:
    return cast(libm.atan2(x, y), T)


@inline
def hypot[T](x: T, y: T) -> T:
    return cast(libm.hypot(x, y), T)


@inline
def nextafter[T](x: T, y: T) -> T:
    return cast(libm.nextafter(x, y), T)
