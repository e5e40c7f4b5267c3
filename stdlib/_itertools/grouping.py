"""Iterators that hold items back: batched, pairwise, groupby and tee."""

from __future__ import annotations

from typing import Callable, Iterable, Iterator, Literal, overload

from _builtins.checks import raise_value_error
from _builtins.iteration import iterate
from _builtins.mixins import IteratorMethods
from _builtins.sequences import same_item
from _intrinsics import Auto, blank, named, type_of


def batched[T](iterable: Iterable[T], n: int) -> Auto:
    if n < 1:
        raise_value_error("n must be at least one")
    return _batches(iterable, n)


@named("batched")
def _batches[T](items: Iterable[T], size: int) -> Iterator[tuple[T, ...]]:
    batch: list[T] = []
    for item in items:
        batch.append(item)
        if len(batch) == size:
            yield tuple[T, ...](batch)
            batch.clear()
    if batch:
        yield tuple[T, ...](batch)


@named("pairwise")
def pairwise[T](iterable: Iterable[T], /) -> Iterator[tuple[T, T]]:
    source = iterate(iterable)
    if source.__advance__():
        previous = source.__current__()
        while source.__advance__():
            item = source.__current__()
            yield previous, item
            previous = item


def _itself[T](item: T) -> T:
    return item


@overload
def groupby[T](iterable: Iterable[T], key: None = None) -> Auto:
    return groupby(iterable, _itself)


@overload
def groupby[T, K](iterable: Iterable[T], key: Callable[[T], K]) -> Auto:
    source = iterate(iterable)
    return _Groups[type_of(source), T, K](source, key)


@named("groupby")
class _Groups[I, T, K](IteratorMethods):
    _source: I
    _key_of: Callable[[T], K]
    _waiting: bool  # `_item` has been read, and not yet given out
    _item: T
    _item_key: K
    _group_key: K
    _number: int  # of the current group, from one

    def __init__(self, source: I, key_of: Callable[[T], K]) -> None:
        self._source = source
        self._key_of = key_of

    def _look_ahead(self) -> bool:
        if not self._waiting and self._source.__advance__():
            self._item = self._source.__current__()
            self._item_key = self._key_of(self._item)
            self._waiting = True
        return self._waiting

    def _take(self) -> bool:
        """Takes the next item if it belongs to the current group."""
        if self._look_ahead() and same_item(self._group_key, self._item_key):
            self._waiting = False
            return True
        return False

    def __advance__(self) -> bool:
        self._number += 1
        while self._number > 1 and self._take():
            pass
        if not self._look_ahead():
            self._number = 0 if self._number == 1 else self._number
            return False
        self._group_key = self._item_key
        return True

    def __current__(self) -> tuple[K, _Group[I, T, K]]:
        return self._group_key, _Group[I, T, K](self)


@named("_grouper")
class _Group[I, T, K](IteratorMethods):
    _groups: _Groups[I, T, K]
    _number: int

    def __init__(self, groups: _Groups[I, T, K]) -> None:
        self._groups = groups
        self._number = groups._number

    def __advance__(self) -> bool:
        return self._number == self._groups._number and self._groups._take()

    def __current__(self) -> T:
        return self._groups._item


@overload
def tee[T](iterable: Iterable[T], n: Literal[2] = 2, /) -> tuple[_Tee[T], _Tee[T]]:
    both = _branches(iterable, 2)
    return both[0], both[1]


@overload
def tee[T](iterable: Iterable[T], n: int, /) -> tuple[_Tee[T], ...]:
    if n < 0:
        raise_value_error("n must be >= 0")
    return tuple(_branches(iterable, n))


def _branches[T](items: Iterable[T], count: int) -> list[_Tee[T]]:
    source: Iterator[T] = iter(items)
    start = blank(_Link[T])
    return [_Tee[T](source, start) for _ in range(count)]


class _Link[T]:
    """An item that some branch has yet to pass."""

    item: T
    following: _Link[T] | None


@named("_tee")
class _Tee[T](IteratorMethods):
    _source: Iterator[T]
    _link: _Link[T]

    def __init__(self, source: Iterator[T], link: _Link[T]) -> None:
        self._source = source
        self._link = link

    def __advance__(self) -> bool:
        following = self._link.following
        if following is None:
            if not self._source.__advance__():
                return False
            following = blank(_Link[T])
            following.item = self._source.__current__()
            self._link.following = following
        self._link = following
        return True

    def __current__(self) -> T:
        return self._link.item
