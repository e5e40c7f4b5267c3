"""Iterators over other iterables: enumerate, zip, map, filter and reversed."""

from typing import Callable, Iterable, NoReturn, overload

from _intrinsics import (
    Auto,
    Iterated,
    cold,
    each,
    element_type,
    exact_ints,
    has_attribute,
    inline,
    is_fixed_tuple,
    map_each,
    named,
    static_error,
    subclasses_with,
    type_of,
    unchecked_cast,
    wrapping_add,
    wrapping_sub,
    zero,
)

from _builtins.interrupts import poll
from _builtins.iteration import iterate
from _builtins.mixins import IteratorMethods


@inline
def enumerate[T](iterable: Iterable[T], start: int = 0) -> Auto:
    source = iterate(iterable)
    return Enumerate[type_of(source), T](source, start)


@named("enumerate")
class Enumerate[I, T](IteratorMethods):
    _source: I
    _number: int
    _start: int

    @inline
    def __init__(self, source: I, start: int) -> None:
        self._source = source
        self._number = start - 1 if exact_ints() else wrapping_sub(start, 1)
        self._start = start

    @inline
    def __advance__(self) -> bool:
        if self._source.__advance__():
            # Counting from the lowest int wraps once, at its first item.
            if not exact_ints() and self._start == -0x7FFFFFFFFFFFFFFF - 1:
                self._number = wrapping_add(self._number, 1)
            else:
                self._number += 1
            return True
        return False

    @inline
    def __current__(self) -> tuple[int, T]:
        return self._number, self._source.__current__()


@overload
@inline
def zip[A, B](first: Iterable[A], second: Iterable[B], /, *, strict: bool = False) -> Auto:
    left = iterate(first)
    right = iterate(second)
    return ZipPair[type_of(left), type_of(right), A, B](left, right, strict)


@overload
def zip[Ts](*iterables: Ts, strict: bool = False) -> Auto:
    if is_fixed_tuple(iterables):
        return _zip_fixed(map_each(iterate, iterables), strict)
    else:
        return _zip_spread([iterate(items) for items in iterables], strict)


def rows_to_unzip[T](rows: Iterable[T], width: int) -> list[T]:
    """For `a, b = zip(*rows)`, where each column of fixed tuples keeps its own type."""
    held = list(rows)
    if not held:
        raise ValueError(f"not enough values to unpack (expected {width}, got 0)")
    return held


def column[T, C](rows: list[T], at: int, kind: type[C]) -> tuple[C, ...]:
    return tuple([unchecked_cast(row[at], C) for row in rows])


@cold
def _raise_uneven(position: int, comparison: str) -> NoReturn:
    others = "argument 1" if position == 1 else f"arguments 1-{position}"
    raise ValueError(f"zip() argument {position + 1} is {comparison} than {others}")


@named("zip")
class ZipPair[L, R, A, B](IteratorMethods):
    _left: L
    _right: R
    _first: A  # read before the right side advances, which may be the same iterator
    _strict: bool

    @inline
    def __init__(self, left: L, right: R, strict: bool) -> None:
        self._left = left
        self._right = right
        self._strict = strict

    @inline
    def __advance__(self) -> bool:
        if not self._left.__advance__():
            if self._strict and self._right.__advance__():
                _raise_uneven(1, "longer")
            return False
        self._first = self._left.__current__()
        if self._right.__advance__():
            return True
        if self._strict:
            _raise_uneven(1, "shorter")
        return False

    @inline
    def __current__(self) -> tuple[A, B]:
        return self._first, self._right.__current__()


class _Row:
    """The progress of reading one item from each iterator."""

    taken: int
    stopped: bool


@inline
def _pull[I](source: I, row: _Row) -> element_type(I):
    if not row.stopped and source.__advance__():
        row.taken += 1
        return source.__current__()
    row.stopped = True
    return zero(element_type(I))


@named("zip")
def _zip_fixed[Ts](sources: Ts, strict: bool) -> Auto:
    row = _Row()
    while len(sources) != 0:
        row.taken = 0
        items = map_each(_pull, sources, row)
        if row.stopped:
            break
        yield items
    if strict:
        if row.taken != 0:
            _raise_uneven(row.taken, "shorter")
        position = 0
        for source in each(sources):
            if position != 0 and source.__advance__():
                _raise_uneven(position, "longer")
            position += 1


@named("zip")
def _zip_spread[I](sources: list[I], strict: bool) -> Auto:
    """`zip(*rows)`, where the number of rows is known only at run time."""
    taken = 0
    while sources:
        items = tuple[element_type(I), ...]._allocate(len(sources))
        taken = 0
        while taken < len(sources) and sources[taken].__advance__():
            items._set(taken, sources[taken].__current__())
            taken += 1
        if taken < len(sources):
            break
        yield items
    if strict:
        if taken != 0:
            _raise_uneven(taken, "shorter")
        for position in range(1, len(sources)):
            if sources[position].__advance__():
                _raise_uneven(position, "longer")


@overload
@inline
def map[T, R](function: Callable[[T], R], items: Iterable[T], /) -> Auto:
    source = iterate(items)
    return Map[type_of(source), T, R](function, source)


@overload
@named("map")
def map[A, B, R](function: Callable[[A, B], R], first: Iterable[A], second: Iterable[B], /) -> Auto:
    for left, right in zip(first, second):
        yield function(left, right)


@overload
@named("map")
def map[F, Ts](function: F, /, *iterables: Ts) -> Auto:
    for arguments in zip(*iterables):
        yield function(*arguments)


@named("map")
class Map[I, T, R](IteratorMethods):
    _function: Callable[[T], R]
    _source: I

    @inline
    def __init__(self, function: Callable[[T], R], source: I) -> None:
        self._function = function
        self._source = source

    @inline
    def __advance__(self) -> bool:
        poll()
        return self._source.__advance__()

    @inline
    def __current__(self) -> R:
        return self._function(self._source.__current__())


@overload
@named("filter")
def filter[T](function: None, items: Iterable[T], /) -> Auto:
    for item in items:
        if item is not None and item:
            yield item


@overload
@named("filter")
def filter[T, R](function: Callable[[T], R], items: Iterable[T], /) -> Auto:
    for item in items:
        if function(item):
            yield item


@inline
def reversed[S](sequence: Iterated[S], /) -> Auto:
    for subclass in each(subclasses_with(sequence, "__reversed__")):
        if isinstance(sequence, subclass):
            return sequence.__reversed__()
    if has_attribute(sequence, "__reversed__"):
        return sequence.__reversed__()
    elif has_attribute(sequence, "__len__") and has_attribute(sequence, "__getitem__"):
        return Reversed[S](sequence)
    else:
        static_error("{} is not reversible", sequence)


@named("reversed")
class Reversed[S](IteratorMethods):
    _sequence: S
    _index: int

    @inline
    def __init__(self, sequence: S) -> None:
        self._sequence = sequence
        self._index = len(sequence)

    @inline
    def __advance__(self) -> bool:
        if 0 < self._index and self._index <= len(self._sequence):
            self._index -= 1
            return True
        self._index = 0
        return False

    @inline
    def __current__(self) -> Auto:
        return self._sequence[self._index]
