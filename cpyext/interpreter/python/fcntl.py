"""`fcntl`."""

from __future__ import annotations

from typing import Any

import _postc_linux as _linux
from _postc import calls as _calls
from _postc.calls import c_int as _c_int
from _postc.calls import checked as _checked
from _postc.calls import descriptor_of as _descriptor_of
from _postc.calls import retried as _retried

LOCK_SH, LOCK_EX, LOCK_NB, LOCK_UN = 1, 2, 4, 8
F_GETLK, F_SETLK, F_SETLKW = map(_linux.file_constant, range(4, 7))
_calls.declare(
    _calls.names_of(__name__),
    "",
    "F_DUPFD=0 F_DUPFD_CLOEXEC=1030 F_GETFD=1 F_SETFD=2 F_GETFL=3 F_SETFL=4 F_OFD_GETLK=36 "
    "F_OFD_SETLK=37 F_OFD_SETLKW=38 F_GETOWN=9 F_SETOWN=8 F_GETSIG=11 F_SETSIG=10 F_RDLCK=0 "
    "F_WRLCK=1 F_UNLCK=2 FASYNC=0x2000 F_SETLEASE=1024 F_GETLEASE=1025 F_NOTIFY=1026 F_EXLCK=4 "
    "F_SHLCK=8 F_SETPIPE_SZ=1031 F_GETPIPE_SZ=1032 FICLONE=0x40049409 FICLONERANGE=0x4020940d "
    "FD_CLOEXEC=1 DN_ACCESS=1 DN_MODIFY=2 DN_CREATE=4 DN_DELETE=8 DN_RENAME=16 DN_ATTRIB=32 "
    "DN_MULTISHOT=0x80000000 F_ADD_SEALS=1033 F_GET_SEALS=1034 F_SEAL_SEAL=1 F_SEAL_SHRINK=2 "
    "F_SEAL_GROW=4 F_SEAL_WRITE=8",
)
# A driver may write past what it was given, so it gets a copy of at least this size.
_ROOM = 1024


def _view(arg: Any) -> memoryview:
    return _calls.bytes_view(arg.encode() if isinstance(arg, str) else arg)


def _roomy(view: memoryview) -> Any:
    return _calls.filled(bytes(view).ljust(_ROOM, b"\0") + b"\0")


def fcntl(fd: Any, cmd: int, arg: Any = 0, /) -> Any:
    descriptor, command = _descriptor_of(fd), _c_int(cmd)
    if hasattr(arg, "__index__"):
        return _checked(_retried(_linux.fcntl, descriptor, command, arg & 0xFFFFFFFF, None))
    if len(view := _view(arg)) > _ROOM:
        raise ValueError("fcntl string arg too long")
    _checked(_retried(_linux.fcntl, descriptor, command, 0, room := _roomy(view)))
    return bytes(room)[: len(view)]


def ioctl(fd: Any, request: int, arg: Any = 0, mutate_flag: bool = True, /) -> Any:
    descriptor, code = _descriptor_of(fd), _calls.index(request) & 0xFFFFFFFF
    if hasattr(arg, "__index__"):
        return _checked(_linux.ioctl(descriptor, code, _c_int(arg), None))
    view = _view(arg)
    mutates = mutate_flag and not view.readonly
    if len(view) > _ROOM and not mutates:
        raise ValueError("ioctl string arg too long")
    result = _checked(_linux.ioctl(descriptor, code, 0, room := _roomy(view)))
    if not mutates:
        return bytes(room)[: len(view)]
    view[:] = bytes(room)[: len(view)]
    return result


def flock(fd: Any, operation: int, /) -> None:
    _checked(_retried(_linux.flock, _descriptor_of(fd), _c_int(operation)))


def lockf(fd: Any, cmd: int, len: int = 0, start: int = 0, whence: int = 0, /) -> None:
    if _c_int(cmd) != LOCK_UN and not cmd & (LOCK_SH | LOCK_EX):
        raise ValueError("unrecognized lockf argument")
    _checked(_retried(_linux.lockf, _descriptor_of(fd), cmd, len, start, _c_int(whence)))
