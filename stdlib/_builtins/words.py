"""An int as the machine's word: for hashes, whose bits are no number, and for what C takes."""

from typing import NoReturn

from _builtins.checks import raise_overflow_error
from _intrinsics import (
    cold,
    inline,
    is_small,
    low_bits,
    native,
    raw_convert,
    unlikely,
    wrapping_add,
)


@inline
@native
def word_and(a: int, b: int) -> int:
    return a & b


@inline
@native
def word_or(a: int, b: int) -> int:
    return a | b


@inline
@native
def mask_for(size: int) -> int:
    """For a table whose size is a power of two. The passes can see that what it masks is small."""
    return wrapping_add(size, -1) & 0xFFFFFFFFFFFF


@inline
@native
def same_word(a: int, b: int) -> bool:
    return a == b


@inline
@native
def word_to_float[T](value: T) -> float:
    return raw_convert(value, float)


@inline
def is_past_any_size(value: int) -> bool:
    return unlikely(not is_small(value)) and _is_past_a_word(value)


@cold
def _is_past_a_word(value: int) -> bool:
    """A few numbers that fit in a word are handles all the same."""
    return not -0x7FFFFFFFFFFFFFFF - 1 <= value <= 0x7FFFFFFFFFFFFFFF


@inline
def require_size(value: int, message: str = "Python int too large to convert to C ssize_t") -> None:
    if is_past_any_size(value):
        raise_overflow_error(message)


@inline
def as_word(value: int) -> int:
    """For code whose ints have 64 bits."""
    return _as_large_word(value) if unlikely(not is_small(value)) else value


@cold
def _as_large_word(value: int) -> int:
    if _is_past_a_word(value):
        raise_overflow_error("Python int too large to convert to C long")
    return low_bits(value, int)


@cold
def raise_big_index(index: int, extent: int, axis: int) -> NoReturn:
    """For an array, whose own code would take the handle for the number."""
    if index >> 63 == 1:
        raise_overflow_error("Python int too large to convert to C long")
    if index >> 63 not in (0, -1):
        raise IndexError(
            "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`)"
            " and integer or boolean arrays are valid indices"
        )
    raise IndexError(f"index {index} is out of bounds for axis {axis} with size {extent}")
