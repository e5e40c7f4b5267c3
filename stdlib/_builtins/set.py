"""set and frozenset: open addressing, with a few neighbours tried before each jump.

Slots are probed and tables grown on CPython's schedule, so that sets of numbers come out in the
order that people are used to. A slot's tag is 0 if it was never used, 1 if its key was removed,
and otherwise the key's hash with the sign bit set. A set has no buffers until it gets a key.
"""

from __future__ import annotations

from typing import AbstractSet, Iterable, Self, overload

from _builtins.words import mask_for, same_word, word_and, word_or
from _intrinsics import (
    Auto,
    Consumed,
    Word,
    cold,
    each,
    element_type,
    fits,
    has_attribute,
    has_subclasses,
    inline,
    is_gradual,
    is_fixed_tuple,
    is_reference,
    mixin,
    named,
    native,
    raw_shift_left,
    raw_shift_right,
    same_type,
    type_name,
    unchecked_cast,
    unlikely,
    visit,
    wrapping_add,
    wrapping_mul,
    zero,
)

from _builtins.buffer import Buffer
from _builtins.checks import raise_key_error, raise_runtime_error
from _builtins.mixins import IteratorMethods, Unhashable
from _builtins.sequences import same_item, show_items


@inline
def _tag_of[Q](key: Q) -> int:
    if has_attribute(key, "symmetric_difference_update"):
        # A set is looked up as the frozenset that equals it.
        return word_or(key._content_hash(), -0x7FFFFFFFFFFFFFFF - 1)
    else:
        return word_or(hash(key), -0x7FFFFFFFFFFFFFFF - 1)


@inline
@native
def _jump(start: int, perturbation: int, mask: int) -> int:
    return wrapping_add(wrapping_mul(start, 5), wrapping_add(perturbation, 1)) & mask


def _new_keys[T, U](table: SetTable[T], kind: type[U], size: int) -> Buffer[U]:
    return unchecked_cast(Buffer[T].allocate(size), Buffer[U])


def _all_in[A, B](items: A, container: B) -> bool:
    for item in items:
        if item not in container:
            return False
    return True


@mixin
class SetComparisons:
    def __eq__[U](self, other: AbstractSet[U]) -> bool:
        return len(self) == len(other) and _all_in(self, other)

    def __le__[U](self, other: AbstractSet[U]) -> bool:
        return len(self) <= len(other) and _all_in(self, other)

    def __lt__[U](self, other: AbstractSet[U]) -> bool:
        return len(self) < len(other) and _all_in(self, other)

    def __ge__[U](self, other: AbstractSet[U]) -> bool:
        return len(self) >= len(other) and _all_in(other, self)

    def __gt__[U](self, other: AbstractSet[U]) -> bool:
        return len(self) > len(other) and _all_in(other, self)


class SetTable[T](SetComparisons):
    """What set and frozenset share."""

    _length: Word
    _tags: Buffer[Word]
    _keys: Buffer[T]
    _size: Word  # slots: zero or a power of two
    _filled: Word  # slots that are or were used
    _version: Word  # changes whenever a key comes or goes

    def _probe[Q](self, key: Q, tag: int) -> int:
        """The key's slot, or else `~slot` for the slot that it should get."""
        while self._size != 0:
            version = self._version
            mask = mask_for(self._size)
            perturbation = word_and(tag, 0x7FFFFFFFFFFFFFFF)
            start = word_and(tag, mask)
            at = start
            vacated = -1
            while True:
                seen = self._tags.get(at)
                if same_word(seen, tag):
                    found = same_item(self._keys.get(at), key)
                    if is_reference(T) or is_reference(Q):
                        if unlikely(version != self._version):
                            break  # the comparison changed this set: start again
                    if found:
                        return at
                elif seen == 0:
                    return ~at if vacated < 0 else ~vacated
                elif seen == 1:
                    vacated = at
                last = wrapping_add(start, 9)
                if at < last and last <= mask:
                    at = wrapping_add(at, 1)
                else:
                    perturbation = raw_shift_right(perturbation, 5)
                    start = _jump(start, perturbation, mask)
                    at = start
        return -1

    def _insert(self, key: T, tag: int) -> None:
        at = self._probe(key, tag)
        if at >= 0:
            return
        at = ~at
        if unlikely(self._size == 0):
            self._resize(0)
            at = tag & 7
        fresh = self._tags.get(at) == 0
        self._keys.set(at, key)
        self._tags.set(at, tag)
        self._length = wrapping_add(self._length, 1)
        self._version = wrapping_add(self._version, 1)
        if fresh:
            self._filled = wrapping_add(self._filled, 1)
            if unlikely(self._filled * 5 >= (self._size - 1) * 3):
                self._resize(self._length * (2 if self._length > 50000 else 4))

    @inline
    def _add(self, key: T) -> None:
        self._insert(key, hash(key) | (-0x7FFFFFFFFFFFFFFF - 1))

    @cold
    def _resize(self, least: int) -> None:
        size = 8
        while size <= least:
            size *= 2
        tags = Buffer[Word].filled(size, 0)
        keys = (
            visit(self, Buffer[T], _new_keys, T, size)
            if is_gradual(self)
            else Buffer[T].allocate(size)
        )
        for old in range(self._size):
            tag = self._tags.get(old)
            if tag < 0:
                at = _free_slot(tags, tag)
                tags.set(at, tag)
                keys.set(at, self._keys.take(old))
        self._tags = tags
        self._keys = keys
        self._size = size
        self._filled = self._length
        self._version = wrapping_add(self._version, 1)

    def _remove_at(self, at: int) -> T:
        self._tags.set(at, 1)
        self._length -= 1
        self._version = wrapping_add(self._version, 1)
        return self._keys.take(at)

    def _discard[Q](self, key: Q) -> bool:
        at = self._probe(key, _tag_of(key))
        if at >= 0:
            self._remove_at(at)
        return at >= 0

    def _reserve(self, added: int) -> None:
        if added != 0 and (self._filled + added) * 5 >= (max(self._size, 8) - 1) * 3:
            self._resize((self._length + added) * 2)

    def _add_all(self, items: Iterable[T]) -> None:
        if same_type(items, set[T]) or same_type(items, frozenset[T]):
            self._merge(items)
        else:
            if has_attribute(items, "_append_all"):
                self._reserve(len(items))
            for item in items:
                self._add(item)

    def _merge(self, other: SetTable[T]) -> None:
        if other is self or other._length == 0:
            return
        self._reserve(other._length)
        if self._size == 0:
            self._resize(0)
        is_alike = self._size == other._size and other._filled == other._length
        if not is_gradual(self) and self._filled == 0 and is_alike:
            self._tags.copy_from(0, other._tags, 0, self._size)
            self._keys.copy_from(0, other._keys, 0, self._size)
            self._length = other._length
            self._filled = other._length
            self._version = wrapping_add(self._version, 1)
            return
        at = 0
        while at < other._size:
            tag = other._tags.get(at)
            if tag < 0:
                self._insert(other._keys.get(at), tag)
            at += 1

    def _add_common[I](self, source: SetTable[T], other: I) -> None:
        """Adds the keys of `source` that are also in `other`."""
        if has_attribute(other, "_probe"):
            if other._length > source._length:
                for key in source:
                    if key in other:
                        self._add(key)
                return
        for item in other:
            at = source._probe(item, _tag_of(item))
            if at >= 0:
                if same_type(item, T):
                    self._add(item)
                else:
                    self._add(source._keys.get(at))

    def _add_missing[I](self, source: SetTable[T], other: I) -> None:
        """Adds the keys of `source` that are not in `other`."""
        if has_attribute(other, "_probe") or has_attribute(other, "_append_all"):
            if source._length >> 2 <= len(other):
                for key in source:
                    if key not in other:
                        self._add(key)
                return
        self._merge(source)
        self._discard_all(other)

    def _discard_all[I](self, items: I) -> None:
        if same_type(items, set[T]):
            if items is self:
                self._clear()
                return
        for item in items:
            self._discard(item)
        if self._filled - self._length > (self._size - 1) >> 2 and self._size != 0:
            self._resize(self._length * (2 if self._length > 50000 else 4))

    def _toggle_all(self, other: SetTable[T]) -> None:
        if other is self:
            self._clear()
            return
        for key in other:
            if not self._discard(key):
                self._add(key)

    def _keep_common[I](self, other: I) -> None:
        common = set[T]()
        common._add_common(self, other)
        if is_gradual(self):
            self._clear()
            self._merge(common)
            return
        self._tags = common._tags
        self._keys = common._keys
        self._size = common._size
        self._filled = common._filled
        self._length = common._length
        self._version = wrapping_add(self._version, 1)

    def _clear(self) -> None:
        self._length = 0
        self._size = 0
        self._filled = 0
        self._version = wrapping_add(self._version, 1)
        self._tags = zero(Buffer[Word])
        self._keys = zero(Buffer[T])

    def _content_hash(self) -> int:
        """CPython's hash of a frozenset, which no order of the keys affects."""
        state = 0
        for key in self:
            state = _with_key(state, hash(key))
        return _finished_hash(state, self._length)

    @inline
    def __len__(self) -> int:
        return self._length

    @inline
    def __bool__(self) -> bool:
        return self._length != 0

    @inline
    def __contains__[Q](self, key: Q) -> bool:
        return self._probe(key, _tag_of(key)) >= 0

    @inline
    def __iter__(self) -> SetIterator[T]:
        return SetIterator[T](self)

    def isdisjoint[U](self, other: Iterable[U], /) -> bool:
        for item in other:
            if item in self:
                return False
        return True

    def issubset[U](self, other: Iterable[U], /) -> bool:
        if has_attribute(other, "_probe"):
            return self.__le__(other)
        else:
            return self.__le__(set[U](other))

    def issuperset[U](self, other: Iterable[U], /) -> bool:
        return _all_in(other, self)


@native
def _with_key(state: int, key_hash: int) -> int:
    return state ^ wrapping_mul(key_hash ^ 89869747 ^ raw_shift_left(key_hash, 16), 3644798167)


@native
def _finished_hash(state: int, length: int) -> int:
    state ^= wrapping_mul(length + 1, 1927868237)
    state ^= ((state >> 11) & 0x1FFFFFFFFFFFFF) ^ ((state >> 25) & 0x7FFFFFFFFF)
    state = wrapping_add(wrapping_mul(state, 69069), 907133923)
    return 590923713 if state == -1 else state


@native
def _free_slot(tags: Buffer[Word], tag: int) -> int:
    mask = mask_for(tags._capacity)
    perturbation = tag & 0x7FFFFFFFFFFFFFFF
    start = tag & mask
    while True:
        last = start + 9 if start + 9 <= mask else start
        for at in range(start, last + 1):
            if tags.get(at) == 0:
                return at
        perturbation = raw_shift_right(perturbation, 5)
        start = _jump(start, perturbation, mask)


@mixin
class _SetAlgebra:
    """The operations that give a new set of the receiver's kind."""

    def copy(self) -> Auto:
        made = self._empty()
        made._merge(self)
        return made

    def _united[U](self, other: Iterable[U]) -> Auto:
        if fits(U, element_type(self)):
            made = self.copy()
        else:
            made = self._widened(U)
            made._add_all(self)
        made._add_all(other)
        return made

    def union[Ts](self, *others: Ts) -> Auto:
        if not is_fixed_tuple(others):
            made = self._widened(element_type(element_type(others)))
            made._add_all(self)
            for items in others:
                made._add_all(items)
            return made
        elif len(others) == 0:
            return self.copy()
        else:
            made = self._united(others[0])
            for other in each(others[1:]):
                made._add_all(other)
            return made

    def intersection[Ts](self, *others: Ts) -> Auto:
        if is_fixed_tuple(others) and len(others) == 1:
            made = self._empty()
            made._add_common(self, others[0])
        else:
            made = self.copy()
            for other in others:
                made._keep_common(other)
        return made

    def difference[Ts](self, *others: Ts) -> Auto:
        if is_fixed_tuple(others) and len(others) == 1:
            made = self._empty()
            made._add_missing(self, others[0])
        else:
            made = self.copy()
            for other in others:
                made._discard_all(other)
        return made

    def symmetric_difference[U](self, other: Iterable[U], /) -> Auto:
        made = self._widened(U)
        made._add_all(other)
        for key in self:
            if not made._discard(key):
                made._add(key)
        return made

    def __or__[U](self, other: AbstractSet[U]) -> Auto:
        return self._united(other)

    def __and__[U](self, other: AbstractSet[U]) -> Auto:
        return self.intersection(other)

    def __sub__[U](self, other: AbstractSet[U]) -> Auto:
        return self.difference(other)

    def __xor__[U](self, other: AbstractSet[U]) -> Auto:
        return self.symmetric_difference(other)


class set[T](SetTable[T], _SetAlgebra, Unhashable):
    _finger: Word  # where `pop` looks next

    @overload
    def __init__(self) -> None:
        pass

    @overload
    def __init__(self, items: Consumed[Iterable[T]], /) -> None:
        self._add_all(items)

    def _empty(self) -> set[T]:
        return set[T]()

    def _widened[U](self, kind: type[U]) -> set[T | U]:
        return set[T | U]()

    def __repr__(self) -> str:
        if has_subclasses(self) and type_name(self) != "set":
            return _show_named(self, type_name(self))
        return show_items("{", self, "}") if self._length != 0 else "set()"

    def __ior__(self, other: AbstractSet[T]) -> Self:
        self._add_all(other)
        return self

    def __iand__[U](self, other: AbstractSet[U]) -> Self:
        self._keep_common(other)
        return self

    def __isub__[U](self, other: AbstractSet[U]) -> Self:
        self._discard_all(other)
        return self

    def __ixor__(self, other: AbstractSet[T]) -> Self:
        self.symmetric_difference_update(other)
        return self

    @inline
    def add(self, key: T, /) -> None:
        self._add(key)

    def discard[Q](self, key: Q, /) -> None:
        self._discard(key)

    def remove[Q](self, key: Q, /) -> None:
        if not self._discard(key):
            raise_key_error(key)

    def pop(self) -> T:
        if self._length == 0:
            raise_key_error("pop from an empty set")
        mask = self._size - 1
        at = self._finger & mask
        while self._tags.get(at) >= 0:
            at = (at + 1) & mask
        self._finger = at + 1
        return self._remove_at(at)

    def clear(self) -> None:
        self._clear()

    def update[Ts](self, *others: Consumed[Ts]) -> None:
        if is_fixed_tuple(others):
            for other in each(others):
                self._add_all(other)
        else:
            for other in others:
                self._add_all(other)

    def intersection_update[Ts](self, *others: Ts) -> None:
        if is_fixed_tuple(others):
            for other in each(others):
                self._keep_common(other)
        else:
            for other in others:
                self._keep_common(other)

    def difference_update[Ts](self, *others: Ts) -> None:
        if is_fixed_tuple(others):
            for other in each(others):
                self._discard_all(other)
        else:
            for other in others:
                self._discard_all(other)

    def symmetric_difference_update(self, other: Iterable[T], /) -> None:
        if same_type(other, set[T]) or same_type(other, frozenset[T]):
            self._toggle_all(other)
        else:
            self._toggle_all(set[T](other))


class frozenset[T](SetTable[T], _SetAlgebra):
    _hash: int  # zero until known

    @overload
    def __init__(self) -> None:
        pass

    @overload
    def __init__(self, items: Iterable[T], /) -> None:
        self._add_all(items)

    def _empty(self) -> frozenset[T]:
        return frozenset[T]()

    def _widened[U](self, kind: type[U]) -> frozenset[T | U]:
        return frozenset[T | U]()

    def __hash__(self) -> int:
        if self._hash == 0:
            self._hash = self._content_hash()
        return self._hash

    def __repr__(self) -> str:
        return _show_named(self, type_name(self) if has_subclasses(self) else "frozenset")


def _show_named[S](items: S, name: str) -> str:
    return show_items(name + "({", items, "})") if items._length != 0 else name + "()"


@named("set_iterator")
class SetIterator[T](IteratorMethods):
    _set: SetTable[T]
    _at: Word
    _length: Word
    _finished: bool

    @inline
    def __init__(self, source: SetTable[T]) -> None:
        self._set = source
        self._at = -1
        self._length = source._length
        self._finished = False

    @inline
    def __advance__(self) -> bool:
        if self._finished:
            return False
        if unlikely(self._length != self._set._length):
            self._length = -1
            raise_runtime_error("Set changed size during iteration")
        at = wrapping_add(self._at, 1)
        while at < self._set._size:
            if self._set._tags.get(at) < 0:
                self._at = at
                return True
            at = wrapping_add(at, 1)
        self._finished = True
        return False

    @inline
    def __current__(self) -> T:
        return self._set._keys.get(self._at)
