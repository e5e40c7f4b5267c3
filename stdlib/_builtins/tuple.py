"""Tuples. `tuple[T, ...]` holds any number of items; a fixed tuple is an unboxed value.

The two kinds compare and hash alike.
"""

from __future__ import annotations

from typing import Iterable, overload

from _intrinsics import (
    Auto,
    Consumed,
    Word,
    copy_items,
    each,
    element_type,
    has_attribute,
    inline,
    is_class,
    is_fixed_tuple,
    is_gradual,
    load_item,
    mixin,
    move_items,
    named,
    native,
    new_items,
    parametric,
    raw_shift_left,
    raw_shift_right,
    same_type,
    static_error,
    store_item,
    wrapping_add,
    wrapping_mul,
)

from _builtins.adapters import Reversed
from _builtins.checks import raise_index_error, raise_no_memory, raise_value_error
from _builtins.indexing import checked_index, repeated_length, resolve_slice
from _builtins.mixins import IteratorMethods
from _builtins.sequences import (
    SequenceSearch,
    items_ordered,
    same_item,
    at_least,
    at_most,
    greater,
    less,
    sequences_ordered,
    sequences_equal,
    show_items,
)
from _builtins.text import StrBuilder


class tuple[T](SequenceSearch):
    """The items follow the length in the same object."""

    _length: Word

    @overload
    def __new__() -> tuple[T, ...]:
        return tuple[T, ...]._allocate(0)

    @overload
    def __new__(items: Consumed[Iterable[T]], /) -> tuple[T, ...]:
        if same_type(items, tuple[T, ...]):
            return items
        elif is_fixed_tuple(items):
            return tuple[T, ...]._from_fixed(items)
        elif same_type(items, list[T]) and not is_gradual(items):
            made = tuple[T, ...]._allocate(items._length)
            copy_items(T, made, 0, items._data, 0, items._length)
            return made
        else:
            gathered = list[T](items)
            made = tuple[T, ...]._allocate(gathered._length)
            move_items(T, made, 0, gathered._data, 0, gathered._length)
            return made

    @staticmethod
    @parametric
    def _allocate(length: int) -> tuple[T, ...]:
        """The caller sets every item."""
        made = new_items(tuple[T, ...], T, length)
        if made is None:
            raise_no_memory()
        return made

    @staticmethod
    def _from_fixed[Ts](values: Ts) -> tuple[T, ...]:
        made = tuple[T, ...]._allocate(len(values))
        index = 0
        for value in each(values):
            made._set(index, value)
            index = wrapping_add(index, 1)
        return made

    @inline
    @parametric
    def _get(self, index: int) -> T:
        return load_item(self, T, index)

    @inline
    @parametric
    def _set(self, index: int, value: T) -> None:
        store_item(self, T, index, value)

    @inline
    def __len__(self) -> int:
        return self._length

    @inline
    def __bool__(self) -> bool:
        return self._length != 0

    @inline
    def __getitem__(self, index: int) -> T:
        return self._get(checked_index(index, self._length, "tuple index out of range"))

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> tuple[T, ...]:
        first, stride, count = resolve_slice(start, stop, step, self._length)
        made = tuple[T, ...]._allocate(count)
        for index in range(count):
            made._set(index, self._get(first + index * stride))
        return made

    @inline
    def __iter__(self) -> TupleIterator[T]:
        return TupleIterator[T](self)

    def __reversed__(self) -> Reversed[tuple[T, ...]]:
        return Reversed[tuple[T, ...]](self)

    def __eq__[U](self, other: tuple[U, ...]) -> bool:
        return sequences_equal(self, other)

    def __lt__[U](self, other: tuple[U, ...]) -> bool:
        return sequences_ordered(self, other, less)

    def __le__[U](self, other: tuple[U, ...]) -> bool:
        return sequences_ordered(self, other, at_most)

    def __gt__[U](self, other: tuple[U, ...]) -> bool:
        return sequences_ordered(self, other, greater)

    def __ge__[U](self, other: tuple[U, ...]) -> bool:
        return sequences_ordered(self, other, at_least)

    def __hash__(self) -> int:
        state = _hash_start()
        for item in self:
            state = _hash_step(state, hash(item))
        return _hash_end(state, self._length)

    @overload
    def __add__(self, other: tuple[T, ...]) -> tuple[T, ...]:
        made = tuple[T, ...]._allocate(self._length + other._length)
        copy_items(T, made, 0, self, 0, self._length)
        copy_items(T, made, self._length, other, 0, other._length)
        return made

    @overload
    def __add__[U](self, other: tuple[U, ...]) -> tuple[T | U, ...]:
        joined: list[T | U] = []
        joined.extend(self)
        joined.extend(other)
        return tuple(joined)

    def __mul__(self, times: int) -> tuple[T, ...]:
        made = tuple[T, ...]._allocate(repeated_length(self._length, times))
        done = 0
        while done < made._length:
            copy_items(T, made, done, self, 0, self._length)
            done += self._length
        return made

    def __rmul__(self, times: int) -> tuple[T, ...]:
        return self.__mul__(times)

    def __repr__(self) -> str:
        return show_items("(", self, ",)" if self._length == 1 else ")")

    def index[V](self, value: V, start: int = 0, stop: int = 0x7FFFFFFFFFFFFFFF, /) -> int:
        at = self._find_between(value, start, stop)
        if at < 0:
            raise_value_error("tuple.index(x): x not in tuple")
        return at


@named("tuple_iterator")
class TupleIterator[T](IteratorMethods):
    _items: tuple[T, ...]
    _next: Word

    @inline
    @parametric
    def __init__(self, items: tuple[T, ...]) -> None:
        self._items = items
        self._next = 0

    @inline
    @parametric
    def __advance__(self) -> bool:
        if self._next < self._items._length:
            self._next = wrapping_add(self._next, 1)
            return True
        return False

    @inline
    @parametric
    def __current__(self) -> T:
        return self._items._get(wrapping_add(self._next, -1))


@named("tuple_iterator")
class FixedTupleIterator[Ts](IteratorMethods):
    _items: Ts
    _next: Word

    @inline
    def __init__(self, items: Ts) -> None:
        self._items = items
        self._next = 0

    @inline
    def __advance__(self) -> bool:
        if self._next < len(self._items):
            self._next = wrapping_add(self._next, 1)
            return True
        return False

    @inline
    def __current__(self) -> element_type(Ts):
        return self._items._get(wrapping_add(self._next, -1))


@mixin
class FixedTuple:
    """An operator here also serves when the fixed tuple is on the right of a `tuple[T, ...]`."""

    @property
    def _length(self) -> int:
        return len(self)

    @inline
    def _get(self, index: int) -> Auto:
        position = 0
        for item in each(self):
            if position == index:
                return item
            position = wrapping_add(position, 1)
        raise_index_error("tuple index out of range")

    @inline
    def __len__(self) -> int:
        return len(self)

    @inline
    def __bool__(self) -> bool:
        return len(self) != 0

    @inline
    def __getitem__(self, index: int) -> Auto:
        return self._get(checked_index(index, len(self), "tuple index out of range"))

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Auto:
        return tuple(self).__getslice__(start, stop, step)

    @inline
    def __iter__(self) -> Auto:
        return FixedTupleIterator(self)

    def __reversed__(self) -> Auto:
        return Reversed(self)

    @inline
    def __contains__[V](self, value: V) -> bool:
        for item in each(self):
            if same_item(item, value):
                return True
        return False

    def __eq__[U](self, other: U) -> Auto:
        if is_fixed_tuple(other):
            if len(self) != len(other):
                return False
            for left, right in each(self, other):
                if not same_item(left, right):
                    return False
            return True
        elif has_attribute(other, "_from_fixed"):
            return sequences_equal(self, other)
        else:
            return NotImplemented

    def __lt__[U](self, other: U) -> Auto:
        return _tuple_ordered(self, other, less)

    def __le__[U](self, other: U) -> Auto:
        return _tuple_ordered(self, other, at_most)

    def __gt__[U](self, other: U) -> Auto:
        return _tuple_ordered(self, other, greater)

    def __ge__[U](self, other: U) -> Auto:
        return _tuple_ordered(self, other, at_least)

    def __hash__(self) -> int:
        state = _hash_start()
        for item in each(self):
            state = _hash_step(state, hash(item))
        return _hash_end(state, len(self))

    def __add__[U](self, other: tuple[U, ...]) -> Auto:
        return tuple(self) + other

    def __mul__(self, times: int) -> Auto:
        return tuple(self).__mul__(times)

    def __rmul__(self, times: int) -> Auto:
        return tuple(self).__mul__(times)

    def __repr__(self) -> str:
        text = StrBuilder()
        text.add("(")
        separator = ""
        for item in each(self):
            text.add(separator)
            text.add(repr(item))
            separator = ", "
        text.add(",)" if len(self) == 1 else ")")
        return text.finish()

    def count[V](self, value: V, /) -> int:
        found = 0
        for item in each(self):
            if same_item(item, value):
                found += 1
        return found

    def index[V](self, value: V, start: int = 0, stop: int = 0x7FFFFFFFFFFFFFFF, /) -> int:
        return tuple(self).index(value, start, stop)


@inline
def _tuple_ordered[Ts, U, F](left: Ts, right: U, order: F) -> Auto:
    if is_fixed_tuple(right):
        for first, second in each(left, right):
            if not same_item(first, second):
                return items_ordered(first, second, order)
        return order(len(left), len(right))
    elif has_attribute(right, "_from_fixed"):
        return sequences_ordered(left, right, order)
    elif is_class(right):
        return NotImplemented
    else:
        static_error("a tuple cannot be ordered against {}", right)


# xxHash64's round, so that a tuple of numbers has CPython's hash and its place in a set.
@inline
def _hash_start() -> int:
    return 2870177450012600261


@inline
@native
def _hash_step(state: int, item_hash: int) -> int:
    mixed = wrapping_add(state, wrapping_mul(item_hash, -4417276706812531889))
    rotated = raw_shift_left(mixed, 31) | (raw_shift_right(mixed, 33) & 0x7FFFFFFF)
    return wrapping_mul(rotated, -7046029288634856825)


@inline
@native
def _hash_end(state: int, length: int) -> int:
    result = wrapping_add(state, length ^ 2870177450012600261 ^ 3527539)
    return 1546275796 if result == -1 else result
