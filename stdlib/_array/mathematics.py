"""The elementwise counterparts of `math`. Integers become the narrowest float that holds them."""

from _array import scalars, transcendental
from _array.dtypes import common_type, inexact
from _array.formula import apply
from _intrinsics import Auto, dtype_of, fused


@fused
def sqrt[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.sqrt, inexact(dtype_of(x)), out, x)


@fused
def rint[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.rint, inexact(dtype_of(x)), out, x)


@fused
def radians[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.radians, inexact(dtype_of(x)), out, x)


@fused
def degrees[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.degrees, inexact(dtype_of(x)), out, x)


@fused
def fabs[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.absolute, inexact(dtype_of(x)), out, x)


@fused
def exp[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.exp, inexact(dtype_of(x)), out, x)


@fused
def log[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.log, inexact(dtype_of(x)), out, x)


@fused
def log10[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.log10, inexact(dtype_of(x)), out, x)


@fused
def sin[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.sin, inexact(dtype_of(x)), out, x)


@fused
def cos[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.cos, inexact(dtype_of(x)), out, x)


@fused
def tan[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.tan, inexact(dtype_of(x)), out, x)


@fused
def sinh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.sinh, inexact(dtype_of(x)), out, x)


@fused
def cosh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.cosh, inexact(dtype_of(x)), out, x)


@fused
def tanh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.tanh, inexact(dtype_of(x)), out, x)


@fused
def arcsin[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arcsin, inexact(dtype_of(x)), out, x)


@fused
def arccos[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arccos, inexact(dtype_of(x)), out, x)


@fused
def arctan[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arctan, inexact(dtype_of(x)), out, x)


@fused
def arcsinh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arcsinh, inexact(dtype_of(x)), out, x)


@fused
def arccosh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arccosh, inexact(dtype_of(x)), out, x)


@fused
def arctanh[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.arctanh, inexact(dtype_of(x)), out, x)


@fused
def exp2[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.exp2, inexact(dtype_of(x)), out, x)


@fused
def expm1[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.expm1, inexact(dtype_of(x)), out, x)


@fused
def log2[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.log2, inexact(dtype_of(x)), out, x)


@fused
def log1p[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.log1p, inexact(dtype_of(x)), out, x)


@fused
def cbrt[X, O](x: X, /, out: O = None) -> Auto:
    return apply(transcendental.cbrt, inexact(dtype_of(x)), out, x)


@fused
def copysign[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.copysign, inexact(common_type(x, y)), out, x, y)


@fused
def arctan2[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(transcendental.arctan2, inexact(common_type(x, y)), out, x, y)


@fused
def hypot[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(transcendental.hypot, inexact(common_type(x, y)), out, x, y)


@fused
def nextafter[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(transcendental.nextafter, inexact(common_type(x, y)), out, x, y)


@fused
def logaddexp[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(transcendental.logaddexp, inexact(common_type(x, y)), out, x, y)
