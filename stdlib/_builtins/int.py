"""int, bool and the methods of every integer width."""

from __future__ import annotations

from typing import Self, overload

from _builtins.arithmetic import convert_checked
from _builtins.big_ints import big_digits, big_format, big_text
from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_overflow, raise_value_error
from _builtins.codecs import decode_latin1
from _builtins.float import truncate
from _builtins.number_parsing import parse_decimal, parse_integer
from _builtins.text_functions import formatted
from _builtins.words import require_size, word_or
from _intrinsics import (
    Auto,
    each,
    exact_ints,
    has_attribute,
    inline,
    is_dynamic,
    is_float,
    is_integer,
    is_small,
    is_union,
    mixin,
    raw_convert,
    raw_shift_left,
    same_type,
    static_error,
    subclasses_with,
    type_name,
    unlikely,
    unsigned_less,
    visit,
    wrapping_sub,
)
from _runtime.integers import int_bit_count, int_bit_length, int_from_bytes, int_to_bytes
from _runtime.numbers import bit_count, bit_length, format_int, int_text, uint_text
from _runtime.text import span_fill, str_allocate
from postyp import UInt64

HASH_MODULUS = 0x1FFFFFFFFFFFFFFF  # 2**61 - 1: equal numbers of all types hash alike modulo this


@inline
def widened[T](value: T) -> Auto:
    """Any integer or bool as an int, except a UInt64, which may not fit."""
    if same_type(T, bool):
        return 1 if value else 0
    elif same_type(T, UInt64):
        return value
    else:
        return raw_convert(value, int)


@inline
def magnitude[T](value: T) -> UInt64:
    """The value is small, or of a type with a width."""
    wide = widened(value)
    bits = raw_convert(wide, UInt64)
    return wrapping_sub(raw_convert(0, UInt64), bits) if wide < 0 else bits


def signed_hash(residue: UInt64, negative: bool) -> int:
    result = raw_convert(residue, int)
    if not negative:
        return result
    return -2 if result == 1 else -result


def radix_digits[T](value: T, digit_bits: int, capitals: bool) -> str:
    """Those of the magnitude."""
    if not is_small(value):
        return big_digits(value, 1 << digit_bits, capitals)
    alphabet = "0123456789ABCDEF" if capitals else "0123456789abcdef"
    bits = magnitude(value)
    size = (bit_length(bits | 1) + digit_bits - 1) // digit_bits
    text = str_allocate(size, size)
    for place in range(size):
        digit = raw_convert(bits >> raw_convert(place * digit_bits, UInt64), int)
        span_fill(text._raw(), size - 1 - place, 1, alphabet._byte(digit & ((1 << digit_bits) - 1)))
    return text


def _is_little(byteorder: str) -> bool:
    if byteorder != "little" and byteorder != "big":
        raise_value_error("byteorder must be either 'little' or 'big'")
    return byteorder == "little"


def _round_exactly(value: int, places: int) -> int:
    if places > value.bit_length():
        return 0
    unit = 10**places
    units, rest = divmod(value, unit)
    return (units + (2 * rest + (units & 1) > unit)) * unit


@inline
def _convert[T, K](value: T, kind: type[K]) -> K:
    """`int(value)`, for a result of any width."""
    for subclass in each(subclasses_with(value, "__int__")):
        if isinstance(value, subclass):
            return _convert(value, kind)
    if is_union(value):
        return visit(value, K, _convert, kind)
    elif is_integer(value) or same_type(value, bool):
        return convert_checked(widened(value), K)
    elif is_float(value):
        return truncate(raw_convert(value, float), K)
    elif same_type(value, str):
        return parse_decimal(value, K)
    elif has_attribute(value, "__int__"):
        return convert_checked(value.__int__(), K)
    elif has_attribute(value, "__index__"):
        return convert_checked(value.__index__(), K)
    elif has_attribute(value, "__mixed_in__") and isinstance(value, str):
        return parse_decimal(value, K)
    elif is_dynamic(value):
        return visit(value, K, _convert_boxed, kind)
    elif isinstance(value, (bytes, bytearray, memoryview)):
        data = bytes(value)
        return parse_integer(decode_latin1(data), 10, data, K)
    else:
        static_error("int() needs a string, bytes or a real number, not {}", value)


def _convert_boxed[T, K](value: T, kind: type[K]) -> K:
    if (
        has_attribute(value, "__int__")
        or has_attribute(value, "__index__")
        or isinstance(value, (str, bytes, bytearray, memoryview))
    ):
        return _convert(value, K)
    else:
        raise TypeError(
            "int() argument must be a string, a bytes-like object or a real number,"
            f" not '{type_name(value)}'"
        )


@mixin
class SizedInt:
    @overload
    def __new__() -> Self:
        return raw_convert(0, Self)

    @overload
    @inline
    def __new__[T](value: T, /) -> Self:
        if is_integer(value) and not same_type(value, int):
            return raw_convert(value, Self)  # between its own types, NumPy wraps
        else:
            return _convert(value, Self)

    @inline
    def __bool__(self) -> bool:
        return widened(self) != 0

    @inline
    def __int__(self) -> int:
        return convert_checked(widened(self), int)

    @inline
    def __index__(self) -> int:
        return self.__int__()

    @inline
    def __float__(self) -> float:
        return raw_convert(widened(self), float)

    @inline
    def __abs__(self) -> Auto:
        if same_type(self, bool):
            return widened(self)
        else:
            return -self if self < 0 else self

    @inline
    def __trunc__(self) -> int:
        return self.__int__()

    @inline
    def __floor__(self) -> int:
        return self.__int__()

    @inline
    def __ceil__(self) -> int:
        return self.__int__()

    @overload
    def __round__(self) -> int:
        return self.__int__()

    @overload
    def __round__(self, ndigits: int) -> int:
        if ndigits >= 0:
            return self.__int__()
        if exact_ints():
            return _round_exactly(self.__int__(), -ndigits)
        if ndigits < -19:
            return 0
        unit = raw_convert(10, UInt64) ** raw_convert(-ndigits, UInt64)
        units = magnitude(self) // unit
        rest = magnitude(self) % unit
        if rest > unit - rest or (rest == unit - rest and units & 1 == 1):
            units += 1
        if units == 0:
            return 0
        return int(units) * (-int(unit) if widened(self) < 0 else int(unit))

    @inline
    def __hash__(self) -> int:
        bits = raw_convert(widened(self), int)
        if unsigned_less(bits, HASH_MODULUS):
            return bits
        if not is_small(self):
            return signed_hash(raw_convert(abs(self) % HASH_MODULUS, UInt64), self < 0)
        return signed_hash(magnitude(self) % raw_convert(HASH_MODULUS, UInt64), widened(self) < 0)

    @inline
    def __repr__(self) -> str:
        if same_type(self, bool):
            return "True" if self else "False"
        elif same_type(self, UInt64):
            return uint_text(self)
        elif unlikely(not is_small(self)):
            return big_text(self)
        else:
            return int_text(widened(self))

    @inline
    def __str__(self) -> str:
        return self.__repr__()

    def __format__(self, spec: str) -> str:
        if not spec:
            return self.__repr__()
        if unlikely(not is_small(self)):
            return big_format(self, spec)
        return formatted(format_int(magnitude(self), widened(self) < 0, spec), self, spec)

    @inline
    def bit_length(self) -> int:
        return bit_length(magnitude(self)) if is_small(self) else int_bit_length(self)

    @inline
    def bit_count(self) -> int:
        return bit_count(magnitude(self)) if is_small(self) else int_bit_count(self)

    def to_bytes(self, length: int = 1, byteorder: str = "big", *, signed: bool = False) -> bytes:
        require_size(length)
        little = _is_little(byteorder)
        if length < 0:
            raise_value_error("length argument must be non-negative")
        negative = widened(self) < 0
        if negative and not signed:
            raise OverflowError("can't convert negative int to unsigned")
        if not is_small(self):
            result = new_bytes(length)
            if not int_to_bytes(self, result._raw(), length, little, signed):
                raise OverflowError("int too big to convert")
            return result
        bits = raw_convert(widened(self), UInt64)
        needed = bit_length(~bits if negative else bits)
        if signed and needed != 0:
            needed += 1
        if (needed + 7) // 8 > length:
            raise OverflowError("int too big to convert")
        result = new_bytes(length)
        for place in range(length):
            byte = raw_convert(bits, int) if place < 8 else -1 if negative else 0
            result._set_byte(place if little else length - 1 - place, byte)
            bits >>= 8
        return result

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.__int__(), 1

    def is_integer(self) -> bool:
        return True

    def conjugate(self) -> Auto:
        return self.real

    def item(self) -> int:
        return self.__int__()

    @property
    def real(self) -> Auto:
        if same_type(self, bool):
            return widened(self)
        else:
            return self

    @property
    def imag(self) -> int:
        return 0

    @property
    def numerator(self) -> Auto:
        return self.real

    @property
    def denominator(self) -> int:
        return 1


class int(SizedInt):
    @overload
    def __new__() -> int:
        return 0

    @overload
    @inline
    def __new__[T](value: T, /) -> int:
        return _convert(value, int)

    @overload
    def __new__[T](text: T, /, base: int) -> int:
        if isinstance(text, str):
            return parse_integer(text, base, text, int)
        else:
            data = bytes(as_bytes(text))
            return parse_integer(decode_latin1(data), base, data, int)

    @staticmethod
    def from_bytes[T](bytes: T, byteorder: str = "big", *, signed: bool = False) -> int:
        return _from_bytes(bytes, _is_little(byteorder), signed)


def _from_bytes[T](source: T, little: bool, signed: bool) -> int:
    if is_integer(source):
        static_error("int.from_bytes() needs bytes or an iterable of ints, not {}", source)
    elif isinstance(source, (bytes, bytearray)):
        size = source._size
        if exact_ints() and size > 7:
            return int_from_bytes(source._raw(), size, little, signed)
        value = 0
        for place in range(size):
            byte = source._byte(size - 1 - place if little else place)
            if place == 0 and signed and byte >= 0x80:
                value = -1
            if not -0x80000000000000 <= value < 0x80000000000000:
                raise_overflow()
            value = word_or(raw_shift_left(value, 8), byte)
        return value
    else:
        return _from_bytes(bytes(source), little, signed)


class bool(SizedInt):
    @overload
    def __new__() -> bool:
        return False

    @overload
    @inline
    def __new__[T](value: T, /) -> bool:
        return True if value else False

    @staticmethod
    def from_bytes[T](bytes: T, byteorder: str = "big", *, signed: bool = False) -> bool:
        _is_little(byteorder)
        return any(bytes)
