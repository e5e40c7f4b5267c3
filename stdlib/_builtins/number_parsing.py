"""Reading int, float and complex from text.

`shown` is what the caller was given, for error messages: the text, or the bytes it came from.
"""

from typing import NoReturn

from _builtins.arithmetic import convert_checked
from _builtins.big_ints import LEAST_DIGIT_LIMIT, big_from_digits
from _builtins.bytes import is_ascii_space
from _builtins.checks import raise_overflow, raise_value_error
from _builtins.float import is_infinite
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    cold,
    exact_ints,
    inline,
    raw_convert,
    same_type,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from _runtime.numbers import float_at, float_compose, float_end, float_from_str
from _runtime.text import unicode_decimal_value, unicode_is_space
from postyp import UInt64


@inline
def digit_value(byte: int) -> int:
    """The value of a digit in base 36, or 36 if it is none."""
    if 0x30 <= byte <= 0x39:
        return byte - 0x30
    return (byte | 0x20) - 0x57 if 0x61 <= (byte | 0x20) <= 0x7A else 36


def _trimmed(text: str) -> str:
    start = 0
    end = text._size
    while is_ascii_space(text._byte(start)):
        start += 1
    while end > start and is_ascii_space(text._byte(end - 1)):
        end -= 1
    return text._slice(start, end)


@inline
def _plain[S](text: str, shown: S) -> str:
    """The text with no space around it, and with the digits of other scripts in ASCII."""
    if same_type(S, str) and text._size != text._length:
        return _trimmed(_to_ascii(text))
    return _trimmed(text)


@cold
def _to_ascii(text: str) -> str:
    result = StrBuilder()
    for code in text._codes():
        digit = raw_convert(unicode_decimal_value(code), int)
        if code < 0x80:
            result.add_point(raw_convert(code, int))
        elif digit >= 0:
            result.add_point(ord("0") + digit)
        else:
            result.add(" " if unicode_is_space(code) else "?")
    return result.finish()


@inline
def _sign_size(text: str, offset: int) -> int:
    return 1 if text._byte(offset) == 0x2B or text._byte(offset) == 0x2D else 0


def _prefix_base(text: str, offset: int) -> int:
    """The base that a prefix such as "0x" gives, or zero."""
    if text._byte(offset) != ord("0"):
        return 0
    letter = text._byte(offset + 1) | 0x20
    return 16 if letter == ord("x") else 8 if letter == ord("o") else 2 if letter == ord("b") else 0


def parse_decimal[K](text: str, kind: type[K]) -> K:
    """Most texts are a few digits and nothing else. Eighteen cannot overflow."""
    value = 0
    offset = 0
    while offset < 18:
        digit = wrapping_sub(text._byte(offset), 0x30)
        if not unsigned_less(digit, 10):
            break
        value = wrapping_add(wrapping_mul(value, 10), digit)
        offset += 1
    if offset == text._size and offset != 0:
        return convert_checked(value, K)
    return parse_integer(text, 10, text, K)


def parse_integer[S, K](source: str, base: int, shown: S, kind: type[K]) -> K:
    if base != 0 and not 2 <= base <= 36:
        raise_value_error("int() base must be >= 2 and <= 36, or 0")
    text = _plain(source, shown)
    offset = _sign_size(text, 0)
    prefixed = _prefix_base(text, offset)
    radix = base if base != 0 else prefixed if prefixed != 0 else 10
    only_zeros = base == 0 and prefixed == 0 and text._byte(offset) == ord("0")
    if prefixed == radix:
        offset += 3 if text._byte(offset + 2) == ord("_") else 2
    factor = raw_convert(radix, UInt64)
    value = raw_convert(0, UInt64)
    too_large = False
    start = offset
    count = 0
    while True:
        digit = digit_value(text._byte(offset))
        if digit >= radix or (only_zeros and digit != 0):
            _raise_invalid_integer(base, repr(shown))
        added = raw_convert(digit, UInt64)
        # Below 2**58, another digit fits in any base.
        if unlikely(value >> 58 != 0) and value > ~added // factor:
            too_large = True
        value = value * factor + added
        count += 1
        offset += 1
        if offset == text._size:
            break
        if text._byte(offset) == ord("_"):
            offset += 1
    if exact_ints() and (too_large or value >> 61 != 0 or count > LEAST_DIGIT_LIMIT):
        return convert_checked(big_from_digits(text, start, count, radix), K)
    if text._byte(0) == ord("-") and value != 0:
        negated = wrapping_sub(0, raw_convert(value, int))
        if too_large or negated >= 0:
            raise_overflow()
        return convert_checked(negated, K)
    if too_large:
        raise_overflow()
    return convert_checked(value, K)


@cold
def _raise_invalid_integer(base: int, shown: str) -> NoReturn:
    raise ValueError(f"invalid literal for int() with base {base}: {shown[:200]}")


def _without_underscores(text: str) -> str | None:
    """None if one is not between two digits."""
    for offset in range(text._size):
        if text._byte(offset) == ord("_"):
            if offset == 0 or digit_value(text._byte(offset - 1)) > 9:
                return None
            if digit_value(text._byte(offset + 1)) > 9:
                return None
    return text.replace("_", "")


def parse_float[S](source: str, shown: S) -> float:
    value = float_from_str(source)
    if value == value:
        return value
    text = _without_underscores(_plain(source, shown))
    if text is None or not text or float_end(text, 0) != text._size:
        raise ValueError("could not convert string to float: " + repr(shown))
    return float_at(text, 0)


def parse_complex(source: str) -> tuple[float, float]:
    text = _without_underscores(_plain(source, source))
    if text is None:
        raise ValueError("could not convert string to complex: " + repr(source))
    if text.startswith("(") and text.endswith(")"):
        text = _trimmed(text[1:-1])
    first_end = float_end(text, 0)
    if first_end != 0 and first_end == text._size:
        return float_at(text, 0), 0.0
    start = first_end if _sign_size(text, first_end) == 1 else 0
    real = float_at(text, 0) if start != 0 else 0.0
    end = float_end(text, start)
    if end != start:
        imag = float_at(text, start)
    else:
        imag = -1.0 if text._byte(start) == ord("-") else 1.0
        end += _sign_size(text, start)
    if end + 1 != text._size or text._byte(end) | 0x20 != ord("j"):
        raise_value_error("complex() arg is a malformed string")
    return real, imag


def parse_hex_float(source: str) -> float:
    text = _trimmed(source)
    offset = _sign_size(text, 0)
    letter = text._byte(offset) | 0x20
    if (letter == ord("i") or letter == ord("n")) and float_end(text, 0) == text._size:
        return float_at(text, 0)
    if _prefix_base(text, offset) == 16:
        offset += 2
    mantissa = 0
    exponent = 0
    digits = 0
    after_point = False
    while True:
        digit = digit_value(text._byte(offset))
        if digit < 16:
            digits += 1
            if mantissa >> 59 == 0:
                mantissa = mantissa << 4 | digit
                exponent -= 4 if after_point else 0
            else:
                mantissa |= 1 if digit != 0 else 0  # this far out, it only breaks a tie
                exponent += 0 if after_point else 4
        elif text._byte(offset) == ord(".") and not after_point:
            after_point = True
        else:
            break
        offset += 1
    if text._byte(offset) | 0x20 == ord("p"):
        offset, written = _read_exponent(text, offset)
        exponent += written
    if digits == 0 or offset != text._size:
        raise_value_error("invalid hexadecimal floating-point string")
    value = float_compose(raw_convert(mantissa, UInt64), exponent)
    if is_infinite(value):
        raise OverflowError("hexadecimal value too large to represent as a float")
    return -value if text._byte(0) == ord("-") else value


def _read_exponent(text: str, letter: int) -> tuple[int, int]:
    """Where the exponent after the letter ends, and its value. Without digits, nothing is read."""
    start = letter + 1 + _sign_size(text, letter + 1)
    offset = start
    value = 0
    while digit_value(text._byte(offset)) < 10:
        value = min(value * 10 + digit_value(text._byte(offset)), 1 << 48)
        offset += 1
    return letter if offset == start else offset, -value if text._byte(letter + 1) == ord(
        "-"
    ) else value
