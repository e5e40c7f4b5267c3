"""Binary heaps in lists. Items end up where CPython puts them, ties included."""

from typing import Callable, Iterable, Iterator, overload

from _builtins.checks import raise_index_error, raise_runtime_error
from _intrinsics import (
    Auto,
    Consumed,
    each,
    element_type,
    inline,
    is_reference,
    unlikely,
    wrapping_add,
)


@inline
def _less[T](heap: list[T], length: int, left: T, right: T) -> bool:
    result = bool(left < right)
    if is_reference(T):
        if unlikely(heap._length != length):
            raise_runtime_error("list changed size during iteration")
    return result


@inline
def _move[T](heap: list[T], source: int, hole: int, item: T) -> None:
    """Moves the hole that `item` will fill to `source`."""
    heap._data.set(hole, heap._get(source))
    if is_reference(T):
        # The next comparison may raise, and the list must not lose the item.
        heap._data.set(source, item)


@inline
def _rise[T](heap: list[T], top: int, hole: int, item: T) -> None:
    length = heap._length
    while hole > top:
        parent = wrapping_add(hole, -1) >> 1
        if not _less(heap, length, item, heap._get(parent)):
            break
        _move(heap, parent, hole, item)
        hole = parent
    heap._data.set(hole, item)


def _sink[T](heap: list[T], top: int) -> None:
    """Takes the item to a leaf and back up: most items belong near the leaves."""
    length = heap._length
    item = heap._get(top)
    hole = top
    while hole < length >> 1:
        child = wrapping_add(wrapping_add(hole, hole), 1)
        right = wrapping_add(child, 1)
        if right < length:
            child = child if _less(heap, length, heap._get(child), heap._get(right)) else right
        _move(heap, child, hole, item)
        hole = child
    _rise(heap, top, hole, item)


def heappush[T](heap: list[T], item: T, /) -> None:
    heap.append(item)
    _rise(heap, 0, heap._length - 1, item)


def heappop[T](heap: list[T], /) -> T:
    if heap._length == 0:
        raise_index_error("index out of range")
    last = heap.pop()
    return last if heap._length == 0 else heapreplace(heap, last)


@inline
def heapreplace[T](heap: list[T], item: T, /) -> T:
    if unlikely(heap._length == 0):
        raise_index_error("index out of range")
    smallest = heap._get(0)
    heap._data.set(0, item)
    _sink(heap, 0)
    return smallest


def heappushpop[T](heap: list[T], item: T, /) -> T:
    if heap._length != 0 and heap._get(0) < item:
        return heapreplace(heap, item)
    return item


def heapify[T](heap: list[T], /) -> None:
    for top in range((heap._length >> 1) - 1, -1, -1):
        _sink(heap, top)


def _itself[T](item: T) -> T:
    return item


def _extremes[T, K](n: int, items: Iterable[T], key: Callable[[T], K], largest: bool) -> list[T]:
    """Keeps a batch of candidates, and trims it to the best `n` whenever it has doubled."""
    if n <= 0:
        return []
    kept: list[tuple[K, T]] = []
    trimmed = False
    for item in items:
        rank = key(item)
        if not trimmed or (kept[n - 1][0] < rank if largest else rank < kept[n - 1][0]):
            kept.append((rank, item))
            if len(kept) >> 1 > n:
                kept = sorted(kept, key=_rank_of, reverse=largest)[:n]
                trimmed = True
    return [entry[1] for entry in sorted(kept, key=_rank_of, reverse=largest)[:n]]


def _rank_of[K, T](entry: tuple[K, T]) -> K:
    return entry[0]


@overload
def nsmallest[T](n: int, iterable: Iterable[T], key: Consumed[None] = None) -> list[T]:
    return _extremes(n, iterable, _itself, False)


@overload
def nsmallest[T, K](n: int, iterable: Iterable[T], key: Consumed[Callable[[T], K]]) -> list[T]:
    return _extremes(n, iterable, key, False)


@overload
def nlargest[T](n: int, iterable: Iterable[T], key: Consumed[None] = None) -> list[T]:
    return _extremes(n, iterable, _itself, True)


@overload
def nlargest[T, K](n: int, iterable: Iterable[T], key: Consumed[Callable[[T], K]]) -> list[T]:
    return _extremes(n, iterable, key, True)


def merge[Ts, F](*iterables: Ts, key: F = None, reverse: bool = False) -> Auto:
    sources: list[Iterator[element_type(element_type(Ts))]] = []
    for items in each(iterables):
        sources.append(iter(items))
    if key is None:
        return _merged(sources, _itself, reverse)
    else:
        return _merged(sources, key, reverse)


def _merged[T, K](sources: list[Iterator[T]], key: Callable[[T], K], reverse: bool) -> Iterator[T]:
    """Scans the heads: a call names each of its sources, so they are few."""
    heads: list[tuple[K, T, Iterator[T]]] = []
    for source in sources:
        if source.__advance__():
            item = source.__current__()
            heads.append((key(item), item, source))
    while heads:
        best = 0
        for at in range(1, len(heads)):
            if heads[best][0] < heads[at][0] if reverse else heads[at][0] < heads[best][0]:
                best = at
        yield heads[best][1]
        source = heads[best][2]
        if source.__advance__():
            item = source.__current__()
            heads[best] = (key(item), item, source)
        else:
            heads.pop(best)
