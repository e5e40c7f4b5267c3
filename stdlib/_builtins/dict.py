"""dict: entries in insertion order, found through a table with linear probing.

A key's tag is 31 well-mixed bits of its hash. Entry `i` is `_tags[i]`, `_keys[i]` and
`_values[i]`; a removed one has the tag -1. A slot of the table is zero, or a tag in the high half
and an entry's number plus one in the low half. The table is at most half full, and removal closes
the gap, so it has no tombstones. A dict has no buffers until it gets an entry.

Entries are numbered, and removed ones squeezed out, on CPython's schedule. That decides what a loop
meets after its body has replaced a key.
"""

from __future__ import annotations

from typing import Iterable, Mapping, Self, overload

from _builtins.words import mask_for, word_and, word_or
from _intrinsics import (
    parametric,
    Word,
    Consumed,
    Sought,
    cold,
    each,
    fits,
    has_attribute,
    inline,
    is_gradual,
    outlined,
    unchecked_cast,
    visit,
    is_reference,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    same_type,
    type_name,
    unlikely,
    wrapping_add,
    wrapping_mul,
    zero,
)
from postyp import Int32

from _builtins.buffer import Buffer, may_run_destructors
from _builtins.checks import raise_key_error, raise_no_memory, raise_value_error
from _builtins.dict_views import DictItems, DictKeyIterator, DictKeys, DictValues
from _builtins.mixins import Unhashable
from _builtins.sequences import same_item, show_once
from _builtins.text import StrBuilder


@inline
def _tag_of[Q](key: Q) -> int:
    # The multiplier is 2**64 divided by the golden ratio.
    return raw_shift_right(wrapping_mul(hash(key), -7046029254386353131), 33) & 0x7FFFFFFF


def _capacity_for(places: int) -> int:
    """The entries that CPython's table has room for, when it is asked for so many places."""
    size = 8
    while size < places | 8:
        size *= 2
    return size * 2 // 3


def _capacity_to_hold(count: int) -> int:
    return _capacity_for((count * 3 + 1) >> 1)


@inline
def _capacity_after(count: int) -> int:
    """What a dict grows to as keys are added one by one."""
    capacity = 5
    while capacity < count:
        capacity = 2 * capacity + (capacity & 1 ^ 1)
    return capacity


@outlined
@parametric
def _real_buffers[K, V](table: dict[K, V], capacity: int) -> tuple[Buffer[K], Buffer[V]]:
    """For a dict of `Any`, which may have been retyped since its caller made it."""
    return visit(table, tuple[Buffer[K], Buffer[V]], _buffers_for, K, V, capacity)


def _buffers_for[K, V, L, W](
    table: dict[K, V], key: type[L], value: type[W], capacity: int
) -> tuple[Buffer[L], Buffer[W]]:
    keys = unchecked_cast(Buffer[K].allocate(capacity), Buffer[L])
    return keys, unchecked_cast(Buffer[V].allocate(capacity), Buffer[W])


class dict[K, V](Unhashable):
    _length: Word
    _slots: Buffer[Word]
    _shift: Int32  # a tag's first slot is `tag >> _shift`; zero with no buffers
    _is_general: bool  # it has had a key that is not a str, which CPython makes a new table for
    _tags: Buffer[Int32]
    _keys: Buffer[K]
    _values: Buffer[V]
    _start: Word  # the entries before this one are removed
    _end: Word  # the entries from this one on are unused
    _usable: Word  # keys that can be added before the entries move
    _version: Word  # changes whenever a key comes or goes

    @overload
    def __init__(self) -> None:
        pass

    @overload
    def __init__[Ks](self, other: Consumed[Mapping[K, V]], /, **names: Ks) -> None:
        self._add_mapping(other)
        self._add_names(names)

    @overload
    def __init__[Ks](self, pairs: Consumed[Iterable[tuple[K, V]]], /, **names: Ks) -> None:
        self._add_pairs(pairs)
        self._add_names(names)

    @overload
    def __init__[Ks](self, pairs: Consumed[Iterable[list[K]]], /, **names: Ks) -> None:
        self._add_lists(pairs)
        self._add_names(names)

    @overload
    def __init__[Ks](self, pairs: Consumed[Iterable[tuple[K, ...]]], /, **names: Ks) -> None:
        self._add_lists(pairs)
        self._add_names(names)

    @overload
    def __init__[Ks](self, /, **names: Ks) -> None:
        self._add_names(names)

    @staticmethod
    def _presized(count: int, is_general: bool) -> dict[K, V]:
        made = dict[K, V]()
        made._resize(_capacity_to_hold(count))
        made._is_general = is_general
        return made

    @parametric
    def _expect(self, count: int) -> None:
        """Gives a new dict the room that it would come to have, were so many keys added."""
        capacity, size = _capacity_after(count), 8
        while size < 2 * count:
            size *= 2
        self._tags = Buffer[Int32].allocate(capacity)
        self._keys = Buffer[K].allocate(capacity)
        self._values = Buffer[V].allocate(capacity)
        self._usable = capacity
        self._relink(Buffer[Word].filled(size, 0))

    @inline
    @parametric
    def _expect_no_more(self) -> None:
        capacity = _capacity_after(self._length)
        if unlikely(capacity < self._capacity()):
            self._resize(capacity)

    @staticmethod
    def fromkeys(keys: Iterable[K], value: V = None, /) -> dict[K, V]:
        made = dict[K, V]()
        if has_attribute(keys, "_probe"):
            made._resize(_capacity_to_hold(len(keys)))
            made._is_general = True
        elif has_attribute(keys, "_usable"):
            if type_name(keys) == "dict":
                made._resize(_capacity_to_hold(len(keys)))
                made._is_general = keys._is_general
        for key in keys:
            made[key] = value
        return made

    @inline
    @parametric
    def _home(self, tag: int) -> int:
        return raw_shift_right(tag, raw_convert(self._shift, int))

    def _find[Q](self, key: Q, tag: int) -> int:
        """The number of the key's entry, or -1."""
        while self._length != 0:
            version = self._version
            mask = mask_for(self._slots._capacity)
            at = self._home(tag)
            while True:
                slot = self._slots.get(at)
                if slot == 0:
                    return -1
                if raw_shift_right(slot, 32) == tag:
                    entry = word_and(slot, 0xFFFFFFFF) - 1
                    found = same_item(self._keys.get(entry), key)
                    if is_reference(K) or is_reference(Q):
                        if unlikely(version != self._version):
                            break  # the comparison changed this dict: start again
                    if found:
                        return entry
                at = wrapping_add(at, 1) & mask
        return -1

    @inline
    def _lookup[Q](self, key: Q) -> int:
        return self._find(key, _tag_of(key))

    @parametric
    def _append(self, key: K, tag: int, value: V) -> None:
        """Adds an entry for a key that has none."""
        if fits(str, K) and not same_type(K, str):
            if not self._is_general and not isinstance(key, str):
                self._grow()
                self._is_general = True
        if unlikely(self._usable == 0):
            self._grow()
        if unlikely(self._length == self._slots._capacity >> 1):
            self._relink(self._new_slots())
        self._usable = wrapping_add(self._usable, -1)
        entry = self._end
        self._tags.set(entry, raw_convert(tag, Int32))
        self._keys.set(entry, key)
        self._values.set(entry, value)
        self._link(tag, entry)
        self._end = wrapping_add(entry, 1)
        self._length = wrapping_add(self._length, 1)
        self._version = wrapping_add(self._version, 1)

    @inline
    @parametric
    def _link(self, tag: int, entry: int) -> None:
        mask = mask_for(self._slots._capacity)
        at = self._home(tag)
        while self._slots.get(at) != 0:
            at = wrapping_add(at, 1) & mask
        self._slots.set(at, word_or(raw_shift_left(tag, 32), wrapping_add(entry, 1)))

    @inline
    @parametric
    def _tag_at(self, entry: int) -> int:
        return raw_convert(self._tags.get(entry), int)

    @parametric
    def _capacity(self) -> int:
        return 0 if self._shift == 0 else self._tags._capacity

    @cold
    @parametric
    def _grow(self) -> None:
        self._resize(_capacity_for(self._length * 3))

    @parametric
    def _resize(self, capacity: int) -> None:
        """Moves the live entries to the start of new buffers."""
        tags = Buffer[Int32].allocate(capacity)
        if is_gradual(self):
            keys, values = _real_buffers(self, capacity)
        else:
            keys = Buffer[K].allocate(capacity)
            values = Buffer[V].allocate(capacity)
        slots = self._new_slots() if self._end != self._length or self._shift == 0 else None
        kept = 0
        entry = self._start
        while entry < self._end:
            # Each run of live entries moves at once.
            first = entry
            while entry < self._end and self._tag_at(entry) >= 0:
                entry += 1
            tags.move_from(kept, self._tags, first, entry - first)
            keys.move_from(kept, self._keys, first, entry - first)
            values.move_from(kept, self._values, first, entry - first)
            kept += entry - first
            while entry < self._end and self._tag_at(entry) < 0:
                entry += 1
        self._tags = tags
        self._keys = keys
        self._values = values
        self._start = 0
        self._end = kept
        self._usable = capacity - kept
        if slots is not None:
            self._relink(slots)

    @cold
    @parametric
    def _new_slots(self) -> Buffer[Word]:
        """An empty table with room for half as many keys again."""
        size = 8
        while size <= self._length * 3:
            size *= 2
        if size > 1 << 30:
            raise_no_memory()
        return Buffer[Word].filled(size, 0)

    @parametric
    def _relink(self, slots: Buffer[Word]) -> None:
        self._slots = slots
        self._shift = raw_convert(32 - slots._capacity.bit_length(), Int32)
        for entry in range(self._start, self._end):
            if self._tag_at(entry) >= 0:
                self._link(self._tag_at(entry), entry)

    def _remove(self, entry: int) -> V:
        """Removes a live entry and returns its value."""
        self._unlink(entry)
        self._tags.set(entry, raw_convert(-1, Int32))
        self._length -= 1
        self._version = wrapping_add(self._version, 1)
        # The start stays on a live entry, so a dict used as a queue never scans.
        while self._start < self._end and self._tag_at(self._start) < 0:
            self._start += 1
        value = self._values.take(entry)
        self._keys.forget(entry)
        return value

    @parametric
    def _trim(self) -> None:
        """Forgets the removed entries at the end."""
        while self._end > self._start and self._tag_at(self._end - 1) < 0:
            self._end -= 1

    @parametric
    def _is_ordered(self) -> bool:
        return False

    def _unlink(self, entry: int) -> None:
        slots = self._slots
        mask = slots._capacity - 1
        gap = self._home(self._tag_at(entry))
        while word_and(slots.get(gap), 0xFFFFFFFF) != entry + 1:
            gap = (gap + 1) & mask
        at = (gap + 1) & mask
        while slots.get(at) != 0:
            home = self._home(raw_shift_right(slots.get(at), 32))
            # A slot moves back unless that would put it before its first choice.
            if (at - home) & mask >= (at - gap) & mask:
                slots.set(gap, slots.get(at))
                gap = at
            at = (at + 1) & mask
        slots.set(gap, 0)

    @inline
    def _store(self, key: K, tag: int, value: V) -> None:
        entry = self._find(key, tag)
        if entry >= 0:
            self._values.set(entry, value)
        else:
            self._append(key, tag, value)

    def _add_mapping(self, other: Mapping[K, V]) -> None:
        if has_attribute(other, "_usable"):
            self._make_room_for(other)
        for key, value in other.items():
            self._store(key, _tag_of(key), value)

    def _make_room_for[L, W](self, other: dict[L, W]) -> None:
        count = other._length
        if count == 0 or other._is_ordered():
            return
        capacity = other._capacity()
        is_general = other._is_general or not fits(str, L)
        if self._length == 0 and count == other._end and (capacity == 5 or capacity >> 1 < count):
            self._resize(capacity)
            self._usable = other._usable + count
            self._is_general = is_general
        elif self._capacity() < count:
            self._resize(_capacity_to_hold(self._length + count))
            self._is_general |= is_general

    def _add_pairs(self, pairs: Iterable[tuple[K, V]]) -> None:
        for key, value in pairs:
            self._store(key, _tag_of(key), value)

    def _add_lists[P](self, pairs: Iterable[P]) -> None:
        for number, pair in enumerate(pairs):
            if len(pair) != 2:
                raise_value_error(
                    f"dictionary update sequence element #{number} has length {len(pair)};"
                    " 2 is required"
                )
            self._store(pair[0], _tag_of(pair[0]), pair[1])

    @inline
    def _add_names[Ks](self, names: Ks) -> None:
        for pair in each(names):
            self._store(pair[0], _tag_of(pair[0]), pair[1])

    @inline
    def __len__(self) -> int:
        return self._length

    @inline
    def __bool__(self) -> bool:
        return self._length != 0

    @inline
    def __contains__[Q](self, key: Q) -> bool:
        return self._lookup(key) >= 0

    @inline
    def __getitem__(self, key: Sought[K]) -> V:
        entry = self._lookup(key)
        if unlikely(entry < 0):
            return self.__missing__(key)
        return self._values.get(entry)

    def __missing__(self, key: Sought[K]) -> V:
        raise_key_error(key)

    def __setitem__(self, key: K, value: V) -> None:
        self._store(key, _tag_of(key), value)

    def __delitem__(self, key: Sought[K]) -> None:
        self.pop(key)

    @inline
    def __iter__(self) -> DictKeyIterator[K, V]:
        return DictKeyIterator[K, V](self, 1)

    def __reversed__(self) -> DictKeyIterator[K, V]:
        return DictKeyIterator[K, V](self, -1)

    def __eq__[L, W](self, other: dict[L, W]) -> bool:
        if self._length != other._length:
            return False
        for key, value in DictItems[K, V](self):
            entry = other._lookup(key)
            if entry < 0 or not same_item(value, other._values.get(entry)):
                return False
        return True

    @overload
    def __or__(self, other: dict[K, V]) -> dict[K, V]:
        merged = self._clone()
        merged._add_mapping(other)
        return merged

    @overload
    def __or__[L, W](self, other: dict[L, W]) -> dict[K | L, V | W]:
        merged: dict[K | L, V | W] = {}
        merged._make_room_for(self)
        for key, value in self.items():
            merged[key] = value
        merged._make_room_for(other)
        for other_key, other_value in other.items():
            merged[other_key] = other_value
        return merged

    @overload
    def __ior__(self, other: Mapping[K, V]) -> Self:
        self._add_mapping(other)
        return self

    @overload
    def __ior__(self, pairs: Iterable[tuple[K, V]]) -> Self:
        self._add_pairs(pairs)
        return self

    def __repr__(self) -> str:
        if is_reference(K) and not same_type(K, str):
            return show_once(self, K, "{...}")
        else:
            return show_once(self, V, "{...}")

    def _show(self) -> str:
        text = StrBuilder()
        text.add("{")
        separator = ""
        for key, value in DictItems[K, V](self):
            text.add(separator)
            text.add(repr(key))
            text.add(": ")
            text.add(repr(value))
            separator = ", "
        text.add("}")
        return text.finish()

    @inline
    def keys(self) -> DictKeys[K, V]:
        return DictKeys[K, V](self)

    @inline
    def values(self) -> DictValues[K, V]:
        return DictValues[K, V](self)

    @inline
    def items(self) -> DictItems[K, V]:
        return DictItems[K, V](self)

    @overload
    @inline
    def get(self, key: Sought[K], /) -> V | None:
        entry = self._lookup(key)
        if entry < 0:
            return None
        return self._values.get(entry)

    @overload
    @inline
    def get(self, key: Sought[K], default: V, /) -> V:
        entry = self._lookup(key)
        return default if entry < 0 else self._values.get(entry)

    @overload
    def get[D](self, key: Sought[K], default: D, /) -> V | D:
        entry = self._lookup(key)
        if entry < 0:
            return default
        return self._values.get(entry)

    @overload
    def pop(self, key: Sought[K], /) -> V:
        entry = self._lookup(key)
        if entry < 0:
            raise_key_error(key)
        return self._remove(entry)

    @overload
    def pop(self, key: Sought[K], default: V, /) -> V:
        entry = self._lookup(key)
        return default if entry < 0 else self._remove(entry)

    @overload
    def pop[D](self, key: Sought[K], default: D, /) -> V | D:
        entry = self._lookup(key)
        if entry < 0:
            return default
        return self._remove(entry)

    def popitem(self) -> tuple[K, V]:
        if self._length == 0:
            raise_key_error("popitem(): dictionary is empty")
        self._trim()
        self._end -= 1
        return self._pop_entry(self._end)

    def _pop_entry(self, entry: int) -> tuple[K, V]:
        key = self._keys.get(entry)
        return key, self._remove(entry)

    @overload
    def setdefault(self, key: K, default: V, /) -> V:
        tag = _tag_of(key)
        entry = self._find(key, tag)
        if entry >= 0:
            return self._values.get(entry)
        self._append(key, tag, default)
        return default

    @overload
    def setdefault(self, key: K, /) -> V:
        return self.setdefault(key, None)

    @overload
    def update[Ks](self, other: Consumed[Mapping[K, V]], /, **names: Ks) -> None:
        self._add_mapping(other)
        self._add_names(names)

    @overload
    def update[Ks](self, pairs: Consumed[Iterable[tuple[K, V]]], /, **names: Ks) -> None:
        self._add_pairs(pairs)
        self._add_names(names)

    @overload
    def update[Ks](self, pairs: Consumed[Iterable[list[K]]], /, **names: Ks) -> None:
        self._add_lists(pairs)
        self._add_names(names)

    @overload
    def update[Ks](self, pairs: Consumed[Iterable[tuple[K, ...]]], /, **names: Ks) -> None:
        self._add_lists(pairs)
        self._add_names(names)

    @overload
    def update[Ks](self, /, **names: Ks) -> None:
        self._add_names(names)

    def clear(self) -> None:
        keys, values, end = self._keys, self._values, self._end
        self._length = 0
        self._start = 0
        self._end = 0
        self._usable = 0
        self._shift = 0
        self._is_general = False
        self._version = wrapping_add(self._version, 1)
        self._slots = zero(Buffer[Word])
        self._tags = zero(Buffer[Int32])
        self._keys = zero(Buffer[K])
        self._values = zero(Buffer[V])
        # First to last, and with the dict already empty.
        if may_run_destructors(K) or may_run_destructors(V):
            for at in range(end):
                keys.forget(at)
                values.forget(at)

    def copy(self) -> dict[K, V]:
        return self._clone()

    def _clone(self) -> dict[K, V]:
        made = dict[K, V]()
        if self._length == 0 or self._length < self._end * 2 // 3:
            made._append_all(self)
            return made
        made._slots = self._slots.copied(self._slots._capacity)
        made._tags = self._tags.copied(self._end)
        made._keys = self._keys.copied(self._end)
        made._values = self._values.copied(self._end)
        made._shift = self._shift
        made._is_general = self._is_general
        made._start = self._start
        made._end = self._end
        made._usable = self._usable
        made._length = self._length
        return made

    def _append_all(self, other: dict[K, V]) -> None:
        """Copies the entries of `other` into an empty dict, with no hashing or comparing."""
        self._make_room_for(other)
        for entry in range(other._start, other._end):
            tag = other._tag_at(entry)
            if tag >= 0:
                self._append(other._keys.get(entry), tag, other._values.get(entry))
