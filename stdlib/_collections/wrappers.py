"""UserDict and UserList: containers in a field, whose subclasses may replace any method."""

from __future__ import annotations

from typing import Iterable, Iterator, Mapping, Self, overload

from _builtins.abstract_methods import MappingMethods, MutableMappingMethods
from _builtins.checks import raise_key_error
from _builtins.mixins import Unhashable
from _intrinsics import Auto, overridable


@overridable
class UserDict[K, V](MutableMappingMethods, MappingMethods, Unhashable):
    data: dict[K, V]

    @overload
    def __init__[Ks](self, dict: None = None, /, **names: Ks) -> None:
        self.data = {}
        self.update(**names)

    @overload
    def __init__[Ks](self, dict: Mapping[K, V], /, **names: Ks) -> None:
        self.data = {}
        self.update(dict, **names)

    @overload
    def __init__[Ks](self, dict: Iterable[tuple[K, V]], /, **names: Ks) -> None:
        self.data = {}
        self.update(dict, **names)

    def __len__(self) -> int:
        return len(self.data)

    def __missing__(self, key: K) -> V:
        raise_key_error(key)

    def __getitem__(self, key: K) -> V:
        return self.data[key] if key in self.data else self.__missing__(key)

    def __setitem__(self, key: K, item: V) -> None:
        self.data[key] = item

    def __delitem__(self, key: K) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self.data)

    def __contains__(self, key: K) -> bool:
        return key in self.data

    def get[D](self, key: K, default: D = None) -> Auto:
        return self[key] if key in self else default

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__[M](self, other: M) -> Self:
        return type(self)(self.data | (other.data if isinstance(other, UserDict) else other))

    def __ror__(self, other: dict[K, V]) -> Self:
        return type(self)(other | self.data)

    def __ior__[M](self, other: M) -> Self:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self


def _items[L](other: L) -> Auto:
    return other.data if isinstance(other, UserList) else other


@overridable
class UserList[T](Unhashable):
    data: list[T]

    @overload
    def __init__(self, initlist: None = None) -> None:
        self.data = []

    @overload
    def __init__(self, initlist: Iterable[T]) -> None:
        self.data = list[T](_items(initlist))

    def __repr__(self) -> str:
        return repr(self.data)

    def __eq__[L](self, other: L) -> bool:
        return self.data == _items(other)

    def __lt__[L](self, other: L) -> bool:
        return self.data < _items(other)

    def __le__[L](self, other: L) -> bool:
        return self.data <= _items(other)

    def __gt__[L](self, other: L) -> bool:
        return self.data > _items(other)

    def __ge__[L](self, other: L) -> bool:
        return self.data >= _items(other)

    def __contains__[V](self, item: V) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[T]:
        index = 0
        while index < len(self.data):
            yield self[index]
            index += 1

    def __getitem__(self, i: int) -> T:
        return self.data[i]

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Self:
        return type(self)(self.data[start:stop:step])

    def __setitem__(self, i: int, item: T) -> None:
        self.data[i] = item

    def __delitem__(self, i: int) -> None:
        del self.data[i]

    def __add__(self, other: Iterable[T]) -> Self:
        return type(self)(self.data + list[T](_items(other)))

    def __radd__(self, other: list[T]) -> Self:
        return type(self)(other + self.data)

    def __iadd__(self, other: Iterable[T]) -> Self:
        self.data.extend(_items(other))
        return self

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    def append(self, item: T) -> None:
        self.data.append(item)

    def insert(self, i: int, item: T) -> None:
        self.data.insert(i, item)

    def pop(self, i: int = -1) -> T:
        return self.data.pop(i)

    def remove(self, item: T) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Self:
        return type(self)(self)

    def count(self, item: T) -> int:
        return self.data.count(item)

    def index[Ts](self, item: T, *args: Ts) -> int:
        return self.data.index(item, *args)

    def reverse(self) -> None:
        self.data.reverse()

    def sort[Ks](self, **names: Ks) -> None:
        self.data.sort(**names)

    def extend(self, other: Iterable[T]) -> None:
        self.data.extend(_items(other))
