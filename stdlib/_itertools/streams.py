"""Iterators that join, filter, slice or fold others, an item at a time."""

# ruff: noqa: UP028

from typing import Callable, Iterable, Iterator, overload

from _builtins.checks import raise_value_error
from _builtins.iteration import iterate
from _intrinsics import Auto, each, map_each, named


class chain:
    def __new__[Ts](*iterables: Ts) -> Auto:
        return _chained(iterables)

    @staticmethod
    def from_iterable[I](iterables: Iterable[I], /) -> Auto:
        return _flattened(iterables)


@named("chain")
def _chained[Ts](iterables: Ts) -> Auto:
    for items in each(iterables):
        for item in items:
            yield item


@named("chain")
def _flattened[I](iterables: Iterable[I]) -> Auto:
    for items in iterables:
        for item in items:
            yield item


@overload
@named("accumulate")
def accumulate[T](iterable: Iterable[T], func: None = None, *, initial: None = None) -> Auto:
    source = iterate(iterable)
    if source.__advance__():
        total = source.__current__()
        yield total
        while source.__advance__():
            total = total + source.__current__()
            yield total


@overload
@named("accumulate")
def accumulate[T, S](iterable: Iterable[T], func: None = None, *, initial: S) -> Auto:
    total = initial
    yield total
    for item in iterable:
        total = total + item
        yield total


@overload
@named("accumulate")
def accumulate[T](
    iterable: Iterable[T], func: Callable[[T, T], T], *, initial: None = None
) -> Iterator[T]:
    source = iterate(iterable)
    if source.__advance__():
        total: T = source.__current__()
        yield total
        while source.__advance__():
            total = func(total, source.__current__())
            yield total


@overload
@named("accumulate")
def accumulate[T, S](
    iterable: Iterable[T], func: Callable[[S, T], S], *, initial: S
) -> Iterator[S]:
    total = initial
    yield total
    for item in iterable:
        total = func(total, item)
        yield total


@named("compress")
def compress[T, S](data: Iterable[T], selectors: Iterable[S]) -> Iterator[T]:
    for item, selected in zip(data, selectors):
        if selected:
            yield item


@named("dropwhile")
def dropwhile[T, R](predicate: Callable[[T], R], iterable: Iterable[T], /) -> Iterator[T]:
    dropping = True
    for item in iterable:
        if not dropping or not predicate(item):
            dropping = False
            yield item


@named("takewhile")
def takewhile[T, R](predicate: Callable[[T], R], iterable: Iterable[T], /) -> Iterator[T]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


@overload
@named("filterfalse")
def filterfalse[T](predicate: None, iterable: Iterable[T], /) -> Iterator[T]:
    for item in iterable:
        if not item:
            yield item


@overload
@named("filterfalse")
def filterfalse[T, R](predicate: Callable[[T], R], iterable: Iterable[T], /) -> Iterator[T]:
    for item in iterable:
        if not predicate(item):
            yield item


@named("starmap")
def starmap[F, Ts](function: F, iterable: Iterable[Ts], /) -> Auto:
    for arguments in iterable:
        yield function(*arguments)


@overload
def islice[T](iterable: Iterable[T], stop: int | None, /) -> Auto:
    return _sliced(iterate(iterable), 0, _checked_stop(stop), 1)


@overload
def islice[T](
    iterable: Iterable[T], start: int | None, stop: int | None, step: int | None = None, /
) -> Auto:
    if stop is not None and stop == -1:
        _checked_stop(stop)
    if (start is not None and start < 0) or (stop is not None and stop < 0):
        raise_value_error("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    if step is not None and step < 1:
        raise_value_error("Step for islice() must be a positive integer or None.")
    first = 0 if start is None else start
    return _sliced(iterate(iterable), first, _checked_stop(stop), 1 if step is None else step)


def _checked_stop(stop: int | None) -> int:
    if stop is None:
        return 0x7FFFFFFFFFFFFFFF
    if stop < 0:
        subject = "Stop argument" if stop == -1 else "Indices"
        raise_value_error(
            subject + " for islice() must be None or an integer: 0 <= x <= sys.maxsize."
        )
    return stop


@named("islice")
def _sliced[I](source: I, start: int, stop: int, step: int) -> Auto:
    skipped = start
    for _ in range(max(start, stop)):
        if not source.__advance__():
            return
        # A skipped item is still made, for its side effects.
        item = source.__current__()
        if skipped == 0:
            skipped = step
            yield item
        skipped -= 1


class _Unfinished:
    count: int


def _padded[I, F](items: I, fill: F, unfinished: _Unfinished) -> Auto:
    for item in items:
        yield item
    unfinished.count -= 1
    while True:
        yield fill


def _pull[I](source: I) -> Auto:
    source.__advance__()
    return source.__current__()


@named("zip_longest")
def zip_longest[Ts, F](*iterables: Ts, fillvalue: F = None) -> Auto:
    unfinished = _Unfinished()
    unfinished.count = len(iterables)
    sources = map_each(_padded, iterables, fillvalue, unfinished)
    while True:
        row = map_each(_pull, sources)
        if unfinished.count == 0:
            return
        yield row
