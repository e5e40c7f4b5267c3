"""What `_pyio` takes from `msvcrt`."""

from __future__ import annotations

from nt import O_BINARY


def setmode(fd: int, flags: int, /) -> int:
    if flags != O_BINARY:
        raise NotImplementedError("a program built by postc has only binary descriptors")
    return O_BINARY
