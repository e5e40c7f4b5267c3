"""Products, permutations and combinations.

Each walks through rows of indexes, which it keeps in one list. A constant size of two or three
gives fixed tuples, which need no allocation.
"""

from typing import Iterable, Iterator, Literal, overload

from _builtins.interrupts import poll
from _builtins.checks import raise_value_error
from _intrinsics import Auto, element_type, map_each, named


def _product_rows(sizes: list[int]) -> Iterator[list[int]]:
    row = [0] * len(sizes)
    place = -1 if 0 in sizes else 0
    while place >= 0:
        poll()
        yield row
        place = len(row) - 1
        while place >= 0 and row[place] + 1 == sizes[place]:
            row[place] = 0
            place -= 1
        if place >= 0:
            row[place] += 1


def _rising_rows(count: int, size: int, gap: int) -> Iterator[list[int]]:
    """Rows in which each index is at least `gap` above the one before."""
    if size != 0 and (size - 1) * gap >= count:
        return
    row = [place * gap for place in range(size)]
    while True:
        poll()
        yield row
        place = size - 1
        while place >= 0 and row[place] == count - 1 - (size - 1 - place) * gap:
            place -= 1
        if place < 0:
            return
        row[place] += 1
        for later in range(place + 1, size):
            row[later] = row[later - 1] + gap


def _distinct_rows(count: int, size: int) -> Iterator[list[int]]:
    """A depth-first search, in which -1 marks a place that has no index yet."""
    if size > count:
        return
    row = [-1] * size
    used = [False] * count
    place = 0
    while place >= 0:
        if place == size:
            poll()
            yield row
            place -= 1
            continue
        if row[place] >= 0:
            used[row[place]] = False
        index = row[place] + 1
        while index < count and used[index]:
            index += 1
        if index == count:
            row[place] = -1
            place -= 1
        else:
            row[place] = index
            used[index] = True
            place += 1


@named("permutations")
class _Permutations:
    """This and the next two only name the generators below."""


@named("combinations")
class _Combinations:
    pass


@named("combinations_with_replacement")
class _Multisets:
    pass


@named
def _pairs[K, T](kind: type[K], pool: list[T], rows: Iterable[list[int]]) -> Iterator[tuple[T, T]]:
    for row in rows:
        yield pool._get(row._get(0)), pool._get(row._get(1))


@named
def _triples[K, T](
    kind: type[K], pool: list[T], rows: Iterable[list[int]]
) -> Iterator[tuple[T, T, T]]:
    for row in rows:
        yield pool._get(row._get(0)), pool._get(row._get(1)), pool._get(row._get(2))


@named
def _tuples[K, T](
    kind: type[K], pool: list[T], rows: Iterable[list[int]]
) -> Iterator[tuple[T, ...]]:
    for row in rows:
        made = tuple[T, ...]._allocate(len(row))
        for place in range(len(row)):
            made._set(place, pool._get(row._get(place)))
        yield made


def _checked_size(size: int) -> int:
    if size < 0:
        raise_value_error("r must be non-negative")
    return size


@overload
def permutations[T](iterable: Iterable[T], r: Literal[2]) -> Auto:
    pool = list[T](iterable)
    return _pairs(_Permutations, pool, _distinct_rows(len(pool), 2))


@overload
def permutations[T](iterable: Iterable[T], r: Literal[3]) -> Auto:
    pool = list[T](iterable)
    return _triples(_Permutations, pool, _distinct_rows(len(pool), 3))


@overload
def permutations[T](iterable: Iterable[T], r: int | None = None) -> Auto:
    pool = list[T](iterable)
    return _tuples(
        _Permutations, pool, _distinct_rows(len(pool), len(pool) if r is None else _checked_size(r))
    )


@overload
def combinations[T](iterable: Iterable[T], r: Literal[2]) -> Auto:
    pool = list[T](iterable)
    return _pairs(_Combinations, pool, _rising_rows(len(pool), 2, 1))


@overload
def combinations[T](iterable: Iterable[T], r: Literal[3]) -> Auto:
    pool = list[T](iterable)
    return _triples(_Combinations, pool, _rising_rows(len(pool), 3, 1))


@overload
def combinations[T](iterable: Iterable[T], r: int) -> Auto:
    pool = list[T](iterable)
    return _tuples(_Combinations, pool, _rising_rows(len(pool), _checked_size(r), 1))


@overload
def combinations_with_replacement[T](iterable: Iterable[T], r: Literal[2]) -> Auto:
    pool = list[T](iterable)
    return _pairs(_Multisets, pool, _rising_rows(len(pool), 2, 0))


@overload
def combinations_with_replacement[T](iterable: Iterable[T], r: Literal[3]) -> Auto:
    pool = list[T](iterable)
    return _triples(_Multisets, pool, _rising_rows(len(pool), 3, 0))


@overload
def combinations_with_replacement[T](iterable: Iterable[T], r: int) -> Auto:
    pool = list[T](iterable)
    return _tuples(_Multisets, pool, _rising_rows(len(pool), _checked_size(r), 0))


@overload
def product[A, B](first: Iterable[A], second: Iterable[B], /) -> Auto:
    return _product_of_two(list[A](first), list[B](second))


@overload
def product[Ts](*iterables: Ts) -> Auto:
    sizes: list[int] = []
    wheels = map_each(_wheel, iterables, sizes)
    return _fixed_product(wheels, sizes)


@overload
def product[Ts](*iterables: Ts, repeat: int) -> Auto:
    if repeat < 0:
        raise_value_error("repeat argument cannot be negative")
    pools = [list[element_type(element_type(Ts))](items) for items in iterables]
    return _repeated_product(pools * repeat)


@named("product")
def _product_of_two[A, B](first: list[A], second: list[B]) -> Iterator[tuple[A, B]]:
    for left in first:
        poll()
        for right in second:
            yield left, right


def _wheel[T](items: Iterable[T], sizes: list[int]) -> tuple[list[T], int]:
    """The items, and their place in a row."""
    pool = list[T](items)
    sizes.append(len(pool))
    return pool, len(sizes) - 1


def _showing[T](wheel: tuple[list[T], int], row: list[int]) -> T:
    return wheel[0]._get(row._get(wheel[1]))


@named("product")
def _fixed_product[Ws](wheels: Ws, sizes: list[int]) -> Auto:
    for row in _product_rows(sizes):
        yield map_each(_showing, wheels, row)


@named("product")
def _repeated_product[T](pools: list[list[T]]) -> Iterator[tuple[T, ...]]:
    for row in _product_rows([len(pool) for pool in pools]):
        made = tuple[T, ...]._allocate(len(row))
        for place in range(len(row)):
            made._set(place, pools._get(place)._get(row._get(place)))
        yield made
