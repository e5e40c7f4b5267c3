"""Counter: a dict of counts, in which a missing key counts zero."""

from __future__ import annotations

from operator import add, sub
from typing import Iterable, Iterator, Mapping, Self, overload

from _builtins.dict import _tag_of
from _intrinsics import Consumed, Sought, each, has_attribute, inline, type_name


def _count_of[T, C](entry: tuple[T, C]) -> C:
    return entry[1]


class Counter[T, C](dict[T, C]):
    """`C` is the type of its counts. The default of `_one` puts `int` in that."""

    @overload
    def __init__[Ks](self, /, *, _one: C = 1, **names: Ks) -> None:
        self._count_names(names, 1)

    @overload
    def __init__[Ks](self, counts: Consumed[Mapping[T, C]], /, *, _one: C = 1, **names: Ks) -> None:
        self._count_mapping(counts, 1)
        self._count_names(names, 1)

    @overload
    def __init__[Ks](self, items: Consumed[Iterable[T]], /, *, _one: C = 1, **names: Ks) -> None:
        self._count_items(items, 1)
        self._count_names(names, 1)

    def __delitem__(self, key: Sought[T]) -> None:
        self.pop(key, 0)

    @inline
    def _count(self, key: T, amount: C) -> None:
        tag = _tag_of(key)
        entry = self._find(key, tag)
        if entry >= 0:
            self._values.set(entry, self._values.get(entry) + amount)
        else:
            self._append(key, tag, amount)

    def _count_items(self, items: Iterable[T], sign: int) -> None:
        for item in items:
            self._count(item, sign)

    def _count_mapping(self, counts: Mapping[T, C], sign: int) -> None:
        if has_attribute(counts, "_usable"):
            if self._length == 0 and sign > 0:
                self._make_room_for(counts)
        for key, count in counts.items():
            self._count(key, sign * count)

    @inline
    def _count_names[Ks](self, names: Ks, sign: int) -> None:
        for pair in each(names):
            self._count(pair[0], sign * pair[1])

    def __missing__(self, key: Sought[T]) -> C:
        return 0

    @overload
    def update[Ks](self, /, **names: Ks) -> None:
        self._count_names(names, 1)

    @overload
    def update[Ks](self, counts: Consumed[Mapping[T, C]], /, **names: Ks) -> None:
        self._count_mapping(counts, 1)
        self._count_names(names, 1)

    @overload
    def update[Ks](self, items: Consumed[Iterable[T]], /, **names: Ks) -> None:
        self._count_items(items, 1)
        self._count_names(names, 1)

    @overload
    def subtract[Ks](self, /, **names: Ks) -> None:
        self._count_names(names, -1)

    @overload
    def subtract[Ks](self, counts: Mapping[T, C], /, **names: Ks) -> None:
        self._count_mapping(counts, -1)
        self._count_names(names, -1)

    @overload
    def subtract[Ks](self, items: Iterable[T], /, **names: Ks) -> None:
        self._count_items(items, -1)
        self._count_names(names, -1)

    def total(self) -> C:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[T, C]]:
        if n is not None and n == 1 and self._length != 0:
            return [max(self.items(), key=_count_of)]
        ranked = sorted(self.items(), key=_count_of, reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[T]:
        for key, count in self.items():
            if not isinstance(count, int):
                raise TypeError(f"'{type_name(count)}' object cannot be interpreted as an integer")
            for _ in range(count):
                yield key

    def copy(self) -> Counter[T, C]:
        made = Counter[T, C]()
        made._append_all(self)
        return made

    def __repr__(self) -> str:
        if self._length == 0:
            return type_name(self) + "()"
        return f"{type_name(self)}({dict[T, C](self.most_common())!r})"

    @overload
    def __eq__[D](self, other: Counter[T, D]) -> bool:
        return self.__le__(other) and other.__le__(self)

    @overload
    def __eq__[L, W](self, other: dict[L, W]) -> bool:
        return super().__eq__(other)

    def __le__[D](self, other: Counter[T, D]) -> bool:
        for key, count in self.items():
            if count > other[key]:
                return False
        for key, count in other.items():
            if count < self[key]:
                return False
        return True

    def __lt__[D](self, other: Counter[T, D]) -> bool:
        return self.__le__(other) and not other.__le__(self)

    def __ge__[D](self, other: Counter[T, D]) -> bool:
        return other.__le__(self)

    def __gt__[D](self, other: Counter[T, D]) -> bool:
        return other.__lt__(self)

    def _keep_positive(self) -> None:
        for entry in range(self._start, self._end):
            if self._tag_at(entry) >= 0 and self._values.get(entry) <= 0:
                self._remove(entry)

    def __iadd__(self, other: Mapping[T, C]) -> Self:
        for key, count in other.items():
            self._count(key, count)
        self._keep_positive()
        return self

    def __isub__(self, other: Mapping[T, C]) -> Self:
        self._count_mapping(other, -1)
        self._keep_positive()
        return self

    def __ior__(self, other: Mapping[T, C]) -> Self:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        self._keep_positive()
        return self

    def __iand__(self, other: Mapping[T, C]) -> Self:
        for key, count in self.items():
            self[key] = min(count, other[key])
        self._keep_positive()
        return self

    def _combined[D, F](self, other: Counter[T, D], combine: F) -> Counter[T, C | D]:
        made = Counter[T, C | D]()
        for key, count in self.items():
            total = combine(count, other[key])
            if total > 0:
                made[key] = total
        for key, count in other.items():
            if combine(0, count) > 0 and key not in self:
                made[key] = combine(0, count)
        return made

    def __add__[D](self, other: Counter[T, D]) -> Counter[T, C | D]:
        return self._combined(other, add)

    def __sub__[D](self, other: Counter[T, D]) -> Counter[T, C | D]:
        return self._combined(other, sub)

    @overload
    def __or__[D](self, other: Counter[T, D]) -> Counter[T, C | D]:
        return self._combined(other, max)

    @overload
    def __or__(self, other: dict[T, C]) -> dict[T, C]:
        if isinstance(other, Counter):
            return self._combined(other, max)
        return super().__or__(other)

    def __and__[D](self, other: Counter[T, D]) -> Counter[T, C | D]:
        return self._combined(other, min)

    def __pos__(self) -> Counter[T, C]:
        return self.__add__(Counter[T, C]())

    def __neg__(self) -> Counter[T, C]:
        return Counter[T, C]().__sub__(self)
