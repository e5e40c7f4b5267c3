"""`_struct`."""

from __future__ import annotations

from typing import Any

from _postc.calls import index as _index
from _postc_struct import Struct as _Struct
from _postc_struct import calcsize, error, pack, unpack, unpack_from  # noqa: F401


def _clearcache() -> None:
    """Nothing is cached."""


def pack_into(format: Any, buffer: Any, offset: Any, /, *values: Any) -> None:
    data, view, offset = pack(format, *values), memoryview(buffer), _index(offset)
    if view.readonly or not view.c_contiguous:
        raise TypeError(
            f"argument must be read-write bytes-like object, not {type(buffer).__name__}"
        )
    size, room = len(data), view.nbytes
    if offset < 0 < offset + size:
        raise error(f"no space to pack {size} bytes at offset {offset}")
    if offset < -room:
        raise error(f"offset {offset} out of range for {room}-byte buffer")
    start = offset + room * (offset < 0)
    if start + size > room:
        raise error(
            f"pack_into requires a buffer of at least {start + size} bytes for packing {size} "
            f"bytes at offset {start} (actual buffer size is {room})"
        )
    view.cast("B")[start : start + size] = data


def iter_unpack(format: Any, buffer: Any, /) -> Any:
    size, view = calcsize(format), memoryview(buffer)
    if size == 0:
        raise error("cannot iteratively unpack with a struct of length 0")
    if view.nbytes % size:
        raise error(f"iterative unpacking requires a buffer of a multiple of {size} bytes")
    return (unpack_from(format, view, start) for start in range(0, view.nbytes, size))


class Struct(_Struct):
    def pack_into(self, buffer: Any, offset: Any, /, *values: Any) -> None:
        pack_into(self.format, buffer, offset, *values)

    def iter_unpack(self, buffer: Any, /) -> Any:
        return iter_unpack(self.format, buffer)
