"""memoryview, both ways and without a copy."""

from __future__ import annotations

from _builtins.buffer import Buffer
from _intrinsics import outlined
from _runtime import python

from _python.any import Any
from _python.errors import required


def wrap_memoryview(view: memoryview) -> Any:
    layout = Buffer[int].filled(2, len(view))
    layout.set(1, view._stride)
    start = python.item_address(view._data) + view._start
    return required(
        python.export(view._copy(), start, view._format, view._itemsize, view._readonly, layout)
    )


@outlined
def unwrap_memoryview(value: Any) -> memoryview:
    source = required(python.new_memoryview(value))
    if int(source._field("ndim")) != 1:
        raise NotImplementedError("memoryview: only one dimension is supported")
    view = memoryview(b"").cast(str(source._field("format")))
    view._data = required(python.borrow(source))
    view._start = python.borrowed_address(view._data) - python.item_address(view._data)
    view._stride = int(source._field("strides").__getitem__(0))
    view._length = len(source)
    view._readonly = bool(source._field("readonly"))
    return view
