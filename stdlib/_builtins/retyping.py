"""Gives a container that was made to hold anything the type of what it holds, in place.

Those who have it as a container of `Any` go on using it; see `Buffer`.
"""

from __future__ import annotations

from typing import overload

from _intrinsics import (
    blank,
    inline,
    is_exactly,
    is_never,
    observe,
    outlined,
    same_type,
    unchecked_cast,
    view,
)
from _runtime.text import swap_classes

from _builtins.any import Any, raise_unsuited
from _builtins.buffer import Buffer
from _builtins.checks import raise_type_error
from postyp import UInt8


@outlined
def retype[C, W](container: C, kind: type[W]) -> W:
    """An inlined caller may know what the container was made as, so the class is tested again."""
    if is_exactly(container, C):
        model = blank(W)
        _convert_items(container, model)
        observe(container, "retyped")
        observe(model, "retyped")
        swap_classes(unchecked_cast(container, Buffer[UInt8]), unchecked_cast(model, Buffer[UInt8]))
    elif not is_exactly(container, W):
        raise_type_error("this container already has a name with another type of item")
    return unchecked_cast(container, W)


@overload
def _convert_items[T, U](items: list[T], model: list[U]) -> None:
    data = Buffer[U].allocate(items._data._capacity)
    for at in range(items._length):
        _copy(data, items._data, at)
    items._data = view(data, Buffer[T])


@overload
def _convert_items[T, U](items: set[T], model: set[U]) -> None:
    if items._size != 0:
        keys = Buffer[U].allocate(items._size)
        for at in range(items._size):
            if items._tags.get(at) < 0:
                _copy(keys, items._keys, at)
        items._keys = view(keys, Buffer[T])


@overload
def _convert_items[K, V, L, W](table: dict[K, V], model: dict[L, W]) -> None:
    if table._capacity() != 0:
        # Neither changes until both are known to suit.
        keys = _column(table, table._keys, L)
        table._values = _column(table, table._values, W)
        table._keys = keys


def _column[D, T, U](table: D, column: Buffer[T], kind: type[U]) -> Buffer[T]:
    if same_type(T, U):
        return column
    else:
        made = Buffer[U].allocate(column._capacity)
        for entry in range(table._start, table._end):
            if table._tag_at(entry) >= 0:
                _copy(made, column, entry)
        return view(made, Buffer[T])


def _copy[T, U](target: Buffer[U], source: Buffer[T], at: int) -> None:
    target.set(at, as_item(source.get(at), U))


@inline
def as_item[U](value: Any, kind: type[U]) -> U:
    """A number is refused, not converted, since the container's other names would see that."""
    if is_never(U):
        raise_unsuited("this container is taken to stay empty, and cannot hold a ", value, "")
    elif same_type(U, int) or same_type(U, float):
        if not isinstance(value, U) or isinstance(value, bool):
            raise_unsuited("expected " + kind.__name__ + ", not ", value, "")
    return value
