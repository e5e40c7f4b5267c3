"""Controlling descriptors and devices, and locking files, on Linux."""

from typing import Literal

from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error
from _builtins.files import _copy_into
from _builtins.interrupts import retried
from _builtins.os_errors import checked
from _builtins.words import as_word
from _intrinsics import Auto, has_attribute, same_type
from _os.calls import c_int, descriptor_of
from _runtime import linux

F_DUPFD = 0
F_GETFD = 1
F_SETFD = 2
F_GETFL = 3
F_SETFL = 4
F_SETOWN = 8
F_GETOWN = 9
F_DUPFD_CLOEXEC = 1030
F_SETPIPE_SZ = 1031
F_GETPIPE_SZ = 1032
FD_CLOEXEC = 1
F_RDLCK = 0
F_WRLCK = 1
F_UNLCK = 2
LOCK_SH = 1
LOCK_EX = 2
LOCK_NB = 4
LOCK_UN = 8
F_GETLK = linux.file_constant(4)
F_SETLK = linux.file_constant(5)
F_SETLKW = linux.file_constant(6)

# A driver may write past what it was given, so it gets a copy of at least this size.
_ROOM = 1024


def _roomy[A](arg: A, function: str) -> tuple[bytearray, int]:
    data = arg.encode() if isinstance(arg, str) else bytes(as_bytes(arg))
    if len(data) > _ROOM and function:
        raise_value_error(function + " string arg too long")
    return bytearray(data.ljust(_ROOM + 1, b"\0")), len(data)


def fcntl[F, A](fd: F, cmd: int, arg: A = 0, /) -> Auto:
    descriptor, command = descriptor_of(fd), c_int(cmd)
    if isinstance(arg, int):
        number = arg & 0xFFFFFFFF
        return checked(retried(lambda: linux.fcntl(descriptor, command, number, None)))
    else:
        room, size = _roomy(arg, "fcntl")
        checked(retried(lambda: linux.fcntl(descriptor, command, 0, room._raw())))
        return bytes(room[:size])


def ioctl[F, A](fd: F, request: int, arg: A = 0, mutate_flag: Literal[True] = True, /) -> Auto:
    descriptor, code = descriptor_of(fd), request & 0xFFFFFFFF
    if isinstance(arg, int):
        return checked(linux.ioctl(descriptor, code, c_int(arg), None))
    elif same_type(arg, bytes) or same_type(arg, str):
        room, size = _roomy(arg, "ioctl")
        checked(linux.ioctl(descriptor, code, 0, room._raw()))
        return bytes(room[:size])
    else:
        room, size = _roomy(arg, "")
        result = linux.ioctl(descriptor, code, 0, room._raw())
        if has_attribute(arg, "frombytes"):
            del arg[:]
            arg.frombytes(room[:size])
        else:
            _copy_into(arg, bytes(room[:size]))
        return checked(result)


def flock[F](fd: F, operation: int, /) -> None:
    checked(retried(lambda: linux.flock(descriptor_of(fd), c_int(operation))))


def lockf[F](fd: F, cmd: int, len: int = 0, start: int = 0, whence: int = 0, /) -> None:
    if cmd != LOCK_UN and cmd & (LOCK_SH | LOCK_EX) == 0:
        raise_value_error("unrecognized lockf argument")
    size, first = as_word(len), as_word(start)
    checked(retried(lambda: linux.lockf(descriptor_of(fd), c_int(cmd), size, first, c_int(whence))))
