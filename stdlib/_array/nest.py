"""Broadcasting, and the loops that visit the elements of several arrays together."""

from typing import NoReturn

from _array.strided import (
    Strided,
    add_axes,
    add_axis,
    byte_span,
    extent_of,
    give_storage,
    is_contiguous,
    is_same_view,
    may_overlap,
    raise_read_only,
    shape_text,
    stride_of,
    without_axes,
)
from _builtins.buffer import Buffer
from _intrinsics import Word, blank, cold, inline, keep_alive, outlined
from _runtime.array import copy_strided


@outlined
def broadcast_extent(a: Strided, axis: int, ndim: int) -> int:
    own = axis - ndim + a._ndim
    return 1 if own < 0 else a._extent(own)


@outlined
def broadcast_stride(a: Strided, axis: int, ndim: int) -> int:
    own = axis - ndim + a._ndim
    return 0 if own < 0 or extent_of(a, own) == 1 else stride_of(a, own)


def give_common_shape(made: Strided, arrays: list[Strided]) -> bool:
    """Adds the axes that the arrays broadcast to. Returns whether there are such."""
    ndim = 0
    for a in arrays:
        ndim = max(ndim, a._ndim)
    for axis in range(ndim):
        common = 1
        for a in arrays:
            extent = broadcast_extent(a, axis, ndim)
            if common == 1:
                common = extent
            elif extent != 1 and extent != common:
                return False
        add_axis(made, common, 0)
    return True


@cold
def raise_unbroadcastable(arrays: list[Strided], suffix: str = "") -> NoReturn:
    """Names the first operand that does not suit those before it."""
    before = arrays[0]
    for a in arrays:
        common = blank(Strided)
        if not give_common_shape(common, [before, a]):
            shapes = f"{shape_text(before)} {shape_text(a)} {suffix}"
            raise ValueError("operands could not be broadcast together with shapes " + shapes)
        before = common
    raise ValueError("operands could not be broadcast together")


def fits_into(source: Strided, target: Strided) -> bool:
    for own in range(source._ndim):
        extent = extent_of(source, own)
        if extent != 1 and extent != broadcast_extent(target, own, source._ndim):
            return False
    return True


def check_assignable(source: Strided, target: Strided) -> None:
    if not target._writable:
        raise_read_only()
    if not fits_into(source, target):
        _raise_unassignable(source, target)


@cold
def _raise_unassignable(source: Strided, target: Strided) -> NoReturn:
    shapes = f"{shape_text(source)} into shape {shape_text(target)}"
    raise ValueError("could not broadcast input array from shape " + shapes)


def _is_further_out(arrays: list[Strided], axis: int, other: int, ndim: int) -> int:
    """1 if every array that has both axes takes longer steps on `axis`; 0 if none has both."""
    verdict = 0
    for a in arrays:
        stride = abs(broadcast_stride(a, axis, ndim))
        other_stride = abs(broadcast_stride(a, other, ndim))
        if stride != 0 and other_stride != 0:
            if stride <= other_stride:
                return -1
            verdict = 1
    return verdict


def memory_order(arrays: list[Strided], ndim: int) -> list[int] | None:
    """The axes as they lie in memory, innermost first; None for C's order. NumPy calls it "K"."""
    if ndim < 2:
        return None
    order: list[int] = []
    for axis in range(ndim - 1, -1, -1):
        place = len(order)
        order.append(axis)
        for earlier in range(place - 1, -1, -1):
            verdict = _is_further_out(arrays, order[earlier], axis, ndim)
            if verdict < 0:
                break
            if verdict > 0:
                place = earlier
        for later in range(len(order) - 1, place, -1):
            order[later] = order[later - 1]
        order[place] = axis
    return order


class Nest:
    """Loops over a shape, with axes merged wherever every array allows. Level 0 is innermost.

    The caller runs the inner levels itself; there are always at least two.
    """

    _arrays: list[Strided]
    _depth: Word
    _pitch: Word
    # A row for the addresses, then one for each level: extent, position, a stride for each array.
    _cells: Buffer[Word]
    _is_started: bool

    def __init__(self, arrays: list[Strided], shape: Strided, order: list[int] | None) -> None:
        ndim = shape._ndim
        self._arrays = arrays
        self._pitch = len(arrays) + 2
        self._cells = Buffer[Word].filled((max(ndim, 2) + 1) * self._pitch, 0)
        for at in range(len(arrays)):
            self._cells.set(at, arrays[at]._data)
        for step in range(ndim):
            axis = ndim - 1 - step if order is None else order[step]
            if extent_of(shape, axis) != 1:
                self._add_level(extent_of(shape, axis), axis, ndim)
        while self._depth < 2:
            self._depth += 1
            self._cells.set(self._depth * self._pitch, 1)

    def _add_level(self, extent: int, axis: int, ndim: int) -> None:
        inner = self._depth - 1
        continues = inner >= 0
        row = (self._depth + 1) * self._pitch
        for at in range(len(self._arrays)):
            stride = broadcast_stride(self._arrays[at], axis, ndim)
            self._cells.set(row + 2 + at, stride)
            continues = continues and stride == self.stride(inner, at) * self.extent(inner)
        if continues:
            self._cells.set(row - self._pitch, self.extent(inner) * extent)
        else:
            self._cells.set(row, extent)
            self._depth += 1

    @inline
    def address(self, array: int) -> int:
        return self._cells.get(array)

    @inline
    def extent(self, level: int) -> int:
        return self._cells.get((level + 1) * self._pitch)

    @inline
    def stride(self, level: int, array: int) -> int:
        return self._cells.get((level + 1) * self._pitch + 2 + array)

    @outlined
    def advance(self, lowest: int) -> bool:
        """Moves to the first or the next position of the levels from `lowest` up."""
        if not self._is_started:
            self._is_started = True
            for level in range(self._depth):
                if self.extent(level) == 0:
                    return False
            return True
        for level in range(lowest, self._depth):
            cell = (level + 1) * self._pitch + 1
            position = self._cells.get(cell)
            steps = 1 if position + 1 < self.extent(level) else -position
            self._cells.set(cell, position + steps)
            for at in range(len(self._arrays)):
                self._cells.set(at, self.address(at) + steps * self.stride(level, at))
            if steps == 1:
                return True
        return False


def copy_elements(target: Strided, source: Strided) -> None:
    """The source broadcasts to the target, and does not overlap it."""
    size = target._itemsize
    if target._ndim == 1 and source._ndim <= 1:
        step = broadcast_stride(source, 0, 1)
        copy_strided(target._data, 0, target._s0, source._data, 0, step, 1, target._n0, size)
    else:
        arrays = [target, source]
        nest = Nest(arrays, target, memory_order(arrays, target._ndim))
        while nest.advance(2):
            to = nest.address(0), nest.stride(1, 0), nest.stride(0, 0)
            origin = nest.address(1), nest.stride(1, 1), nest.stride(0, 1)
            copy_strided(*to, *origin, nest.extent(1), nest.extent(0), size)
    keep_alive((target, source))


def copied(a: Strided, order: list[int] | None = None) -> Strided:
    made = without_axes(a)
    add_axes(made, a, 0, a._ndim)
    give_storage(made, order)
    copy_elements(made, a)
    return made


def contiguous(a: Strided) -> Strided:
    return a if is_contiguous(a) else copied(a)


def copy_into(target: Strided, source: Strided) -> None:
    """`target[...] = source`, for arrays of one dtype."""
    check_assignable(source, target)
    if not may_overlap(target, source):
        copy_elements(target, source)
    elif target._ndim == 1 and source._ndim == 1 and _have_other_steps(target, source):
        _copy_in_turn(target, source)
    elif not is_same_view(target, source):
        copy_elements(target, copied(source))


def _have_other_steps(target: Strided, source: Strided) -> bool:
    is_same_way = (target._s0 > 0) == (source._s0 > 0)
    return target._n0 == source._n0 and target._s0 != source._s0 and is_same_way


def _copy_in_turn(target: Strided, source: Strided) -> None:
    """In `a[::2] = a[:n]` NumPy only picks a direction, so it may read what it has written."""
    count, last = target._n0, target._n0 - 1
    to, to_step = byte_span(target)[0], abs(target._s0)
    origin, step = byte_span(source)[0], abs(source._s0)
    if origin < to < origin + count * step:
        to, origin, to_step, step = to + last * to_step, origin + last * step, -to_step, -step
    for index in range(count):
        if to + index * to_step != origin + index * step:
            copy_strided(
                to + index * to_step, 0, 0, origin + index * step, 0, 0, 1, 1, target._itemsize
            )
    keep_alive((target, source))


def stretched(a: Strided, shape: Strided) -> Strided:
    """A view of `a` with a shape that it broadcasts to."""
    made = without_axes(a)
    for axis in range(shape._ndim):
        add_axis(made, extent_of(shape, axis), broadcast_stride(a, axis, shape._ndim))
    return made
