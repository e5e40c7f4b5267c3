"""What an exact int does once its caller has found that it is not small."""

from typing import NoReturn

from _builtins.checks import raise_no_memory, raise_overflow_error, raise_value_error
from _builtins.float import is_finite, is_infinite
from _builtins.interrupts import require_room
from _builtins.text_functions import formatted
from _builtins.words import is_past_any_size
from _intrinsics import cold, raw_convert
from _runtime.integers import int_as_float, int_digits, int_parse, int_ratio, most_digits
from _runtime.numbers import format_digits, format_int
from postyp import UInt64

LEAST_DIGIT_LIMIT = 640  # of those that `sys.set_int_max_str_digits` takes, apart from zero


@cold
def _raise_too_many_digits(detail: str) -> NoReturn:
    raise_value_error(
        f"Exceeds the limit ({most_digits()} digits) for integer string conversion{detail};"
        " use sys.set_int_max_str_digits() to increase the limit"
    )


@cold
def big_digits(value: int, base: int, capitals: bool) -> str:
    digits = int_digits(value, base, capitals)
    if digits is None:
        _raise_too_many_digits("")
    return digits


@cold
def big_text(value: int) -> str:
    digits = big_digits(value, 10, False)
    return "-" + digits if value < 0 else digits


@cold
def big_format(value: int, spec: str) -> str:
    style = spec._byte(spec._size - 1)
    letter = style | 0x20
    if style == ord("c") and is_past_any_size(value):
        raise_overflow_error("Python int too large to convert to C long")
    # Any large word shows whether the spec suits.
    formatted(format_int(raw_convert(-1, UInt64), value < 0, spec), value, spec)
    if ord("e") <= letter <= ord("g") or style == ord("%"):
        return big_to_float(value).__format__(spec)
    base = 2 if style == ord("b") else 8 if style == ord("o") else 16 if letter == ord("x") else 10
    return format_digits(big_digits(value, base, style == ord("X")), value < 0, spec)


@cold
def big_from_digits(text: str, start: int, count: int, base: int) -> int:
    if base & (base - 1) != 0 and 0 < most_digits() < count:
        _raise_too_many_digits(f": value has {count} digits")
    magnitude = int_parse(text, start, count, base)
    return -magnitude if text._byte(0) == ord("-") else magnitude


@cold
def big_to_float(value: int) -> float:
    x = int_as_float(value)
    if is_infinite(x):
        raise_overflow_error("int too large to convert to float")
    return x


@cold
def big_ratio(a: int, b: int) -> float:
    quotient = int_ratio(a, b)
    if quotient != quotient:
        raise_no_memory()
    if is_infinite(quotient):
        raise_overflow_error("integer division result too large for a float")
    return quotient


@cold
def compare_big_float(a: int, b: float) -> float:
    """A float that is near a big number is whole."""
    if not is_finite(b):
        return -b
    whole = int(b)
    return 0.0 if a == whole else -1.0 if a < whole else 1.0


@cold
def check_long_shift(value: int, count: int) -> None:
    if count < 0:
        raise_value_error("negative shift count")
    if value != 0:
        if count >> 66 != 0:
            raise_overflow_error("too many digits in integer")
        require_room(count >> 3)
