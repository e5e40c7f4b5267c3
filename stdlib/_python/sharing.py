"""A list, dict, set or bytearray that both sides have.

The native container is the truth. Its Python object sends each use here as a request; see
cpyext/src/shared.h. A Python container that gets a typed name hands its items over, and then does
the same.
"""

from __future__ import annotations

from typing import overload

from _builtins.bytearray import Lease
from _builtins.dict import _tag_of
from _builtins.set import _tag_of as _set_tag_of
from _intrinsics import (
    Word,
    address,
    function_address,
    inline,
    same_type,
    type_name,
    visit,
    zero,
)
from _runtime import python

from _python.errors import raise_in_caller, raise_python_error, required
from _python.objects import PyObject
from _python.proxies import ProxyOf, class_for
from _python.unwrapping import from_python, raise_subclass
from _python.wrapping import to_python

# The requests. A position in a dict or a set is an entry's number, which may be that of none.
SHOW = 0  # a list's `count` items at `index`; or the first entry from there, giving its position
SHOW_LAST = 1  # the last entry before `index`
FIND = 2  # the position of the key `first`
STORE = 3  # `first` in place of `count` items at `index`, none or one; or a key and its value
REPLACE = 4  # the same with the items of the tuple `first`
REMOVE = 5  # the entry at `index`
CLEAR = 6
RESIZE = 7  # to `index` bytes; with a `count`, it only tests that it could
LEASE = 8  # with a `count`, C has the address of the bytes, until this comes with none

# The `count` that shows an entry.
SHOW_KEY = 1
SHOW_VALUE = 2

ABSENT = -1
REFUSED = -2


class BytesHolder(ProxyOf[bytearray]):
    lease: Lease | None


@inline
def share[C](container: C) -> PyObject:
    """The container's one Python object."""
    known = python.sharer_of(address(container))
    return visit(container, PyObject, _new_sharer) if known is None else known


def _new_sharer[C](container: C) -> PyObject:
    made = _empty(container)
    if not _is_built_in(container):
        made = required(
            python.new_instance(class_for(container, made._type()), to_python(()), 0, None)
        )
    place = _start(made, container)
    if isinstance(container, list):
        # Some extensions read a list's array with no macro.
        _show_items(container, place, 0, container._length)
    return made


@inline
def _is_built_in[C](container: C) -> bool:
    """A `TypedDict` is too."""
    return same_type(container, _base_of(container)) or type_name(container) == "dict"


@overload
def _base_of[T](container: list[T]) -> list[T]:
    return container


@overload
def _base_of[K, V](container: dict[K, V]) -> dict[K, V]:
    return container


@overload
def _base_of[T](container: set[T]) -> set[T]:
    return container


@overload
def _base_of(container: bytearray) -> bytearray:
    return container


@inline
def _empty[C](container: C) -> PyObject:
    if isinstance(container, list):
        return required(python.new_list(0))
    elif isinstance(container, dict):
        return required(python.new_dict())
    elif isinstance(container, set):
        return required(python.new_set(None, False))
    else:
        return required(python.new_bytearray(container._data, 0))


def _start[C](sharer: PyObject, container: C) -> int:
    holder = BytesHolder(container) if same_type(C, bytearray) else ProxyOf[C](container)
    serve = function_address(_enter, holder, 0, 0, 0, 0, zero(PyObject), zero(PyObject))
    place = python.share(sharer, holder, serve)
    if place == 0:
        raise_python_error()
    return place


def _enter[H](
    holder: H,
    share: Word,
    request: Word,
    index: Word,
    count: Word,
    first: PyObject,
    second: PyObject,
) -> Word:
    """`first` and `second` are null where the request has none."""
    try:
        if same_type(H, BytesHolder):
            return _serve_bytes(holder, request, index, count)
        else:
            return _serve(holder.value, share, request, index, count, first, second)
    except BaseException as error:
        raise_in_caller(error)
        return REFUSED


@inline
def _as_item[T](value: PyObject, kind: type[T]) -> T:
    """The other side would see a number change its class."""
    if same_type(T, int) or same_type(T, float):
        found = python.exact_kind(value)
        if found == python.KIND_BOOL or found == python.KIND_INT and same_type(T, float):
            raise_subclass(value, kind.__name__)
    return from_python(value, kind)


def _show_items[T](items: list[T], share: int, start: int, count: int) -> None:
    # From the last, so that room is made once.
    for at in range(min(start + count, items._length) - 1, start - 1, -1):
        if same_type(T, float):
            python.show_float(share, at, items._get(at))
        else:
            python.show(share, at, to_python(items._get(at)))


@overload
def _serve[T](
    items: list[T], share: int, request: int, index: int, count: int, first: PyObject, _: PyObject
) -> int:
    if request == SHOW:
        _show_items(items, share, index, count)
        return 0
    added = list[T]()
    if request == REPLACE:
        for item in first.__iter__():
            added.append(_as_item(item, T))
    else:
        added.append(_as_item(first, T))
    items.__setslice__(index, index + count, None, added)
    return 0


@overload
def _serve[K, V](
    table: dict[K, V],
    share: int,
    request: int,
    index: int,
    count: int,
    first: PyObject,
    second: PyObject,
) -> int:
    if request == SHOW or request == SHOW_LAST:
        step = 1 if request == SHOW else -1
        entry = max(index, table._start) if request == SHOW else min(index, table._end) - 1
        while table._start <= entry < table._end:
            if table._tag_at(entry) >= 0:
                if count & SHOW_KEY:
                    python.show(share, 2 * entry, to_python(table._keys.get(entry)))
                if count & SHOW_VALUE:
                    python.show(share, 2 * entry + 1, to_python(table._values.get(entry)))
                return entry
            entry += step
        return ABSENT
    if request == FIND:
        try:
            return table._lookup(from_python(first, K))
        except (TypeError, OverflowError):
            pass
        for entry in range(table._start, table._end if _may_equal_another_type(first) else 0):
            if table._tag_at(entry) >= 0 and first._holds(python.EQUAL, table._keys.get(entry)):
                return entry
        return ABSENT
    if request == STORE:
        key = from_python(first, K)
        table._store(key, _tag_of(key), _as_item(second, V))
        return table._lookup(key)
    if request == REMOVE:
        table._remove(index)
    else:
        dict[K, V].clear(table)
    return 0


@overload
def _serve[T](
    keys: set[T], share: int, request: int, index: int, count: int, first: PyObject, _: PyObject
) -> int:
    if request == SHOW or request == SHOW_LAST:
        step = 1 if request == SHOW else -1
        at = index if request == SHOW else min(index, keys._size) - 1
        while 0 <= at < keys._size:
            if keys._tags.get(at) < 0:
                if count & SHOW_KEY:
                    python.show(share, 2 * at, to_python(keys._keys.get(at)))
                if count & SHOW_VALUE:
                    python.show(share, 2 * at + 1, python.none())
                return at
            at += step
        return ABSENT
    if request == FIND:
        try:
            return _slot_of(keys, from_python(first, T))
        except (TypeError, OverflowError):
            pass
        for at in range(keys._size if _may_equal_another_type(first) else 0):
            if keys._tags.get(at) < 0 and first._holds(python.EQUAL, keys._keys.get(at)):
                return at
        return ABSENT
    if request == STORE:
        key = from_python(first, T)
        keys._add(key)
        return _slot_of(keys, key)
    if request == REMOVE:
        keys._remove_at(index)
    else:
        keys._clear()
    return 0


def _slot_of[T](keys: set[T], key: T) -> int:
    return max(keys._probe(key, _set_tag_of(key)), ABSENT)


def _may_equal_another_type(key: PyObject) -> bool:
    """As `1.0` does an int."""
    kind = python.exact_kind(key)
    return kind != python.KIND_STR and kind != python.KIND_BYTES and kind != python.KIND_NONE


def _serve_bytes(holder: BytesHolder, request: int, size: int, count: int) -> int:
    array = holder.value
    if request == LEASE:
        holder.lease = array._lease() if count else None
    elif count:
        array._make_room(size)
    else:
        array._resize(size)
    return 0


def adopt[C](value: PyObject, kind: type[C]) -> C:
    """The native container for a Python one of the right class."""
    holder = python.proxy_of(value)
    if holder is not None:
        known = holder.take(kind)
        if known is not None:
            return known
        holder = None
        if not python.stop_sharing(value):
            raise TypeError(
                "this " + kind.__name__ + " already has a name with another type of item"
            )
    made = _handed_over(value, kind)
    _start(value, made)
    return made


@overload
def _handed_over[T](value: PyObject, kind: type[list[T]]) -> list[T]:
    stored = required(python.stored_items(value))
    items = list[T]._with_capacity(len(stored))
    for item in stored.__iter__():
        items.append(_as_item(item, T))
    return items


@overload
def _handed_over[T](value: PyObject, kind: type[set[T]]) -> set[T]:
    return set[T](_handed_over(value, list[T]))


@overload
def _handed_over[K, V](value: PyObject, kind: type[dict[K, V]]) -> dict[K, V]:
    table = dict[K, V]()
    for pair in required(python.stored_items(value)).__iter__():
        key = from_python(required(python.tuple_item(pair, 0)), K)
        table[key] = _as_item(required(python.tuple_item(pair, 1)), V)
    return table


@overload
def _handed_over(value: PyObject, kind: type[bytearray]) -> bytearray:
    return bytearray(required(python.to_bytes(value)))
