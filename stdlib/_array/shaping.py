"""Views with other axes, and reshaping, which copies only when strides cannot do it."""

from typing import NoReturn

from _array.creation import as_extents, is_fortran, shaped
from _array.formula import as_array
from _array.nest import contiguous, copied, fits_into, stretched
from _array.strided import (
    Strided,
    add_axes,
    add_axis,
    checked_axis,
    extent_of,
    extents_text,
    may_overlap,
    same_view,
    set_axis,
    shape_text,
    size_of,
    stride_of,
    without_axes,
)
from _builtins.checks import raise_value_error
from _intrinsics import (
    ArrayLike,
    Auto,
    blank,
    cold,
    dtype_of,
    mul_overflows,
    python_scalar,
    rank_of,
    ranked,
)


def like[A](made: Strided, a: A) -> Auto:
    """The header, as an array with the dtype and rank of `a`."""
    return ranked(made, dtype_of(a), rank_of(a))


def permuted(a: Strided, axes: list[int]) -> Strided:
    if len(axes) != a._ndim:
        raise_value_error("axes don't match array")
    made, seen = without_axes(a), [False] * a._ndim
    for given in axes:
        axis = checked_axis(given, a._ndim)
        if seen[axis]:
            raise_value_error("repeated axis in transpose")
        seen[axis] = True
        add_axes(made, a, axis, axis + 1)
    return made


def reversed_axes(a: Strided) -> Strided:
    made = without_axes(a)
    for axis in range(a._ndim - 1, -1, -1):
        add_axes(made, a, axis, axis + 1)
    return made


def moved(a: Strided, source: int, destination: int) -> Strided:
    axes = list(range(a._ndim))
    axes.insert(checked_axis(destination, a._ndim), axes.pop(checked_axis(source, a._ndim)))
    return permuted(a, axes)


def narrowed(a: Strided, axis: int, start: int, count: int) -> Strided:
    made = same_view(a)
    made._data += start * stride_of(a, axis)
    set_axis(made, axis, count, stride_of(a, axis))
    return made


def with_new_axis(a: Strided, axis: int) -> Strided:
    axis = checked_axis(axis, a._ndim + 1)
    made = without_axes(a)
    add_axes(made, a, 0, axis)
    add_axis(made, 1, 0)
    add_axes(made, a, axis, a._ndim)
    return made


def with_rank_at_least(a: Strided, ndim: int) -> Strided:
    while a._ndim < ndim:
        a = with_new_axis(a, 0)
    return a


def _resolved(a: Strided, given: list[int]) -> list[int]:
    """The extents, with the unknown one worked out."""
    known, unknown = 1, -1
    for axis, extent in enumerate(given):
        if extent >= 0:
            if mul_overflows(known, extent):
                _raise_bad_shape(a, given)
            known *= extent
        elif unknown >= 0:
            raise_value_error("can only specify one unknown dimension")
        else:
            unknown = axis
    if known != size_of(a) if unknown < 0 else known == 0 or size_of(a) % known != 0:
        _raise_bad_shape(a, given)
    if unknown >= 0:
        given[unknown] = size_of(a) // known
    return given


@cold
def _raise_bad_shape(a: Strided, given: list[int]) -> NoReturn:
    # NumPy leaves out an unknown extent that comes first.
    shown = extents_text(given[1:] if len(given) > 1 and given[0] < 0 else given)
    shown = (shown.replace(",)", ")") if len(given) > 1 else shown).replace("-1", "newaxis")
    raise ValueError(f"cannot reshape array of size {size_of(a)} into shape {shown}")


def _restrided(a: Strided, extents: list[int]) -> Strided | None:
    """Each new axis must lie within a run of old axes that follow one another in memory."""
    made = without_axes(a)
    for extent in extents:
        add_axis(made, extent, a._itemsize)
    old, run, stride = a._ndim - 1, 1, a._itemsize
    for axis in range(made._ndim - 1 if size_of(a) != 0 else -1, -1, -1):
        extent = extents[axis]
        while run % extent != 0:
            if extent_of(a, old) != 1:
                if run == 1:
                    stride = stride_of(a, old)
                elif stride_of(a, old) != stride * run:
                    return None
                run *= extent_of(a, old)
            old -= 1
        set_axis(made, axis, extent, stride)
        run //= extent
        stride *= extent
    return made


def reshaped(a: ArrayLike[Strided], extents: list[int], fortran: bool = False) -> Strided:
    extents = _resolved(a, extents)
    if fortran:
        a, extents = reversed_axes(a), extents[::-1]
    made = _restrided(a, extents)
    if made is None:
        made = reshaped(copied(a), extents)
    return reversed_axes(made) if fortran else made


def flattened(a: Strided) -> Strided:
    """Contiguous, and a view if it can be."""
    a = contiguous(a)
    made = without_axes(a)
    add_axis(made, size_of(a), a._itemsize)
    return made


def reshape[A, S](a: ArrayLike[A], shape: S, order: str = "C") -> Auto:
    return shaped(reshaped(as_array(a), as_extents(shape), is_fortran(order)), dtype_of(a), shape)


def reshape_method[A, Ss](a: ArrayLike[A], *shape: Ss, order: str = "C") -> Auto:
    return reshape(a, shape[0] if len(shape) == 1 else shape, order)


def ravel[A](a: ArrayLike[A], order: str = "C") -> Auto:
    source = reversed_axes(as_array(a)) if is_fortran(order) else as_array(a)
    return ranked(flattened(source), dtype_of(a), 1)


def flatten[A](a: ArrayLike[A], order: str = "C") -> Auto:
    source = reversed_axes(a) if is_fortran(order) else a
    return ranked(flattened(copied(source)), dtype_of(a), 1)


def transpose[A, X](a: ArrayLike[A], axes: X = None) -> Auto:
    if axes is None:
        return like(reversed_axes(as_array(a)), a)
    else:
        return like(permuted(as_array(a), as_extents(axes)), a)


def transpose_method[A, Xs](a: ArrayLike[A], *axes: Xs) -> Auto:
    return transpose(a, None if len(axes) == 0 else axes[0] if len(axes) == 1 else axes)


def swapaxes[A](a: ArrayLike[A], axis1: int, axis2: int) -> Auto:
    first, second = checked_axis(axis1, a._ndim), checked_axis(axis2, a._ndim)
    axes = list(range(a._ndim))
    axes[first], axes[second] = second, first
    return like(permuted(a, axes), a)


def moveaxis[A](a: ArrayLike[A], source: int, destination: int) -> Auto:
    return like(moved(a, source, destination), a)


def expand_dims[A](a: ArrayLike[A], axis: int) -> Auto:
    return ranked(with_new_axis(as_array(a), axis), dtype_of(a), rank_of(a) + 1)


def squeezed(a: Strided, axes: int) -> Strided:
    """Without the axes whose bits are set."""
    made = without_axes(a)
    for axis in range(a._ndim):
        if axes >> axis & 1 == 0:
            add_axes(made, a, axis, axis + 1)
    return made


def squeeze[A, X](a: ArrayLike[A], axis: X = None) -> Auto:
    if axis is None:
        ones = sum([1 << own for own in range(a._ndim) if extent_of(a, own) == 1])
        return ranked(squeezed(a, ones), dtype_of(a), -1)
    else:
        own = checked_axis(axis, a._ndim)
        if extent_of(a, own) != 1:
            raise_value_error(
                "cannot select an axis to squeeze out which has size not equal to one"
            )
        return ranked(squeezed(a, 1 << own), dtype_of(a), rank_of(a) - 1)


def atleast_1d[A](a: ArrayLike[A]) -> Auto:
    made = with_rank_at_least(as_array(a), 1)
    return ranked(made, dtype_of(a), 1 if rank_of(a) == 0 else rank_of(a))


def atleast_2d[A](a: ArrayLike[A]) -> Auto:
    made = with_rank_at_least(as_array(a), 2)
    return ranked(made, dtype_of(a), 2 if rank_of(a) == 0 or rank_of(a) == 1 else rank_of(a))


def _flipped(a: Strided, axes: list[int]) -> Strided:
    made = same_view(a)
    for given in axes:
        axis = checked_axis(given, a._ndim)
        made._data += max(extent_of(a, axis) - 1, 0) * stride_of(a, axis)
        set_axis(made, axis, extent_of(a, axis), -stride_of(a, axis))
    return made


def flip[A, X](m: ArrayLike[A], axis: X = None) -> Auto:
    a = as_array(m)
    return like(_flipped(a, list(range(a._ndim)) if axis is None else as_extents(axis)), a)


def flipud[A](m: ArrayLike[A]) -> Auto:
    return flip(m, 0)


def fliplr[A](m: ArrayLike[A]) -> Auto:
    return flip(m, 1)


def rot90[A](m: ArrayLike[A], k: int = 1, axes: tuple[int, int] = (0, 1)) -> Auto:
    made = like(same_view(as_array(m)), m)
    for _ in range(k % 4):
        made = swapaxes(flip(made, axes[1]), axes[0], axes[1])
    return made


def broadcast_to[A, S](a: ArrayLike[A], shape: S) -> Auto:
    source, wanted = as_array(a), blank(Strided)
    for extent in as_extents(shape):
        add_axis(wanted, extent, 0)
    if source._ndim > wanted._ndim or not fits_into(source, wanted):
        raise ValueError(
            "operands could not be broadcast together with remapped shapes [original->remapped]:"
            f" {shape_text(source)}  and requested shape {shape_text(wanted)}"
        )
    made = stretched(source, wanted)
    made._writable = False
    return shaped(made, dtype_of(a), shape)


def diagonal_view(a: Strided, offset: int) -> Strided:
    if a._ndim < 2:
        raise_value_error("diag requires an array of at least two dimensions")
    row, column = max(-offset, 0), max(offset, 0)
    made = without_axes(a)
    add_axes(made, a, 2, a._ndim)
    add_axis(made, max(min(a._n0 - row, a._n1 - column), 0), a._s0 + a._s1)
    made._data += row * a._s0 + column * a._s1
    return made


def diagonal[A](a: ArrayLike[A], offset: int = 0) -> Auto:
    made = diagonal_view(as_array(a), offset)
    made._writable = False
    return ranked(made, dtype_of(a), rank_of(a) - 1)


def sliding_window_view[A, S](x: A, window_shape: S, axis: int | None = None) -> Auto:
    a, windows = as_array(x), as_extents(window_shape)
    axes = list(range(a._ndim)) if axis is None else [checked_axis(axis, a._ndim)]
    if len(axes) != len(windows):
        raise_value_error("`window_shape` must have a size for each axis")
    made = same_view(a)
    made._writable = False
    for own, window in zip(axes, windows):
        if not 0 <= window <= extent_of(a, own):
            raise_value_error("window shape cannot be larger than input array shape")
        set_axis(made, own, extent_of(a, own) - window + 1, stride_of(a, own))
        add_axis(made, window, stride_of(a, own))
    return ranked(made, dtype_of(a), rank_of(a) + rank_of(shaped(a, bool, window_shape)))


def view[A](a: ArrayLike[A]) -> Auto:
    return like(same_view(a), a)


@python_scalar
def shape[A](a: ArrayLike[A]) -> Auto:
    return as_array(a).shape


@python_scalar
def size[A](a: ArrayLike[A]) -> int:
    return size_of(as_array(a))


@python_scalar
def ndim[A](a: ArrayLike[A]) -> int:
    return as_array(a)._ndim


@python_scalar
def may_share_memory(a: ArrayLike[Strided], b: ArrayLike[Strided]) -> bool:
    return may_overlap(a, b)
