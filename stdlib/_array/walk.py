"""Feeds an elementwise loop with blocks in which every operand is contiguous.

What is strided or broadcast is copied through a small buffer. An expression therefore needs only
one loop, of a form that a compiler can vectorise.
"""

from typing import NoReturn

from _array.nest import (
    Nest,
    check_assignable,
    copy_elements,
    fits_into,
    give_common_shape,
    memory_order,
    raise_unbroadcastable,
    copied,
)
from _array.strided import (
    Strided,
    give_storage,
    have_same_shape,
    is_contiguous,
    is_same_view,
    items_address,
    may_overlap,
    shape_text,
    size_of,
)
from _builtins.buffer import Buffer
from _intrinsics import blank, cold, outlined
from _runtime.array import copy_strided
from postyp import UInt64

# Elements in a buffered block, which keeps a few operands in the first-level cache.
BLOCK = 512
# Shorter rows than this are put together into one block.
SHORT_ROW = 24


class Walk:
    count: int  # of the elements in this block
    target: int  # where its results go

    _arrays: list[Strided]  # the operands, then the target
    _taken: int  # how many operands of this block have been asked for
    _reads_target: bool
    _true_target: Strided | None  # when results must wait until all operands have been read
    _nest: Nest | None  # None when one block covers everything
    _buffers: Buffer[UInt64] | None
    _most_rows: int
    _most_columns: int
    _row: int
    _column: int
    _rows: int
    _columns: int

    def __init__(self) -> None:
        self._arrays = list[Strided]._with_capacity(6)

    @outlined
    def add(self, operand: Strided) -> None:
        self._arrays.append(operand)

    @outlined
    def into_new(self, made: Strided) -> None:
        """Gives the header the shape of the result, and storage that lies as the operands' does."""
        if not give_common_shape(made, self._arrays):
            raise_unbroadcastable(self._arrays)
        order = memory_order(self._arrays, made._ndim)
        give_storage(made, order)
        self._start(made, order)

    @outlined
    def into(self, target: Strided, is_output: bool) -> None:
        """`is_output`: the target is that of `out=`, or of an operator in place."""
        shape = blank(Strided)
        if not give_common_shape(shape, self._arrays):
            raise_unbroadcastable(self._arrays)
        if not is_output:
            check_assignable(shape, target)
        elif not (target._writable and shape._ndim <= target._ndim and fits_into(shape, target)):
            _raise_bad_output(shape, target)
        self._reads_target = is_output
        for operand in self._arrays:
            if may_overlap(operand, target) and not is_same_view(operand, target):
                self._true_target = target
                target = copied(target, memory_order([target], target._ndim))
                break
        self._start(target, memory_order([target], target._ndim))

    def _start(self, target: Strided, order: list[int] | None) -> None:
        self._arrays.append(target)
        for a in self._arrays:
            if not (is_contiguous(a) and have_same_shape(a, target)):
                self._plan_blocks(Nest(self._arrays, target, order))
                return

    def _plan_blocks(self, nest: Nest) -> None:
        self._nest = nest
        length = max(nest.extent(0), 1)
        self._most_columns = length
        self._most_rows = min(nest.extent(1), BLOCK // length) if length < SHORT_ROW else 1
        for at in range(len(self._arrays)):
            if self._is_buffered(nest, at):
                self._most_columns = min(length, BLOCK)
                words = 2 * self._most_rows * self._most_columns
                self._buffers = Buffer[UInt64].allocate(words * len(self._arrays))
                return

    def _is_buffered(self, nest: Nest, at: int) -> bool:
        size = self._arrays[at]._itemsize
        if nest.stride(0, at) != size:
            return True
        return self._most_rows > 1 and nest.stride(1, at) != size * nest.extent(0)

    def _transfer(self, nest: Nest, at: int, reads: bool, writes: bool) -> int:
        """Returns the address of the block's contiguous elements."""
        row, step = nest.stride(1, at), nest.stride(0, at)
        start = nest.address(at) + self._row * row + self._column * step
        buffers = self._buffers
        if buffers is None or not self._is_buffered(nest, at):
            return start
        size = self._arrays[at]._itemsize
        buffer = items_address(buffers) + 16 * self._most_rows * self._most_columns * at
        rows, columns = self._rows, self._columns
        if reads:
            copy_strided(buffer, columns * size, size, start, row, step, rows, columns, size)
        if writes:
            copy_strided(start, row, step, buffer, columns * size, size, rows, columns, size)
        return buffer

    @outlined
    def take_operand(self) -> int:
        """The address of the next operand in this block, in the order in which they were added."""
        at, nest = self._taken, self._nest
        self._taken += 1
        return self._arrays[at]._data if nest is None else self._transfer(nest, at, True, False)

    @outlined
    def advance(self) -> bool:
        """Finishes the block, if there is one, and moves to the next."""
        self._taken = 0
        target, nest = self._arrays[-1], self._nest
        if nest is None:
            self.count = size_of(target) if self.count == 0 else 0
            self.target = target._data
        else:
            self._next_block(nest)
        true_target = self._true_target
        if self.count == 0 and true_target is not None:
            copy_elements(true_target, target)
        return self.count != 0

    def _next_block(self, nest: Nest) -> None:
        last = len(self._arrays) - 1
        if self.count != 0:
            self._transfer(nest, last, False, True)
            self._column += self._columns
            if self._column == nest.extent(0):
                self._column = 0
                self._row += self._rows
        if self.count == 0 or self._row == nest.extent(1):
            self._row = 0
            if not nest.advance(2):
                self.count = 0
                return
        self._rows = min(self._most_rows, nest.extent(1) - self._row)
        self._columns = min(self._most_columns, nest.extent(0) - self._column)
        self.count = self._rows * self._columns
        self.target = self._transfer(nest, last, self._reads_target, False)


@cold
def _raise_bad_output(shape: Strided, target: Strided) -> NoReturn:
    if not target._writable:
        raise ValueError("output array is read-only")
    common = blank(Strided)
    if not give_common_shape(common, [target, shape]):
        raise_unbroadcastable([target, shape], shape_text(target) + " ")
    raise ValueError(
        f"non-broadcastable output operand with shape {shape_text(target)}"
        f" doesn't match the broadcast shape {shape_text(common)}"
    )
