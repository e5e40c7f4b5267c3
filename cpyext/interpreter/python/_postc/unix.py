"""The rest of `posix`: a process's ids, priority and limits, and terminals."""

from __future__ import annotations

import sys as _sys
from typing import Any

import _postc_linux as _linux
import _postc_unix as _unix

from _postc import calls as _calls
from _postc.calls import c_int as _c_int
from _postc.calls import checked as _checked

PRIO_PROCESS, PRIO_PGRP, PRIO_USER, ST_RDONLY, ST_NOSUID = 0, 1, 2, 1, 2
sysconf_names: dict[str, int] = {}
_calls.declare(
    sysconf_names,
    "SC_",
    "ARG_MAX=0 CHILD_MAX=1 CLK_TCK=2 NGROUPS_MAX=3 OPEN_MAX=4 PAGESIZE=30 PAGE_SIZE=30 "
    "SEM_NSEMS_MAX=32 IOV_MAX=60 NPROCESSORS_CONF=83 NPROCESSORS_ONLN=84 PHYS_PAGES=85 "
    "AVPHYS_PAGES=86",
)
_TIOCSCTTY, _TIOCGPGRP, _TIOCSPGRP = 0x540E, 0x540F, 0x5410
# The kernel gives a priority as its distance below this.
_NICEST = 20


def sysconf(name: Any, /) -> int:
    if not isinstance(name, (str, int)):
        raise TypeError("configuration names must be strings or integers")
    if isinstance(name, str) and name not in sysconf_names:
        raise ValueError("unrecognized configuration name")
    return _unix.sysconf(sysconf_names.get(name, name))  # type: ignore[arg-type]


def _items(code: str, size: int, call: Any, *args: Any) -> tuple[int, memoryview]:
    block = _calls.block(size)
    return _checked(call(*args, block)), memoryview(block).cast(code)  # type: ignore[call-overload]


def getloadavg() -> tuple[float, ...]:
    return tuple(_items("d", 3 * 8, _unix.getloadavg)[1])


def getgroups() -> list[int]:
    count, groups = _items("I", 4 * _checked(_unix.getgroups(b"")) + 4, _unix.getgroups)
    return groups[:count].tolist()


def _id(value: Any, noun: str) -> int:
    if not -1 <= _calls.index(value) < 2**32 - 1:
        raise OverflowError(
            f"{noun} is {'less than minimum' if value < 0 else 'greater than maximum'}"
        )
    return _calls.index(value)


def setgroups(groups: Any, /) -> None:
    ids = [_id(group, "gid") % 2**32 for group in groups]
    _checked(_unix.setgroups(b"".join([each.to_bytes(4, _sys.byteorder) for each in ids])))


def setreuid(ruid: int, euid: int, /) -> None:
    _checked(_unix.setreuid(_id(ruid, "uid"), _id(euid, "uid")))


def setregid(rgid: int, egid: int, /) -> None:
    _checked(_unix.setregid(_id(rgid, "gid"), _id(egid, "gid")))


def seteuid(euid: int, /) -> None:
    setreuid(-1, euid)


def setegid(egid: int, /) -> None:
    setregid(-1, egid)


def setpgrp() -> None:
    _checked(_linux.setpgid(0, 0))


def getpriority(which: int, who: int) -> int:
    return _NICEST - _checked(_unix.getpriority(_c_int(which), _c_int(who)))


def setpriority(which: int, who: int, priority: int) -> None:
    _checked(_unix.setpriority(_c_int(which), _c_int(who), _c_int(priority)))


def nice(increment: int, /) -> int:
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + increment)
    return getpriority(PRIO_PROCESS, 0)


def sched_yield() -> None:
    _unix.sched_yield()


def sched_getaffinity(pid: int, /) -> set[int]:
    words = _items("L", 1024, _unix.getaffinity, _c_int(pid))[1]
    bits = 8 * words.itemsize
    return {at * bits + bit for at, it in enumerate(words) for bit in range(bits) if it >> bit & 1}


def sched_setaffinity(pid: int, mask: Any, /) -> None:
    words = memoryview(block := _calls.block(1024)).cast("L")
    for processor in map(_c_int, mask):
        if processor < 0:
            raise ValueError("negative CPU number")
        at, bit = divmod(processor, 8 * words.itemsize)
        if at < len(words):
            words[at] |= 1 << bit
    _checked(_unix.setaffinity(_c_int(pid), block))


def fchdir(fd: Any) -> None:
    _checked(_unix.fchdir(_calls.descriptor_of(fd)))


def sendfile(out_fd: int, in_fd: int, offset: int | None, count: int) -> int:
    if count < 0 or offset is not None and offset < 0:
        raise _calls.failure(22)
    start = -1 if offset is None else offset
    return _checked(_calls.retried(_unix.send_file, out_fd, in_fd, start, min(count, 2**31 - 1)))


def major(device: int, /) -> int:
    return _calls.index(device) >> 8 & 0xFFF | device >> 32 & 0xFFFFF000


def minor(device: int, /) -> int:
    return _calls.index(device) & 0xFF | device >> 12 & 0xFFFFFF00


def makedev(major: int, minor: int, /) -> int:
    high = (_c_int(major) & 0xFFFFF000) << 32 | (_c_int(minor) & 0xFFFFFF00) << 12
    return high | (major & 0xFFF) << 8 | minor & 0xFF


def ttyname(fd: int, /) -> str:
    return bytes(_items("B", 4096, _unix.ttyname, _c_int(fd))[1]).partition(b"\0")[0].decode()


def ctermid() -> str:
    return "/dev/tty"


def tcgetpgrp(fd: int, /) -> int:
    return _items("i", 4, _linux.ioctl, _c_int(fd), _TIOCGPGRP, 0)[1][0]


def tcsetpgrp(fd: int, pgid: int, /) -> None:
    memoryview(block := _calls.block(4)).cast("i")[0] = _c_int(pgid)
    _checked(_linux.ioctl(_c_int(fd), _TIOCSPGRP, 0, block))


def login_tty(fd: Any, /) -> None:
    descriptor = _calls.descriptor_of(fd)
    _linux.setsid()
    _checked(_linux.ioctl(descriptor, _TIOCSCTTY, 0, None))
    for standard in range(3):
        _checked(_linux.dup2(descriptor, standard, True))
    if descriptor > 2:
        _linux.close(descriptor)
