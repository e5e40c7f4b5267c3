"""`itertools`."""

from __future__ import annotations

from typing import Any

from _postc.calls import index as _index
from _postc_iterators import Stream as _Stream
from _postc_iterators import _tee
from _postc_itertools import chain, count, islice, repeat  # noqa: F401

_ABSENT: Any = object()


def _made(kind: type, items: Any) -> Any:
    """Each class does its work in `__new__`, so that a subclass may have any `__init__`."""
    made: Any = _Stream.__new__(kind)
    made._items = items
    return made


def _size(value: Any, message: str) -> int:
    if _index(value) < 0:
        raise ValueError(message)
    return _index(value)


class accumulate(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
        def totals(items: Any) -> Any:
            total = next(items, _ABSENT) if initial is None else initial
            if total is not _ABSENT:
                yield total
                for item in items:
                    total = total + item if func is None else func(total, item)
                    yield total

        return _made(cls, totals(iter(iterable)))


class batched(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, n: int) -> Any:
        size, items = _size(_index(n) - 1, "n must be at least one") + 1, iter(iterable)
        return _made(cls, iter(lambda: tuple(islice(items, size)), ()))


def _rising(pool: tuple[Any, ...], size: int, gap: int) -> Any:
    """The rows in which each index exceeds the one before by at least `gap`."""
    row = [place * gap for place in range(size)]
    if size and row[-1] >= len(pool):
        return
    while True:
        yield tuple([pool[at] for at in row])
        place = size - 1
        while place >= 0 and row[place] == len(pool) - 1 - (size - 1 - place) * gap:
            place -= 1
        if place < 0:
            return
        row[place:] = [row[place] + 1 + step * gap for step in range(size - place)]


class combinations(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, r: int) -> Any:
        return _made(cls, _rising(tuple(iterable), _size(r, "r must be non-negative"), 1))


class combinations_with_replacement(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, r: int) -> Any:
        return _made(cls, _rising(tuple(iterable), _size(r, "r must be non-negative"), 0))


def _arrangements(chosen: tuple[Any, ...], rest: tuple[Any, ...], size: int) -> Any:
    if size == 0:
        yield chosen
    elif size <= len(rest):
        for at, item in enumerate(rest):
            yield from _arrangements((*chosen, item), rest[:at] + rest[at + 1 :], size - 1)


class permutations(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, r: int | None = None) -> Any:
        pool = tuple(iterable)
        if r is not None and not isinstance(r, int):
            raise TypeError("Expected int as r")
        size = len(pool) if r is None else _size(r, "r must be non-negative")
        return _made(cls, _arrangements((), pool, size))


def _rows(pools: list[tuple[Any, ...]]) -> Any:
    places = [0] * len(pools)
    while all(pools):
        yield tuple([pool[at] for pool, at in zip(pools, places)])
        wheel = len(pools) - 1
        while wheel >= 0 and places[wheel] == len(pools[wheel]) - 1:
            places[wheel] = 0
            wheel -= 1
        if wheel < 0:
            return
        places[wheel] += 1


class product(_Stream):
    __slots__ = ()

    def __new__(cls, *iterables: Any, repeat: int = 1) -> Any:  # noqa: F811
        times = _size(repeat, "repeat argument cannot be negative")
        return _made(cls, _rows([tuple(each) for each in iterables] * times))


class compress(_Stream):
    __slots__ = ()

    def __new__(cls, data: Any, selectors: Any) -> Any:
        return _made(cls, (item for item, is_kept in zip(data, selectors) if is_kept))


class cycle(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, /) -> Any:
        def turns(items: Any) -> Any:
            seen = []
            for item in items:
                seen.append(item)
                yield item
            while seen:
                yield from seen

        return _made(cls, turns(iter(iterable)))


class dropwhile(_Stream):
    __slots__ = ()

    def __new__(cls, predicate: Any, iterable: Any, /) -> Any:
        has_begun = False

        def is_kept(item: Any) -> bool:
            nonlocal has_begun
            has_begun = has_begun or not predicate(item)
            return has_begun

        return _made(cls, filter(is_kept, iterable))


class takewhile(_Stream):
    __slots__ = ()

    def __new__(cls, predicate: Any, iterable: Any, /) -> Any:
        def taken(items: Any) -> Any:
            for item in items:
                if not predicate(item):
                    return
                yield item

        return _made(cls, taken(iter(iterable)))


class filterfalse(_Stream):
    __slots__ = ()

    def __new__(cls, function: Any, iterable: Any, /) -> Any:
        test = bool if function is None else function
        return _made(cls, filter(lambda item: not test(item), iterable))


class starmap(_Stream):
    __slots__ = ()

    def __new__(cls, function: Any, iterable: Any, /) -> Any:
        return _made(cls, map(lambda args: function(*args), iterable))


class pairwise(_Stream):
    __slots__ = ()

    def __new__(cls, iterable: Any, /) -> Any:
        def pairs(items: Any) -> Any:
            before = next(items, _ABSENT)
            for item in () if before is _ABSENT else items:
                yield before, item
                before = item

        return _made(cls, pairs(iter(iterable)))


class zip_longest(_Stream):
    __slots__ = ()

    def __new__(cls, *iterables: Any, fillvalue: Any = None) -> Any:
        def rows(sources: list[Any]) -> Any:
            left = len(sources)
            while left:
                row = []
                for at, source in enumerate(sources):
                    item = fillvalue if source is None else next(source, _ABSENT)
                    if item is _ABSENT:
                        sources[at], item, left = None, fillvalue, left - 1
                        if not left:
                            return
                    row.append(item)
                yield tuple(row)

        return _made(cls, rows([iter(each) for each in iterables]))


class groupby:
    __slots__ = ("_group", "_item", "_items", "_key", "_key_of", "_wanted")

    def __init__(self, iterable: Any, key: Any = None) -> None:
        self._items, self._key_of = iter(iterable), key
        self._item = self._key = self._wanted = self._group = _ABSENT

    def __iter__(self) -> groupby:
        return self

    def _advance(self) -> None:
        item = next(self._items)
        self._key = item if self._key_of is None else self._key_of(item)
        self._item = item

    def _has_key(self, key: Any) -> bool:
        return key is self._key or bool(key == self._key)

    def __next__(self) -> tuple[Any, _grouper]:
        self._group = None
        while self._key is _ABSENT or self._wanted is not _ABSENT and self._has_key(self._wanted):
            self._advance()
        self._wanted, self._group = self._key, object()
        return self._key, _grouper(self)


class _grouper:
    __slots__ = ("_mark", "_owner", "_wanted")

    def __init__(self, owner: groupby) -> None:
        self._owner, self._mark, self._wanted = owner, owner._group, owner._wanted

    def __iter__(self) -> _grouper:
        return self

    def __next__(self) -> Any:
        owner = self._owner
        if owner._group is self._mark and owner._item is _ABSENT:
            owner._advance()
        if owner._group is not self._mark or not owner._has_key(self._wanted):
            raise StopIteration
        item, owner._item, owner._key = owner._item, _ABSENT, _ABSENT
        return item


def tee(iterable: Any, n: int = 2, /) -> tuple[Any, ...]:
    if not _size(n, "n must be >= 0"):
        return ()
    first = iter(iterable)
    first = first if hasattr(first, "__copy__") else _tee(first)
    return (first, *[first.__copy__() for _ in range(n - 1)])
