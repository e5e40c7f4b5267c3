"""Comparing, searching and showing the items of containers.

The sequences here have `_length` and an unchecked `_get`. An item's own methods may change its
container, so the length is read again after each call to one.
"""

from typing import Iterable, NoReturn

from _intrinsics import (
    address,
    cold,
    has_order,
    has_threads,
    inline,
    is_reference,
    is_union,
    mixin,
    same_object,
    same_type,
    type_name,
    visit,
)
from _runtime.threads import thread_serial

from _builtins.indexing import clamp_index
from _builtins.text import StrBuilder


@inline
def same_item[A, B](left: A, right: B) -> bool:
    """Equality inside a container, where an object always equals itself."""
    if not same_type(A, str) and not same_type(A, bytes) and same_object(left, right):
        return True
    if left == right:
        return True
    return False


# Items with no order often follow one that settles it, as in `(priority, task)`. So these four
# compile for such items, and fail only if they are reached.
@inline
def less[A, B](left: A, right: B) -> bool:
    if not has_order(left, right):
        raise_unordered("<", left, right)
    return left < right


@inline
def at_most[A, B](left: A, right: B) -> bool:
    if not has_order(left, right, "or equal"):
        raise_unordered("<=", left, right)
    return left <= right


@inline
def greater[A, B](left: A, right: B) -> bool:
    if not has_order(right, left):
        raise_unordered(">", left, right)
    return left > right


@inline
def at_least[A, B](left: A, right: B) -> bool:
    if not has_order(right, left, "or equal"):
        raise_unordered(">=", left, right)
    return left >= right


@inline
def items_ordered[A, B, F](left: A, right: B, order: F) -> bool:
    """`order` is one of the four above."""
    if is_union(A):
        return visit(left, bool, _ordered_before, right, order)
    elif is_union(B):
        return visit(right, bool, _ordered_after, left, order)
    else:
        return order(left, right)


def _ordered_before[A, B, F](left: A, right: B, order: F) -> bool:
    return items_ordered(left, right, order)


def _ordered_after[A, B, F](right: B, left: A, order: F) -> bool:
    return items_ordered(left, right, order)


# A key function may be typed as giving None, as in `max(counts, key=counts.get)`.
@inline
def key_less[K](left: K, right: K) -> bool:
    if left is None or right is None:
        raise_unordered("<", left, right)
    return bool(left < right)


@inline
def key_greater[K](left: K, right: K) -> bool:
    if left is None or right is None:
        raise_unordered(">", left, right)
    return bool(left > right)


@cold
def raise_unordered[A, B](operator: str, left: A, right: B) -> NoReturn:
    raise TypeError(
        f"'{operator}' not supported between instances of"
        f" '{type_name(left)}' and '{type_name(right)}'"
    )


def first_difference[A, B](left: A, right: B) -> int:
    """Where the items first differ, or -1 if one sequence ends before they do."""
    index = 0
    while index < left._length and index < right._length:
        if not same_item(left._get(index), right._get(index)):
            return index if index < left._length and index < right._length else -1
        index += 1
    return -1


def sequences_equal[A, B](left: A, right: B) -> bool:
    if left._length != right._length:
        return False
    return first_difference(left, right) < 0 and left._length == right._length


def sequences_ordered[A, B, F](left: A, right: B, order: F) -> bool:
    index = first_difference(left, right)
    if index < 0:
        return order(left._length, right._length)
    return items_ordered(left._get(index), right._get(index), order)


@mixin
class SequenceSearch:
    def _find[V](self, value: V, start: int, stop: int) -> int:
        index = start
        while index < stop and index < self._length:
            if same_item(self._get(index), value):
                return index
            index += 1
        return -1

    def _find_between[V](self, value: V, start: int, stop: int) -> int:
        """As `_find`, with bounds that may count from the end."""
        first = clamp_index(start, self._length, 0, self._length)
        return self._find(value, first, stop + self._length if stop < 0 else stop)

    def __contains__[V](self, value: V) -> bool:
        return self._find(value, 0, 0x7FFFFFFFFFFFFFFF) >= 0

    def count[V](self, value: V, /) -> int:
        found = 0
        index = 0
        while index < self._length:
            if same_item(self._get(index), value):
                found += 1
            index += 1
        return found


def show_items[T](opening: str, items: Iterable[T], closing: str) -> str:
    text = StrBuilder()
    text.add(opening)
    separator = ""
    for item in items:
        text.add(separator)
        text.add(repr(item))
        separator = ", "
    text.add(closing)
    return text.finish()


class _Showing:
    """The containers whose repr is being made."""

    addresses: list[int]

    def __init__(self) -> None:
        self.addresses = list[int]()


_SHOWING = _Showing()


def show_once[C, T](container: C, item_kind: type[T], placeholder: str) -> str:
    """`container._show()`, or the placeholder where the container is met inside itself."""
    if not is_reference(T) or same_type(T, str):
        return container._show()
    addresses = _SHOWING.addresses
    key = address(container)
    if has_threads():
        key ^= (thread_serial() & 0xFFF) << 48
    if key in addresses:
        return placeholder
    addresses.append(key)
    try:
        return container._show()
    finally:
        if has_threads():
            addresses.remove(key)
        else:
            addresses.pop()
