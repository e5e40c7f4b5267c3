"""Writing and reading the value of one field."""

from math import isinf
from typing import NoReturn

from _builtins.checks import raise_overflow
from _builtins.int import widened
from _builtins.words import word_or
from _builtins.any import Any
from _intrinsics import (
    bit_cast,
    cold,
    exact_ints,
    from_word,
    has_attribute,
    inline,
    is_dynamic,
    is_float,
    is_integer,
    is_union,
    low_bits,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    same_type,
    visit,
)
from _runtime.numbers import float_to_half, half_to_float
from _runtime.text import bytes_from_span, span_copy
from _struct.layout import (
    BOOL,
    CHARACTER,
    DOUBLE,
    FLOAT,
    PASCAL_STRING,
    POINTER,
    Fields,
    fail,
)
from postyp import Float32, Int32, UInt16, UInt64


def write_value[V](value: V, field: Fields, target: bytes) -> bool:
    """The target's bytes are zero so far. The result is only for `visit`."""
    if is_union(value) or is_dynamic(value) or same_type(value, Any):
        return visit(value, bool, write_value, field, target)
    else:
        if field.code == BOOL:
            _write_bits(1 if value else 0, field, target)
        elif field.holds_bytes():
            _write_bytes(value, field, target)
        elif field.holds_float():
            _write_bits(_float_bits(_as_float(value), field), field, target)
        else:
            _write_bits(_integer_bits(value, field), field, target)
        return True


def _write_bits(bits: int, field: Fields, target: bytes) -> None:
    for place in range(field.size):
        at = field.offset + (place if field.little else field.size - 1 - place)
        target._set_byte(at, raw_shift_right(bits, 8 * place))


def _write_bytes[V](value: V, field: Fields, target: bytes) -> None:
    if has_attribute(value, "_has_buffer") and value._has_buffer():
        _write_bytes(value.tobytes(), field, target)
        return
    if isinstance(value, (bytes, bytearray)):
        if field.code == PASCAL_STRING:
            if field.size != 0:
                size = min(len(value), field.size - 1)
                target._set_byte(field.offset, min(size, 255))
                span_copy(target._raw(), field.offset + 1, value._raw(), 0, size)
            return
        if field.code != CHARACTER or (len(value) == 1 and isinstance(value, bytes)):
            span_copy(target._raw(), field.offset, value._raw(), 0, min(len(value), field.size))
            return
    if field.code == CHARACTER:
        fail("char format requires a bytes object of length 1")
    fail(f"argument for '{chr(field.code)}' must be a bytes object")


@inline
def _as_float[V](value: V) -> float:
    if has_attribute(value, "__float__") or has_attribute(value, "__index__") or is_float(value):
        return float(value)
    else:
        fail("required argument is not a float")


def _float_bits(x: float, field: Fields) -> int:
    if field.code == DOUBLE:
        return bit_cast(x, int)
    if field.code == FLOAT:
        single = raw_convert(x, Float32)
        if not field.native and isinf(raw_convert(single, float)) and not isinf(x):
            raise OverflowError("float too large to pack with f format")
        return raw_convert(bit_cast(single, Int32), int)
    half = raw_convert(float_to_half(x), int)
    if half & 0x7FFF == 0x7C00 and not isinf(x):
        raise OverflowError("float too large to pack with e format")
    return half


@inline
def _integer_bits[V](value: V, field: Fields) -> int:
    if same_type(value, UInt64):
        bits = raw_convert(value, int)
        if bits < 0 and (field.size < 8 or field.is_signed()):
            _raise_out_of_range(field)
        return bits if bits < 0 else _in_range(from_word(bits), field)
    elif is_integer(value) or same_type(value, bool):
        return _in_range(widened(value), field)
    elif has_attribute(value, "__index__"):
        return _in_range(value.__index__(), field)
    else:
        fail("required argument is not an integer")


def _in_range(number: int, field: Fields) -> int:
    beyond = number >> 8 * field.size - 1
    if field.is_signed() or (field.code == POINTER and number < 0):
        if beyond != 0 and beyond != -1:
            _raise_out_of_range(field)
    elif beyond != 0 and beyond != 1:
        _raise_out_of_range(field)
    return low_bits(number, int)


@cold
def _raise_out_of_range(field: Fields) -> NoReturn:
    highest = 0x7FFFFFFFFFFFFFFF >> (64 - 8 * field.size)
    if field.is_signed():
        limits = f"{-highest - 1} <= number <= {highest}"
    else:
        limits = f"0 <= number <= {raw_convert(raw_shift_left(highest, 1) | 1, UInt64)}"
    fail(f"'{chr(field.code)}' format requires {limits}")


@inline
def read_next[K, B](kind: type[K], field: Fields, source: B) -> K:
    """The next value, which the format says is a `kind`."""
    field.advance()
    if same_type(K, bool):
        return _read_bits(field, source) != 0
    elif same_type(K, bytes):
        return _read_bytes(field, source)
    elif same_type(K, float):
        return _read_float(field, source)
    else:
        return _read_integer(field, source)


def read_any[B](field: Fields, source: B) -> int | float | bytes | bool:
    if field.code == BOOL:
        return _read_bits(field, source) != 0
    if field.holds_bytes():
        return _read_bytes(field, source)
    if field.holds_float():
        return _read_float(field, source)
    return _read_integer(field, source)


def _read_bits[B](field: Fields, source: B) -> int:
    bits = 0
    for place in range(field.size):
        at = field.offset + (field.size - 1 - place if field.little else place)
        bits = word_or(raw_shift_left(bits, 8), source._byte(at))
    return bits


def _read_integer[B](field: Fields, source: B) -> int:
    bits = _read_bits(field, source)
    if field.is_signed():
        unused = 64 - 8 * field.size
        return from_word(raw_shift_right(raw_shift_left(bits, unused), unused))
    if bits < 0 and not exact_ints():
        raise_overflow()
    return from_word(raw_convert(bits, UInt64))


def _read_float[B](field: Fields, source: B) -> float:
    bits = _read_bits(field, source)
    if field.code == DOUBLE:
        return bit_cast(bits, float)
    if field.code == FLOAT:
        return raw_convert(bit_cast(raw_convert(bits, Int32), Float32), float)
    return raw_convert(half_to_float(raw_convert(bits, UInt16)), float)


def _read_bytes[B](field: Fields, source: B) -> bytes:
    if field.code == PASCAL_STRING and field.size != 0:
        size = min(source._byte(field.offset), field.size - 1)
        return bytes_from_span(source._raw(), field.offset + 1, size)
    return bytes_from_span(source._raw(), field.offset, field.size)
