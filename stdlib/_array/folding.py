"""The loops of reductions. Floats are added in NumPy's order, so sums agree to the last bit."""

from _array import scalars
from _array.creation import as_extents
from _array.dtypes import cast, item_size, load, part_type, store
from _array.elements import new_header, read
from _array.formula import assign
from _array.nest import Nest, contiguous, copy_elements, memory_order
from _array.shaping import permuted, squeezed
from _array.strided import (
    Strided,
    add_axis,
    checked_axis,
    extent_of,
    give_storage,
    is_contiguous,
    same_view,
    set_axis,
    size_of,
)
from _builtins.checks import raise_value_error
from _intrinsics import (
    Auto,
    inline,
    is_complex,
    is_fixed_tuple,
    is_float,
    keep_alive,
    native,
    outlined,
    rank_of,
    ranked,
    same_type,
    type_of,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from postyp import Array, Float16, Float32

# NumPy adds this many elements in eight lanes, and halves anything longer.
LEAF = 128
# What is not evenly spaced it copies through a buffer of this many elements.
BUFFER = 8192


@inline
def _at[T, K](source: type[T], kind: type[K], start: int, index: int, step: int) -> K:
    return cast(load(T, start, wrapping_mul(index, step)), K)


@inline
def _lanes[T, K](source: type[T], kind: type[K], start: int, count: int, step: int) -> K:
    """`count` is a multiple of eight."""
    a, b = _at(T, K, start, 0, step), _at(T, K, start, 1, step)
    c, d = _at(T, K, start, 2, step), _at(T, K, start, 3, step)
    e, f = _at(T, K, start, 4, step), _at(T, K, start, 5, step)
    g, h = _at(T, K, start, 6, step), _at(T, K, start, 7, step)
    for _ in range(1, count >> 3):
        start = wrapping_add(start, wrapping_mul(8, step))
        a, b = a + _at(T, K, start, 0, step), b + _at(T, K, start, 1, step)
        c, d = c + _at(T, K, start, 2, step), d + _at(T, K, start, 3, step)
        e, f = e + _at(T, K, start, 4, step), f + _at(T, K, start, 5, step)
        g, h = g + _at(T, K, start, 6, step), h + _at(T, K, start, 7, step)
    return ((a + b) + (c + d)) + ((e + f) + (g + h))


def _pairwise[T, K](source: type[T], kind: type[K], start: int, count: int, step: int) -> K:
    if count > LEAF:
        half = count >> 4 << 3
        rest = _pairwise(T, K, start + half * step, count - half, step)
        return _pairwise(T, K, start, half, step) + rest
    whole = count & -8
    total = cast(-0.0, K) if whole == 0 else _lanes(T, K, start, whole, step)
    for index in range(whole, count):
        total += _at(T, K, start, index, step)
    return total


def _pairwise_part[T](kind: type[T], start: int, count: int, step: int) -> T:
    """Of the real or imaginary parts, which have four of the lanes each."""
    if count > LEAF // 2:
        half = count >> 3 << 2
        rest = _pairwise_part(T, start + half * step, count - half, step)
        return _pairwise_part(T, start, half, step) + rest
    whole = count & -4
    a = b = c = d = cast(-0.0, T)
    for index in range(0, whole, 4):
        a, b = a + _at(T, T, start, index, step), b + _at(T, T, start, index + 1, step)
        c, d = c + _at(T, T, start, index + 2, step), d + _at(T, T, start, index + 3, step)
    total = (a + b) + (c + d)
    for index in range(whole, count):
        total += _at(T, T, start, index, step)
    return total


@inline
def _in_turn[F, T, K](
    function: F, source: type[T], total: K, start: int, count: int, step: int
) -> K:
    for index in range(count):
        total = function(total, _at(T, K, start, index, step))
    return total


@inline
def _extreme[F, T](function: F, best: T, start: int, count: int, step: int) -> T:
    """Branches, where `function` would make each element wait for the one before."""
    is_greatest = same_type(type_of(function), type_of(scalars.maximum))
    for index in range(count if best == best else 0):
        value = _at(T, T, start, index, step)
        if unlikely(not (value <= best if is_greatest else value >= best)):
            best = value
            if value != value:
                break
    return best


@native
@outlined
def _fold[F, T, K](function: F, source: type[T], total: K, start: int, count: int, step: int) -> K:
    if same_type(type_of(function), type_of(scalars.add)) and is_complex(K) and same_type(T, K):
        real = _pairwise_part(part_type(K), start, count, step)
        return total + K(real, _pairwise_part(part_type(K), start + item_size(K) // 2, count, step))
    elif same_type(type_of(function), type_of(scalars.add)) and is_float(K):
        kind = Float32 if same_type(K, Float16) else K
        return cast(total + _pairwise(T, kind, start, count, step), K)
    elif is_float(K) and not same_type(type_of(function), type_of(scalars.multiply)):
        return _extreme(function, total, start, count, step)
    elif not is_float(K) and not is_complex(K) and step == item_size(T):
        return _in_turn(function, T, total, start, count, item_size(T))
    else:
        return _in_turn(function, T, total, start, count, step)


def fold_all[F, T, K](function: F, a: Array[T], total: K) -> K:
    if a._ndim == 1:
        total = _fold(function, T, total, a._data, a._n0, a._s0)
    elif is_contiguous(a):
        total = _fold(function, T, total, a._data, size_of(a), a._itemsize)
    else:
        runs = Runs(a)
        while runs.advance():
            total = _fold(function, T, total, runs.start, runs.count, runs.step)
    keep_alive(a)
    return total


class Runs:
    """The evenly spaced runs that NumPy's iterator would make of an array."""

    start: int
    count: int
    step: int

    _nest: Nest
    _buffer: Strided | None
    _taken: int
    _span: int  # no run goes past a multiple of this
    _most: int

    def __init__(self, a: Strided) -> None:
        order = memory_order([a], a._ndim)
        self._nest = Nest([a], a, order)
        if self._nest.extent(1) > 1 and 0 < self._nest.extent(0) <= BUFFER // 2:
            # Whole blocks of the inner levels, as many as the buffer holds.
            source = a if order is None else permuted(a, order[::-1])
            self._buffer = contiguous(source)
            block = self._nest.extent(0)
            level = 1
            while level + 1 < self._nest._depth and block * self._nest.extent(level) <= BUFFER:
                block *= self._nest.extent(level)
                level += 1
            self._span = block * self._nest.extent(level)
            self._most = BUFFER // block * block

    @outlined
    def advance(self) -> bool:
        buffer, nest = self._buffer, self._nest
        if buffer is None:
            is_left = nest.advance(1)
            self.start, self.count, self.step = nest.address(0), nest.extent(0), nest.stride(0, 0)
            return is_left
        self._taken += self.count
        if self._taken >= size_of(buffer):
            return False
        self.step = buffer._itemsize
        self.start = buffer._data + self._taken * self.step
        self.count = min(self._most, self._span - self._taken % self._span)
        return True


def axis_bits[X](a: Strided, axis: X) -> int:
    """One bit for each axis that an `axis` argument names."""
    if axis is None:
        return (1 << a._ndim) - 1
    elif rank_of(axis) == 0:
        return 1 << checked_axis(int(axis), a._ndim)
    else:
        bits = 0
        for own in as_extents(axis):
            if bits & axis_bits(a, own) != 0:
                raise_value_error("duplicate value in 'axis'")
            bits |= axis_bits(a, own)
        return bits


def count_along(a: Strided, axes: int) -> int:
    count = 1
    for axis in range(a._ndim):
        if axes >> axis & 1 != 0:
            count *= extent_of(a, axis)
    return count


def first_along(a: Strided, axes: int) -> Strided:
    made = same_view(a)
    for axis in range(a._ndim):
        if axes >> axis & 1 != 0:
            set_axis(made, axis, 1, 0)
    return made


def _reducing(made: Strided, a: Strided, axes: int) -> Nest:
    """Gives the result its storage, with one position on each reduced axis."""
    for axis in range(a._ndim):
        add_axis(made, 1 if axes >> axis & 1 != 0 else extent_of(a, axis), 0)
    order = memory_order([a], a._ndim)
    give_storage(made, order)
    return Nest([a, made], a, order)


@native
def _fold_into[F, T, K](function: F, source: type[T], kind: type[K], nest: Nest) -> None:
    while nest.advance(2):
        count, step, target_step = nest.extent(0), nest.stride(0, 0), nest.stride(0, 1)
        for row in range(nest.extent(1)):
            start = nest.address(0) + row * nest.stride(1, 0)
            target = nest.address(1) + row * nest.stride(1, 1)
            if target_step == 0:
                store(target, 0, _fold(function, T, load(K, target, 0), start, count, step))
                continue
            for index in range(count):
                offset = wrapping_mul(index, target_step)
                value = _at(T, K, start, index, step)
                store(target, offset, function(load(K, target, offset), value))


def fold_along[F, T, S, K](
    function: F, a: Array[T], axes: int, start: S, kind: type[K]
) -> Array[K]:
    """`start` is a number, or None for the first element."""
    made = new_header(K)
    nest = _reducing(made, a, axes)
    if start is None:
        copy_elements(made, first_along(a, axes))
    else:
        assign(made, start)
    _fold_into(function, T, K, nest)
    return made


def reduced[K, A, X, D](made: Array[K], a: A, axis: X, keepdims: D) -> Auto:
    """The result of a reduction, from one that has kept its axes."""
    if keepdims is not None:
        return ranked(made, K, rank_of(a))
    elif axis is None or rank_of(a) == (len(axis) if is_fixed_tuple(axis) else 1):
        return read(made, 0)
    else:
        made = squeezed(made, axis_bits(made, axis))
        return ranked(made, K, rank_of(a) - (len(axis) if is_fixed_tuple(axis) else 1))
