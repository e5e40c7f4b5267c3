"""Mappings and sets whose entries go when their objects die."""

from __future__ import annotations

from typing import Iterable, Iterator, Mapping, overload

from _builtins.checks import raise_key_error
from _builtins.mixins import Unhashable, hex_digits
from _intrinsics import Auto, Consumed, address, keep_alive, mixin, type_name

from _weakref.reference import ref


class _Entries[K, V]:
    """While a loop is over it, the entries that die are only noted."""

    data: dict[K, V]
    dead: list[K]
    loops: int

    def __init__(self) -> None:
        self.data = {}
        self.dead = []

    def purge(self) -> dict[K, V]:
        while self.dead:
            self.data.pop(self.dead.pop(), None)
        return self.data

    def size(self) -> int:
        return len(self.data) - len(self.dead)

    def items(self) -> Iterator[tuple[K, V]]:
        loop = _Loop[K, V](self)
        for key, value in self.data.items():  # noqa: UP028
            yield key, value
        keep_alive(loop)


class _Loop[K, V]:
    entries: _Entries[K, V]

    def __init__(self, entries: _Entries[K, V]) -> None:
        self.entries = entries
        entries.loops += 1

    def __del__(self) -> None:
        self.entries.loops -= 1
        if self.entries.loops == 0:
            self.entries.purge()


class _Removal[K, V]:
    """For a callback, which must not keep the entries alive."""

    entries: ref[_Entries[K, V]]

    def __init__(self, entries: _Entries[K, V]) -> None:
        self.entries = ref[_Entries[K, V]](entries)

    def remove(self, key: K) -> None:
        entries = self.entries()
        if entries is not None and key in entries.data:
            if entries.loops == 0:
                entries.data.pop(key)
            else:
                entries.dead.append(key)


class _RemovalAt[K, V](_Removal[K, ref[V]]):
    at: K

    def remove_if_same(self, dead: ref[V]) -> None:
        entries = self.entries()
        if entries is not None and entries.data.get(self.at) is dead:
            self.remove(self.at)


@mixin
class _WeakMapping[K, V]:
    def __len__(self) -> int:
        return self._entries.size()

    def __contains__[Q](self, key: Q) -> bool:
        return self._find(key) is not None

    def __getitem__[Q](self, key: Q) -> Auto:
        found = self._find(key)
        if found is None:
            raise_key_error(key)
        return found[0]

    def get[Q, D](self, key: Q, default: D = None) -> Auto:
        found = self._find(key)
        return default if found is None else found[0]

    def __delitem__[Q](self, key: Q) -> None:
        self.pop(key)

    @overload
    def pop[Q](self, key: Q, /) -> Auto:
        value = self[key]
        self._remove(key)
        return value

    @overload
    def pop[Q, D](self, key: Q, default: D, /) -> Auto:
        return self.pop(key) if key in self else default

    def setdefault(self, key: K, default: V, /) -> V:
        if key not in self:
            self[key] = default
        return self[key]

    @overload
    def update(self, other: Consumed[Mapping[K, V]], /) -> None:
        self.update(other.items())

    @overload
    def update(self, pairs: Consumed[Iterable[tuple[K, V]]], /) -> None:
        for key, value in pairs:
            self[key] = value

    def __iter__(self) -> Auto:
        return self.keys()

    def keys(self) -> Auto:
        for key, _ in self.items():
            yield key

    def values(self) -> Auto:
        for _, value in self.items():
            yield value

    def clear(self) -> None:
        self._entries.purge().clear()

    def __eq__[L, W](self, other: Mapping[L, W]) -> bool:
        return dict(self.items()) == dict(other.items())

    def __repr__(self) -> str:
        return "<" + type_name(self) + " at 0x" + hex_digits(address(self), 1) + ">"


class WeakValueDictionary[K, V](_WeakMapping[K, V], Unhashable):
    _entries: _Entries[K, ref[V]]

    @overload
    def __init__(self) -> None:
        self._entries = _Entries[K, ref[V]]()

    @overload
    def __init__(self, other: Mapping[K, V], /) -> None:
        self._entries = _Entries[K, ref[V]]()
        self.update(other)

    @overload
    def __init__(self, pairs: Iterable[tuple[K, V]], /) -> None:
        self._entries = _Entries[K, ref[V]]()
        self.update(pairs)

    def _find[Q](self, key: Q) -> Auto:
        weak = self._entries.data.get(key)
        value = None if weak is None else weak()
        return None if value is None else (value,)

    def _remove[Q](self, key: Q) -> None:
        self._entries.purge().pop(key)

    def __setitem__(self, key: K, value: V) -> None:
        removal = _RemovalAt[K, V](self._entries)
        removal.at = key
        self._entries.purge()[key] = ref[V](value, removal.remove_if_same)

    def popitem(self) -> tuple[K, V]:
        while True:
            key, weak = self._entries.purge().popitem()
            if (value := weak()) is not None:
                return key, value

    def items(self) -> Iterator[tuple[K, V]]:
        for key, weak in self._entries.items():
            if (value := weak()) is not None:
                yield key, value

    def copy(self) -> WeakValueDictionary[K, V]:
        return WeakValueDictionary[K, V](self.items())


class WeakKeyDictionary[K, V](_WeakMapping[K, V], Unhashable):
    _entries: _Entries[ref[K], V]

    @overload
    def __init__(self) -> None:
        self._entries = _Entries[ref[K], V]()

    @overload
    def __init__(self, other: Mapping[K, V], /) -> None:
        self._entries = _Entries[ref[K], V]()
        self.update(other)

    @overload
    def __init__(self, pairs: Iterable[tuple[K, V]], /) -> None:
        self._entries = _Entries[ref[K], V]()
        self.update(pairs)

    def _find(self, key: K) -> Auto:
        weak, data = ref[K](key), self._entries.data
        return (data[weak],) if weak in data else None

    def _remove(self, key: K) -> None:
        self._entries.purge().pop(ref[K](key))

    def __setitem__(self, key: K, value: V) -> None:
        removal = _Removal[ref[K], V](self._entries)
        self._entries.purge()[ref[K](key, removal.remove)] = value

    def popitem(self) -> tuple[K, V]:
        while True:
            weak, value = self._entries.purge().popitem()
            if (key := weak()) is not None:
                return key, value

    def items(self) -> Iterator[tuple[K, V]]:
        for weak, value in self._entries.items():
            if (key := weak()) is not None:
                yield key, value

    def copy(self) -> WeakKeyDictionary[K, V]:
        return WeakKeyDictionary[K, V](self.items())


class WeakSet[T](Unhashable):
    _members: WeakKeyDictionary[T, None]

    @overload
    def __init__(self) -> None:
        self._members = WeakKeyDictionary[T, None]()

    @overload
    def __init__(self, items: Iterable[T], /) -> None:
        self._members = WeakKeyDictionary[T, None]()
        self.update(items)

    def __len__(self) -> int:
        return len(self._members)

    def __contains__(self, item: T) -> bool:
        return item in self._members

    def __iter__(self) -> Auto:
        return self._members.keys()

    def add(self, item: T, /) -> None:
        self._members[item] = None

    def update(self, items: Consumed[Iterable[T]], /) -> None:
        for item in items:
            self.add(item)

    def discard(self, item: T, /) -> None:
        self._members.pop(item, None)

    def remove(self, item: T, /) -> None:
        self._members.pop(item)

    def pop(self) -> T:
        if len(self) == 0:
            raise KeyError("pop from empty WeakSet")
        return self._members.popitem()[0]

    def clear(self) -> None:
        self._members.clear()

    def copy(self) -> WeakSet[T]:
        return WeakSet[T](self)

    def __eq__[U](self, other: WeakSet[U]) -> bool:
        return set(self) == set(other)

    def __repr__(self) -> str:
        return repr({weak for weak in self._members._entries.data})
