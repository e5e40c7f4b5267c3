"""Iterators that need not end. They are classes, so that a program can name their types."""

from typing import Iterable, Iterator

from _builtins.interrupts import poll
from _builtins.mixins import IteratorMethods
from _intrinsics import inline, is_integer


class count[T](IteratorMethods):
    _value: T
    _step: T
    _started: bool  # the step is added late, so that the last value before an overflow is given

    @inline
    def __init__(self, start: T = 0, step: T = 1) -> None:
        self._value = start
        self._step = step
        self._started = False

    @inline
    def __advance__(self) -> bool:
        poll()
        if self._started:
            self._value += self._step
        self._started = True
        return True

    @inline
    def __current__(self) -> T:
        return self._value

    def __repr__(self) -> str:
        upcoming = self._value + self._step if self._started else self._value
        if is_integer(T) and self._step == 1:
            return f"count({upcoming!r})"
        return f"count({upcoming!r}, {self._step!r})"


class cycle[T](IteratorMethods):
    _source: Iterator[T] | None
    _seen: list[T]
    _index: int

    def __init__(self, iterable: Iterable[T], /) -> None:
        self._source = iter(iterable)
        self._seen = []
        self._index = -1

    def __advance__(self) -> bool:
        poll()
        source = self._source
        if source is not None:
            if source.__advance__():
                self._seen.append(source.__current__())
            else:
                self._source = None
        self._index = self._index + 1 if self._index + 1 < len(self._seen) else 0
        return len(self._seen) != 0

    def __current__(self) -> T:
        return self._seen._get(self._index)


class repeat[T](IteratorMethods):
    _item: T
    _remaining: int  # -1 for ever

    @inline
    def __init__(self, object: T, times: int | None = None) -> None:
        self._item = object
        self._remaining = -1 if times is None else max(times, 0)

    @inline
    def __advance__(self) -> bool:
        poll()
        if self._remaining > 0:
            self._remaining -= 1
            return True
        return self._remaining < 0

    @inline
    def __current__(self) -> T:
        return self._item

    def __repr__(self) -> str:
        if self._remaining < 0:
            return f"repeat({self._item!r})"
        return f"repeat({self._item!r}, {self._remaining})"
