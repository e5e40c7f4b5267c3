"""The storage under every container: a fixed number of unboxed items.

A buffer whose type mentions `Any` is gradual: it may really hold items of another type, which are
converted as they pass. Where the program uses none so, each `visit` here has one case and no test.
"""

from __future__ import annotations

from _intrinsics import (
    parametric,
    Word,
    copy_items,
    inline,
    is_exactly,
    is_gradual,
    is_reference,
    load_item,
    move_items,
    new_items,
    same_type,
    store_item,
    unchecked_cast,
    visit,
    wrapping_add,
    zero,
)

from _builtins.checks import raise_no_memory
from _builtins.retyping import as_item


@inline
@parametric
def may_run_destructors[T](kind: type[T]) -> bool:
    if is_reference(T):
        return not same_type(T, str) and not same_type(T, bytes)
    else:
        return False


class Buffer[T]:
    """No bounds are checked. A dying buffer releases every slot, so unused ones must be zero."""

    _capacity: Word

    @staticmethod
    @parametric
    def allocate(count: int) -> Buffer[T]:
        """The slots are zero if `T` holds references, and undefined otherwise."""
        made = new_items(Buffer[T], T, count)
        if made is None:
            raise_no_memory()
        return made

    @staticmethod
    @parametric
    def filled(count: int, value: T) -> Buffer[T]:
        made = Buffer[T].allocate(count)
        made.fill(0, count, value)
        return made

    @inline
    @parametric
    def get(self, index: int) -> T:
        if is_gradual(self):
            return visit(self, T, _load, T, index)
        else:
            return load_item(self, T, index)

    @inline
    @parametric
    def set(self, index: int, value: T) -> None:
        if is_gradual(self):
            visit(self, None, _store, index, value)
        else:
            store_item(self, T, index, value)

    @inline
    @parametric
    def check(self, value: T) -> None:
        """Raises if `set` would."""
        if is_gradual(self):
            visit(self, None, _check, value)

    @inline
    @parametric
    def another(self, count: int) -> Buffer[T]:
        """As `allocate`, for the container that has this one."""
        if is_gradual(self):
            return visit(self, Buffer[T], _allocate, T, count)
        else:
            return Buffer[T].allocate(count)

    @inline
    @parametric
    def take(self, index: int) -> T:
        """Returns an item and leaves its slot unused."""
        value = self.get(index)
        self.forget(index)
        return value

    @inline
    @parametric
    def forget(self, index: int) -> None:
        if is_gradual(self):
            visit(self, None, _clear, index, wrapping_add(index, 1))
        elif is_reference(T):
            self.set(index, zero(T))

    @inline
    @parametric
    def copy_from(self, index: int, source: Buffer[T], start: int, count: int) -> None:
        """Copies items into unused slots."""
        if is_gradual(self):
            visit(self, None, _transfer, index, source, start, count, False)
        else:
            copy_items(T, self, index, source, start, count)

    @inline
    @parametric
    def move_from(self, index: int, source: Buffer[T], start: int, count: int) -> None:
        """Moves items into slots that are unused or move too. Vacated slots become unused."""
        if is_gradual(self):
            visit(self, None, _transfer, index, source, start, count, True)
        else:
            move_items(T, self, index, source, start, count)

    @parametric
    def resized(self, capacity: int, used: int) -> Buffer[T]:
        """A new buffer, to which the first `used` items have moved."""
        made = self.another(capacity)
        made.move_from(0, self, 0, used)
        return made

    @parametric
    def copied(self, used: int) -> Buffer[T]:
        """A buffer of the same size, with the first `used` items."""
        made = Buffer[T].allocate(self._capacity)
        made.copy_from(0, self, 0, used)
        return made

    @parametric
    def fill(self, start: int, stop: int, value: T) -> None:
        index = start
        while index < stop:
            self.set(index, value)
            index = wrapping_add(index, 1)

    @inline
    @parametric
    def clear(self, start: int, stop: int) -> None:
        if is_gradual(self):
            visit(self, None, _clear, start, stop)
        elif is_reference(T):
            self.fill(start, stop, zero(T))

    @parametric
    def reverse(self, start: int, stop: int) -> None:
        low = start
        high = wrapping_add(stop, -1)
        while low < high:
            held = self.get(low)
            self.set(low, self.get(high))
            self.set(high, held)
            low = wrapping_add(low, 1)
            high = wrapping_add(high, -1)


# In these, the first buffer has the type that it was made with.
@inline
def _converted[T, U](value: T, kind: type[U]) -> U:
    if same_type(T, U):
        return value
    else:
        return as_item(value, U)


@inline
def _load[T, U](buffer: Buffer[T], kind: type[U], index: int) -> U:
    return _converted(load_item(buffer, T, index), U)


@inline
def _store[T, U](buffer: Buffer[T], index: int, value: U) -> None:
    store_item(buffer, T, index, _converted(value, T))


def _check[T, U](buffer: Buffer[T], value: U) -> None:
    _converted(value, T)


def _allocate[T, U](buffer: Buffer[T], kind: type[U], count: int) -> Buffer[U]:
    return unchecked_cast(Buffer[T].allocate(count), Buffer[U])


def _clear[T](buffer: Buffer[T], start: int, stop: int) -> None:
    if is_reference(T):
        for index in range(start, stop):
            store_item(buffer, T, index, zero(T))


def _transfer[T, U](
    target: Buffer[T], index: int, source: Buffer[U], start: int, count: int, moves: bool
) -> None:
    if not is_exactly(source, Buffer[T]):
        for at in range(count):
            _store(target, index + at, source.take(start + at) if moves else source.get(start + at))
    elif moves:
        move_items(T, target, index, source, start, count)
    else:
        copy_items(T, target, index, source, start, count)
