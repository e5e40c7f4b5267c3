"""The C library's mathematical functions, which give inf and nan where Python raises."""

from _intrinsics import inline, primitive
from postyp import Int32


@primitive("acos", effect="pure")
def acos(x: float) -> float: ...


@primitive("acosh", effect="pure")
def acosh(x: float) -> float: ...


@primitive("asin", effect="pure")
def asin(x: float) -> float: ...


@primitive("asinh", effect="pure")
def asinh(x: float) -> float: ...


@primitive("atan", effect="pure")
def atan(x: float) -> float: ...


@primitive("atanh", effect="pure")
def atanh(x: float) -> float: ...


@primitive("cbrt", effect="pure")
def cbrt(x: float) -> float: ...


@primitive("ceil", effect="pure")
def ceil(x: float) -> float: ...


@primitive("cos", effect="pure")
def cos(x: float) -> float: ...


@primitive("cosh", effect="pure")
def cosh(x: float) -> float: ...


@primitive("erf", effect="pure")
def erf(x: float) -> float: ...


@primitive("erfc", effect="pure")
def erfc(x: float) -> float: ...


@primitive("exp", effect="pure")
def exp(x: float) -> float: ...


@primitive("exp2", effect="pure")
def exp2(x: float) -> float: ...


@primitive("expm1", effect="pure")
def expm1(x: float) -> float: ...


@primitive("floor", effect="pure")
def floor(x: float) -> float: ...


@primitive("lgamma", effect="pure")
def lgamma(x: float) -> float: ...


@primitive("log", effect="pure")
def log(x: float) -> float: ...


@primitive("log10", effect="pure")
def log10(x: float) -> float: ...


@primitive("log1p", effect="pure")
def log1p(x: float) -> float: ...


@primitive("log2", effect="pure")
def log2(x: float) -> float: ...


@primitive("rint", effect="pure")
def rint(x: float) -> float: ...


@primitive("sin", effect="pure")
def sin(x: float) -> float: ...


@primitive("sinh", effect="pure")
def sinh(x: float) -> float: ...


@primitive("tan", effect="pure")
def tan(x: float) -> float: ...


@primitive("tanh", effect="pure")
def tanh(x: float) -> float: ...


@primitive("tgamma", effect="pure")
def tgamma(x: float) -> float: ...


@primitive("trunc", effect="pure")
def trunc(x: float) -> float: ...


@primitive("atan2", effect="pure")
def atan2(x: float, y: float) -> float: ...


@primitive("copysign", effect="pure")
def copysign(x: float, y: float) -> float: ...


@primitive("fmod", effect="pure")
def _fmod(x: float, y: float) -> float: ...


@inline
def fmod(x: float, y: float) -> float:
    # LLVM 20 takes the result for a number once it knows that `x` is finite and `y` is not zero.
    return x + y if x != x or y != y else _fmod(x, y)


@primitive("hypot", effect="pure")
def hypot(x: float, y: float) -> float: ...


@primitive("nextafter", effect="pure")
def nextafter(x: float, y: float) -> float: ...


@primitive("pow", effect="pure")
def pow(x: float, y: float) -> float: ...


@primitive("remainder", effect="pure")
def remainder(x: float, y: float) -> float: ...


@primitive("ldexp", effect="pure")
def ldexp(x: float, exponent: Int32) -> float: ...
