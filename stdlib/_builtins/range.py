"""range. Where ints have 64 bits, distances wrap and are unsigned, so that any bounds are exact."""

from __future__ import annotations

from typing import overload

from _builtins.words import is_past_any_size
from _intrinsics import (
    bit_cast,
    exact_divide,
    exact_ints,
    inline,
    is_integer,
    named,
    raw_divide,
    same_type,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from postyp import UInt64

from _builtins.interrupts import poll
from _builtins.checks import raise_overflow_error, raise_index_error, raise_value_error
from _builtins.indexing import slice_bounds
from _builtins.iteration import contains
from _builtins.mixins import IteratorMethods


@inline
def _add(a: int, b: int) -> int:
    return a + b if exact_ints() else wrapping_add(a, b)


@inline
def _subtract(a: int, b: int) -> int:
    return a - b if exact_ints() else wrapping_sub(a, b)


@inline
def _multiply(a: int, b: int) -> int:
    return a * b if exact_ints() else wrapping_mul(a, b)


@inline
def _divide(distance: int, stride: int) -> int:
    if exact_ints():
        return exact_divide(distance, stride)
    return bit_cast(raw_divide(bit_cast(distance, UInt64), bit_cast(stride, UInt64)), int)


class range:
    _start: int
    _stop: int
    _step: int

    @overload
    @inline
    def __init__(self, stop: int, /) -> None:
        self._start = 0
        self._stop = stop
        self._step = 1

    @overload
    @inline
    def __init__(self, start: int, stop: int, step: int = 1, /) -> None:
        if unlikely(step == 0):
            raise_value_error("range() arg 3 must not be zero")
        self._start = start
        self._stop = stop
        self._step = step

    @property
    def start(self) -> int:
        return self._start

    @property
    def stop(self) -> int:
        return self._stop

    @property
    def step(self) -> int:
        return self._step

    @inline
    def _count(self) -> int:
        """The length, to be read as unsigned."""
        if not self.__bool__():
            return 0
        if self._step > 0:
            distance = _subtract(self._stop, self._start)
            stride = self._step
        else:
            distance = _subtract(self._start, self._stop)
            stride = _subtract(0, self._step)
        return _add(_divide(_subtract(distance, 1), stride), 1)

    @inline
    def _get(self, index: int) -> int:
        return _add(self._start, _multiply(index, self._step))

    def _position(self, value: int) -> int | None:
        if self._step > 0:
            if value < self._start or value >= self._stop:
                return None
            distance = _subtract(value, self._start)
            stride = self._step
        else:
            if value > self._start or value <= self._stop:
                return None
            distance = _subtract(self._start, value)
            stride = _subtract(0, self._step)
        position = _divide(distance, stride)
        return position if _multiply(position, stride) == distance else None

    def __len__(self) -> int:
        count = self._count()
        if count < 0 or is_past_any_size(count):
            raise_overflow_error("Python int too large to convert to C ssize_t")
        return count

    @inline
    def __bool__(self) -> bool:
        return self._start < self._stop if self._step > 0 else self._start > self._stop

    def __getitem__(self, index: int) -> int:
        count = self._count()
        position = _add(index, count) if index < 0 else index
        if not (0 <= position < count if exact_ints() else unsigned_less(position, count)):
            raise_index_error("range object index out of range")
        return self._get(position)

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> range:
        first, end, stride = slice_bounds(start, stop, step, self.__len__())
        return range(self._bound(first), self._bound(end), stride * self._step)

    def _bound(self, index: int) -> int:
        """`start + index * step`, where only the result has to fit."""
        if index < 0:
            return self._start - self._step
        return self._start if index == 0 else self._get(index - 1) + self._step

    @inline
    def __iter__(self) -> RangeIterator:
        return RangeIterator(self._start, self._step, self._count())

    @inline
    def __reversed__(self) -> RangeIterator:
        count = self._count()
        return RangeIterator(self._get(_subtract(count, 1)), _subtract(0, self._step), count)

    def __contains__[V](self, value: V) -> bool:
        if is_integer(value) and not same_type(value, UInt64):
            return self._position(int(value)) is not None
        else:
            return contains(self, value)

    def __eq__(self, other: range) -> bool:
        count = self._count()
        if count != other._count():
            return False
        if count == 0:
            return True
        return self._start == other._start and (count == 1 or self._step == other._step)

    def __hash__(self) -> int:
        count = self._count()
        if count == 0:
            return hash((0, None, None))
        if count == 1:
            return hash((1, self._start, None))
        return hash((count, self._start, self._step))

    def __repr__(self) -> str:
        if self._step == 1:
            return f"range({self._start}, {self._stop})"
        return f"range({self._start}, {self._stop}, {self._step})"

    def count[V](self, value: V, /) -> int:
        return 1 if self.__contains__(value) else 0

    def index[V](self, value: V, /) -> int:
        if is_integer(value):
            position = self._position(int(value))
            if position is None:
                raise_value_error(f"{value} is not in range")
            return position
        else:
            for index, item in enumerate(self):
                if item == value:
                    return index
            raise_value_error("sequence.index(x): x not in sequence")


@named("range_iterator")
class RangeIterator(IteratorMethods):
    """Counts the items down, so a loop has a known number of turns. A big count is never spent."""

    _value: int
    _step: int
    _remaining: int

    @inline
    def __init__(self, start: int, step: int, count: int) -> None:
        self._value = _subtract(start, step)
        self._step = step
        self._remaining = count

    @inline
    def __advance__(self) -> bool:
        if self._remaining == 0:
            return False
        poll()
        self._remaining = wrapping_sub(self._remaining, 1)
        self._value = _add(self._value, self._step)
        return True

    @inline
    def __current__(self) -> int:
        return self._value
