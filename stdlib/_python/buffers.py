"""memoryview, both ways and without a copy."""

from __future__ import annotations

from _builtins.buffer import Buffer
from _builtins.bytearray import Lease
from _intrinsics import outlined
from _runtime import buffers, python
from postyp import UInt8

from _python.objects import PyObject
from _python.errors import required


class ForeignLease(Lease):
    view: buffers.View

    def __init__(self, view: buffers.View) -> None:
        self.view = view


def wrap_memoryview(view: memoryview) -> PyObject:
    start = python.item_address(view._data) + view._start
    memory = required(
        buffers.export(view._copy(), start, view._format, view._itemsize, 1, not view._readonly)
    )
    buffers.set_axis(memory, 0, len(view), view._stride)
    return required(python.new_memoryview(memory))


@outlined
def unwrap_memoryview(value: PyObject) -> memoryview:
    source = required(buffers.acquire(required(python.new_memoryview(value))))
    if buffers.rank(source) != 1:
        raise NotImplementedError("memoryview: only one dimension is supported")
    view = memoryview(b"").cast(buffers.format_of(source))
    # The view has no bytes of its own, and starts at an offset that reaches the object's.
    view._lease = ForeignLease(source)
    view._data = Buffer[UInt8].allocate(0)
    view._start = buffers.start(source) - python.item_address(view._data)
    view._stride = buffers.stride(source, 0)
    view._length = buffers.extent(source, 0)
    view._readonly = not buffers.is_writable(source)
    return view
