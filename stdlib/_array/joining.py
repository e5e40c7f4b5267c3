"""New arrays made of the parts of others: joining, splitting, repeating and padding."""

from _array.creation import shaped, arange, as_extents, full, zeros
from _array.elements import new_vector, put, typed
from _array.elementwise import clip, minimum, where
from _array.formula import as_array, as_type, assign
from _array.nest import copied, copy_elements, memory_order
from _array.picking import taken
from _array.shaping import (
    diagonal,
    diagonal_view,
    flattened,
    like,
    narrowed,
    ravel,
    reshaped,
    reversed_axes,
    broadcast_to,
    with_new_axis,
    with_rank_at_least,
)
from _array.strided import (
    Strided,
    add_axis,
    checked_axis,
    extent_of,
    extents_of,
    give_storage,
    have_same_shape,
    new_like,
    same_view,
    set_axis,
    stride_of,
    without_axes,
)
from _builtins.checks import raise_value_error
from _intrinsics import ArrayLike, Auto, dtype_of, is_union, map_each, rank_of, ranked, visit


def _part[X, K](x: X, kind: type[K]) -> Strided:
    return visit(x, Strided, _part, kind) if is_union(x) else as_type(x, K)


def _parts[S](arrays: S) -> list[Strided]:
    """The arrays, all of their common dtype."""
    return [_part(x, dtype_of(arrays)) for x in arrays]


def _joined(parts: list[Strided], axis: int) -> Strided:
    if not parts:
        raise_value_error("need at least one array to concatenate")
    first, total = parts[0], 0
    if first._ndim == 0:
        raise_value_error("zero-dimensional arrays cannot be concatenated")
    axis = checked_axis(axis, first._ndim)
    for at, part in enumerate(parts):
        _check_joinable(first, part, at, axis)
        total += extent_of(part, axis)
    made = same_view(first)
    set_axis(made, axis, total, 0)
    give_storage(made, memory_order(parts, made._ndim))
    start = 0
    for part in parts:
        copy_elements(narrowed(made, axis, start, extent_of(part, axis)), part)
        start += extent_of(part, axis)
    return made


def _check_joinable(first: Strided, part: Strided, at: int, axis: int) -> None:
    if part._ndim != first._ndim:
        raise ValueError(
            "all the input arrays must have same number of dimensions, but the array at index 0 has"
            f" {first._ndim} dimension(s) and the array at index {at} has {part._ndim} dimension(s)"
        )
    for other in range(first._ndim):
        if other != axis and extent_of(part, other) != extent_of(first, other):
            raise ValueError(
                "all the input array dimensions except for the concatenation axis must match"
                f" exactly, but along dimension {other}, the array at index 0 has size"
                f" {extent_of(first, other)} and the array at index {at} has size"
                f" {extent_of(part, other)}"
            )


def concatenate[S, X](arrays: S, /, axis: X = 0) -> Auto:
    if axis is None:
        made = _joined([flattened(part) for part in _parts(arrays)], 0)
        return ranked(made, dtype_of(arrays), 1)
    else:
        return ranked(_joined(_parts(arrays), axis), dtype_of(arrays), rank_of(arrays) - 1)


def _stacked(parts: list[Strided], axis: int) -> Strided:
    if not parts:
        raise_value_error("need at least one array to stack")
    for part in parts:
        if not have_same_shape(part, parts[0]):
            raise_value_error("all input arrays must have the same shape")
    return _joined([with_new_axis(part, axis) for part in parts], axis)


def stack[S](arrays: S, axis: int = 0) -> Auto:
    return like(_stacked(_parts(arrays), axis), arrays)


def _as_table[S](made: Strided, tup: S) -> Auto:
    return ranked(
        made, dtype_of(tup), 2 if rank_of(tup) == 1 or rank_of(tup) == 2 else rank_of(tup) - 1
    )


def vstack[S](tup: S) -> Auto:
    return _as_table(_joined([with_rank_at_least(part, 2) for part in _parts(tup)], 0), tup)


def hstack[S](tup: S) -> Auto:
    parts = [with_rank_at_least(part, 1) for part in _parts(tup)]
    made = _joined(parts, 1 if parts and parts[0]._ndim > 1 else 0)
    return ranked(made, dtype_of(tup), 1 if rank_of(tup) == 1 else rank_of(tup) - 1)


def column_stack[S](tup: S) -> Auto:
    columns = [
        part if part._ndim > 1 else reversed_axes(with_rank_at_least(part, 2))
        for part in _parts(tup)
    ]
    return _as_table(_joined(columns, 1), tup)


def dstack[S](tup: S) -> Auto:
    layers = [with_rank_at_least(part, 2) for part in _parts(tup)]
    made = _joined([part if part._ndim > 2 else with_new_axis(part, 2) for part in layers], 2)
    return ranked(
        made, dtype_of(tup), 3 if 0 < rank_of(tup) and rank_of(tup) < 4 else rank_of(tup) - 1
    )


def append[A, V, X](arr: A, values: V, axis: X = None) -> Auto:
    return concatenate((arr, values), axis)


def array_split[A, S](ary: A, indices_or_sections: S, axis: int = 0) -> Auto:
    a = as_array(ary)
    axis = checked_axis(axis, a._ndim)
    length = extent_of(a, axis)
    if rank_of(indices_or_sections) == 0:
        count = int(indices_or_sections)
        if count <= 0:
            raise_value_error("number sections must be larger than 0.")
        cuts = [at * (length // count) + min(at, length % count) for at in range(count + 1)]
    else:
        cuts = [0] + as_extents(indices_or_sections) + [length]
    spans = [range(length)[cuts[at] : cuts[at + 1]] for at in range(len(cuts) - 1)]
    return [like(narrowed(a, axis, span.start, len(span)), a) for span in spans]


def split[A, S](ary: A, indices_or_sections: S, axis: int = 0) -> Auto:
    if rank_of(indices_or_sections) == 0:
        if as_array(ary).shape[axis] % indices_or_sections != 0:
            raise_value_error("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def vsplit[A, S](ary: A, indices_or_sections: S) -> Auto:
    return split(ary, indices_or_sections, 0)


def hsplit[A, S](ary: A, indices_or_sections: S) -> Auto:
    return split(ary, indices_or_sections, 1 if as_array(ary)._ndim > 1 else 0)


def _rolled(a: Strided, shift: int, axis: int) -> Strided:
    axis = checked_axis(axis, a._ndim)
    length = extent_of(a, axis)
    tail = shift % length if length > 0 else 0
    return _joined(
        [narrowed(a, axis, length - tail, tail), narrowed(a, axis, 0, length - tail)], axis
    )


def roll[A, S, X](a: ArrayLike[A], shift: S, axis: X = None) -> Auto:
    made: Strided = as_array(a)
    shifts = as_extents(shift)
    if axis is None:
        return like(reshaped(_rolled(flattened(made), sum(shifts), 0), extents_of(made)), a)
    else:
        axes = as_extents(axis)
        if len(axes) != len(shifts) and len(axes) != 1 and len(shifts) != 1:
            raise_value_error("shape mismatch: objects cannot be broadcast to a single shape")
        for at in range(max(len(axes), len(shifts))):
            made = _rolled(made, shifts[at % len(shifts)], axes[at % len(axes)])
        return like(made, a)


def _tiled(a: Strided, repeats: list[int]) -> Strided:
    a = with_rank_at_least(a, len(repeats))
    repeats = [1] * (a._ndim - len(repeats)) + repeats
    spread = without_axes(a)
    for axis, count in enumerate(repeats):
        add_axis(spread, count, 0)
        add_axis(spread, extent_of(a, axis), stride_of(a, axis))
    return reshaped(
        copied(spread), [count * extent_of(a, axis) for axis, count in enumerate(repeats)]
    )


def tile[X, S](A: X, reps: S) -> Auto:
    made = _tiled(as_array(A), as_extents(reps))
    return ranked(made, dtype_of(A), rank_of(A, shaped(made, bool, reps)))


def repeat[A, R, X](a: ArrayLike[A], repeats: R, axis: X = None) -> Auto:
    if axis is None:
        return repeat(ravel(a), repeats, 0)
    else:
        source = as_array(a)
        counts = broadcast_to(repeats, extent_of(source, checked_axis(axis, source._ndim)))
        if (counts < 0).any():
            raise_value_error("repeats may not contain negative values.")
        indices, at = new_vector(int, int(counts.sum())), 0
        for index in range(len(counts)):
            for _ in range(counts[index]):
                put(indices, at, index)
                at += 1
        return like(taken(source, indices, axis), a)


def take[A, I, X](a: ArrayLike[A], indices: I, axis: X = None) -> Auto:
    if axis is None:
        return ravel(a)[indices]
    else:
        made = taken(as_array(a), as_type(indices, int), axis)
        return ranked(made, dtype_of(a), rank_of(a) + rank_of(indices) - 1)


def delete[A, I, X](arr: A, obj: I, axis: X = None) -> Auto:
    if axis is None:
        return delete(ravel(arr), obj, 0)
    else:
        a = as_array(arr)
        is_kept = full(extent_of(a, checked_axis(axis, a._ndim)), True)
        is_kept[obj] = False
        return like(taken(a, arange(len(is_kept))[is_kept], axis), a)


def insert[A, V](arr: A, obj: int, values: V) -> Auto:
    a = ravel(arr)
    if not -len(a) <= obj <= len(a):
        raise IndexError(f"index {obj} is out of bounds for axis 0 with size {len(a)}")
    return concatenate((a[:obj], ravel(as_type(values, dtype_of(a))), a[obj:]))


def _padding_sources(length: int, before: int, after: int, mode: str) -> Auto:
    """For each position of the padded axis, the one that it is copied from."""
    positions = arange(-before, length + after)
    if mode == "edge" or length == 1:
        return clip(positions, 0, length - 1)
    if mode == "wrap":
        return positions % length
    if mode != "reflect" and mode != "symmetric":
        raise ValueError(f"mode '{mode}' is not supported")
    turn = 2 * length - (2 if mode == "reflect" else 1)
    positions %= turn if mode == "reflect" else turn + 1
    return minimum(positions, turn - positions)


def pad[A, W, V](array: A, pad_width: W, mode: str = "constant", *, constant_values: V = 0) -> Auto:
    made = as_array(array)
    widths = broadcast_to(pad_width, (made._ndim, 2))
    values = broadcast_to(constant_values, (made._ndim, 2))
    for axis in range(made._ndim):
        before, after, length = widths[axis, 0], widths[axis, 1], extent_of(made, axis)
        if before < 0 or after < 0:
            raise_value_error("index can't contain negative values")
        if mode == "constant":
            extents = extents_of(made)
            extents[axis] += before + after
            wider = new_like(made, extents)
            copy_elements(narrowed(wider, axis, before, length), made)
            assign(like(narrowed(wider, axis, 0, before), made), values[axis, 0])
            assign(like(narrowed(wider, axis, before + length, after), made), values[axis, 1])
        else:
            wider = taken(made, _padding_sources(length, before, after, mode), axis)
        made = like(wider, made)
    return made


def meshgrid[Xs](*xi: Xs, indexing: str = "xy") -> Auto:
    if indexing != "xy" and indexing != "ij":
        raise_value_error("Valid values for `indexing` are 'xy' and 'ij'.")
    vectors = map_each(ravel, xi)
    extents = [len(vector) for vector in vectors]
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[0], axes[1] = 1, 0
    return map_each(_grid, vectors, [extents[axis] for axis in axes], iter(axes), xi)


def _grid[A, I, Xs](vector: A, extents: list[int], axes: I, xi: Xs) -> Auto:
    spread, own = without_axes(vector), next(axes)
    for axis, extent in enumerate(extents):
        add_axis(spread, extent, vector._s0 if axis == own else 0)
    return ranked(copied(spread), dtype_of(vector), len(xi))


def diag[A](v: ArrayLike[A], k: int = 0) -> Auto:
    a = as_array(v)
    if a._ndim != 1 and a._ndim != 2:
        raise_value_error("Input must be 1- or 2-d.")
    if rank_of(a) == 2 or rank_of(a) < 0 and a._ndim == 2:
        return diagonal(a, k)
    made = zeros((len(a) + abs(k), len(a) + abs(k)), dtype_of(a))
    copy_elements(diagonal_view(made, k), a)
    return made


def fill_diagonal[A, V](a: ArrayLike[A], val: V) -> None:
    if a._ndim != 2:
        raise_value_error("array must be 2-d")
    assign(typed(diagonal_view(a, 0), dtype_of(a)), val)


def _diagonal_numbers(a: Strided) -> Auto:
    rows, columns = extent_of(a, max(a._ndim - 2, 0)), extent_of(a, a._ndim - 1)
    return arange(columns) - arange(rows)[:, None]


def triu[A](m: ArrayLike[A], k: int = 0) -> Auto:
    return where(_diagonal_numbers(as_array(m)) >= k, m, False)


def tril[A](m: ArrayLike[A], k: int = 0) -> Auto:
    return where(_diagonal_numbers(as_array(m)) <= k, m, False)


def copyto[A, V, W](dst: A, src: V, *, where: W = None) -> None:
    if where is None:
        assign(dst, src)
    else:
        mask = broadcast_to(where, dst.shape)
        dst[mask] = broadcast_to(src, dst.shape)[mask]


def fill[A, V](a: ArrayLike[A], value: V) -> None:
    assign(a, value)
