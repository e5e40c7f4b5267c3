"""deque: `_length` slots of a ring, from `_head` on. The ring's size is a power of two."""

from __future__ import annotations

from typing import Iterable, Self, overload

from _builtins.buffer import Buffer, may_run_destructors
from _builtins.checks import raise_index_error, raise_runtime_error, raise_value_error
from _builtins.indexing import checked_index, clamp_index, repeated_length
from _builtins.mixins import IteratorMethods, Unhashable
from _builtins.sequences import (
    SequenceSearch,
    at_least,
    at_most,
    greater,
    less,
    sequences_ordered,
    sequences_equal,
    show_items,
    show_once,
)
from _builtins.words import mask_for, require_size, word_and
from _intrinsics import (
    parametric,
    Word,
    Consumed,
    cold,
    inline,
    is_dynamic,
    named,
    same_type,
    type_name,
    unlikely,
    wrapping_add,
)


class deque[T](SequenceSearch, Unhashable):
    _data: Buffer[T]
    _head: Word
    _length: Word
    _limit: int  # -1 for none
    _version: Word  # changes whenever an item comes or goes

    @overload
    def __init__(self, *, maxlen: int | None = None) -> None:
        self._start(maxlen)

    @overload
    def __init__(self, iterable: Iterable[T], maxlen: int | None = None) -> None:
        self._start(maxlen)
        self.extend(iterable)

    @parametric
    def _start(self, maxlen: int | None) -> None:
        if maxlen is not None and maxlen < 0:
            raise_value_error("maxlen must be non-negative")
        self._limit = -1 if maxlen is None else maxlen
        self.clear()

    @property
    def maxlen(self) -> int | None:
        return None if self._limit < 0 else self._limit

    @inline
    @parametric
    def _slot(self, index: int) -> int:
        return word_and(wrapping_add(self._head, index), mask_for(self._data._capacity))

    @inline
    def _get(self, index: int) -> T:
        return self._data.get(self._slot(index))

    @inline
    @parametric
    def _set(self, index: int, value: T) -> None:
        self._data.set(self._slot(index), value)

    @inline
    @parametric
    def _resize_by(self, change: int) -> None:
        self._length = wrapping_add(self._length, change)
        self._version = wrapping_add(self._version, 1)

    @cold
    @parametric
    def _grow(self) -> None:
        """Doubles a full ring."""
        data = Buffer[T].allocate(2 * self._length)
        before_wrap = self._length - self._head
        data.move_from(0, self._data, self._head, before_wrap)
        data.move_from(before_wrap, self._data, 0, self._head)
        self._data = data
        self._head = 0

    @inline
    def __len__(self) -> int:
        return self._length

    @inline
    @parametric
    def __bool__(self) -> bool:
        return self._length != 0

    @inline
    def __getitem__(self, index: int) -> T:
        return self._get(checked_index(index, self._length, "deque index out of range"))

    @inline
    def __setitem__(self, index: int, value: T) -> None:
        self._set(checked_index(index, self._length, "deque index out of range"), value)

    @inline
    def __iter__(self) -> DequeIterator[T]:
        return DequeIterator[T](self, -1, 1)

    def __reversed__(self) -> DequeIterator[T]:
        return DequeIterator[T](self, self._length, -1)

    def __eq__[U](self, other: deque[U]) -> bool:
        return sequences_equal(self, other)

    def __lt__[U](self, other: deque[U]) -> bool:
        return sequences_ordered(self, other, less)

    def __le__[U](self, other: deque[U]) -> bool:
        return sequences_ordered(self, other, at_most)

    def __gt__[U](self, other: deque[U]) -> bool:
        return sequences_ordered(self, other, greater)

    def __ge__[U](self, other: deque[U]) -> bool:
        return sequences_ordered(self, other, at_least)

    def __add__(self, other: deque[T]) -> deque[T]:
        joined = self.copy()
        joined.extend(other)
        return joined

    def __iadd__(self, items: Iterable[T]) -> Self:
        self.extend(items)
        return self

    def __mul__(self, times: int) -> deque[T]:
        return self.copy().__imul__(times)

    def __rmul__(self, times: int) -> deque[T]:
        return self.__mul__(times)

    def __imul__(self, times: int) -> Self:
        if times == 1 or self._length == 0 or (times > 1 and 1 < self._length == self._limit):
            return self
        total = repeated_length(self._length, times)
        items = list[T](self)
        self.clear()
        for index in range(0 if self._limit < 0 else max(total - self._limit, 0), total):
            self.append(items[index % len(items)])
        return self

    def __repr__(self) -> str:
        return show_once(self, T, "[...]")

    def _show(self) -> str:
        closing = "])" if self._limit < 0 else f"], maxlen={self._limit})"
        return show_items(type_name(self) + "([", self, closing)

    @inline
    @parametric
    def append(self, value: T, /) -> None:
        if unlikely(self._length == self._data._capacity):
            self._grow()
        full = self._length == self._limit
        self._set(self._length, value)
        self._resize_by(1)
        if full:
            self.popleft()

    @inline
    def appendleft(self, value: T, /) -> None:
        if unlikely(self._length == self._data._capacity):
            self._grow()
        full = self._length == self._limit
        self._head = self._slot(-1)
        self._data.set(self._head, value)
        self._resize_by(1)
        if full:
            self.pop()

    @inline
    def pop(self) -> T:
        if unlikely(self._length == 0):
            raise_index_error("pop from an empty deque")
        self._resize_by(-1)
        return self._data.take(self._slot(self._length))

    @inline
    @parametric
    def popleft(self) -> T:
        if unlikely(self._length == 0):
            raise_index_error("pop from an empty deque")
        head = self._head
        self._head = self._slot(1)
        self._resize_by(-1)
        return self._data.take(head)

    def extend(self, items: Consumed[Iterable[T]], /) -> None:
        if same_type(items, deque[T]) or is_dynamic(items):
            if id(items) == id(self):
                self.extend(list[T](self))
                return
        for item in items:
            if self._limit != 0:
                self.append(item)

    def extendleft(self, items: Iterable[T], /) -> None:
        if same_type(items, deque[T]) or is_dynamic(items):
            if id(items) == id(self):
                self.extendleft(list[T](self))
                return
        for item in items:
            if self._limit != 0:
                self.appendleft(item)

    def insert(self, index: int, value: T, /) -> None:
        require_size(index)
        if self._length == self._limit:
            raise_index_error("deque already at its maximum size")
        at = clamp_index(index, self._length, 0, self._length)
        # The shorter side moves.
        if at < self._length - at:
            self.appendleft(value)
            for place in range(at):
                self._set(place, self._get(place + 1))
        else:
            self.append(value)
            for place in range(self._length - 1, at, -1):
                self._set(place, self._get(place - 1))
        self._set(at, value)

    def remove[V](self, value: V, /) -> None:
        version = self._version
        at = self.index(value)
        if version != self._version:
            raise_index_error("deque mutated during iteration")
        self.__delitem__(at)

    def __delitem__(self, index: int) -> None:
        at = checked_index(index, self._length, "deque index out of range")
        if at < self._length - at:
            for place in range(at, 0, -1):
                self._set(place, self._get(place - 1))
            self.popleft()
        else:
            for place in range(at + 1, self._length):
                self._set(place - 1, self._get(place))
            self.pop()

    def index[V](self, value: V, start: int = 0, stop: int = 0x7FFFFFFFFFFFFFFF, /) -> int:
        at = self._find_between(value, start, stop)
        if at < 0:
            raise_value_error(repr(value) + " is not in deque")
        return at

    def rotate(self, steps: int = 1, /) -> None:
        require_size(steps)
        if self._length < 2:
            return
        right = steps % self._length
        if right <= self._length - right:
            for _ in range(right):
                self.appendleft(self.pop())
        else:
            for _ in range(self._length - right):
                self.append(self.popleft())
        self._resize_by(0)

    def reverse(self) -> None:
        for low in range(self._length >> 1):
            high = self._length - 1 - low
            held = self._get(low)
            self._set(low, self._get(high))
            self._set(high, held)

    @parametric
    def clear(self) -> None:
        while may_run_destructors(T) and self._length != 0:
            self.popleft()
        if self._length != 0:
            self._resize_by(-self._length)
        self._head = 0
        self._data = Buffer[T].allocate(8)

    def copy(self) -> deque[T]:
        return deque[T](self, self.maxlen)

    def __copy__(self) -> deque[T]:
        return self.copy()


@named("_deque_iterator")
class DequeIterator[T](IteratorMethods):
    _items: deque[T]
    _index: Word
    _step: Word
    _remaining: Word
    _version: Word

    @inline
    def __init__(self, items: deque[T], before_first: int, step: int) -> None:
        self._items = items
        self._index = before_first
        self._step = step
        self._remaining = items._length
        self._version = items._version

    @inline
    def __advance__(self) -> bool:
        # Backwards, CPython does not notice a change made after the last item.
        if unlikely(self._version != self._items._version) and (
            self._step > 0 or self._remaining != 0
        ):
            self._remaining = 0
            raise_runtime_error("deque mutated during iteration")
        if self._remaining == 0:
            return False
        self._remaining = wrapping_add(self._remaining, -1)
        self._index = wrapping_add(self._index, self._step)
        return True

    @inline
    def __current__(self) -> T:
        return self._items._get(self._index)
