"""The inner loops of ufuncs, as NumPy runs them.

Each reads 8-byte slots: the count, then for each operand its address, its step, and the extent and
stride of each core dimension. An operand is described by `(type, core)`, with an item in `core` for
each core dimension; here only the types of descriptions matter. `stored` has the dtype that each
operand has in memory, which a type signature may make other than the kernel's.
"""

from _array.dtypes import cast, item_size, load, store
from _array.formula import as_type, assign
from _array.strided import set_axis
from _intrinsics import (
    Auto,
    blank,
    dtype_of,
    each,
    inline,
    is_array,
    load_raw,
    map_each,
    native,
    rank_of,
    ranked,
    same_type,
    wrapping_add,
    wrapping_mul,
)
from postyp import Array


class Slots:
    _address: int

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
def _packed[L](lane: L, index: int) -> Auto:
    return cast(load(lane[1], lane[2], wrapping_mul(index, item_size(lane[1]))), lane[0])


@inline
def _are_packed[Ls](lanes: Ls) -> bool:
    for lane in each(lanes):
        if lane[3] != item_size(lane[1]):
            return False
    return True


@native
def elementwise_loop[K, Is, Os, Ss](
    address: int, kernel: K, inputs: Is, outputs: Os, stored: Ss
) -> None:
    slots = Slots(address)
    count = slots.next()
    lanes = _lanes(inputs + outputs, stored, slots)
    sources, (_, kind, target, step, _) = lanes[:-1], lanes[-1]
    if _are_packed(lanes):
        for index in range(count):
            value = kernel(*map_each(_packed, sources, index))
            store(target, wrapping_mul(index, item_size(kind)), cast(value, kind))
    else:
        for index in range(count):
            value = kernel(*map_each(_strided, sources, index))
            store(target, wrapping_mul(index, step), cast(value, kind))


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
    address: int, kernel: K, inputs: Is, outputs: Os, stored: Ss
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
