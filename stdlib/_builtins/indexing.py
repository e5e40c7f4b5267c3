"""Indexes and slices, as every sequence reads them."""

from _builtins.words import is_past_any_size, require_size
from typing import NoReturn

from _intrinsics import (
    checks_enabled,
    cold,
    inline,
    mul_overflows,
    raw_divide,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
)

from _builtins.checks import raise_index_error, raise_no_memory, raise_value_error


TOO_LARGE_FOR_INDEX = "cannot fit 'int' into an index-sized integer"


@cold
def _raise_bad_index(index: int, message: str) -> NoReturn:
    raise_index_error(TOO_LARGE_FOR_INDEX if is_past_any_size(index) else message)


@inline
def checked_index(index: int, length: int, message: str) -> int:
    """The position that `index` names. One comparison when it is in range and not negative."""
    if checks_enabled():
        if unlikely(not unsigned_less(index, length)):
            position = wrapping_add(index, length)
            if unlikely(not unsigned_less(position, length)):
                _raise_bad_index(index, message)
            index = position
    elif unlikely(index < 0):
        index = wrapping_add(index, length)
    return index


@inline
def clamp_index(index: int, length: int, lowest: int, highest: int) -> int:
    if index < 0:
        index = wrapping_add(index, length)
        return lowest if index < 0 else index
    return highest if index > highest else index


@inline
def slice_bounds(
    start: int | None, stop: int | None, step: int | None, length: int
) -> tuple[int, int, int]:
    """What `slice(start, stop, step).indices(length)` gives."""
    stride = 1 if step is None else step
    if stride > 0:
        first = 0 if start is None else clamp_index(start, length, 0, length)
        end = length if stop is None else clamp_index(stop, length, 0, length)
        return first, end, stride
    if stride == 0:
        raise_value_error("slice step cannot be zero")
    last = length - 1
    first = last if start is None else clamp_index(start, length, -1, last)
    end = -1 if stop is None else clamp_index(stop, length, -1, last)
    return first, end, stride


@inline
def resolve_slice(
    start: int | None, stop: int | None, step: int | None, length: int
) -> tuple[int, int, int]:
    """The first position, the stride and the number of items of a slice."""
    first, end, stride = slice_bounds(start, stop, step, length)
    count = 0
    if stride > 0:
        if first < end:
            count = raw_divide(end - first - 1, stride) + 1
    elif end < first:
        count = raw_divide(end - first + 1, stride) + 1
    return first, stride, count


@inline
def repeated_length(length: int, times: int) -> int:
    require_size(times, TOO_LARGE_FOR_INDEX)
    if times <= 0:
        return 0
    if mul_overflows(length, times):
        raise_no_memory()
    return wrapping_mul(length, times)
