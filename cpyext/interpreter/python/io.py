"""Takes the place of CPython's `io`, with the classes of its own `_pyio`."""

from __future__ import annotations

import builtins
import sys

from _postc.streams import BinaryStream, TextStream

__all__ = [  # noqa: F822
    "BlockingIOError",
    "open",
    "open_code",
    "IOBase",
    "RawIOBase",
    "FileIO",
    "BytesIO",
    "StringIO",
    "BufferedIOBase",
    "BufferedReader",
    "BufferedWriter",
    "BufferedRWPair",
    "BufferedRandom",
    "TextIOBase",
    "TextIOWrapper",
    "UnsupportedOperation",
    "SEEK_SET",
    "SEEK_CUR",
    "SEEK_END",
    "DEFAULT_BUFFER_SIZE",
    "text_encoding",
    "IncrementalNewlineDecoder",
]
SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class UnsupportedOperation(OSError, ValueError):
    pass


class _Registry:
    """`_pyio` registers its classes with those of `io`, which here are the same."""

    @staticmethod
    def register(kind: type) -> None:
        pass


IOBase = RawIOBase = BufferedIOBase = TextIOBase = _Registry
FileIO = type("FileIO", (), {})


def _take_classes() -> None:
    import _pyio

    from _postc import memory_files

    source, own = _pyio, sys.modules[__name__]
    for name in __all__:
        value = (
            getattr(memory_files, name, None)
            or getattr(source, name, None)
            or getattr(own, name, None)
        )
        if getattr(value, "__module__", None) == "_pyio" and isinstance(value, type):
            value.__module__ = "io" if name.endswith("Base") else "_io"
        setattr(own, name, value)
    builtins.open = own.open
    source.BufferedIOBase.register(BinaryStream)
    source.TextIOWrapper.register(TextStream)


_take_classes()
