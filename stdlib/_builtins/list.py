"""list: the first `_length` slots of a buffer. The other slots are unused."""

from __future__ import annotations

from typing import Callable, Iterable, Self, overload

from _builtins.words import require_size
from _intrinsics import (
    parametric,
    Word,
    Consumed,
    blank,
    cold,
    has_attribute,
    inline,
    is_class,
    is_dynamic,
    is_float,
    is_gradual,
    is_integer,
    is_reference,
    keep_alive,
    named,
    same_type,
    unlikely,
    unsigned_less,
    wrapping_add,
)

from _builtins.interrupts import poll
from _builtins.buffer import Buffer, may_run_destructors
from _builtins.checks import raise_index_error, raise_value_error
from _builtins.indexing import checked_index, clamp_index, repeated_length, resolve_slice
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
from _builtins.sorting import sort_entries


class list[T](SequenceSearch, Unhashable):
    _data: Buffer[T]
    _length: Word

    @overload
    def __init__(self) -> None:
        self._length = 0
        self._data = Buffer[T].allocate(4)

    @overload
    def __init__(self, items: Consumed[Iterable[T]], /) -> None:
        self._length = 0
        self._data = Buffer[T].allocate(_expected_length(items))
        self.extend(items)

    @staticmethod
    @inline
    @parametric
    def _with_capacity(capacity: int) -> list[T]:
        return list[T]._adopt(Buffer[T].allocate(capacity if capacity > 0 else 4), 0)

    @staticmethod
    @inline
    @parametric
    def _adopt(data: Buffer[T], length: int) -> list[T]:
        made = blank(list[T])
        made._data = data
        made._length = length
        return made

    @inline
    def _get(self, index: int) -> T:
        return self._data.get(index)

    @inline
    @parametric
    def _reserve(self, length: int) -> None:
        if unlikely(length > self._data._capacity):
            self._data = _grown(self._data, self._length, length)

    def _replace_range(self, start: int, removed: int, added: int) -> None:
        """Drops `removed` items at `start` and leaves `added` unused slots in their place."""
        length = self._length - removed + added
        self._reserve(length)
        end = start + removed
        self._data.clear(start, end)
        self._data.move_from(start + added, self._data, end, self._length - end)
        self._length = length

    @inline
    @parametric
    def __len__(self) -> int:
        return self._length

    @inline
    @parametric
    def __bool__(self) -> bool:
        return self._length != 0

    @inline
    def __getitem__(self, index: int) -> T:
        at = checked_index(index, self._length, "list index out of range")
        return self._data.get(at)

    @inline
    def __setitem__(self, index: int, value: T) -> None:
        at = checked_index(index, self._length, "list assignment index out of range")
        self._data.set(at, value)

    @inline
    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> list[T]:
        first, stride, count = resolve_slice(start, stop, step, self._length)
        return self._pick(first, stride, count)

    @parametric
    def _pick(self, first: int, stride: int, count: int) -> list[T]:
        data = Buffer[T].allocate(count)
        if stride == 1:
            data.copy_from(0, self._data, first, count)
        else:
            for index in range(count):
                data.set(index, self._data.get(first + index * stride))
        return list[T]._adopt(data, count)

    def __setslice__(
        self, start: int | None, stop: int | None, step: int | None, items: Iterable[T]
    ) -> None:
        if same_type(items, list[T]) and not is_reference(T) and step is None:
            if items is not self:
                first, _, count = resolve_slice(start, stop, None, self._length)
                if count != items._length:
                    self._replace_range(first, count, items._length)
                return self._data.copy_from(first, items._data, 0, items._length)
        # The items may come from this list, or change it as they are read.
        fresh = list[T](items)
        added = fresh._length
        if is_gradual(self):
            for item in fresh:
                self._data.check(item)
        first, stride, count = resolve_slice(start, stop, step, self._length)
        if stride == 1:
            # What leaves dies once the list is whole again, since a destructor may look at it.
            leaving = self._pick(first, 1, count) if may_run_destructors(T) else None
            self._replace_range(first, count, added)
            self._data.move_from(first, fresh._data, 0, added)
            keep_alive(leaving)
            return
        if added != count:
            raise_value_error(
                f"attempt to assign sequence of size {added} to extended slice of size {count}"
            )
        for index in range(count):
            self._data.set(first + index * stride, fresh._data.get(index))

    def __delitem__(self, index: int) -> None:
        self._pop_at(checked_index(index, self._length, "list assignment index out of range"))

    def __delslice__(self, start: int | None, stop: int | None, step: int | None) -> None:
        first, stride, count = resolve_slice(start, stop, step, self._length)
        if count == 0:
            return
        if stride < 0:
            first, stride = first + (count - 1) * stride, -stride
        leaving = self._pick(first, stride, count) if may_run_destructors(T) else None
        for taken in range(count):
            at = first + taken * stride
            kept = (self._length if taken == count - 1 else at + stride) - at - 1
            self._data.clear(at, at + 1)
            self._data.move_from(at - taken, self._data, at + 1, kept)
        self._length -= count
        keep_alive(leaving)

    @inline
    def __iter__(self) -> ListIterator[T]:
        return ListIterator[T](self)

    @inline
    def __reversed__(self) -> ListReverseIterator[T]:
        return ListReverseIterator[T](self)

    def __eq__[U](self, other: list[U]) -> bool:
        return sequences_equal(self, other)

    def __lt__[U](self, other: list[U]) -> bool:
        return sequences_ordered(self, other, less)

    def __le__[U](self, other: list[U]) -> bool:
        return sequences_ordered(self, other, at_most)

    def __gt__[U](self, other: list[U]) -> bool:
        return sequences_ordered(self, other, greater)

    def __ge__[U](self, other: list[U]) -> bool:
        return sequences_ordered(self, other, at_least)

    @overload
    def __add__(self, other: list[T]) -> list[T]:
        joined = list[T]._with_capacity(self._length + other._length)
        joined.extend(self)
        joined.extend(other)
        return joined

    @overload
    def __add__[U](self, other: list[U]) -> list[T | U]:
        joined: list[T | U] = []
        joined.extend(self)
        joined.extend(other)
        return joined

    def __iadd__(self, items: Iterable[T]) -> Self:
        self.extend(items)
        return self

    def __mul__(self, times: int) -> list[T]:
        total = repeated_length(self._length, times)
        return list[T]._adopt(self._repeated(total), total)

    def __rmul__(self, times: int) -> list[T]:
        return self.__mul__(times)

    def __imul__(self, times: int) -> Self:
        total = repeated_length(self._length, times)
        self._take_over(self._repeated(total), total)
        return self

    @inline
    def _take_over(self, data: Buffer[T], length: int) -> None:
        if is_gradual(self):
            own = self._data.another(data._capacity)
            own.move_from(0, data, 0, length)
            self._data = own
        else:
            self._data = data
        self._length = length

    def _repeated(self, total: int) -> Buffer[T]:
        if self._length == 1:
            return Buffer[T].filled(total, self._data.get(0))
        data = Buffer[T].allocate(total)
        done = 0
        while done < total:
            data.copy_from(done, self._data, 0, self._length)
            done += self._length
        return data

    def __repr__(self) -> str:
        return show_once(self, T, "[...]")

    def _show(self) -> str:
        return show_items("[", self, "]")

    @inline
    @parametric
    def append(self, value: T, /) -> None:
        if is_reference(T):
            poll()  # the library's own loops make their small objects for lists
        length = self._length
        if unlikely(length == self._data._capacity):
            self._data = _grown(self._data, length, 0)
        self._data.set(length, value)
        self._length = wrapping_add(length, 1)

    def extend(self, items: Consumed[Iterable[T]], /) -> None:
        if same_type(items, list[T]):
            added = items._length
            self._reserve(self._length + added)
            self._data.copy_from(self._length, items._data, 0, added)
            self._length += added
        else:
            for item in items:
                self.append(item)

    def insert(self, index: int, value: T, /) -> None:
        require_size(index)
        at = clamp_index(index, self._length, 0, self._length)
        self._data.check(value)
        self._replace_range(at, 0, 1)
        self._data.set(at, value)

    @inline
    def pop(self, index: int = -1, /) -> T:
        require_size(index)
        if unlikely(self._length == 0):
            raise_index_error("pop from empty list")
        if index != -1:
            return self._pop_at(index)
        last = wrapping_add(self._length, -1)
        self._length = last
        return self._data.take(last)

    def _pop_at(self, index: int) -> T:
        at = index + self._length if index < 0 else index
        if not unsigned_less(at, self._length):
            raise_index_error("pop index out of range")
        value = self._data.get(at)
        self._replace_range(at, 1, 0)
        return value

    def remove[V](self, value: V, /) -> None:
        at = self._find(value, 0, 0x7FFFFFFFFFFFFFFF)
        if at < 0:
            raise_value_error("list.remove(x): x not in list")
        if at < self._length:
            leaving = self._data.get(at)
            self._replace_range(at, 1, 0)
            keep_alive(leaving)

    def index[V](self, value: V, start: int = 0, stop: int = 0x7FFFFFFFFFFFFFFF, /) -> int:
        at = self._find_between(value, start, stop)
        if at < 0:
            raise_value_error(repr(value) + " is not in list")
        return at

    def clear(self) -> None:
        length = self._length
        self._length = 0
        if (may_run_destructors(T) and length > 0) or self._data._capacity > 1024:
            self._data = self._data.another(4)
        else:
            self._data.clear(0, length)

    def copy(self) -> list[T]:
        return self._pick(0, 1, self._length)

    def reverse(self) -> None:
        self._data.reverse(0, self._length)

    @overload
    def sort(self, *, key: Consumed[None] = None, reverse: bool = False) -> None:
        if is_integer(T) or is_float(T) or same_type(T, str):
            # These comparisons cannot raise or run the program's code.
            sort_entries(self._data, self._length, None, reverse)
        else:
            self._sort_detached(key, reverse)

    @overload
    def sort[K](self, *, key: Consumed[Callable[[T], K]], reverse: bool = False) -> None:
        self._sort_detached(key, reverse)

    def _sort_detached[F](self, key: F, reverse: bool) -> None:
        """Sorts while the list looks empty to the code that keys and comparisons run."""
        data = self._data
        length = self._length
        placeholder = data.another(0)
        self._data = placeholder
        self._length = 0
        try:
            if key is None:
                data = _sorted_items(data, length, reverse)
            else:
                data = _sorted_by_key(data, length, key, reverse)
            if self._data is not placeholder:
                raise_value_error("list modified during sort")
        finally:
            self._take_over(data, length)


@cold
@parametric
def _grown[T](data: Buffer[T], used: int, needed: int) -> Buffer[T]:
    """Not a method: a list that no call receives is kept in registers."""
    capacity = data._capacity
    capacity += max(capacity, 4) if capacity < 4096 else capacity >> 1
    return data.resized(max(capacity, needed), used)


def _expected_length[I](items: I) -> int:
    if is_class(items) or is_dynamic(items) or has_attribute(items, "_is"):
        return 4
    elif has_attribute(items, "__len__"):
        return items.__len__()
    else:
        return 4


def _sorted_items[T](data: Buffer[T], length: int, reverse: bool) -> Buffer[T]:
    result = Buffer[T].allocate(length)
    result.copy_from(0, data, 0, length)
    sort_entries(result, length, None, reverse)
    return result


def _sorted_by_key[T, K](
    data: Buffer[T], length: int, key: Callable[[T], K], reverse: bool
) -> Buffer[T]:
    entries = Buffer[tuple[K, int]].allocate(length)
    for index in range(length):
        entries.set(index, (key(data.get(index)), index))
    sort_entries(entries, length, True, reverse)
    result = Buffer[T].allocate(length)
    for index in range(length):
        result.set(index, data.get(entries.get(index)[1]))
    return result


@named("list_iterator")
class ListIterator[T](IteratorMethods):
    _items: list[T]
    _next: Word

    @inline
    @parametric
    def __init__(self, items: list[T]) -> None:
        self._items = items
        self._next = 0

    @inline
    @parametric
    def __advance__(self) -> bool:
        if self._next < self._items._length:
            self._next = wrapping_add(self._next, 1)
            return True
        # A finished iterator stays finished when the list grows.
        self._next = 0x7FFFFFFFFFFFFFFF
        return False

    @inline
    @parametric
    def __current__(self) -> T:
        return self._items._data.get(wrapping_add(self._next, -1))


@named("list_reverseiterator")
class ListReverseIterator[T](IteratorMethods):
    _items: list[T]
    _index: Word

    @inline
    def __init__(self, items: list[T]) -> None:
        self._items = items
        self._index = items._length

    @inline
    def __advance__(self) -> bool:
        self._index = wrapping_add(self._index, -1)
        if unsigned_less(self._index, self._items._length):
            return True
        self._index = 0
        return False

    @inline
    def __current__(self) -> T:
        return self._items._data.get(self._index)
