"""The C library's mathematical functions, which give inf and nan where Python raises."""

from _intrinsics import inline, primitive
from postyp import Int32


@primitive("acos", pure=True)
def acos(x: float) -> float: ...


@primitive("acosh", pure=True)
def acosh(x: float) -> float: ...


@primitive("asin", pure=True)
def asin(x: float) -> float: ...


@primitive("asinh", pure=True)
def asinh(x: float) -> float: ...


@primitive("atan", pure=True)
def atan(x: float) -> float: ...


@primitive("atanh", pure=True)
def atanh(x: float) -> float: ...


@primitive("cbrt", pure=True)
def cbrt(x: float) -> float: ...


@primitive("ceil", pure=True)
def ceil(x: float) -> float: ...


@primitive("cos", pure=True)
def cos(x: float) -> float: ...


@primitive("cosh", pure=True)
def cosh(x: float) -> float: ...


@primitive("erf", pure=True)
def erf(x: float) -> float: ...


@primitive("erfc", pure=True)
def erfc(x: float) -> float: ...


@primitive("exp", pure=True)
def exp(x: float) -> float: ...


@primitive("exp2", pure=True)
def exp2(x: float) -> float: ...


@primitive("expm1", pure=True)
def expm1(x: float) -> float: ...


@primitive("floor", pure=True)
def floor(x: float) -> float: ...


@primitive("lgamma", pure=True)
def lgamma(x: float) -> float: ...


@primitive("log", pure=True)
def log(x: float) -> float: ...


@primitive("log10", pure=True)
def log10(x: float) -> float: ...


@primitive("log1p", pure=True)
def log1p(x: float) -> float: ...


@primitive("log2", pure=True)
def log2(x: float) -> float: ...


@primitive("rint", pure=True)
def rint(x: float) -> float: ...


@primitive("sin", pure=True)
def sin(x: float) -> float: ...


@primitive("sinh", pure=True)
def sinh(x: float) -> float: ...


@primitive("tan", pure=True)
def tan(x: float) -> float: ...


@primitive("tanh", pure=True)
def tanh(x: float) -> float: ...


@primitive("tgamma", pure=True)
def tgamma(x: float) -> float: ...


@primitive("trunc", pure=True)
def trunc(x: float) -> float: ...


@primitive("atan2", pure=True)
def atan2(x: float, y: float) -> float: ...


@primitive("copysign", pure=True)
def copysign(x: float, y: float) -> float: ...


@primitive("fmod", pure=True)
def _fmod(x: float, y: float) -> float: ...


@inline
def fmod(x: float, y: float) -> float:
    # LLVM 20 takes the result for a number once it knows that `x` is finite and `y` is not zero.
    return x + y if x != x or y != y else _fmod(x, y)


@primitive("hypot", pure=True)
def hypot(x: float, y: float) -> float: ...


@primitive("nextafter", pure=True)
def nextafter(x: float, y: float) -> float: ...


@primitive("pow", pure=True)
def pow(x: float, y: float) -> float: ...


@primitive("remainder", pure=True)
def remainder(x: float, y: float) -> float: ...


@primitive("ldexp", pure=True)
def ldexp(x: float, exponent: Int32) -> float: ...
