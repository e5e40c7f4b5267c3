"""`nt`, for `os`: `posix`, but for where Windows differs."""

from __future__ import annotations

import posix as _posix
from posix import *  # noqa: F403
from posix import _exit, _have_functions  # noqa: F401
from typing import Any

import _postc_system as _system

# Every descriptor is both.
O_BINARY, O_NOINHERIT = 0, _posix.O_CLOEXEC
environ: Any = {  # type: ignore[no-redef]
    name.decode("utf-8", "surrogateescape"): value.decode("utf-8", "surrogateescape")
    for name, value in _posix.environ.items()
    if name
}
__all__ = [*_posix.__all__, "O_BINARY", "O_NOINHERIT"]


def replace(src: Any, dst: Any) -> None:  # type: ignore[no-redef]
    _posix._call_on_two(_system.replace, "replace", src, dst)


def _getfullpathname(path: Any) -> Any:
    return _posix._like(path, _system.full_path(_posix._encoded(path)))
