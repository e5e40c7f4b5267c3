"""The iteration protocol: `for`, `in`, unpacking, `iter` and `next`."""

from typing import Callable, Iterable, overload

from _intrinsics import (
    Word,
    Auto,
    Consumed,
    Iterated,
    each,
    element_type,
    has_attribute,
    inline,
    is_dynamic,
    named,
    static_error,
    subclasses_with,
    type_of,
    visit,
    zero,
)

from _builtins.interrupts import poll
from _builtins.checks import raise_stop_iteration, raise_value_error
from _builtins.mixins import IteratorMethods
from _builtins.sequences import same_item


@inline
def iterate[I](items: I) -> Auto:
    """An iterator over `items` that has `__advance__` and `__current__`."""
    for subclass in each(subclasses_with(items, "__iter__")):
        if isinstance(items, subclass):
            return iterate(items)
    if has_attribute(items, "__advance__"):
        return items
    elif has_attribute(items, "__iter__"):
        iterator = items.__iter__()
        if has_attribute(iterator, "__advance__"):
            return iterator
        else:
            return adapt_iterator(iterator)
    elif has_attribute(items, "__next__"):
        return adapt_iterator(items)
    elif has_attribute(items, "__getitem__"):
        return IndexIterator[I, type_of(items[zero(int)])](items)
    else:
        static_error("{} is not iterable", items)


@inline
def adapt_iterator[I](iterator: I) -> Auto:
    return NextIterator[I, type_of(iterator.__next__())](iterator)


@named("iterator")
class NextIterator[I, T](IteratorMethods):
    """Calls `__next__` until it raises StopIteration."""

    _source: I
    _item: T

    def __init__(self, source: I) -> None:
        self._source = source

    def __advance__(self) -> bool:
        poll()
        try:
            self._item = self._source.__next__()
        except StopIteration:
            return False
        return True

    @inline
    def __current__(self) -> T:
        return self._item

    def __next__(self) -> T:
        return self._source.__next__()

    def _adapted(self) -> I:
        return self._source


@named("iterator")
class IndexIterator[I, T](IteratorMethods):
    """Calls `__getitem__` until it raises IndexError."""

    _source: I
    _item: T
    _index: Word  # negative when finished

    def __init__(self, source: I) -> None:
        self._source = source

    def __advance__(self) -> bool:
        poll()
        if self._index < 0:
            return False
        try:
            self._item = self._source[self._index]
        except (IndexError, StopIteration):
            self._index = -1
            return False
        self._index += 1
        return True

    @inline
    def __current__(self) -> T:
        return self._item


@overload
def iter[I](items: Iterated[I], /) -> Auto:
    if has_attribute(items, "__iter__"):
        return items.__iter__()
    else:
        return iterate(items)


@overload
def iter[T, S](source: Callable[[], T], sentinel: S, /) -> Auto:
    while True:
        poll()
        item = source()
        if same_item(item, sentinel):
            return
        yield item


@overload
def next[I](iterator: Consumed[I], /) -> Auto:
    # A generator's `StopIteration` carries its result.
    if is_dynamic(iterator) and has_attribute(iterator, "__advance__"):
        return visit(iterator, element_type(iterator), next)
    elif has_attribute(iterator, "_take_turn") or has_attribute(iterator, "_adapted"):
        return iterator.__next__()
    elif has_attribute(iterator, "__advance__"):
        if not iterator.__advance__():
            raise_stop_iteration()
        return iterator.__current__()
    elif has_attribute(iterator, "__next__"):
        return iterator.__next__()
    else:
        static_error("{} is not an iterator; call iter() on it first", iterator)


@overload
def next[I, D](iterator: Consumed[I], default: D, /) -> Auto:
    if has_attribute(iterator, "__advance__"):
        if iterator.__advance__():
            return iterator.__current__()
        return default
    else:
        try:
            return next(iterator)
        except StopIteration:
            return default


def contains[I, V](items: I, value: V) -> bool:
    for item in items:
        if same_item(item, value):
            return True
    return False


def unpack[T](items: Iterable[T], before: int, after: int, starred: bool) -> list[T]:
    wanted = before + after
    taken = list[T]._with_capacity(wanted)
    for item in items:
        if not starred and len(taken) == wanted:
            raise_value_error(f"too many values to unpack (expected {wanted})")
        taken.append(item)
    if len(taken) < wanted:
        least = "at least " if starred else ""
        raise_value_error(
            f"not enough values to unpack (expected {least}{wanted}, got {len(taken)})"
        )
    return taken
