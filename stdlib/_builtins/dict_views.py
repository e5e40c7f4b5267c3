"""The keys, values and items of a dict, and their iterators."""

from __future__ import annotations

from typing import Iterable

from _intrinsics import (
    parametric,
    Word,
    Auto,
    inline,
    is_fixed_tuple,
    mixin,
    named,
    type_name,
    unlikely,
    unsigned_less,
    wrapping_add,
)

from _builtins.checks import raise_runtime_error
from _builtins.iteration import contains
from _builtins.mixins import IteratorMethods, Unhashable
from _builtins.sequences import same_item, show_items
from _builtins.set import SetComparisons


@mixin
class _EntryCursor:
    """Walks the entries forwards (step 1) or backwards (step -1). `_remaining` ends as -1."""

    @inline
    @parametric
    def _begin(self, step: int) -> None:
        if step < 0 and self._dict._is_ordered():
            self._dict._trim()
        self._step = step
        self._entry = -1 if step > 0 else self._dict._end
        self._length = self._dict._length
        self._version = self._dict._version
        self._remaining = self._dict._length

    @inline
    @parametric
    def __advance__(self) -> bool:
        if unlikely(self._remaining < 0):
            return False
        if self._dict._is_ordered():
            # It has its next key in hand, so a change in the last turn goes unnoticed.
            if self._remaining == 0 or unlikely(self._version != self._dict._version):
                is_cut_short = self._remaining != 0
                self._remaining = -1
                if is_cut_short:
                    raise_runtime_error("OrderedDict mutated during iteration")
                return False
        elif unlikely(self._length != self._dict._length):
            self._length = -1
            raise_runtime_error("dictionary changed size during iteration")
        entry = wrapping_add(self._entry, self._step)
        if self._step < 0:
            entry = min(entry, wrapping_add(self._dict._end, -1))
        while unsigned_less(entry, self._dict._end):
            if self._dict._tag_at(entry) >= 0:
                self._entry = entry
                if unlikely(self._remaining == 0):
                    if self._step < 0:
                        return True
                    self._remaining = -1
                    raise_runtime_error("dictionary keys changed during iteration")
                self._remaining = wrapping_add(self._remaining, -1)
                return True
            if entry < self._dict._start:
                entry = self._dict._start if self._step > 0 else -1
            else:
                entry = wrapping_add(entry, self._step)
        self._remaining = -1
        return False


@named("dict_keyiterator")
class DictKeyIterator[K, V](_EntryCursor, IteratorMethods):
    _dict: dict[K, V]
    _entry: Word
    _step: Word
    _length: Word
    _version: Word
    _remaining: Word

    @inline
    def __init__(self, source: dict[K, V], step: int) -> None:
        self._dict = source
        self._begin(step)

    @inline
    def __current__(self) -> K:
        return self._dict._keys.get(self._entry)


@named("dict_valueiterator")
class DictValueIterator[K, V](_EntryCursor, IteratorMethods):
    _dict: dict[K, V]
    _entry: Word
    _step: Word
    _length: Word
    _version: Word
    _remaining: Word

    @inline
    def __init__(self, source: dict[K, V], step: int) -> None:
        self._dict = source
        self._begin(step)

    @inline
    def __current__(self) -> V:
        return self._dict._values.get(self._entry)


@named("dict_itemiterator")
class DictItemIterator[K, V](_EntryCursor, IteratorMethods):
    _dict: dict[K, V]
    _entry: Word
    _step: Word
    _length: Word
    _version: Word
    _remaining: Word

    @inline
    def __init__(self, source: dict[K, V], step: int) -> None:
        self._dict = source
        self._begin(step)

    @inline
    def __current__(self) -> tuple[K, V]:
        return self._dict._keys.get(self._entry), self._dict._values.get(self._entry)


@mixin
class _View:
    @inline
    def __len__(self) -> int:
        return self._dict._length

    def __repr__(self) -> str:
        return show_items(type_name(self) + "([", self, "])")

    @property
    def mapping(self) -> Auto:
        return mappingproxy(self._dict)


@mixin
class _SetOperators:
    """Unlike those of a set, a view's operators take any iterable."""

    def __and__[T](self, other: Iterable[T]) -> Auto:
        return {item for item in other if item in self}

    def __rand__[T](self, other: Iterable[T]) -> Auto:
        return self.__and__(other)

    def __or__[T](self, other: Iterable[T]) -> Auto:
        return set(self).union(other)

    def __ror__[T](self, other: Iterable[T]) -> Auto:
        return set(other).union(self)

    def __sub__[T](self, other: Iterable[T]) -> Auto:
        return set(self).difference(other)

    def __rsub__[T](self, other: Iterable[T]) -> Auto:
        return set(other).difference(self)

    def __xor__[T](self, other: Iterable[T]) -> Auto:
        return set(self).symmetric_difference(other)

    def __rxor__[T](self, other: Iterable[T]) -> Auto:
        return set(other).symmetric_difference(self)

    def isdisjoint[T](self, other: Iterable[T], /) -> bool:
        for item in other:
            if item in self:
                return False
        return True


@named("dict_keys")
class DictKeys[K, V](_View, _SetOperators, SetComparisons, Unhashable):
    _dict: dict[K, V]

    @inline
    def __init__(self, source: dict[K, V]) -> None:
        self._dict = source

    @inline
    def __iter__(self) -> DictKeyIterator[K, V]:
        return DictKeyIterator[K, V](self._dict, 1)

    def __reversed__(self) -> DictKeyIterator[K, V]:
        return DictKeyIterator[K, V](self._dict, -1)

    def __contains__[Q](self, key: Q) -> bool:
        return self._dict._lookup(key) >= 0


@named("dict_values")
class DictValues[K, V](_View):
    _dict: dict[K, V]

    @inline
    def __init__(self, source: dict[K, V]) -> None:
        self._dict = source

    @inline
    def __iter__(self) -> DictValueIterator[K, V]:
        return DictValueIterator[K, V](self._dict, 1)

    def __reversed__(self) -> DictValueIterator[K, V]:
        return DictValueIterator[K, V](self._dict, -1)

    def __contains__[Q](self, value: Q) -> bool:
        return contains(self, value)


@named("dict_items")
class DictItems[K, V](_View, _SetOperators, SetComparisons, Unhashable):
    _dict: dict[K, V]

    @inline
    def __init__(self, source: dict[K, V]) -> None:
        self._dict = source

    @inline
    def __iter__(self) -> DictItemIterator[K, V]:
        return DictItemIterator[K, V](self._dict, 1)

    def __reversed__(self) -> DictItemIterator[K, V]:
        return DictItemIterator[K, V](self._dict, -1)

    def __contains__[Q](self, pair: Q) -> bool:
        if is_fixed_tuple(pair) and len(pair) == 2:
            entry = self._dict._lookup(pair[0])
            return entry >= 0 and same_item(self._dict._values.get(entry), pair[1])
        else:
            return contains(self, pair)


class mappingproxy[K, V](Unhashable):
    """A dict that can only be read."""

    _dict: dict[K, V]

    def __init__(self, source: dict[K, V]) -> None:
        self._dict = source

    def __len__(self) -> int:
        return len(self._dict)

    def __getitem__(self, key: K) -> V:
        return self._dict[key]

    def __contains__[Q](self, key: Q) -> bool:
        return key in self._dict

    def __iter__(self) -> DictKeyIterator[K, V]:
        return iter(self._dict)

    def __reversed__(self) -> DictKeyIterator[K, V]:
        return reversed(self._dict)

    def __eq__[L, W](self, other: dict[L, W] | mappingproxy[L, W]) -> bool:
        return self._dict == (other._dict if isinstance(other, mappingproxy) else other)

    def __str__(self) -> str:
        return str(self._dict)

    def __repr__(self) -> str:
        return f"mappingproxy({self._dict!r})"

    def get[D](self, key: K, default: D = None, /) -> V | D:
        return self._dict.get(key, default)

    def keys(self) -> DictKeys[K, V]:
        return self._dict.keys()

    def values(self) -> DictValues[K, V]:
        return self._dict.values()

    def items(self) -> DictItems[K, V]:
        return self._dict.items()

    def copy(self) -> dict[K, V]:
        return self._dict.copy()
