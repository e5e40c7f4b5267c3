"""What the modules that call the system share."""

from __future__ import annotations

import sys
from typing import Any

import _postc_streams
from _postc_system import block

EINTR = 4


def failure(code: int, *paths: Any) -> OSError:
    names = (paths[0], None, paths[1]) if len(paths) == 2 else paths
    # Windows's own code may be above the errno.
    return OSError(code & 0xFFFF, _postc_streams.error_text(code), *names)


def checked(result: int, *paths: Any) -> int:
    if result < 0:
        raise failure(-result, *paths)
    return result


def retried(call: Any, *args: Any) -> int:
    """The loop's own poll runs the handlers of signals."""
    while (result := call(*args)) == -EINTR:
        pass
    return int(result)


def words(*values: int) -> tuple[Any, memoryview[int]]:
    """A block for a primitive, and a view of its items."""
    made = block(8 * len(values))
    view = memoryview(made).cast("q")
    for index, value in enumerate(values):
        view[index] = value
    return made, view


def filled(data: Any) -> Any:
    """A block that starts as a copy."""
    data = memoryview(data).tobytes()
    made = block(len(data))
    memoryview(made)[:] = data
    return made


def descriptor_of(file: Any) -> int:
    if not isinstance(file, int):
        if not hasattr(file, "fileno"):
            raise TypeError("argument must be an int, or have a fileno() method.")
        file = file.fileno()
    if not isinstance(file, int):
        raise TypeError("fileno() returned a non-integer")
    if file < 0:
        raise ValueError(f"file descriptor cannot be a negative integer ({file})")
    return file


def index(value: Any) -> int:
    if not hasattr(type(value), "__index__"):
        raise TypeError(f"'{type(value).__name__}' object cannot be interpreted as an integer")
    return int(value.__index__())


def names_of(module: str) -> dict[str, Any]:
    """`globals` would pass over the frames of these modules, which are hidden."""
    return vars(sys.modules[module])


def declare(names: dict[str, Any], prefix: str, listed: str) -> None:
    """Defines constants from `NAME=value` words."""
    for word in listed.split():
        name, _, value = word.partition("=")
        names[prefix + name] = int(value, 0)


def c_int(value: Any) -> int:
    number = value if type(value) is int else index(value)
    if not -(2**31) <= number < 2**31:
        raise OverflowError("Python int too large to convert to C int")
    return number


def c_size(value: Any) -> int:
    if not -sys.maxsize - 1 <= (size := index(value)) <= sys.maxsize:
        raise OverflowError("Python int too large to convert to C ssize_t")
    return size


def bytes_view(data: Any) -> memoryview:
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'") from None
    if not view.c_contiguous:
        raise BufferError("memoryview: underlying buffer is not C-contiguous")
    return view.cast("B") if view.nbytes else memoryview(b"" if view.readonly else bytearray())


class Unpicklable:
    __slots__ = ()

    def __reduce_ex__(self, protocol: Any) -> Any:
        kind = type(self)
        raise TypeError(f"cannot pickle '{kind.__module__}.{kind.__name__}' object")


def warn(message: str, category: type[Warning], source: Any = None) -> None:
    from _warnings import warn

    warn(message, category, 1, source)
