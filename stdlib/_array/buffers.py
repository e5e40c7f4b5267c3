"""Arrays and Python's buffer protocol, both ways and with no copy."""

from typing import NoReturn

from _array.dtypes import dtype_name, item_size, kind_order
from _array.foreign import as_declared, foreign_header
from _array.strided import Strided, add_axis, extent_of, stride_of
from _intrinsics import cold, dtype_of
from _python.objects import PyObject
from _python.errors import required
from _runtime import buffers


def _kind_of(code: str) -> int:
    """The `kind_order` of a format of `struct`'s; negative if it is no number's."""
    for kind, codes in enumerate(("?", "BHILQN", "bhilqn", "efd")):
        if len(code) == 1 and code in codes:
            return kind
    return 4 if code in ("Zf", "Zd") else -1


def _code_for(kind: int, size: int) -> str:
    if kind == 4:
        return "Zf" if size == 8 else "Zd"
    return ("?", "BH.I...Q", "bh.i...q", ".e.f...d")[kind][size - 1]


@cold
def _raise_other_dtype(view: buffers.View, wanted: str) -> NoReturn:
    code = buffers.format_of(view)
    found = f"format '{code}'"
    if _kind_of(code) > 0:
        family = ("uint", "int", "float", "complex")[_kind_of(code) - 1]
        found = family + str(8 * buffers.item_size(view))
    raise TypeError(f"expected an array of {wanted}, not of {found}")


def array_from_python[A](value: PyObject, kind: type[A]) -> A:
    dtype = dtype_of(A)
    view = required(buffers.acquire(value))
    if _kind_of(buffers.format_of(view)) != kind_order(dtype) or buffers.item_size(
        view
    ) != item_size(dtype):
        _raise_other_dtype(view, dtype_name(dtype))
    made = foreign_header(dtype, buffers.start(view), view, buffers.is_writable(view))
    for axis in range(buffers.rank(view)):
        add_axis(made, buffers.extent(view, axis), buffers.stride(view, axis))
    return as_declared(made, A)


def _exported(a: Strided, code: str) -> PyObject:
    made = required(buffers.export(a, a._data, code, a._itemsize, a._ndim, a._writable))
    for axis in range(a._ndim):
        buffers.set_axis(made, axis, extent_of(a, axis), stride_of(a, axis))
    return made


def array_to_python[A](a: A) -> PyObject:
    """An object whose only use is to lend the elements."""
    return _exported(a, _code_for(kind_order(dtype_of(A)), item_size(dtype_of(A))))
