"""float and the methods of every float width."""

from __future__ import annotations

from typing import NoReturn, Self, overload

from _builtins.checks import raise_overflow
from _builtins.codecs import decode_latin1
from _builtins.int import HASH_MODULUS, signed_hash
from _builtins.number_parsing import parse_float, parse_hex_float
from _builtins.text_functions import formatted
from _builtins.words import word_to_float
from _intrinsics import (
    bit_cast,
    bit_width,
    cold,
    each,
    exact_ints,
    has_attribute,
    inline,
    is_dynamic,
    is_float,
    is_integer,
    is_signed,
    is_small,
    is_union,
    mixin,
    native,
    raw_abs,
    raw_convert,
    raw_shift_left,
    same_type,
    static_error,
    subclasses_with,
    type_name,
    unlikely,
    visit,
)
from _runtime import libm
from _runtime.integers import int_from_float
from _runtime.numbers import float_hex, float_round, format_float, sized_float_repr
from postyp import UInt64

INFINITY = 1e999
LARGEST = 1.7976931348623157e308


@inline
def not_a_number() -> float:
    return bit_cast(0x7FF8000000000000, float)


@inline
def is_finite(x: float) -> bool:
    return raw_abs(x) <= LARGEST


@inline
def is_infinite(x: float) -> bool:
    return raw_abs(x) > LARGEST


@native
def decompose(x: float) -> tuple[int, int]:
    """The mantissa and exponent of a finite `abs(x)`, which is mantissa * 2**exponent."""
    bits = bit_cast(x, int)
    fraction = bits & 0xFFFFFFFFFFFFF
    biased = bits >> 52 & 0x7FF
    if biased == 0:
        return fraction, -1074
    return fraction | 0x10000000000000, biased - 1075


@inline
def truncate[K](x: float, kind: type[K]) -> K:
    if same_type(K, int) and exact_ints():
        return (
            _truncate_large(x)
            if unlikely(not raw_abs(x) < 2305843009213693952.0)
            else raw_convert(x, int)
        )
    half_range = raw_convert(raw_shift_left(1, bit_width(K) - 2), float) * 2.0
    if not is_signed(K):
        fits = x > -1.0 and x < 2.0 * half_range
    elif bit_width(K) == 64:
        fits = x >= -half_range and x < half_range
    else:
        fits = x > -half_range - 1.0 and x < half_range
    if unlikely(not fits):
        _raise_unconvertible(x, "integer")
    return raw_convert(x, K)


@cold
def _truncate_large(x: float) -> int:
    if not is_finite(x):
        _raise_unconvertible(x, "integer")
    return int_from_float(x)


@cold
def _raise_unconvertible(x: float, target: str) -> NoReturn:
    prefix = "cannot convert float " if target == "integer" else "cannot convert "
    if x != x:
        raise ValueError(prefix + "NaN to " + target)
    if is_infinite(x):
        raise OverflowError(
            prefix + ("infinity" if target == "integer" else "Infinity") + " to " + target
        )
    raise_overflow()


@inline
def _convert[T](value: T) -> float:
    for subclass in each(subclasses_with(value, "__float__")):
        if isinstance(value, subclass):
            return value.__float__()
    if is_union(value):
        return visit(value, float, _convert)
    elif is_float(value) or is_integer(value):
        return raw_convert(value, float)
    elif same_type(value, str):
        return parse_float(value, value)
    elif has_attribute(value, "__float__"):
        return value.__float__()
    elif has_attribute(value, "__index__"):
        return raw_convert(value.__index__(), float)
    elif has_attribute(value, "__mixed_in__") and isinstance(value, str):
        return parse_float(value, value)
    elif is_dynamic(value):
        return visit(value, float, _convert_boxed)
    elif isinstance(value, (bytes, bytearray, memoryview)):
        return parse_float(decode_latin1(bytes(value)), value)
    else:
        static_error("float() needs a string or a real number, not {}", value)


def _convert_boxed[T](value: T) -> float:
    if (
        has_attribute(value, "__float__")
        or has_attribute(value, "__index__")
        or isinstance(value, (str, bytes, bytearray, memoryview))
    ):
        return _convert(value)
    else:
        raise TypeError(
            f"float() argument must be a string or a real number, not '{type_name(value)}'"
        )


@mixin
class SizedFloat:
    @overload
    def __new__() -> Self:
        return raw_convert(0.0, Self)

    @overload
    @inline
    def __new__[T](value: T, /) -> Self:
        return raw_convert(_convert(value), Self)

    @inline
    def __float__(self) -> float:
        return raw_convert(self, float)

    @inline
    def __bool__(self) -> bool:
        return self.__float__() != 0.0

    @inline
    def __abs__(self) -> Self:
        if bit_width(self) == 16:
            return raw_convert(raw_abs(self.__float__()), Self)
        else:
            return raw_abs(self)

    @inline
    def __int__(self) -> int:
        return truncate(self.__float__(), int)

    @inline
    def __trunc__(self) -> int:
        return self.__int__()

    @inline
    def __floor__(self) -> int:
        whole = self.__int__()
        return whole - 1 if is_small(whole) and word_to_float(whole) > self.__float__() else whole

    @inline
    def __ceil__(self) -> int:
        whole = self.__int__()
        return whole + 1 if is_small(whole) and word_to_float(whole) < self.__float__() else whole

    @overload
    @inline
    def __round__(self) -> int:
        return truncate(libm.rint(self.__float__()), int)

    @overload
    def __round__(self, ndigits: int) -> Self:
        x = self.__float__()
        rounded = float_round(x, ndigits)
        if is_infinite(rounded) and is_finite(x):
            raise OverflowError("rounded value too large to represent")
        return raw_convert(rounded, Self)

    def __hash__(self) -> int:
        x = self.__float__()
        if not is_finite(x):
            return 0 if x != x else 314159 if x > 0.0 else -314159
        mantissa, exponent = decompose(x)
        # Modulo 2**61 - 1, to multiply by a power of two is to rotate.
        bits = raw_convert(mantissa, UInt64)
        turn = raw_convert(exponent % 61, UInt64)
        residue = (bits << turn & raw_convert(HASH_MODULUS, UInt64)) | bits >> (61 - turn)
        return signed_hash(residue, x < 0.0)

    def __repr__(self) -> str:
        return sized_float_repr(self.__float__(), bit_width(self))

    @inline
    def __str__(self) -> str:
        return self.__repr__()

    def __format__(self, spec: str) -> str:
        if not spec:
            return sized_float_repr(self.__float__(), 64)
        return formatted(format_float(self.__float__(), spec), self, spec)

    def is_integer(self) -> bool:
        x = self.__float__()
        return is_finite(x) and libm.floor(x) == x

    def as_integer_ratio(self) -> tuple[int, int]:
        x = self.__float__()
        if not is_finite(x):
            _raise_unconvertible(x, "integer ratio")
        if self.is_integer():
            return int(x), 1
        mantissa, exponent = decompose(x)
        zeros = (mantissa & -mantissa).bit_length() - 1
        if -exponent - zeros > 62 and not exact_ints():
            raise_overflow()
        return (-mantissa if x < 0.0 else mantissa) >> zeros, 1 << (-exponent - zeros)

    def hex(self) -> str:
        return float_hex(self.__float__())

    def conjugate(self) -> Self:
        return self

    def item(self) -> float:
        return self.__float__()

    @property
    def real(self) -> Self:
        return self

    @property
    def imag(self) -> Self:
        return raw_convert(0.0, Self)


class float(SizedFloat):
    @staticmethod
    def fromhex(text: str, /) -> float:
        return parse_hex_float(text)
