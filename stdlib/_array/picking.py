"""Subscripts with masks or arrays of indexes, which pick elements by their offsets."""

from typing import NoReturn

from _array.creation import array
from _array.elements import get, new_vector, put, typed
from _array.formula import as_type, packed
from _array.indexing import position, take_part, unnamed_axes
from _array.nest import (
    Nest,
    copied,
    fits_into,
    give_common_shape,
    stretched,
)
from _array.strided import (
    Strided,
    add_axes,
    checked_axis,
    extent_of,
    give_storage,
    may_overlap,
    raise_read_only,
    shape_text,
    size_of,
    stride_of,
    without_axes,
)
from _intrinsics import (
    ArrayLike,
    Auto,
    blank,
    cold,
    dtype_of,
    each,
    element_type,
    is_array,
    keep_alive,
    python_scalar,
    same_type,
    wrapping_add,
    wrapping_mul,
)
from _runtime.array import gather, scatter
from postyp import Array


def as_indices[A](indices: A) -> Array[int]:
    return as_type(indices, int)


def index_array[S](items: S) -> Auto:
    if same_type(element_type(S), element_type([])):
        return array(items, int)
    else:
        return array(items)


def _offsets_of(shape: Strided) -> Array[int]:
    """The offset of every element, in C's order."""
    offsets = new_vector(int, size_of(shape))
    nest, at = Nest([shape], shape, None), 0
    while nest.advance(1):
        start, step = nest.address(0) - shape._data, nest.stride(0, 0)
        for index in range(nest.extent(0)):
            put(offsets, at + index, start + index * step)
        at += nest.extent(0)
    return offsets


class Picks:
    """What a key selects: the axes that it leaves, and among them one list of offsets."""

    rest: Strided
    offsets: list[Strided]  # an `Array[int]` for each array in the key
    place: int  # how many of the other axes come first
    _has_mask: bool
    _parts: int
    _last_part: int

    def __init__(self, a: Strided) -> None:
        self.rest = without_axes(a)
        self.offsets = []
        self._last_part = -1

    def note_part(self, is_advanced: bool) -> None:
        """If anything stands between the arrays and ints of a key, their axes go first."""
        if is_advanced:
            if self._last_part < 0:
                self.place = self.rest._ndim
            elif self._last_part + 1 != self._parts:
                self.place = 0
            self._last_part = self._parts
        self._parts += 1

    def add_indices(self, indices: Array[int], a: Strided, axis: int) -> None:
        offsets = typed(copied(indices), int)
        extent, stride = extent_of(a, axis), stride_of(a, axis)
        for at in range(size_of(offsets)):
            put(offsets, at, wrapping_mul(position(get(offsets, at), extent, axis), stride))
        self.offsets.append(offsets)

    def add_mask(self, mask: Array[bool], a: Strided, axis: int) -> None:
        covered = without_axes(a)
        add_axes(covered, a, axis, axis + mask._ndim)
        for own in range(mask._ndim):
            if extent_of(mask, own) != extent_of(covered, own):
                _raise_bad_mask(axis + own, extent_of(covered, own), extent_of(mask, own))
        self.offsets.append(masked_offsets(mask, covered))
        self._has_mask = True

    def is_one_mask(self) -> bool:
        return self._has_mask and self._parts == 1 and self.rest._ndim == 0

    def combined(self) -> Array[int]:
        """The offsets of the arrays, broadcast and added."""
        total = typed(self.offsets[0], int)
        for other in self.offsets[1:]:
            if not give_common_shape(blank(Strided), self.offsets):
                _raise_bad_indices(self.offsets)
            total = total + typed(other, int)
        return packed(total, int)

    def give_shape(self, made: Strided, offsets: Strided) -> None:
        add_axes(made, self.rest, 0, self.place)
        add_axes(made, offsets, 0, offsets._ndim)
        add_axes(made, self.rest, self.place, self.rest._ndim)

    def runs(self, offsets: Array[int]) -> tuple[Array[int], Array[int]]:
        """Two lists of offsets. The elements are at each of the first plus each of the second."""
        before, after = without_axes(self.rest), without_axes(self.rest)
        add_axes(before, self.rest, 0, self.place)
        add_axes(after, self.rest, self.place, self.rest._ndim)
        outer = _offsets_of(before)
        if size_of(after) == 1:
            return outer, offsets
        count = size_of(offsets)
        starts = new_vector(int, size_of(outer) * count)
        for at in range(size_of(starts)):
            put(starts, at, get(outer, at // count) + get(offsets, at % count))
        return starts, _offsets_of(after)


def masked_offsets(mask: Array[bool], covered: Strided) -> Array[int]:
    """The offsets in `covered` of the elements where the mask, of the same shape, is true."""
    mask = packed(mask, bool)
    count = 0
    for at in range(size_of(mask)):
        count = wrapping_add(count, int(get(mask, at)))
    # One spare element lets the loop store without a branch.
    offsets = new_vector(int, count + 1)
    offsets._n0 = count
    nest, at, found = Nest([covered], covered, None), 0, 0
    while nest.advance(1):
        offset, step = nest.address(0) - covered._data, nest.stride(0, 0)
        for index in range(at, at + nest.extent(0)):
            put(offsets, found, offset)
            found = wrapping_add(found, int(get(mask, index)))
            offset = wrapping_add(offset, step)
        at += nest.extent(0)
    return offsets


@cold
def _raise_bad_mask(axis: int, extent: int, found: int) -> NoReturn:
    raise IndexError(
        f"boolean index did not match indexed array along axis {axis}; size of axis is {extent}"
        f" but size of corresponding boolean axis is {found}"
    )


@cold
def _raise_bad_indices(arrays: list[Strided]) -> NoReturn:
    raise IndexError(
        "shape mismatch: indexing arrays could not be broadcast together with shapes "
        + "".join([shape_text(indices) + " " for indices in arrays])
    )


def _picks[Ks](a: Strided, key: Ks) -> Picks:
    picks, unnamed, axis = Picks(a), unnamed_axes(a, key), 0
    for part in each(key):
        picks.note_part(is_array(part) or isinstance(part, int))
        if not is_array(part):
            axis = take_part(picks.rest, a, axis, part, unnamed)
        elif same_type(dtype_of(part), bool):
            picks.add_mask(part, a, axis)
            axis += part._ndim
        else:
            picks.add_indices(part, a, axis)
            axis += 1
    add_axes(picks.rest, a, axis, a._ndim)
    return picks


def _gathered(picks: Picks) -> Strided:
    offsets, made = picks.combined(), without_axes(picks.rest)
    picks.give_shape(made, offsets)
    give_storage(made)
    outer, inner = picks.runs(offsets)
    count, size = size_of(inner), made._itemsize
    for at in range(size_of(outer)):
        to = made._data + at * count * size
        gather(to, picks.rest._data + get(outer, at), inner._data, count, size)
    keep_alive((picks, inner))
    return made


def _scatter(picks: Picks, values: Strided) -> None:
    if not picks.rest._writable:
        raise_read_only()
    offsets, shape = picks.combined(), blank(Strided)
    picks.give_shape(shape, offsets)
    if not fits_into(values, shape):
        _raise_bad_values(values, shape, picks.is_one_mask())
    size = values._itemsize
    step = 0 if size_of(values) == 1 else size
    # A copy, since the values may be among the elements that are replaced.
    values = copied(values if step == 0 else stretched(values, shape))
    outer, inner = picks.runs(offsets)
    count = size_of(inner)
    for at in range(size_of(outer)):
        source = values._data + at * count * step
        scatter(picks.rest._data + get(outer, at), inner._data, source, step, count, size)
    keep_alive((picks, inner, values))


@cold
def _raise_bad_values(values: Strided, shape: Strided, is_one_mask: bool) -> NoReturn:
    if is_one_mask and values._ndim == 1:
        raise ValueError(
            f"NumPy boolean array indexing assignment cannot assign {values._n0} input values"
            f" to the {shape._n0} output values where the mask is true"
        )
    raise ValueError(
        f"shape mismatch: value array of shape {shape_text(values)} could not be broadcast"
        f" to indexing result of shape {shape_text(shape)}"
    )


def pick[T, Ks](a: ArrayLike[Array[T]], key: Ks) -> Array[T]:
    return typed(_gathered(_picks(a, key)), T)


def set_picked[T, Ks, V](a: ArrayLike[Array[T]], key: Ks, value: V) -> None:
    _scatter(_picks(a, key), as_type(value, T))


def taken(a: Strided, indices: Array[int], axis: int) -> Strided:
    """The array indexed on one axis."""
    axis = checked_axis(axis, a._ndim)
    picks = Picks(a)
    add_axes(picks.rest, a, 0, axis)
    picks.note_part(True)
    picks.add_indices(indices, a, axis)
    add_axes(picks.rest, a, axis + 1, a._ndim)
    return _gathered(picks)


@python_scalar
def shares_memory(a: ArrayLike[Strided], b: ArrayLike[Strided]) -> bool:
    if not may_overlap(a, b):
        return False
    unit = min(a._itemsize, b._itemsize)
    cells = {
        a._data + offset + part for offset in _offsets_of(a) for part in range(0, a._itemsize, unit)
    }
    return any(
        b._data + offset + part in cells
        for offset in _offsets_of(b)
        for part in range(0, b._itemsize, unit)
    )
