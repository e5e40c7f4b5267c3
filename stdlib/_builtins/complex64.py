"""Complex64. It keeps its width beside a Python number, as NumPy's scalar does."""

from __future__ import annotations


from _intrinsics import blank, inline, is_complex, raw_convert
from postyp import Float32


class complex64:
    _real: Float32
    _imag: Float32

    @inline
    def __new__[R](real: R = 0.0, imag: float = 0.0) -> complex64:
        if is_complex(real):
            return _make(real.real, real.imag)
        else:
            return _make(float(real), imag)

    @property
    @inline
    def real(self) -> Float32:
        return self._real

    @property
    @inline
    def imag(self) -> Float32:
        return self._imag

    @inline
    def conjugate(self) -> complex64:
        return _make(self.real, -self.imag)

    @inline
    def __complex__(self) -> complex:
        return complex(self.real, self.imag)

    def item(self) -> complex:
        return complex(self)

    @inline
    def __bool__(self) -> bool:
        return self.real != 0.0 or self.imag != 0.0

    @inline
    def __pos__(self) -> complex64:
        return self

    @inline
    def __neg__(self) -> complex64:
        return _make(-self.real, -self.imag)

    def __abs__(self) -> Float32:
        return raw_convert(abs(complex(self)), Float32)

    @inline
    def __add__(self, other: complex) -> complex64:
        return _add(self, complex64(other))

    @inline
    def __radd__(self, other: complex) -> complex64:
        return _add(complex64(other), self)

    @inline
    def __sub__(self, other: complex) -> complex64:
        return _sub(self, complex64(other))

    @inline
    def __rsub__(self, other: complex) -> complex64:
        return _sub(complex64(other), self)

    @inline
    def __mul__(self, other: complex) -> complex64:
        return _mul(self, complex64(other))

    @inline
    def __rmul__(self, other: complex) -> complex64:
        return _mul(complex64(other), self)

    @inline
    def __truediv__(self, other: complex) -> complex64:
        return _truediv(self, complex64(other))

    @inline
    def __rtruediv__(self, other: complex) -> complex64:
        return _truediv(complex64(other), self)

    @inline
    def __pow__(self, other: complex) -> complex64:
        return _pow(self, complex64(other))

    @inline
    def __rpow__(self, other: complex) -> complex64:
        return _pow(complex64(other), self)

    def __eq__(self, other: complex) -> bool:
        narrowed = complex64(other)
        return self.real == narrowed.real and self.imag == narrowed.imag

    def __hash__(self) -> int:
        return hash(complex(self))

    def __repr__(self) -> str:
        return repr(complex(float(str(self.real)), float(str(self.imag))))

    def __format__(self, spec: str) -> str:
        return format(complex(self), spec) if spec else repr(self)


@inline
def _make[R, I](real: R, imag: I) -> complex64:
    made = blank(complex64)
    made._real = raw_convert(real, Float32)
    made._imag = raw_convert(imag, Float32)
    return made


@inline
def _add(a: complex64, b: complex64) -> complex64:
    return _make(a.real + b.real, a.imag + b.imag)


@inline
def _sub(a: complex64, b: complex64) -> complex64:
    return _make(a.real - b.real, a.imag - b.imag)


@inline
def _mul(a: complex64, b: complex64) -> complex64:
    return _make(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


@inline
def _truediv(a: complex64, b: complex64) -> complex64:
    return complex64(complex(a) / complex(b))


@inline
def _pow(a: complex64, b: complex64) -> complex64:
    return complex64(complex(a) ** complex(b))
