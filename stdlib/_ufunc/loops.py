"""The inner loops of ufuncs, as NumPy runs them.

Each reads 8-byte slots: the count, then for each operand its address, its step, and the extent and
stride of each core dimension. An operand is described by `(type, core)`, with an item in `core` for
each core dimension; here only the types of descriptions matter. `stored` has the dtype that each
operand has in memory, which a type signature may make other than the kernel's.
"""

from _array.dtypes import cast, item_size, load, store
from _array.formula import as_type, assign
from _array.strided import items_address, set_axis
from _builtins.buffer import Buffer
from _intrinsics import (
    Word,
    Auto,
    blank,
    dtype_of,
    each,
    for_each_index,
    inline,
    is_array,
    keep_alive,
    load_raw,
    map_each,
    native,
    rank_of,
    ranked,
    same_type,
    wrapping_add,
    wrapping_mul,
)
from _runtime import vectors
from postyp import Array

_FEWEST_PACKED = 8
_MOST_COPIED = 256
_SPARE_BYTES = 4096  # that many of the widest item


class Slots:
    _address: Word

    @inline
    def __init__(self, address: int) -> None:
        self._address = address

    @inline
    def next(self) -> int:
        value = load_raw(int, self._address, 0)
        self._address = wrapping_add(self._address, 8)
        return value


@inline
def _axis(_: int, slots: Slots) -> tuple[int, int]:
    return slots.next(), slots.next()


@inline
def _lanes[Ds, Ss](described: Ds, stored: Ss, slots: Slots) -> Auto:
    """`(type, stored dtype, address, step, axes)` for each operand."""
    if len(described) == 0:
        return ()
    else:
        kind, core = described[0]
        first = kind, stored[0], slots.next(), slots.next(), map_each(_axis, core, slots)
        return (first,) + _lanes(described[1:], stored[1:], slots)


@inline
def _strided[L](lane: L, index: int) -> Auto:
    return cast(load(lane[1], lane[2], wrapping_mul(index, lane[3])), lane[0])


@inline
def _packed[O](operand: O, index: int) -> Auto:
    kind, stored, start = operand
    return cast(load(stored, start, wrapping_mul(index, item_size(stored))), kind)


@for_each_index
def _store_results[K, Os, T](
    index: int, kernel: K, operands: Os, kind: type[T], start: int
) -> None:
    value = kernel(*map_each(_packed, operands, index))
    store(start, wrapping_mul(index, item_size(T)), cast(value, T))


def _span(start: int, step: int, size: int, count: int) -> tuple[int, int]:
    last = start + step * (count - 1)
    return min(start, last), max(start, last) + size


@inline
def _turns_are_independent[Ls, L](sources: Ls, target: L, count: int) -> bool:
    """In `reduce` and `accumulate`, a turn reads what the one before it wrote."""
    low, high = _span(target[2], target[3], item_size(target[1]), count)
    for _, stored, start, step, _ in each(sources):
        if start != target[2] or step != target[3] or step == 0:
            own_low, own_high = _span(start, step, item_size(stored), count)
            if own_low < high and low < own_high:
                return False
    return True


@inline
def _gathered[Ls](lanes: Ls, first: int, count: int, spare: int) -> Auto:
    """`(type, stored dtype, address)` for each operand. One that is not packed is copied."""
    if len(lanes) == 0:
        return ()
    else:
        kind, stored, start, step, _ = lanes[0]
        start, size = start + first * step, item_size(stored)
        if step != size:
            vectors.move(spare, size, start, step, count, size)
            start = spare
        return ((kind, stored, start),) + _gathered(lanes[1:], first, count, spare + _SPARE_BYTES)


@native
def elementwise_loop[K, Is, Os, Ss](
    address: Word, kernel: K, inputs: Is, outputs: Os, stored: Ss
) -> None:
    slots = Slots(address)
    count = slots.next()
    lanes = _lanes(inputs + outputs, stored, slots)
    sources, (_, kind, target, step, _) = lanes[:-1], lanes[-1]
    if count < _FEWEST_PACKED or not _turns_are_independent(sources, lanes[-1], count):
        for index in range(count):
            value = kernel(*map_each(_strided, sources, index))
            store(target, wrapping_mul(index, step), cast(value, kind))
        return
    most, room = count, 0
    for lane in each(lanes):
        if lane[3] != item_size(lane[1]):
            most, room = _MOST_COPIED, len(lanes) * _SPARE_BYTES // 8
    spare = Buffer[Word].allocate(room)
    size, results = item_size(kind), items_address(spare)
    for first in range(0, count, most):
        length, start = min(most, count - first), target + first * step
        operands = _gathered(sources, first, length, results + _SPARE_BYTES)
        _store_results(length, kernel, operands, kind, start if step == size else results)
        if step != size:
            vectors.move(start, step, results, size, length, size)
    keep_alive(spare)


@inline
def core_view[T, Xs](kind: type[T], start: int, axes: Xs, is_writable: bool) -> Auto:
    """An operand with no core dimension is an array of one element."""
    made = blank(Array[T])
    made._data = start
    made._itemsize = item_size(T)
    made._writable = is_writable
    if len(axes) == 0:
        made._ndim, made._n0, made._s0 = 1, 1, item_size(T)
        return ranked(made, T, 1)
    else:
        made._ndim = len(axes)
        made._n0, made._s0 = axes[0]
        if len(axes) > 1:
            made._n1, made._s1 = axes[1]
        if len(axes) > 2:
            for axis in range(2, len(axes)):
                set_axis(made, axis, *tuple(axes)[axis])
        return ranked(made, T, len(axes))


@inline
def _in_memory[L](lane: L, index: int, is_writable: bool) -> Auto:
    start = wrapping_add(lane[2], wrapping_mul(index, lane[3]))
    return core_view(lane[1], start, lane[4], is_writable)


@inline
def _operand[L](lane: L, index: int, is_writable: bool) -> Auto:
    if not is_array(lane[0]):
        return _strided(lane, index)
    elif same_type(dtype_of(lane[0]), lane[1]):
        return _in_memory(lane, index, is_writable)
    else:
        converted = as_type(_in_memory(lane, index, is_writable), dtype_of(lane[0]))
        return ranked(converted, dtype_of(lane[0]), rank_of(lane[0]))


@native
def general_loop[K, Is, Os, Ss](
    address: Word, kernel: K, inputs: Is, outputs: Os, stored: Ss
) -> None:
    slots = Slots(address)
    count = slots.next()
    sources = _lanes(inputs, stored, slots)
    targets = _lanes(outputs, stored[len(inputs) :], slots)
    for index in range(count):
        results = map_each(_operand, targets, index, True)
        kernel(*map_each(_operand, sources, index, False), *results)
        for lane, result in each(targets, results):
            if not same_type(dtype_of(result), lane[1]):
                assign(_in_memory(lane, index, True), result)
