"""Arrays over memory that belongs to C or to a Python object.

To hand an array out, read `_data`, `_ndim`, `_itemsize`, `_writable` and `_owner`, and call
`extent_of` and `stride_of`. The address is good while the array or its owner is alive.
"""

from _array.dtypes import item_size, part_type
from _array.elements import new_header
from _array.indexing import with_shape
from _array.strided import Strided, extent_of, is_contiguous, size_of, stride_of
from _builtins.checks import raise_value_error
from _intrinsics import declared_layout, declared_shape, each, unchecked_cast
from postyp import Array


def foreign_header[T, O](kind: type[T], address: int, owner: O, writable: bool) -> Array[T]:
    """It has no axes yet: give it each with `add_axis`, then pass it to `as_declared`."""
    made = new_header(T)
    made._data = address
    made._owner = owner
    made._writable = writable
    return made


def as_declared[T, A](a: Array[T], kind: type[A]) -> A:
    """Raises `ValueError` unless the array is aligned and has the shape and layout of an `A`."""
    _check_axes(a, item_size(part_type(T)))
    if declared_shape(A) is not None:
        with_shape(a, declared_shape(A))
    layout = declared_layout(A)
    if isinstance(layout, str):
        if not is_contiguous(a, layout == "F"):
            raise_value_error(f"expected an array that is contiguous in {layout} order")
    elif layout is not None:
        axis = 0
        for stride in each(layout):
            if stride is not None:
                _check_stride(a, axis, stride)
            axis += 1
    return unchecked_cast(a, A)


def _check_axes(a: Strided, alignment: int) -> None:
    bits = a._data
    for axis in range(a._ndim):
        if extent_of(a, axis) < 0:
            raise_value_error("negative dimensions are not allowed")
        if extent_of(a, axis) > 1:
            bits |= stride_of(a, axis)
    if bits & (alignment - 1) != 0 and size_of(a) != 0:
        raise_value_error("the array's elements are not aligned")


def _check_stride(a: Strided, axis: int, stride: int) -> None:
    if extent_of(a, axis) > 1 and stride_of(a, axis) != stride:
        raise_value_error(f"expected a stride of {stride} on axis {axis}, not {stride_of(a, axis)}")
