"""`cmath`: the compiled library's, with its arguments checked."""

from __future__ import annotations

from typing import Any

from _postc import compiled_cmath as _core
from _postc.compiled_cmath import e, inf, infj, nan, nanj, pi, tau  # noqa: F401
from _postc_math import ldexp as _ldexp

_ABSENT: Any = object()


def _real(x: Any) -> float:
    return _ldexp(x, 0)


def _number(z: Any) -> complex:
    return complex(z if isinstance(z, complex) or hasattr(type(z), "__complex__") else _real(z))


def acos(z: Any, /) -> Any:
    return _core.acos(_number(z))


def acosh(z: Any, /) -> Any:
    return _core.acosh(_number(z))


def asin(z: Any, /) -> Any:
    return _core.asin(_number(z))


def asinh(z: Any, /) -> Any:
    return _core.asinh(_number(z))


def atan(z: Any, /) -> Any:
    return _core.atan(_number(z))


def atanh(z: Any, /) -> Any:
    return _core.atanh(_number(z))


def cos(z: Any, /) -> Any:
    return _core.cos(_number(z))


def cosh(z: Any, /) -> Any:
    return _core.cosh(_number(z))


def exp(z: Any, /) -> Any:
    return _core.exp(_number(z))


def isfinite(z: Any, /) -> Any:
    return _core.isfinite(_number(z))


def isinf(z: Any, /) -> Any:
    return _core.isinf(_number(z))


def isnan(z: Any, /) -> Any:
    return _core.isnan(_number(z))


def log10(z: Any, /) -> Any:
    return _core.log10(_number(z))


def phase(z: Any, /) -> Any:
    return _core.phase(_number(z))


def polar(z: Any, /) -> Any:
    return _core.polar(_number(z))


def sin(z: Any, /) -> Any:
    return _core.sin(_number(z))


def sinh(z: Any, /) -> Any:
    return _core.sinh(_number(z))


def sqrt(z: Any, /) -> Any:
    return _core.sqrt(_number(z))


def tan(z: Any, /) -> Any:
    return _core.tan(_number(z))


def tanh(z: Any, /) -> Any:
    return _core.tanh(_number(z))


def log(z: Any, base: Any = _ABSENT, /) -> Any:
    return _core.log(_number(z), None if base is _ABSENT else _number(base))


def rect(r: Any, phi: Any, /) -> Any:
    return _core.rect(_real(r), _real(phi))


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> Any:
    return _core.isclose(_number(a), _number(b), rel_tol=_real(rel_tol), abs_tol=_real(abs_tol))
