"""complex. The helpers take two numbers as their parts: a + bj and c + dj."""

from __future__ import annotations

from typing import overload

from _builtins.arithmetic import raise_zero_division
from _builtins.float import is_finite, is_infinite, not_a_number
from _builtins.number_parsing import parse_complex
from _builtins.text_functions import formatted
from _intrinsics import (
    blank,
    each,
    has_attribute,
    inline,
    native_numerics,
    raw_abs,
    raw_divide,
    subclasses_with,
    wrapping_add,
    wrapping_mul,
)
from _runtime import libm
from _runtime.numbers import format_complex


class complex:
    _real: float
    _imag: float

    @overload
    def __new__(text: str, /) -> complex:
        real, imag = parse_complex(text)
        return _make(real, imag)

    @overload
    @inline
    def __new__[R, I](real: R = 0.0, imag: I = None) -> complex:
        for subclass in each(subclasses_with(real, "__complex__")):
            if isinstance(real, subclass):
                return complex(real, imag)
        if has_attribute(real, "__complex__"):
            first = real.__complex__()
            if imag is None:
                return first
            elif isinstance(imag, complex):
                return _make(first.real - imag.imag, first.imag + imag.real)
            else:
                return _make(first.real, first.imag + float(imag))
        elif imag is None:
            return _make(float(real), 0.0)
        elif isinstance(imag, complex):
            return _make(float(real) - imag.imag, imag.real)
        else:
            return _make(float(real), float(imag))

    @property
    @inline
    def real(self) -> float:
        return self._real

    @property
    @inline
    def imag(self) -> float:
        return self._imag

    @inline
    def conjugate(self) -> complex:
        return _make(self.real, -self.imag)

    @inline
    def __complex__(self) -> complex:
        return self

    @inline
    def __bool__(self) -> bool:
        return self.real != 0.0 or self.imag != 0.0

    @inline
    def __pos__(self) -> complex:
        return self

    @inline
    def __neg__(self) -> complex:
        return _make(-self.real, -self.imag)

    @inline
    def __abs__(self) -> float:
        return _modulus(self.real, self.imag)

    @overload
    @inline
    def __add__(self, other: complex) -> complex:
        return _add(self.real, self.imag, other.real, other.imag)

    @overload
    @inline
    def __add__(self, other: float) -> complex:
        return _add(self.real, self.imag, other, 0.0)

    @inline
    def __radd__(self, other: float) -> complex:
        return _add(other, 0.0, self.real, self.imag)

    @overload
    @inline
    def __sub__(self, other: complex) -> complex:
        return _subtract(self.real, self.imag, other.real, other.imag)

    @overload
    @inline
    def __sub__(self, other: float) -> complex:
        return _subtract(self.real, self.imag, other, 0.0)

    @inline
    def __rsub__(self, other: float) -> complex:
        return _subtract(other, 0.0, self.real, self.imag)

    @overload
    @inline
    def __mul__(self, other: complex) -> complex:
        return _multiply(self.real, self.imag, other.real, other.imag)

    @overload
    @inline
    def __mul__(self, other: float) -> complex:
        return _multiply(self.real, self.imag, other, 0.0)

    @inline
    def __rmul__(self, other: float) -> complex:
        return _multiply(other, 0.0, self.real, self.imag)

    @overload
    @inline
    def __truediv__(self, other: complex) -> complex:
        return _divide(self.real, self.imag, other.real, other.imag)

    @overload
    @inline
    def __truediv__(self, other: float) -> complex:
        return _divide(self.real, self.imag, other, 0.0)

    @inline
    def __rtruediv__(self, other: float) -> complex:
        return _divide(other, 0.0, self.real, self.imag)

    @overload
    @inline
    def __pow__(self, other: complex) -> complex:
        return _power(self.real, self.imag, other.real, other.imag)

    @overload
    @inline
    def __pow__(self, other: float) -> complex:
        return _power(self.real, self.imag, other, 0.0)

    @inline
    def __rpow__(self, other: float) -> complex:
        return _power(other, 0.0, self.real, self.imag)

    @overload
    def __eq__(self, other: complex) -> bool:
        return self.real == other.real and self.imag == other.imag

    @overload
    def __eq__(self, other: int) -> bool:
        return self.real == other and self.imag == 0.0

    @overload
    def __eq__(self, other: float) -> bool:
        return self.real == other and self.imag == 0.0

    def __hash__(self) -> int:
        combined = wrapping_add(hash(self.real), wrapping_mul(1000003, hash(self.imag)))
        return -2 if combined == -1 else combined

    def __repr__(self) -> str:
        return self.__format__("")

    def __format__(self, spec: str) -> str:
        return formatted(format_complex(self.real, self.imag, spec), self, spec)


@inline
def _make(real: float, imag: float) -> complex:
    made = blank(complex)
    made._real = real
    made._imag = imag
    return made


def _modulus(a: float, b: float) -> float:
    result = libm.hypot(a, b)
    if not native_numerics() and is_infinite(result) and is_finite(a) and is_finite(b):
        raise OverflowError("absolute value too large")
    return result


@inline
def _add(a: float, b: float, c: float, d: float) -> complex:
    return _make(a + c, b + d)


@inline
def _subtract(a: float, b: float, c: float, d: float) -> complex:
    return _make(a - c, b - d)


@inline
def _multiply(a: float, b: float, c: float, d: float) -> complex:
    return _make(a * c - b * d, a * d + b * c)


def _divide(a: float, b: float, c: float, d: float) -> complex:
    """Smith's method: scaling by the larger part of the divisor avoids needless overflow."""
    if c == 0.0 and d == 0.0:
        if not native_numerics():
            raise_zero_division("complex division by zero")
        return _make(raw_divide(a, 0.0), raw_divide(b, 0.0))
    if raw_abs(c) >= raw_abs(d):
        ratio = raw_divide(d, c)
        scale = c + d * ratio
        return _make(raw_divide(a + b * ratio, scale), raw_divide(b - a * ratio, scale))
    ratio = raw_divide(c, d)
    scale = c * ratio + d
    return _make(raw_divide(a * ratio + b, scale), raw_divide(b * ratio - a, scale))


def _power(a: float, b: float, c: float, d: float) -> complex:
    if d == 0.0 and raw_abs(c) <= 100.0 and c == libm.floor(c):
        result = _whole_power(_make(a, b), int(raw_abs(c)))
        if c < 0.0:
            result = 1.0 / result if result else _power_of_zero()
    elif a == 0.0 and b == 0.0:
        result = _power_of_zero() if d != 0.0 or c < 0.0 else _make(0.0, 0.0)
    else:
        radius = libm.hypot(a, b)
        angle = libm.atan2(b, a)
        length = libm.pow(radius, c)
        phase = angle * c
        if d != 0.0:
            length = raw_divide(length, libm.exp(angle * d))
            phase += d * libm.log(radius)
        result = _make(length * libm.cos(phase), length * libm.sin(phase))
    if not native_numerics() and (is_infinite(result.real) or is_infinite(result.imag)):
        raise OverflowError("complex exponentiation")
    return result


def _whole_power(base: complex, exponent: int) -> complex:
    result = _make(1.0, 0.0)
    while exponent != 0:
        if exponent & 1 != 0:
            result = result * base
        base = base * base
        exponent >>= 1
    return result


def _power_of_zero() -> complex:
    if not native_numerics():
        raise_zero_division("0.0 to a negative or complex power")
    return _make(not_a_number(), not_a_number())
