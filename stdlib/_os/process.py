"""The process and its file descriptors."""

from errno import EINVAL
from typing import NoReturn

from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_value_error
from _builtins.interrupts import retried
from _builtins.os_errors import checked, raise_os_error
from _intrinsics import exposed
from _os.calls import c_int
from _runtime.io import error_text, file_close
from _runtime.os import (
    os_cpu_count,
    os_exit,
    os_group_id,
    os_is_terminal,
    os_parent_id,
    os_process_id,
    os_random,
    os_read,
    os_sync,
    os_umask,
    os_user_id,
    os_write,
)


def getpid() -> int:
    return os_process_id()


def getppid() -> int:
    return os_parent_id()


def getuid() -> int:
    return os_user_id()


def getgid() -> int:
    return os_group_id()


def umask(mask: int, /) -> int:
    return os_umask(mask)


def cpu_count() -> int | None:
    count = os_cpu_count()
    return count if count > 0 else None


@exposed
def _exit(status: int) -> NoReturn:
    os_exit(status)


def strerror(code: int, /) -> str:
    return error_text(code)


def urandom(size: int, /) -> bytes:
    if size < 0:
        raise_value_error("negative argument not allowed")
    data = new_bytes(size)
    checked(os_random(data))
    return data


def isatty(fd: int, /) -> bool:
    return os_is_terminal(fd)


def close(fd: int) -> None:
    checked(file_close(c_int(fd)))


def read(fd: int, length: int, /) -> bytes:
    if length < 0:
        raise_os_error(EINVAL)
    data = new_bytes(length)
    return data[: checked(retried(lambda: os_read(fd, data, length)))]


def write[D](fd: int, data: D, /) -> int:
    written = bytes(as_bytes(data))
    return checked(retried(lambda: os_write(fd, written, len(written))))


def fsync[F](fd: F) -> None:
    checked(os_sync(fd if isinstance(fd, int) else fd.fileno()))
