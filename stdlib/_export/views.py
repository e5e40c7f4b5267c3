"""Arrays as C holds them. A `view` is the address of a `__pp_array`."""

from _array.foreign import as_declared, foreign_header
from _array.nest import copy_elements
from _array.strided import Strided, add_axis, extent_of, set_axis, same_view, size_of
from _builtins.checks import raise_no_memory, raise_value_error
from _intrinsics import dtype_of, each
from _runtime import library


def _rank(view: int) -> int:
    rank = library.view_rank(view)
    if rank < 0:
        raise_value_error("an array, its shape or its strides are NULL")
    return rank


def _read_axes(made: Strided, view: int) -> None:
    for axis in range(_rank(view)):
        add_axis(made, library.view_extent(view, axis), library.view_stride(view, axis))
    made._data = library.view_start(view)
    if made._data == 0 and size_of(made) != 0:
        raise_value_error("the data of an array is NULL")


def array_at[A](view: int, kind: type[A]) -> A:
    made = foreign_header(dtype_of(A), 0, None, True)
    _read_axes(made, view)
    return as_declared(made, A)


def core_at[A, Ns](view: int, kind: type[A], extents: Ns) -> A:
    """A kernel's operand, whose core dimensions the caller gives apart from it."""
    made = foreign_header(dtype_of(A), 0, None, True)
    _read_axes(made, view)
    if len(extents) == 0:
        fits = size_of(made) > 0
        made._ndim = 0
        add_axis(made, 1, made._itemsize)
    else:
        fits, axis = made._ndim == len(extents), 0
        for extent in each(extents):
            fits = fits and 0 <= extent <= extent_of(made, axis)
            if fits:
                set_axis(made, axis, extent, library.view_stride(view, axis))
            axis += 1
    if not fits:
        raise_value_error("an array is smaller than its core dimensions, or has another rank")
    return as_declared(made, A)


def new_view(a: Strided) -> int:
    """A copy in C's order, which the caller frees."""
    view = library.new_view(a._ndim, size_of(a) * a._itemsize)
    if view == 0:
        raise_no_memory()
    target, stride = same_view(a), a._itemsize
    for axis in range(a._ndim - 1, -1, -1):
        set_axis(target, axis, extent_of(a, axis), stride)
        library.set_view_axis(view, axis, extent_of(a, axis), stride)
        stride *= extent_of(a, axis)
    target._data = library.view_start(view)
    copy_elements(target, a)
    return view
