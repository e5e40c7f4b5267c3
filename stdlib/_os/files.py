"""Changing files by name."""

from _builtins.words import require_size
from _intrinsics import Word
from math import floor, modf

from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error
from _builtins.os_errors import checked, raise_os_error
from _os.names import fspath, require, require_text, system_name
from _runtime.os import (
    os_access,
    os_chmod,
    os_link,
    os_readlink,
    os_rename,
    os_replace,
    os_set_times,
    os_symlink,
    os_truncate,
    os_unlink,
)
from _system import WINDOWS


def _require_both[P, Q](result: int, first: P, second: Q) -> None:
    if result < 0:
        raise_os_error(-result, fspath(first), fspath(second))


def access[P](path: P, mode: int) -> bool:
    return os_access(system_name(path), mode) == 0


def chmod[P](path: P, mode: int) -> None:
    require(os_chmod(system_name(path), mode), path)


def truncate[P](path: P, length: int) -> None:
    require_size(length)
    require(os_truncate(system_name(path), length), path)


def unlink[P](path: P) -> None:
    require(os_unlink(system_name(path)), path)


def rename[P, Q](src: P, dst: Q) -> None:
    _require_both(os_rename(system_name(src), system_name(dst)), src, dst)


def replace[P, Q](src: P, dst: Q) -> None:
    if WINDOWS:
        _require_both(os_replace(system_name(src), system_name(dst)), src, dst)
    else:
        rename(src, dst)


def link[P, Q](src: P, dst: Q) -> None:
    _require_both(os_link(system_name(src), system_name(dst)), src, dst)


def symlink[P, Q](src: P, dst: Q, target_is_directory: bool = False) -> None:
    _require_both(os_symlink(system_name(src), system_name(dst)), src, dst)


def readlink[P](path: P) -> str:
    name = fspath(path)
    encoded = system_name(name)
    return require_text(os_readlink(encoded), name)


def _store_time(fields: Buffer[Word], at: int, seconds: int, nanoseconds: int) -> None:
    fields.set(at, seconds + nanoseconds // 1_000_000_000)
    fields.set(at + 1, nanoseconds % 1_000_000_000)


def utime[P, T](path: P, times: T = None, *, ns: tuple[int, int] | None = None) -> None:
    fields = Buffer[Word].allocate(4)
    if times is not None:
        if ns is not None:
            raise_value_error("utime: you may specify either 'times' or 'ns' but not both")
        for which in range(2):
            fraction, whole = modf(float(times[which]))
            _store_time(fields, 2 * which, int(whole), floor(fraction * 1e9))
    elif ns is not None:
        _store_time(fields, 0, 0, ns[0])
        _store_time(fields, 2, 0, ns[1])
    result = os_set_times(system_name(path), None if times is None and ns is None else fields)
    if WINDOWS:
        require(result, path)
    checked(result)
