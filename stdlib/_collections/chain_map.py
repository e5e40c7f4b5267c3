"""ChainMap: several dicts that are searched in turn. Only the first is changed."""

from __future__ import annotations

from typing import Iterator, Self, overload

from _builtins.abstract_methods import MappingMethods, MutableMappingMethods
from _builtins.checks import raise_key_error
from _builtins.mixins import Unhashable
from _builtins.sequences import show_once
from _intrinsics import each, overridable, type_name


@overridable
class ChainMap[K, V](MutableMappingMethods, MappingMethods, Unhashable):
    maps: list[dict[K, V]]

    def __init__(self, *maps: dict[K, V]) -> None:
        self.maps = []
        for mapping in each(maps):
            self.maps.append(mapping)
        if not self.maps:
            self.maps.append(dict[K, V]())

    def __missing__(self, key: K) -> V:
        raise_key_error(key)

    def __getitem__(self, key: K) -> V:
        for mapping in self.maps:
            # A subclass of dict may make what it lacks.
            if type(mapping) is not dict:
                try:
                    return mapping[key]
                except KeyError:
                    pass
            elif key in mapping:
                return mapping[key]
        return self.__missing__(key)

    def get[D](self, key: K, default: D = None) -> V | D:
        return self[key] if key in self else default

    def __contains__(self, key: K) -> bool:
        return any(key in mapping for mapping in self.maps)

    def _keys(self) -> dict[K, None]:
        return {key: None for mapping in reversed(self.maps) for key in mapping}

    def __len__(self) -> int:
        return len(self._keys())

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys())

    def __bool__(self) -> bool:
        return any(self.maps)

    def __repr__(self) -> str:
        return show_once(self, V, "...")

    def _show(self) -> str:
        return type_name(self) + "(" + ", ".join([repr(mapping) for mapping in self.maps]) + ")"

    def _with_first(self, first: dict[K, V], rest: list[dict[K, V]]) -> Self:
        return type(self)(*([first] + rest))

    def copy(self) -> Self:
        return self._with_first(self.maps[0].copy(), self.maps[1:])

    def __copy__(self) -> Self:
        return self.copy()

    def new_child[Ks](self, m: dict[K, V] | None = None, **names: Ks) -> Self:
        first = dict[K, V]() if m is None else m
        for name, value in each(names):
            first[name] = value
        return self._with_first(first, self.maps)

    @property
    def parents(self) -> Self:
        return type(self)(*self.maps[1:])

    def __setitem__(self, key: K, value: V) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: K) -> None:
        self.pop(key)

    @overload
    def pop(self, key: K) -> V:
        if key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key)

    @overload
    def pop[D](self, key: K, default: D, /) -> V | D:
        return self.maps[0].pop(key) if key in self.maps[0] else default

    def popitem(self) -> tuple[K, V]:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __ior__[M](self, other: M) -> Self:
        self.maps[0].update(other)
        return self

    def __or__[M](self, other: M) -> Self:
        made = self.copy()
        made.maps[0].update(other)
        return made

    def __ror__(self, other: dict[K, V]) -> ChainMap[K, V]:
        merged = other.copy()
        for child in reversed(self.maps):
            merged.update(child)
        return ChainMap[K, V](merged)
