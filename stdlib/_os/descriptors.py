"""Files by their descriptors, on Linux."""

from errno import EINVAL
from sys import byteorder
from typing import NamedTuple

from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes, new_bytes
from _builtins.interrupts import retried
from _builtins.os_errors import checked, raise_os_error
from _builtins.words import as_word
from _intrinsics import Word, named
from _os.calls import c_int, descriptor_of
from _os.names import require, system_name
from _runtime import linux

O_RDONLY = 0o0
O_WRONLY = 0o1
O_RDWR = 0o2
O_ACCMODE = 0o3
O_CREAT = 0o100
O_EXCL = 0o200
O_NOCTTY = 0o400
O_TRUNC = 0o1000
O_APPEND = 0o2000
O_NONBLOCK = 0o4000
O_NDELAY = 0o4000
O_DSYNC = 0o10000
O_ASYNC = 0o20000
O_NOATIME = 0o1000000
O_CLOEXEC = 0o2000000
O_SYNC = 0o4010000
O_PATH = 0o10000000
O_DIRECT = linux.file_constant(0)
O_DIRECTORY = linux.file_constant(1)
O_NOFOLLOW = linux.file_constant(2)
O_TMPFILE = linux.file_constant(3)

F_GETFD = 1
F_SETFD = 2
F_GETFL = 3
F_SETFL = 4
F_DUPFD_CLOEXEC = 1030
FD_CLOEXEC = 1
_TIOCGWINSZ = 0x5413


def open[P](path: P, flags: int, mode: int = 0o777) -> int:
    name = system_name(path)
    descriptor = retried(lambda: linux.open(name, c_int(flags), c_int(mode)))
    require(descriptor, path)
    return descriptor


def _control(fd: int, command: int, argument: int) -> int:
    return checked(linux.fcntl(c_int(fd), command, argument, None))


def dup(fd: int, /) -> int:
    return _control(fd, F_DUPFD_CLOEXEC, 0)


def dup2(fd: int, fd2: int, inheritable: bool = True) -> int:
    return checked(linux.dup2(c_int(fd), c_int(fd2), inheritable))


def get_inheritable(fd: int, /) -> bool:
    return _control(fd, F_GETFD, 0) & FD_CLOEXEC == 0


def set_inheritable(fd: int, inheritable: bool, /) -> None:
    _control(fd, F_SETFD, 0 if inheritable else FD_CLOEXEC)


def get_blocking(fd: int, /) -> bool:
    return _control(fd, F_GETFL, 0) & O_NONBLOCK == 0


def set_blocking(fd: int, blocking: bool, /) -> None:
    flags = _control(fd, F_GETFL, 0)
    _control(fd, F_SETFL, flags & ~O_NONBLOCK if blocking else flags | O_NONBLOCK)


def pipe2(flags: int, /) -> tuple[int, int]:
    pair = Buffer[Word].allocate(2)
    checked(linux.pipe(pair, c_int(flags)))
    return pair.get(0), pair.get(1)


def pipe() -> tuple[int, int]:
    return pipe2(O_CLOEXEC)


def openpty() -> tuple[int, int]:
    pair = Buffer[Word].allocate(2)
    checked(linux.openpty(pair))
    return pair.get(0), pair.get(1)


def lseek(fd: int, position: int, whence: int, /) -> int:
    return checked(linux.lseek(c_int(fd), as_word(position), c_int(whence)))


def pread(fd: int, length: int, offset: int, /) -> bytes:
    if length < 0:
        raise_os_error(EINVAL)
    data = new_bytes(length)
    return data[: checked(retried(lambda: linux.pread(c_int(fd), data, as_word(offset))))]


def pwrite[D](fd: int, data: D, offset: int, /) -> int:
    written = bytes(as_bytes(data))
    return checked(retried(lambda: linux.pwrite(c_int(fd), written, as_word(offset))))


def ftruncate(fd: int, length: int, /) -> None:
    checked(retried(lambda: linux.ftruncate(c_int(fd), as_word(length))))


def fdatasync[F](fd: F) -> None:
    checked(retried(lambda: linux.fdatasync(descriptor_of(fd))))


def sync() -> None:
    linux.sync()


def fchmod(fd: int, mode: int) -> None:
    checked(linux.fchmod(c_int(fd), c_int(mode)))


def chown[P](path: P, uid: int, gid: int, *, follow_symlinks: bool = True) -> None:
    require(
        linux.chown(system_name(path), owner_id(uid, "uid"), owner_id(gid, "gid"), follow_symlinks),
        path,
    )


def owner_id(number: int, kind: str) -> int:
    if not -1 <= number < 0xFFFFFFFF:
        raise OverflowError(
            kind + (" is less than minimum" if number < 0 else " is greater than maximum")
        )
    return number


def mkfifo[P](path: P, mode: int = 0o666) -> None:
    checked(linux.mkfifo(system_name(path), c_int(mode)))


@named("os.statvfs_result")
class statvfs_result(NamedTuple):
    f_bsize: int
    f_frsize: int
    f_blocks: int
    f_bfree: int
    f_bavail: int
    f_files: int
    f_ffree: int
    f_favail: int
    f_flag: int
    f_namemax: int


def statvfs[P](path: P) -> statvfs_result:
    fields = Buffer[Word].allocate(10)
    require(linux.statvfs(system_name(path), fields), path)
    it = [fields.get(at) for at in range(10)]
    return statvfs_result(it[0], it[1], it[2], it[3], it[4], it[5], it[6], it[7], it[8], it[9])


@named("os.terminal_size")
class terminal_size(NamedTuple):
    columns: int
    lines: int


def get_terminal_size(fd: int = 1, /) -> terminal_size:
    size = bytearray(8)
    checked(linux.ioctl(c_int(fd), _TIOCGWINSZ, 0, size._raw()))
    return terminal_size(int.from_bytes(size[2:4], byteorder), int.from_bytes(size[:2], byteorder))
