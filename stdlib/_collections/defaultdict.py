"""defaultdict: a dict that makes the values it lacks."""

from __future__ import annotations

from typing import Callable, Iterable, Mapping, overload

from _builtins.checks import raise_key_error
from _intrinsics import type_name


class defaultdict[K, V](dict[K, V]):
    default_factory: Callable[[], V] | None

    @overload
    def __init__[Ks](self, factory: Callable[[], V] | None = None, /, **names: Ks) -> None:
        self.default_factory = factory
        self._add_names(names)

    @overload
    def __init__[Ks](
        self, factory: Callable[[], V] | None, other: Mapping[K, V], /, **names: Ks
    ) -> None:
        self.default_factory = factory
        self._add_mapping(other)
        self._add_names(names)

    @overload
    def __init__[Ks](
        self, factory: Callable[[], V] | None, pairs: Iterable[tuple[K, V]], /, **names: Ks
    ) -> None:
        self.default_factory = factory
        self._add_pairs(pairs)
        self._add_names(names)

    def __missing__(self, key: K) -> V:
        factory = self.default_factory
        if factory is None:
            raise_key_error(key)
        value = factory()
        self[key] = value
        return value

    def __or__(self, other: dict[K, V]) -> defaultdict[K, V]:
        merged = self.copy()
        merged._add_mapping(other)
        return merged

    def __ror__(self, other: dict[K, V]) -> defaultdict[K, V]:
        merged = defaultdict[K, V](self.default_factory)
        merged._add_mapping(other)
        merged._add_mapping(self)
        return merged

    def __repr__(self) -> str:
        return f"{type_name(self)}({self.default_factory!r}, {super().__repr__()})"

    def copy(self) -> defaultdict[K, V]:
        made = defaultdict[K, V](self.default_factory)
        made._append_all(self)
        return made
