"""Functions that consume an iterable: sorted, min, max, sum, any and all."""

from typing import Callable, Iterable, overload

from _intrinsics import (
    Auto,
    Consumed,
    each,
    has_attribute,
    inline,
    is_fixed_tuple,
    is_float,
    keeps_classes,
    raw_abs,
    same_type,
    static_error,
    type_name,
)

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.iteration import iterate
from _builtins.sequences import key_greater, key_less


@overload
def sorted[T](
    items: Consumed[Iterable[T]], /, *, key: Consumed[None] = None, reverse: bool = False
) -> list[T]:
    result = list[T](items)
    result.sort(reverse=reverse)
    return result


@overload
def sorted[T, K](
    items: Consumed[Iterable[T]], /, *, key: Consumed[Callable[[T], K]], reverse: bool = False
) -> list[T]:
    result = list[T](items)
    result.sort(key=key, reverse=reverse)
    return result


@overload
@inline
def min[A, B](first: A, second: B, /, *, key: Consumed[None] = None) -> A | B:
    if second < first:
        return second
    return first


@overload
def min[T](items: Consumed[Iterable[T]], /, *, key: Consumed[None] = None) -> T:
    return _best(_started(items, "min() iterable argument is empty"), False)


@overload
def min[T, K](items: Consumed[Iterable[T]], /, *, key: Consumed[Callable[[T], K]]) -> T:
    return _best_by(_started(items, "min() iterable argument is empty"), key, False)


@overload
def min[T, D](items: Consumed[Iterable[T]], /, *, default: D, key: Consumed[None] = None) -> T | D:
    source = iterate(items)
    if source.__advance__():
        return _best(source, False)
    return default


@overload
def min[T, K, D](
    items: Consumed[Iterable[T]], /, *, default: D, key: Consumed[Callable[[T], K]]
) -> T | D:
    source = iterate(items)
    if source.__advance__():
        return _best_by(source, key, False)
    return default


@overload
@inline
def min[A, B, Ts](first: A, second: B, /, *rest: Ts, key: Consumed[None] = None) -> Auto:
    best = min(first, second)
    for item in each(rest):
        best = min(best, item)
    return best


@overload
def min[T, K, Ts](first: T, second: T, /, *rest: Ts, key: Consumed[Callable[[T], K]]) -> T:
    items: list[T] = [first, second]
    items.extend(rest)
    return min(items, key=key)


@overload
def min[Ts](*items: Consumed[Ts]) -> Auto:
    if is_fixed_tuple(items):
        static_error("min() takes an iterable, or two or more values")
    else:
        return min(_spread_values("min", items))


@overload
@inline
def max[A, B](first: A, second: B, /, *, key: Consumed[None] = None) -> A | B:
    if second > first:
        return second
    return first


@overload
def max[T](items: Consumed[Iterable[T]], /, *, key: Consumed[None] = None) -> T:
    return _best(_started(items, "max() iterable argument is empty"), True)


@overload
def max[T, K](items: Consumed[Iterable[T]], /, *, key: Consumed[Callable[[T], K]]) -> T:
    return _best_by(_started(items, "max() iterable argument is empty"), key, True)


@overload
def max[T, D](items: Consumed[Iterable[T]], /, *, default: D, key: Consumed[None] = None) -> T | D:
    source = iterate(items)
    if source.__advance__():
        return _best(source, True)
    return default


@overload
def max[T, K, D](
    items: Consumed[Iterable[T]], /, *, default: D, key: Consumed[Callable[[T], K]]
) -> T | D:
    source = iterate(items)
    if source.__advance__():
        return _best_by(source, key, True)
    return default


@overload
@inline
def max[A, B, Ts](first: A, second: B, /, *rest: Ts, key: Consumed[None] = None) -> Auto:
    best = max(first, second)
    for item in each(rest):
        best = max(best, item)
    return best


@overload
def max[T, K, Ts](first: T, second: T, /, *rest: Ts, key: Consumed[Callable[[T], K]]) -> T:
    items: list[T] = [first, second]
    items.extend(rest)
    return max(items, key=key)


@overload
def max[Ts](*items: Consumed[Ts]) -> Auto:
    if is_fixed_tuple(items):
        static_error("max() takes an iterable, or two or more values")
    else:
        return max(_spread_values("max", items))


@inline
def _started[T](items: Iterable[T], message: str) -> Auto:
    source = iterate(items)
    if not source.__advance__():
        raise_value_error(message)
    return source


def _spread_values[T](function: str, items: tuple[T, ...]) -> tuple[T, ...]:
    """What `min(*items)` chooses from. A lone item is itself the collection."""
    if len(items) == 0:
        raise_type_error(function + " expected at least 1 argument, got 0")
    if len(items) > 1:
        return items
    if same_type(T, str):
        return tuple(items[0])
    elif has_attribute(T, "__iter__"):
        raise NotImplementedError(function + "(*items) with one item, which is a collection")
    else:
        raise_type_error("'" + type_name(items[0]) + "' object is not iterable")


@inline
def _best[I](source: I, largest: bool) -> Auto:
    """The first extreme item of an iterator that has advanced once."""
    best = source.__current__()
    while source.__advance__():
        item = source.__current__()
        if item > best if largest else item < best:
            best = item
    return best


@inline
def _best_by[I, T, K](source: I, key: Callable[[T], K], largest: bool) -> Auto:
    best = source.__current__()
    best_key = key(best)
    while source.__advance__():
        item = source.__current__()
        item_key = key(item)
        if key_greater(item_key, best_key) if largest else key_less(item_key, best_key):
            best = item
            best_key = item_key
    return best


def sum[T, S](items: Consumed[Iterable[T]], /, start: S = 0) -> Auto:
    if same_type(S, str) or same_type(S, bytes) or same_type(S, bytearray):
        static_error("sum() cannot add values of type {}; use join()", start)
    elif same_type(S, int) and is_float(T):
        # Starting in the items' type keeps the running total from being a union with int.
        converted: T = start
        return _total(items, converted, start)
    elif same_type(S, int) and same_type(T, complex):
        return _total(items, complex(start, 0.0), start)
    else:
        return _total(items, start)


@inline
def _total[T, S, E](items: Iterable[T], start: S, empty: E = None) -> Auto:
    """Adds the items. Between floats it keeps the rounding error, by Neumaier's method.

    `empty` is the int that `start` was converted from, which is the sum of no items.
    """
    total = start
    error = 0.0
    is_empty = True
    for item in items:
        is_empty = False
        if isinstance(total, float) and isinstance(item, float) and same_type(total + item, float):
            rounded = total + item
            if raw_abs(total) >= raw_abs(item):
                error += (total - rounded) + item
            else:
                error += (item - rounded) + total
            total = rounded
        else:
            total = total + item
    if empty is not None and keeps_classes() and not (is_fixed_tuple(items) and len(items) > 0):
        if is_empty:
            return empty
    if isinstance(total, float) and same_type(total, float):
        # An error that is not finite would turn an infinite total into nan.
        if error != 0.0 and error - error == 0.0:
            return total + error
    return total


@inline
def any[T](items: Consumed[Iterable[T]], /) -> bool:
    for item in items:
        if item:
            return True
    return False


@inline
def all[T](items: Consumed[Iterable[T]], /) -> bool:
    for item in items:
        if not item:
            return False
    return True
