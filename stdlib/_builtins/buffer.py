"""The storage under every container: a fixed number of unboxed items."""

from __future__ import annotations

from _intrinsics import (
    parametric,
    Word,
    copy_items,
    inline,
    is_reference,
    load_item,
    move_items,
    new_items,
    same_type,
    store_item,
    wrapping_add,
    zero,
)

from _builtins.checks import raise_no_memory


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
        return load_item(self, T, index)

    @inline
    @parametric
    def set(self, index: int, value: T) -> None:
        store_item(self, T, index, value)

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
        if is_reference(T):
            self.set(index, zero(T))

    @inline
    @parametric
    def copy_from(self, index: int, source: Buffer[T], start: int, count: int) -> None:
        """Copies items into unused slots."""
        copy_items(T, self, index, source, start, count)

    @inline
    @parametric
    def move_from(self, index: int, source: Buffer[T], start: int, count: int) -> None:
        """Moves items into slots that are unused or move too. Vacated slots become unused."""
        move_items(T, self, index, source, start, count)

    @parametric
    def resized(self, capacity: int, used: int) -> Buffer[T]:
        """A new buffer, to which the first `used` items have moved."""
        made = Buffer[T].allocate(capacity)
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
        if is_reference(T):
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
