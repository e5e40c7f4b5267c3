"""Binary search in sorted sequences."""

from typing import MutableSequence

from _builtins.checks import raise_value_error
from _intrinsics import Auto, inline


@inline
def _rank[T, F](item: T, key: F) -> Auto:
    if key is None:
        return item
    else:
        return key(item)


@inline
def _search[S, X, F](a: S, x: X, low: int, hi: int | None, key: F, after_equal: bool) -> int:
    if low < 0:
        raise_value_error("lo must be non-negative")
    high = -1 if hi is None else hi
    if high == -1:
        high = len(a)
    while low < high:
        middle = low + ((high - low) >> 1)
        rank = _rank(a[middle], key)
        if not x < rank if after_equal else rank < x:
            low = middle + 1
        else:
            high = middle
    return low


def bisect_left[S, X, F](a: S, x: X, lo: int = 0, hi: int | None = None, *, key: F = None) -> int:
    return _search(a, x, lo, hi, key, False)


def bisect_right[S, X, F](a: S, x: X, lo: int = 0, hi: int | None = None, *, key: F = None) -> int:
    return _search(a, x, lo, hi, key, True)


def bisect[S, X, F](a: S, x: X, lo: int = 0, hi: int | None = None, *, key: F = None) -> int:
    return bisect_right(a, x, lo, hi, key=key)


def insort_left[T, F](
    a: MutableSequence[T], x: T, lo: int = 0, hi: int | None = None, *, key: F = None
) -> None:
    a.insert(bisect_left(a, _rank(x, key), lo, hi, key=key), x)


def insort_right[T, F](
    a: MutableSequence[T], x: T, lo: int = 0, hi: int | None = None, *, key: F = None
) -> None:
    a.insert(bisect_right(a, _rank(x, key), lo, hi, key=key), x)


def insort[T, F](
    a: MutableSequence[T], x: T, lo: int = 0, hi: int | None = None, *, key: F = None
) -> None:
    insort_right(a, x, lo, hi, key=key)
