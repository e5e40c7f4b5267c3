"""Arrays. This file holds only the names that the compiler looks up; see docs/arrays.md."""

# ruff: noqa: F401

from _array import methods, ufunc_methods
from _array.creation import Borrowed, array, nested_list, tolist, widened_list
from _array.dtypes import dtype, promoted
from _array.elementwise import (
    add,
    astype,
    bitwise_and,
    bitwise_or,
    bitwise_xor,
    divide,
    equal,
    floor_divide,
    greater,
    greater_equal,
    invert,
    left_shift,
    less,
    less_equal,
    multiply,
    negative,
    not_equal,
    positive,
    power,
    remainder,
    right_shift,
    square,
    subtract,
)
from _array.formula import Formula, evaluate, old_value, strong, update
from _array.indexing import (
    Ellipsis,
    Slice,
    as_number,
    copy_item,
    element,
    extent_at,
    row,
    set_element,
    set_view,
    slice_part,
    view,
    with_shape,
)
from _array.linear import matmul
from _array.mathematics import sqrt
from _array.ndarray import ndarray, rows
from _array.picking import as_indices, index_array, pick, set_picked
from _array.scalars import floor_divide as element_floor_divide
from _array.scalars import invert as element_invert
from _array.scalars import left_shift as element_left_shift
from _array.scalars import negative as element_negative
from _array.scalars import remainder as element_remainder
from _array.scalars import right_shift as element_right_shift
from _numpy_scalars import ScalarMethods
