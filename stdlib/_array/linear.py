"""Products of vectors and matrices."""

from _array import scalars
from _array.dtypes import cast, item_size
from _array.elements import typed, new_header
from _array.elementwise import conjugate, multiply
from _array.creation import zeros, asarray
from _array.elementwise import astype
from _array.dtypes import promoted
from _array.formula import as_array, as_type, deliver
from _array.nest import Nest, contiguous, give_common_shape
from _array.shaping import moved, ravel, reshaped, with_new_axis
from _array.strided import (
    Strided,
    add_axes,
    add_axis,
    extent_of,
    extents_of,
    give_storage,
    shape_text,
    without_axes,
)
from _array.dtypes import load, store
from _builtins.checks import raise_value_error
from _intrinsics import (
    ArrayLike,
    Auto,
    blank,
    dtype_of,
    inline,
    keep_alive,
    native,
    outlined,
    rank_of,
    ranked,
    same_type,
    wrapping_add,
    wrapping_mul,
)
from _runtime.array import zero_bytes
from postyp import Array, Float16, Float32

SIGNATURE = "(n?,k),(k,m?)->(n?,m?)"
# The rows of the right matrix that are used for all of the left before the next; they stay cached.
PANEL = 64


@inline
def _plus[T](total: T, factor: T, source: int, offset: int) -> T:
    return scalars.add(total, scalars.multiply(factor, load(T, source, offset)))


@inline
def _term[T](total: T, x: int, x_step: int, y: int, y_step: int, index: int) -> T:
    return _plus(total, load(T, x, wrapping_mul(index, x_step)), y, wrapping_mul(index, y_step))


@native
@outlined
def _inner[T](kind: type[T], x: int, x_step: int, y: int, y_step: int, count: int) -> T:
    """Four sums at a time, so that each addition need not wait for the last."""
    a = b = c = d = cast(0, T)
    for group in range(count >> 2):
        index = wrapping_mul(group, 4)
        a = _term(a, x, x_step, y, y_step, index)
        b = _term(b, x, x_step, y, y_step, wrapping_add(index, 1))
        c = _term(c, x, x_step, y, y_step, wrapping_add(index, 2))
        d = _term(d, x, x_step, y, y_step, wrapping_add(index, 3))
    total = scalars.add(scalars.add(a, b), scalars.add(c, d))
    for index in range(count & -4, count):
        total = _term(total, x, x_step, y, y_step, index)
    return total


@native
@outlined
def _add_multiple[T](target: int, factor: T, source: int, count: int) -> None:
    for index in range(count):
        offset = wrapping_mul(index, item_size(T))
        store(target, offset, _plus(load(T, target, offset), factor, source, offset))


@native
@outlined
def _add_rows[T](
    kind: type[T],
    target: int,
    factors: int,
    step: int,
    sources: int,
    gap: int,
    rows: int,
    count: int,
) -> None:
    """Adds a multiple of each row to the target; four at a time, to load and store it less."""
    for row in range(0, rows & -4, 4):
        a, b = load(T, factors, row * step), load(T, factors, (row + 1) * step)
        c, d = load(T, factors, (row + 2) * step), load(T, factors, (row + 3) * step)
        first = sources + row * gap
        second, third, fourth = first + gap, first + 2 * gap, first + 3 * gap
        for index in range(count):
            at = wrapping_mul(index, item_size(T))
            total = _plus(_plus(load(T, target, at), a, first, at), b, second, at)
            store(target, at, _plus(_plus(total, c, third, at), d, fourth, at))
    for row in range(rows & -4, rows):
        _add_multiple(target, load(T, factors, row * step), sources + row * gap, count)


def _multiply_matrices[T](kind: type[T], target: int, left: Strided, right: Strided) -> None:
    rows, inner, columns, size = left._n0, left._n1, right._n1, item_size(T)
    if columns < 8:
        for row in range(rows):
            for column in range(columns):
                x, y = left._data + row * left._s0, right._data + column * right._s1
                total = _inner(T, x, left._s1, y, right._s0, inner)
                store(target, (row * columns + column) * size, total)
    else:
        if right._s1 != size:
            right = contiguous(right)
        zero_bytes(target, rows * columns * size)
        for first in range(0, inner, PANEL):
            for row in range(rows):
                factors = left._data + row * left._s0 + first * left._s1
                sources = right._data + first * right._s0
                _add_rows(
                    T,
                    target + row * columns * size,
                    factors,
                    left._s1,
                    sources,
                    right._s0,
                    min(PANEL, inner - first),
                    columns,
                )
    keep_alive((left, right))


def _split(a: Strided) -> tuple[Strided, Strided]:
    """The axes of the stack, and those of one matrix."""
    batch, matrix = without_axes(a), without_axes(a)
    add_axes(batch, a, 0, a._ndim - 2)
    add_axes(matrix, a, a._ndim - 2, a._ndim)
    return batch, matrix


def _matrix_product[T](a: Array[T], b: Array[T]) -> Strided:
    _check_core(a, b)
    left_batch, left = _split(with_new_axis(a, 0) if a._ndim == 1 else a)
    right_batch, right = _split(with_new_axis(b, 1) if b._ndim == 1 else b)
    made, batch = new_header(T), blank(Strided)
    if not give_common_shape(batch, [left_batch, right_batch]):
        shapes = f"{shape_text(a)} {shape_text(b)} "
        raise ValueError("operands could not be broadcast together with shapes " + shapes)
    add_axes(made, batch, 0, batch._ndim)
    if a._ndim > 1:
        add_axis(made, left._n0, 0)
    if b._ndim > 1:
        add_axis(made, right._n1, 0)
    give_storage(made)
    nest, target = Nest([left_batch, right_batch], batch, None), made._data
    while nest.advance(0):
        left._data, right._data = nest.address(0), nest.address(1)
        _multiply_matrices(T, target, left, right)
        target += left._n0 * right._n1 * made._itemsize
    return made


def _inner_extents(a: Strided, b: Strided) -> tuple[int, int]:
    return extent_of(a, a._ndim - 1), extent_of(b, max(b._ndim - 2, 0))


def _check_core(a: Strided, b: Strided) -> None:
    if a._ndim == 0 or b._ndim == 0:
        raise ValueError(
            f"matmul: Input operand {int(a._ndim != 0)} does not have enough dimensions"
            f" (has 0, gufunc core with signature {SIGNATURE} requires 1)"
        )
    left, right = _inner_extents(a, b)
    if left != right:
        raise ValueError(
            "matmul: Input operand 1 has a mismatch in its core dimension 0, with gufunc signature"
            f" {SIGNATURE} (size {right} is different from {left})"
        )


def _vector_product[T](a: Array[T], b: Array[T]) -> T:
    _check_core(a, b)
    total = _inner(T, a._data, a._s0, b._data, b._s0, a._n0)
    keep_alive((a, b))
    return total


def matmul[A, B, O](a: ArrayLike[A], b: ArrayLike[B], /, out: O = None) -> Auto:
    kind = promoted(dtype_of(a), dtype_of(b))
    if out is not None:
        return deliver(matmul(a, b), out)
    elif same_type(kind, Float16):
        return astype(matmul(asarray(a, Float32), b), Float16)
    elif rank_of(a) == 1 and rank_of(b) == 1:
        return _vector_product(as_type(a, kind), as_type(b, kind))
    else:
        made = _matrix_product(as_type(a, kind), as_type(b, kind))
        return ranked(made, kind, rank_of(a, b) - (1 if rank_of(a) == 1 or rank_of(b) == 1 else 0))


def _check_aligned(a: Strided, b: Strided) -> None:
    left, right = _inner_extents(a, b)
    if left != right:
        raise ValueError(
            f"shapes {shape_text(a)} and {shape_text(b)} not aligned:"
            f" {left} (dim {a._ndim - 1}) != {right} (dim {max(b._ndim - 2, 0)})"
        )


def dot[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    if rank_of(a) == 0 or rank_of(b) == 0:
        return multiply(a, b)
    else:
        left, right = as_array(a), as_array(b)
        if rank_of(a, b) < 0 and (left._ndim == 0 or right._ndim == 0):
            return multiply(left, right)
        _check_aligned(left, right)
        if (rank_of(b) < 0 or rank_of(b) > 2) and right._ndim > 2:
            columns = moved(right, -2, 0)
            flat = typed(reshaped(columns, [columns._n0, -1]), dtype_of(b))
            made = reshaped(matmul(left, flat), extents_of(left)[:-1] + extents_of(columns)[1:])
            return ranked(made, promoted(dtype_of(a), dtype_of(b)), rank_of(a) + rank_of(b) - 2)
        return matmul(left, right)


def vdot[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    return dot(conjugate(ravel(a)), ravel(b))


def inner[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    right = as_array(b)
    return dot(a, right if right._ndim < 2 else right.swapaxes(-1, -2))


def outer[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    return ravel(a)[:, None] * ravel(b)


def kron[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    left, right = as_array(a), as_array(b)
    if rank_of(a) == 1 and rank_of(b) == 1:
        return ravel(outer(left, right))
    else:
        blocks = left[:, None, :, None] * right[None, :, None, :]
        return blocks.reshape(left.shape[0] * right.shape[0], left.shape[1] * right.shape[1])


def cross[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    left, right = as_array(a), as_array(b)
    if left.shape[-1] != 3 or right.shape[-1] != 3:
        raise_value_error("incompatible dimensions for cross product\n(dimension must be 3)")
    ahead, behind = [1, 2, 0], [2, 0, 1]
    return left[..., ahead] * right[..., behind] - left[..., behind] * right[..., ahead]


def correlate[A, V](a: ArrayLike[A], v: ArrayLike[V], mode: str = "valid") -> Auto:
    return convolve(a, conjugate(ravel(v))[::-1], mode, True)


def convolve[A, V](
    a: ArrayLike[A], v: ArrayLike[V], mode: str = "full", _is_mirrored: bool = False
) -> Auto:
    kind = promoted(dtype_of(a), dtype_of(v))
    signal, taps = ravel(as_type(a, kind)), ravel(as_type(v, kind))
    if len(signal) == 0 or len(taps) == 0:
        raise ValueError(f"{'a' if len(signal) == 0 else 'v'} cannot be empty")
    is_swapped = len(taps) > len(signal)
    if is_swapped:
        signal, taps = taps, signal
    made, size = zeros(len(signal) + len(taps) - 1, kind), item_size(kind)
    for at in range(len(taps) - 1, -1, -1):
        _add_multiple(made._data + at * size, taps[at], signal._data, len(signal))
    keep_alive(signal)
    if mode == "same":
        start = len(taps) // 2 if _is_mirrored and is_swapped else (len(taps) - 1) // 2
        return made[start : start + len(signal)]
    if mode == "valid":
        return made[len(taps) - 1 : len(signal)]
    if mode != "full":
        raise ValueError(f"mode must be one of 'valid', 'same', or 'full' (got '{mode}')")
    return made
