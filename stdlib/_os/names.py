"""File names, as programs give them and as the system takes them."""

from typing import Protocol

from _builtins.opening import path_bytes, path_text
from _builtins.os_errors import raise_os_error
from _intrinsics import same_type, static_error
from _runtime.os import os_error
from _system import NAME_ERRORS


class PathLike[T](Protocol):
    def __fspath__(self) -> T: ...


def fspath[P](path: P) -> str:
    if same_type(path, bytes):
        static_error("a path of type {} is not supported here; use os.fsdecode() on it", path)
    else:
        return path_text(path)


def fsdecode[P](filename: P) -> str:
    return path_text(filename)


def fsencode[P](filename: P) -> bytes:
    return path_text(filename).encode("utf-8", NAME_ERRORS)


def system_name[P](path: P) -> bytes:
    return path_bytes(fspath(path))


def require[P](result: int, path: P) -> None:
    """Raises if a primitive failed on `path`."""
    if result < 0:
        raise_os_error(-result, fspath(path))


def require_text(text: str | None, path: str | None) -> str:
    """What a primitive has just returned, unless it failed."""
    if text is None:
        raise_os_error(os_error(), path)
    return text
