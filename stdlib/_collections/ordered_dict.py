"""OrderedDict: a dict whose entries can move to either end."""

from __future__ import annotations

from typing import Iterable, overload

from _builtins.checks import raise_key_error
from _builtins.dict_views import DictItems, DictKeys, DictValues
from _builtins.sequences import same_item, show_once
from _intrinsics import Sought, cold, named, raw_convert, type_name
from postyp import Int32


class OrderedDict[K, V](dict[K, V]):
    @overload
    @staticmethod
    def fromkeys(iterable: Iterable[K], value: V) -> OrderedDict[K, V]:
        made = OrderedDict[K, V]()
        for key in iterable:
            made[key] = value
        return made

    @overload
    @staticmethod
    def fromkeys(iterable: Iterable[K]) -> OrderedDict[K, None]:
        return OrderedDict[K, None].fromkeys(iterable, None)

    def _is_ordered(self) -> bool:
        return True

    def move_to_end(self, key: Sought[K], last: bool = True) -> None:
        entry = self._lookup(key)
        if entry < 0:
            raise_key_error(key)
        self._trim()
        if entry == (self._end - 1 if last else self._start):
            return
        tag = self._tag_at(entry)
        stored, value = self._pop_entry(entry)
        if last:
            self._append(stored, tag, value)
        else:
            self._prepend(stored, tag, value)

    def _prepend(self, key: K, tag: int, value: V) -> None:
        if self._start == 0:
            self._make_room_in_front()
        self._start -= 1
        self._tags.set(self._start, raw_convert(tag, Int32))
        self._keys.set(self._start, key)
        self._values.set(self._start, value)
        self._link(tag, self._start)
        self._length += 1

    @cold
    def _make_room_in_front(self) -> None:
        """Gives the front half of the spare entries."""
        self._grow()
        gap = (self._usable + 1) >> 1
        self._usable -= gap
        self._tags.move_from(gap, self._tags, 0, self._length)
        self._keys.move_from(gap, self._keys, 0, self._length)
        self._values.move_from(gap, self._values, 0, self._length)
        self._tags.fill(0, gap, raw_convert(-1, Int32))
        for at in range(self._slots._capacity):
            if self._slots.get(at) != 0:
                self._slots.set(at, self._slots.get(at) + gap)
        self._start = gap
        self._end += gap

    def popitem(self, last: bool = True) -> tuple[K, V]:
        if self._length == 0:
            raise_key_error("dictionary is empty")
        self._trim()
        return self._pop_entry(self._end - 1 if last else self._start)

    def keys(self) -> OrderedKeys[K, V]:
        return OrderedKeys[K, V](self)

    def values(self) -> OrderedValues[K, V]:
        return OrderedValues[K, V](self)

    def items(self) -> OrderedItems[K, V]:
        return OrderedItems[K, V](self)

    def copy(self) -> OrderedDict[K, V]:
        made = OrderedDict[K, V]()
        made._append_all(self)
        return made

    def __or__(self, other: dict[K, V]) -> OrderedDict[K, V]:
        merged = self.copy()
        merged._add_mapping(other)
        return merged

    def __ror__(self, other: dict[K, V]) -> OrderedDict[K, V]:
        merged = OrderedDict[K, V](other)
        merged._add_mapping(self)
        return merged

    def __eq__[L, W](self, other: dict[L, W]) -> bool:
        if not super().__eq__(other):
            return False
        if isinstance(other, OrderedDict):
            for mine, theirs in zip(self, other):
                if not same_item(mine, theirs):
                    return False
        return True

    def __repr__(self) -> str:
        return show_once(self, tuple[K, V], "...")

    def _show(self) -> str:
        return type_name(self) + ("(" + super()._show() + ")" if self._length != 0 else "()")


@named("odict_keys")
class OrderedKeys[K, V](DictKeys[K, V]):
    pass


@named("odict_values")
class OrderedValues[K, V](DictValues[K, V]):
    pass


@named("odict_items")
class OrderedItems[K, V](DictItems[K, V]):
    pass
