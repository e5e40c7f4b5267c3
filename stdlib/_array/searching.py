"""Sorting, and the functions that give positions. A nan is greater than every number."""

from _array.creation import arange, array, zeros
from _array.dtypes import common_type
from _array.elements import get, new_array, put, typed
from _array.elementwise import isnan
from _array.folding import reduced
from _array.formula import as_array, as_type, assign, packed
from _array.joining import column_stack, concatenate
from _array.ndarray import per_axis
from _array.nest import contiguous, copied
from _array.picking import masked_offsets
from _array.shaping import like, moved, ravel, reshaped
from _array.strided import Strided, add_axis, extent_of, extents_of, size_of
from _builtins.checks import raise_value_error
from _intrinsics import (
    ArrayLike,
    Auto,
    StaticFlag,
    blank,
    dtype_of,
    inline,
    is_complex,
    rank_of,
    ranked,
    unlikely,
    wrapping_add,
)
from postyp import Array

# Runs this short are sorted by insertion.
SHORT_RUN = 12


@inline
def _is_before[T](x: T, y: T) -> bool:
    if is_complex(T):
        return _is_before(x.imag, y.imag) if x.real == y.real else _is_before(x.real, y.real)
    else:
        return (x < y) | (y != y) & (x == x)


def _lanes[T](a: Array[T], axis: int) -> Array[T]:
    """Contiguous, with the axis last."""
    return typed(contiguous(a if axis == -1 and a._ndim > 0 else moved(a, axis, -1)), T)


def _lane_length(lanes: Strided) -> int:
    return extent_of(lanes, lanes._ndim - 1)


def _extreme_position[T](lanes: Array[T], start: int, length: int, is_greatest: bool) -> int:
    """The first nan, if there is one."""
    best, found = get(lanes, start), start
    for at in range(start, start + length if best == best else start):
        value = get(lanes, at)
        if unlikely(not (value <= best if is_greatest else value >= best)):
            best, found = value, at
            if value != value:
                break
    return found - start


def _extreme_positions[T](a: Array[T], axis: int, is_greatest: bool) -> Array[int]:
    lanes = _lanes(a, axis)
    length, extents = _lane_length(lanes), extents_of(a)
    if length == 0:
        _raise_empty(is_greatest)
    extents[axis] = 1
    made = new_array(int, extents)
    for lane in range(size_of(made)):
        put(made, lane, _extreme_position(lanes, lane * length, length, is_greatest))
    return made


def _raise_empty(is_greatest: bool) -> None:
    raise ValueError(f"attempt to get arg{'max' if is_greatest else 'min'} of an empty sequence")


def _find_extreme[A, X, D](a: A, axis: X, keepdims: D, is_greatest: bool) -> Auto:
    if axis is None:
        elements = packed(a, dtype_of(a))
        if size_of(elements) == 0:
            _raise_empty(is_greatest)
        found = _extreme_position(elements, 0, size_of(elements), is_greatest)
        if keepdims is None:
            return found
        else:
            return ranked(reshaped(array(found), [1] * elements._ndim), int, rank_of(a))
    else:
        return reduced(_extreme_positions(as_array(a), axis, is_greatest), a, axis, keepdims)


def argmax[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    return _find_extreme(a, axis, keepdims, True)


def argmin[A, X, D](a: ArrayLike[A], axis: X = None, *, keepdims: StaticFlag[D] = None) -> Auto:
    return _find_extreme(a, axis, keepdims, False)


@inline
def _move[T, P](to: Array[T], to_places: P, at: int, keys: Array[T], places: P, old: int) -> None:
    put(to, at, get(keys, old))
    if places is not None:
        put(to_places, at, get(places, old))


def _insertion_sort[T, P](keys: Array[T], places: P, start: int, stop: int) -> None:
    for unsorted in range(start + 1, stop):
        key, at = get(keys, unsorted), unsorted
        place = None if places is None else get(places, at)
        while at > start and _is_before(key, get(keys, at - 1)):
            _move(keys, places, at, keys, places, at - 1)
            at -= 1
        put(keys, at, key)
        if places is not None:
            put(places, at, place)


def _merge_sort[T, P](
    keys: Array[T], places: P, spare: Array[T], spare_places: P, start: int, stop: int
) -> None:
    """Stable. The spare arrays start as copies; `places`, if any, move with the keys."""
    if stop - start <= SHORT_RUN:
        _insertion_sort(keys, places, start, stop)
        return
    middle = start + (stop - start >> 1)
    _merge_sort(spare, spare_places, keys, places, start, middle)
    _merge_sort(spare, spare_places, keys, places, middle, stop)
    left, right, at = start, middle, start
    while left < middle and right < stop:
        # Arithmetic in place of a branch, which random data would mispredict.
        takes_right = _is_before(get(spare, right), get(spare, left))
        _move(keys, places, at, spare, spare_places, right if takes_right else left)
        right = wrapping_add(right, int(takes_right))
        left = wrapping_add(left, int(not takes_right))
        at = wrapping_add(at, 1)
    for old in range(left, middle) if left < middle else range(right, stop):
        _move(keys, places, at, spare, spare_places, old)
        at += 1


def _sort_lanes[T, P](keys: Array[T], places: P) -> None:
    spare = typed(copied(keys), T)
    spare_places = None if places is None else typed(copied(places), int)
    length = _lane_length(keys)
    for start in range(0, size_of(keys), max(length, 1)):
        _merge_sort(keys, places, spare, spare_places, start, start + length)


def sort[A, X](
    a: ArrayLike[A], axis: X = -1, kind: str | None = None, *, stable: bool = True
) -> Auto:
    if axis is None:
        return sort(ravel(a))
    else:
        keys = typed(copied(moved(as_array(a), axis, -1)), dtype_of(a))
        _sort_lanes(keys, None)
        return like(contiguous(moved(keys, -1, axis)), a)


def sort_method[A](a: ArrayLike[A], axis: int = -1, kind: str | None = None) -> None:
    if not a._writable:
        raise_value_error("sort array is read-only")
    assign(a, sort(a, axis))


def argsort[A, X](
    a: ArrayLike[A], axis: X = -1, kind: str | None = None, *, stable: bool = True
) -> Auto:
    if axis is None:
        return argsort(ravel(a))
    else:
        keys = typed(copied(moved(as_array(a), axis, -1)), dtype_of(a))
        places = new_array(int, extents_of(keys))
        assign(places, arange(_lane_length(keys)))
        _sort_lanes(keys, places)
        return ranked(contiguous(moved(places, -1, axis)), int, rank_of(a))


def lexsort[S](keys: S) -> Auto:
    order = arange(len(keys[0]))
    for key in keys:
        order = order[argsort(ravel(key)[order])]
    return order


def searchsorted[A, V](a: ArrayLike[A], v: ArrayLike[V], side: str = "left") -> Auto:
    if side != "left" and side != "right":
        raise ValueError(f"search side must be 'left' or 'right' (got '{side}')")
    kind = common_type(as_array(a), as_array(v))
    keys, values = packed(a, kind), packed(v, kind)
    made, is_left = new_array(int, extents_of(values)), side == "left"
    for at in range(size_of(made)):
        value, low, high = get(values, at), 0, len(keys)
        while low < high:
            middle = low + high >> 1
            key = get(keys, middle)
            if _is_before(key, value) if is_left else not _is_before(value, key):
                low = middle + 1
            else:
                high = middle
        put(made, at, low)
    return get(made, 0) if rank_of(v) == 0 else ranked(made, int, rank_of(v))


def digitize[X, B](x: X, bins: B, right: bool = False) -> Auto:
    edges, side = ravel(bins), "left" if right else "right"
    if len(edges) > 1 and edges[0] > edges[-1]:
        return len(edges) - searchsorted(edges[::-1], x, side)
    return searchsorted(edges, x, side)


def flatnonzero[A](a: ArrayLike[A]) -> Auto:
    mask = ravel(as_type(a, bool))
    counter = blank(Strided)
    add_axis(counter, len(mask), 1)
    return ranked(masked_offsets(mask, counter), int, 1)


def _coordinate[I](axis: int, given: tuple[I, list[int]]) -> I:
    flat, extents = given
    for inner in extents[axis + 1 :]:
        flat = flat // inner
    return flat % extents[axis] if axis > 0 else flat


def nonzero[A](a: ArrayLike[A]) -> Auto:
    source = as_array(a)
    return per_axis(_coordinate, source, (flatnonzero(source), extents_of(source)))


def argwhere[A](a: ArrayLike[A]) -> Auto:
    return column_stack(nonzero(a))


def unravel_index[I, S](indices: I, shape: S) -> Auto:
    layout = zeros(shape, bool)
    if any(ravel((indices < 0) | (indices >= layout.size))):
        raise ValueError(f"index {indices} is out of bounds for array with size {layout.size}")
    return per_axis(_coordinate, layout, (indices, extents_of(layout)))


def unique[A, I, V, C](
    a: ArrayLike[A],
    return_index: StaticFlag[I] = None,
    return_inverse: StaticFlag[V] = None,
    return_counts: StaticFlag[C] = None,
) -> Auto:
    elements = ravel(a)
    order = None if return_index is None and return_inverse is None else argsort(elements)
    keys = sort(elements) if order is None else elements[order]
    is_first = ~zeros(len(keys), bool)
    is_first[1:] = (keys[1:] != keys[:-1]) & ~isnan(keys[:-1])
    results = (keys[is_first],)
    if return_index is not None:
        results = results + (order[is_first],)
    if return_inverse is not None:
        inverse = zeros(len(keys), int)
        inverse[order] = is_first.cumsum() - 1
        results = results + (ranked(reshaped(inverse, extents_of(as_array(a))), int, rank_of(a)),)
    if return_counts is not None:
        starts = concatenate((flatnonzero(is_first), [len(keys)]))
        results = results + (starts[1:] - starts[:-1],)
    return results[0] if len(results) == 1 else results


def isin[A, B](element: A, test_elements: B, *, invert: bool = False) -> Auto:
    known = sort(ravel(test_elements))
    is_found = searchsorted(known, element, "right") > searchsorted(known, element)
    return (is_found & ~isnan(as_array(element))) != invert


def bincount[X, W](x: X, /, weights: W = None, minlength: int = 0) -> Auto:
    values = as_array(x)
    if values._ndim != 1:
        raise_value_error("object too deep for desired array")
    if values.min(initial=0) < 0:
        raise_value_error("'list' argument must have no negative elements")
    length = max(int(values.max()) + 1 if len(values) > 0 else 0, minlength)
    made = zeros(length, int if weights is None else float)
    if weights is not None and len(weights) != len(values):
        raise_value_error("The weights and list don't have the same length.")
    for at in range(len(values)):
        made[values[at] + 0] += 1 if weights is None else weights[at]
    return made
