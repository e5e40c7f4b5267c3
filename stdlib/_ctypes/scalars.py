"""Between Python's values and the bits of C's simple types. A `long double` has a double's bits."""

from typing import NoReturn

from _builtins.checks import raise_type_error
from _builtins.plain_errors import raise_plain
from _ctypes.intrinsics import c_is, c_size
from _ctypes.kinds import class_name
from _ctypes.memory import Memory, lent
from _ctypes.text import address_of_bytes, c_string, checked_point, wide_string, widened
from _intrinsics import (
    Auto,
    bit_cast,
    cold,
    errors_are_plain,
    from_word,
    has_attribute,
    inline,
    is_array,
    is_float,
    is_integer,
    low_bits,
    raw_convert,
    same_type,
)
from _runtime import ctypes as raw
from postyp import Float32, Int8, Int16, Int32, UInt32, UInt64

INTEGERS = "bBhHiIqQ"
SIGNED = "bhiq"
FLOATS = "fdg"
ADDRESSES = "zZP"
SIMPLE = "bBhHiIqQfdg?cuzZP"


class ArgumentError(Exception):
    pass


@cold
def raise_argument_error(position: int, summary: str) -> NoReturn:
    message = "argument " + str(position) + ": " + summary
    if errors_are_plain():
        raise_plain("ctypes.ArgumentError: " + message)
    raise ArgumentError(message)


@cold
def refuse(position: int, message: str) -> NoReturn:
    """`position` counts a call's arguments from one, and is zero for any other value."""
    if position == 0:
        raise_type_error(message)
    raise_argument_error(position, "TypeError: " + message)


@inline
def read[T](kind: type[T], address: int) -> UInt64:
    if c_is(T, "g"):
        return bit_cast(raw.load_long_double(address), UInt64)
    elif c_is(T, "~"):
        return raw.swap_bytes(raw.load(address, c_size(T)), c_size(T))
    else:
        return raw.load(address, c_size(T))


@inline
def write[T](kind: type[T], address: int, bits: UInt64) -> None:
    if c_is(T, "g"):
        raw.store_long_double(address, bit_cast(bits, float))
    elif c_is(T, "~"):
        raw.store(address, c_size(T), raw.swap_bytes(bits, c_size(T)))
    else:
        raw.store(address, c_size(T), bits)


@inline
def decoded[T](kind: type[T], bits: UInt64) -> Auto:
    if c_is(T, "b"):
        return raw_convert(raw_convert(bits, Int8), int)
    elif c_is(T, "h"):
        return raw_convert(raw_convert(bits, Int16), int)
    elif c_is(T, "i"):
        return raw_convert(raw_convert(bits, Int32), int)
    elif c_is(T, "BHI"):
        return raw_convert(raw_convert(bits, UInt32), int)
    elif c_is(T, "q"):
        return from_word(raw_convert(bits, int))
    elif c_is(T, "Q"):
        return int(bits)
    elif c_is(T, "f"):
        return raw_convert(bit_cast(raw_convert(bits, UInt32), Float32), float)
    elif c_is(T, FLOATS):
        return bit_cast(bits, float)
    elif c_is(T, "?"):
        return bits != 0
    elif c_is(T, "c"):
        return bytes((raw_convert(bits, int) & 0xFF,))
    elif c_is(T, "u"):
        return chr(checked_point(raw_convert(raw_convert(bits, UInt32), int)))
    elif bits == 0:
        return None
    elif c_is(T, "z"):
        return c_string(raw_convert(bits, int))
    elif c_is(T, "Z"):
        return wide_string(raw_convert(bits, int))
    else:
        return int(bits)


@inline
def _integer_bits[V](value: V, position: int) -> UInt64:
    if is_integer(value):
        return low_bits(value, UInt64)
    elif isinstance(value, int):
        return low_bits(int(value), UInt64)
    elif has_attribute(value, "__index__") and not is_float(value) and not is_array(value):
        return low_bits(value.__index__(), UInt64)
    else:
        refuse(position, "'" + class_name(value) + "' object cannot be interpreted as an integer")


@inline
def _real[V](value: V, position: int) -> float:
    if is_float(value) or is_integer(value) or isinstance(value, (int, float)):
        return float(value)
    elif has_attribute(value, "__float__") and not is_array(value):
        return float(value.__float__())
    elif has_attribute(value, "__index__") and not is_array(value):
        return float(value.__index__())
    else:
        refuse(position, "must be real number, not " + class_name(value))


@inline
def _character[V](value: V, position: int) -> int:
    if isinstance(value, (bytes, bytearray)):
        if len(value) == 1:
            return value[0]
    elif is_integer(value) or isinstance(value, int):
        if 0 <= int(value) < 256:
            return int(value)
    refuse(position, "one character bytes, bytearray or integer expected")


@inline
def _wide_character[V](value: V, position: int, size: int) -> int:
    if isinstance(value, str):
        if len(value) != 1 or (size == 2 and ord(value) > 0xFFFF):
            refuse(position, "one character unicode string expected")
        return ord(value)
    else:
        refuse(position, "unicode string expected instead of " + class_name(value) + " instance")


@inline
def number_bits[V, T](value: V, kind: type[T], position: int) -> UInt64:
    """For a simple type that is no pointer. Only as many bits as it has are meant."""
    if c_is(T, INTEGERS):
        return _integer_bits(value, position)
    elif c_is(T, "f"):
        narrow = raw_convert(_real(value, position), Float32)
        return raw_convert(bit_cast(narrow, UInt32), UInt64)
    elif c_is(T, FLOATS):
        return bit_cast(_real(value, position), UInt64)
    elif c_is(T, "?"):
        return raw_convert(1 if value else 0, UInt64)
    elif c_is(T, "c"):
        return raw_convert(_character(value, position), UInt64)
    else:
        return raw_convert(_wide_character(value, position, c_size(T)), UInt64)


@inline
def address_bits[V, T](value: V, kind: type[T]) -> tuple[UInt64, Memory | None]:
    """For one that is: also what it must keep."""
    if value is None:
        return 0, None
    elif is_integer(value) or isinstance(value, int):
        return _integer_bits(value, 0), None
    elif c_is(T, "z") and same_type(value, bytes):
        return address_of_bytes(value), lent(value)
    elif c_is(T, "Z") and isinstance(value, str):
        copy = widened(value)
        return raw_convert(copy.start(), UInt64), copy
    elif c_is(T, "P"):
        raise_type_error("cannot be converted to pointer")
    else:
        wanted = "bytes" if c_is(T, "z") else "unicode string"
        raise_type_error(
            wanted + " or integer address expected instead of " + class_name(value) + " instance"
        )
