"""A stable merge sort that asks only `<`.

`keyed` is None to compare entries, or True to compare their first elements. A comparison that
raises leaves the entries incomplete, so callers sort a private copy.
"""

from _intrinsics import inline, is_reference, wrapping_add

from _builtins.buffer import Buffer
from _builtins.sequences import key_less


def sort_entries[E, M](entries: Buffer[E], count: int, keyed: M, reverse: bool) -> None:
    if count < 2:
        return
    # Reversing before and after keeps equal entries in their order.
    if reverse:
        entries.reverse(0, count)
    ordered = _order_first_run(entries, count, keyed)
    if count < 64:
        # The comparisons that CPython makes, which decide the result of a partial order.
        _binary_insertion(entries, ordered, count, keyed)
    elif ordered < count:
        _merge_sort(entries, Buffer[E].allocate(count >> 1), 0, count, ordered, keyed)
    if reverse:
        entries.reverse(0, count)


@inline
def _less[E, M](left: E, right: E, keyed: M) -> bool:
    if keyed is None:
        return bool(left < right)
    else:
        return key_less(left[0], right[0])


def _order_first_run[E, M](entries: Buffer[E], count: int, keyed: M) -> int:
    """Returns the length of the leading run, after reversing it if it strictly descends."""
    descending = _less(entries.get(1), entries.get(0), keyed)
    end = 2
    while end < count and _less(entries.get(end), entries.get(end - 1), keyed) == descending:
        end += 1
    if descending:
        entries.reverse(0, end)
    return end


def _binary_insertion[E, M](entries: Buffer[E], ordered: int, count: int, keyed: M) -> None:
    while ordered < count:
        entry = entries.take(ordered)
        low = 0
        high = ordered
        while low < high:
            middle = (low + high) >> 1
            if _less(entry, entries.get(middle), keyed):
                high = middle
            else:
                low = middle + 1
        entries.move_from(low + 1, entries, low, ordered - low)
        entries.set(low, entry)
        ordered += 1


def _linear_insertion[E, M](entries: Buffer[E], start: int, stop: int, keyed: M) -> None:
    ordered = start + 1
    while ordered < stop:
        entry = entries.get(ordered)
        hole = ordered
        while hole > start:
            before = entries.get(hole - 1)
            if not _less(entry, before, keyed):
                break
            entries.set(hole, before)
            hole -= 1
        entries.set(hole, entry)
        ordered += 1


def _merge_sort[E, M](
    entries: Buffer[E], spare: Buffer[E], start: int, stop: int, ordered: int, keyed: M
) -> None:
    """The entries before `ordered` are in order already."""
    if stop <= ordered:
        return
    if stop - start <= (4 if is_reference(E) else 12):
        _linear_insertion(entries, start, stop, keyed)
        return
    middle = (start + stop) >> 1
    _merge_sort(entries, spare, start, middle, ordered, keyed)
    _merge_sort(entries, spare, middle, stop, ordered, keyed)
    if _less(entries.get(middle), entries.get(middle - 1), keyed):
        _merge(entries, spare, start, middle, stop, keyed)


def _merge[E, M](
    entries: Buffer[E], spare: Buffer[E], start: int, middle: int, stop: int, keyed: M
) -> None:
    size = middle - start
    spare.move_from(0, entries, start, size)
    left = 0
    right = middle
    target = start
    while left < size and right < stop:
        first = spare.get(left)
        second = entries.get(right)
        swapped = _less(second, first, keyed)
        # Written as selections, which need no branch for numbers.
        entries.set(target, second if swapped else first)
        if swapped:
            entries.forget(right)
        else:
            spare.forget(left)
        step = 1 if swapped else 0
        right = wrapping_add(right, step)
        left = wrapping_add(left, step ^ 1)
        target = wrapping_add(target, 1)
    entries.move_from(target, spare, left, size - left)
