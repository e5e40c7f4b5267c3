"""`posix`, for `os`."""

from __future__ import annotations

import sys
from typing import Any

import _postc_streams as _streams
import _postc_system as _system
from _postc import calls as _calls
from _postc import files as _files
from _postc.calls import checked as _checked
from _postc.calls import failure as _failure
from _postc.calls import retried as _retried
from _postc.calls import words as _words

if sys.platform == "linux":
    import _postc_linux as _linux
    import _postc_unix as _unix
    from _postc.unix import *  # noqa: F403
    from _postc.unix import _id, fchdir, sysconf

    O_DIRECT, O_DIRECTORY, O_NOFOLLOW, O_TMPFILE = map(_linux.file_constant, range(4))
    geteuid, getegid, sync = _linux.geteuid, _linux.getegid, _linux.sync
else:
    from _postc import portable as _linux
    from _postc import portable as _unix

error = OSError
_HAD = (
    "FACCESSAT FCHDIR FCHMOD FCHMODAT FCHOWN FCHOWNAT FDOPENDIR FSTATAT FTRUNCATE FUTIMENS LCHOWN "
    "LINKAT LSTAT MKDIRAT MKFIFOAT MKNODAT OPENAT READLINKAT RENAMEAT SYMLINKAT UNLINKAT UTIMENSAT"
)
_have_functions = ["HAVE_" + name for name in _HAD.split()]
_AT_FDCWD, _AT_NOFOLLOW, _AT_EACCESS, _AT_FOLLOW, _AT_EMPTY_PATH = -100, 0x100, 0x200, 0x400, 0x1000
_ENOENT, _EBADF, _EINVAL, _ENOTDIR, _EROFS = 2, 9, 22, 20, 30
_F_GETFD, _F_SETFD, _F_GETFL, _F_SETFL, _F_DUPFD_CLOEXEC = 1, 2, 3, 4, 1030
_FILE, _FOLDER, _LINK, _FORMAT = 0o100000, 0o040000, 0o120000, 0o170000
_BILLION = 10**9

F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE, O_CREAT, O_NONBLOCK = 0, 1, 2, 3, 0o100, 0o4000
WNOHANG, WUNTRACED, WCONTINUED, SEEK_DATA, SEEK_HOLE = 1, 2, 8, 3, 4
_NAMES = sys.modules[__name__].__dict__
_calls.declare(
    _NAMES,
    "O_",
    "EXCL=0o200 NOCTTY=0o400 TRUNC=0o1000 APPEND=0o2000 NDELAY=0o4000 DSYNC=0o10000 ASYNC=0o20000 "
    "NOATIME=0o1000000 CLOEXEC=0o2000000 SYNC=0o4010000 PATH=0o10000000",
)
_calls.declare(
    _NAMES,
    "EX_",
    "OK=0 USAGE=64 DATAERR=65 NOINPUT=66 NOUSER=67 NOHOST=68 UNAVAILABLE=69 SOFTWARE=70 OSERR=71 "
    "OSFILE=72 CANTCREAT=73 IOERR=74 TEMPFAIL=75 PROTOCOL=76 NOPERM=77 CONFIG=78",
)


def _record(name: str, fields: str, visible: int | None = None) -> Any:
    names = [None if field == "-" else field for field in fields.split()]
    return sys._new_record_type(name, names, visible or len(names))


stat_result = _record(
    "os.stat_result",
    "st_mode st_ino st_dev st_nlink st_uid st_gid st_size - - - st_atime st_mtime st_ctime "
    "st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev",
    10,
)
statvfs_result = _record(
    "os.statvfs_result",
    "f_bsize f_frsize f_blocks f_bfree f_bavail f_files f_ffree f_favail f_flag f_namemax f_fsid",
    10,
)
terminal_size = _record("os.terminal_size", "columns lines")
uname_result = _record("posix.uname_result", "sysname nodename release version machine")
times_result = _record("posix.times_result", "user system children_user children_system elapsed")


def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    method = getattr(type(path), "__fspath__", None)
    if method is None:
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    found = method(path)
    if not isinstance(found, (str, bytes)):
        raise TypeError(
            f"expected {type(path).__name__}.__fspath__() to return str or bytes, "
            f"not {type(found).__name__}"
        )
    return found


def _encoded(path: Any) -> bytes:
    path = fspath(path)
    data: bytes = path.encode("utf-8", "surrogateescape") if isinstance(path, str) else path
    if b"\0" in data:
        raise ValueError("embedded null byte")
    return data


def _name(caller: str, path: Any) -> bytes:
    if not isinstance(path, (str, bytes)) and not hasattr(type(path), "__fspath__"):
        kinds = "bytes, os.PathLike or integer" if caller == "stat" else "bytes or os.PathLike"
        raise TypeError(f"{caller}: path should be string, {kinds}, not {type(path).__name__}")
    return _encoded(path)


def _folder(dir_fd: Any) -> int:
    return _AT_FDCWD if dir_fd is None else _calls.c_int(dir_fd)


def _call(function: Any, caller: str, path: Any, *args: Any, dir_fd: Any = None) -> None:
    """With a `dir_fd`, it calls the function's twin that takes one."""
    if dir_fd is None:
        _checked(function(_name(caller, path), *args), fspath(path))
    else:
        _call_at(getattr(_unix, function.__name__ + "_at"), caller, dir_fd, path, *args)


def _call_at(function: Any, caller: str, dir_fd: Any, path: Any, *args: Any) -> int:
    return _checked(_retried(function, _folder(dir_fd), _name(caller, path), *args), fspath(path))


def _like(path: Any, text: str | None) -> Any:
    """A primitive's text, as bytes if the path was."""
    if text is None:
        raise _failure(_system.error(), fspath(path))
    return text.encode("utf-8", "surrogateescape") if isinstance(fspath(path), bytes) else text


# The environment.


class _Environment:
    """The C library's, which compiled code changes too."""

    def copy(self) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        count = 0
        while (variable := _system.variable(count)) is not None:
            name, equals, value = variable.encode("utf-8", "surrogateescape").partition(b"=")
            if equals:
                found.setdefault(name, value)
            count += 1
        return found

    def __getitem__(self, name: bytes) -> bytes:
        value: bytes | None = None if b"\0" in name or b"=" in name else _system.find_variable(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: bytes, value: bytes) -> None:
        """`os` has called `putenv`."""

    def __delitem__(self, name: bytes) -> None:
        """`os` has called `unsetenv`, which noted whether it was there."""
        if not self.had_last:
            raise KeyError(name)

    def __iter__(self) -> Any:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def items(self) -> Any:
        return self.copy().items()

    had_last = False


environ = _Environment()


def putenv(name: Any, value: Any, /) -> None:
    if b"=" in _encoded(name):
        raise ValueError("illegal environment variable name")
    _checked(_system.set_variable(_encoded(name), _encoded(value)))


def unsetenv(name: Any, /) -> None:
    environ.had_last = _system.find_variable(_encoded(name)) is not None
    _checked(_system.set_variable(_encoded(name), None))


# Files by their names.


def _status(fields: Any) -> Any:
    times = [(fields[at], fields[at + 1]) for at in (7, 9, 11)]
    return stat_result(
        (
            fields[0],
            fields[1] % 2**64,
            *fields[2:7],
            *[whole for whole, _ in times],
            *[whole + part * 1e-9 for whole, part in times],
            *[whole * _BILLION + part for whole, part in times],
            *fields[13:16],
        )
    )


def fstat(fd: int) -> Any:
    block, fields = _words(*[0] * 16)
    _checked(_system.stat_descriptor(fd, block))
    return _status(fields)


def stat(path: Any, *, dir_fd: Any = None, follow_symlinks: bool = True) -> Any:
    if isinstance(path, int):
        return fstat(path)
    name = _name("stat", path)
    if dir_fd is not None:
        found = open(path, _NAMES["O_PATH"] | O_NOFOLLOW * (not follow_symlinks), dir_fd=dir_fd)
        try:
            return fstat(found)
        finally:
            close(found)
    block, fields = _words(*[0] * 16)
    if (place := _files.place_of(name)) is None:
        _checked(_system.stat(name, follow_symlinks, block), fspath(path))
    elif (size := _files.size_of(place)) is not None:
        fields[0], fields[1], fields[6] = _FILE | 0o444, hash(place), size
    elif _files.names_in(place):
        fields[0], fields[1] = _FOLDER | 0o555, hash(place)
    else:
        raise _failure(_ENOENT, fspath(path))
    return _status(fields)


def lstat(path: Any, *, dir_fd: Any = None) -> Any:
    _name("lstat", path)
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def access(
    path: Any,
    mode: int,
    *,
    dir_fd: Any = None,
    effective_ids: bool = False,
    follow_symlinks: bool = True,
) -> bool:
    name = _name("access", path)
    flags = _AT_EACCESS * bool(effective_ids) | _AT_NOFOLLOW * (not follow_symlinks)
    if dir_fd is not None or flags:
        return bool(_unix.access_at(_folder(dir_fd), name, mode, flags) == 0)
    if (place := _files.place_of(name)) is None:
        return bool(_system.access(name, mode) == 0)
    return not mode & W_OK and (_files.size_of(place) is not None or bool(_files.names_in(place)))


def listdir(path: Any = None) -> list[Any]:
    path = "." if path is None else path
    if isinstance(path, int):
        if (listed := _linux.list_folder(path)) is None:
            raise _failure(_system.error(), path)
        _linux.lseek(path, 0, 0)
        return list(listed.split("/")[:-1])
    name = _name("listdir", path)
    if (place := _files.place_of(name)) is None:
        listed = _like(path, _system.list(name))
        return list(listed.split("/" if isinstance(listed, str) else b"/")[:-1])
    if not (names := _files.names_in(place)):
        raise _failure(_ENOENT if _files.size_of(place) is None else _ENOTDIR, fspath(path))
    return [_like(path, each) for each in names]


class DirEntry:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, folder: Any, name: Any) -> None:
        self.name = self.path = name
        self._folder = folder if isinstance(folder, int) else None
        if self._folder is None:
            slash = "/" if isinstance(name, str) else b"/"
            self.path = folder + slash * (not folder.endswith(slash)) + name
        self._known: dict[bool, Any] = {}

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        follows = follow_symlinks and self.is_symlink()
        if follows not in self._known:
            self._known[follows] = stat(self.path, dir_fd=self._folder, follow_symlinks=follows)
        return self._known[follows]

    def _is(self, kind: int, follows: bool) -> bool:
        try:
            return bool(self.stat(follow_symlinks=follows).st_mode & _FORMAT == kind)
        except FileNotFoundError:
            return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(_FOLDER, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(_FILE, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(_LINK, False)

    def is_junction(self) -> bool:
        return False

    def inode(self) -> int:
        return int(self.stat(follow_symlinks=False).st_ino)

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _Scan:
    def __init__(self, folder: Any) -> None:
        self._entries = iter([DirEntry(folder, name) for name in listdir(folder)])

    def __iter__(self) -> _Scan:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def close(self, *error: Any) -> None:
        self._entries = iter([])

    __enter__, __exit__ = __iter__, close


def scandir(path: Any = None) -> _Scan:
    return _Scan(path if isinstance(path, int) else fspath("." if path is None else path))


def getcwd() -> str:
    if (folder := _system.getcwd()) is None:
        raise _failure(_system.error())
    return str(folder)


def getcwdb() -> bytes:
    return _encoded(getcwd())


def chdir(path: Any) -> None:
    if isinstance(path, int):
        return fchdir(path)
    _call(_system.chdir, "chdir", path)


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: Any = None) -> None:
    _call(_system.mkdir, "mkdir", path, mode, dir_fd=dir_fd)


def mkfifo(path: Any, mode: int = 0o666, *, dir_fd: Any = None) -> None:
    _call(_linux.mkfifo, "mkfifo", path, mode, dir_fd=dir_fd)


def mknod(path: Any, mode: int = 0o600, device: int = 0, *, dir_fd: Any = None) -> None:
    _call_at(_unix.mknod_at, "mknod", dir_fd, path, mode, device)


def chroot(path: Any) -> None:
    _call(_unix.chroot, "chroot", path)


def rmdir(path: Any, *, dir_fd: Any = None) -> None:
    _call(_system.rmdir, "rmdir", path, dir_fd=dir_fd)


def unlink(path: Any, *, dir_fd: Any = None) -> None:
    _call(_system.unlink, "unlink", path, dir_fd=dir_fd)


def remove(path: Any, *, dir_fd: Any = None) -> None:
    _call(_system.unlink, "remove", path, dir_fd=dir_fd)


def _call_on_two(function: Any, caller: str, first: Any, second: Any) -> None:
    _checked(function(_name(caller, first), _name(caller, second)), fspath(first), fspath(second))


def _between(function: Any, first: Any, second: Any, *args: Any) -> Any:
    """The function of two names, each in its folder."""
    return lambda src, dst: function(_folder(first), src, _folder(second), dst, *args)


def rename(src: Any, dst: Any, *, src_dir_fd: Any = None, dst_dir_fd: Any = None) -> None:
    is_plain = src_dir_fd is None and dst_dir_fd is None
    function = _system.rename if is_plain else _between(_unix.rename_at, src_dir_fd, dst_dir_fd)
    _call_on_two(function, "rename", src, dst)


def replace(src: Any, dst: Any, *, src_dir_fd: Any = None, dst_dir_fd: Any = None) -> None:
    rename(src, dst, src_dir_fd=src_dir_fd, dst_dir_fd=dst_dir_fd)


def link(
    src: Any,
    dst: Any,
    *,
    src_dir_fd: Any = None,
    dst_dir_fd: Any = None,
    follow_symlinks: bool = True,
) -> None:
    function = _system.link
    if src_dir_fd is not None or dst_dir_fd is not None or not follow_symlinks:
        flags = _AT_FOLLOW * bool(follow_symlinks)
        function = _between(_unix.link_at, src_dir_fd, dst_dir_fd, flags)
    _call_on_two(function, "link", src, dst)


def symlink(src: Any, dst: Any, target_is_directory: bool = False, *, dir_fd: Any = None) -> None:
    def within(target: bytes, name: bytes) -> Any:
        return _unix.symlink_at(target, _folder(dir_fd), name)

    _call_on_two(_system.symlink if dir_fd is None else within, "symlink", src, dst)


def readlink(path: Any, *, dir_fd: Any = None) -> Any:
    if dir_fd is None:
        return _like(path, _system.readlink(_name("readlink", path)))
    size = _call_at(_unix.readlink_at, "readlink", dir_fd, path, block := _system.block(4096))
    return _like(path, bytes(block)[:size].decode("utf-8", "surrogateescape"))


def chmod(path: Any, mode: int, *, dir_fd: Any = None, follow_symlinks: bool = True) -> None:
    if not follow_symlinks and lstat(path, dir_fd=dir_fd).st_mode & _FORMAT == _LINK:
        raise NotImplementedError("chmod: follow_symlinks unavailable on this platform")
    if isinstance(path, int):
        return fchmod(path, mode)
    _call(_system.chmod, "chmod", path, mode, dir_fd=dir_fd)


def chown(
    path: Any, uid: int, gid: int, *, dir_fd: Any = None, follow_symlinks: bool = True
) -> None:
    if isinstance(path, int):
        return fchown(path, uid, gid)
    flags = _AT_NOFOLLOW * (not follow_symlinks)
    _call_at(_unix.chown_at, "chown", dir_fd, path, _id(uid, "uid"), _id(gid, "gid"), flags)


def fchown(fd: int, uid: int, gid: int) -> None:
    if fd < 0:
        raise _failure(_EBADF)
    _checked(_unix.chown_at(fd, b"", _id(uid, "uid"), _id(gid, "gid"), _AT_EMPTY_PATH))


def lchown(path: Any, uid: int, gid: int) -> None:
    chown(path, uid, gid, follow_symlinks=False)


def truncate(path: Any, length: int) -> None:
    if isinstance(path, int):
        return ftruncate(path, length)
    _call(_system.truncate, "truncate", path, length)


def utime(
    path: Any,
    times: Any = None,
    *,
    ns: Any = None,
    dir_fd: Any = None,
    follow_symlinks: bool = True,
) -> None:
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None and not (isinstance(times, tuple) and len(times) == 2):
        raise TypeError("utime: 'times' must be either a tuple of two ints or None")
    if ns is not None and not (isinstance(ns, tuple) and len(ns) == 2):
        raise TypeError("utime: 'ns' must be a tuple of two ints")
    if times is not None:
        ns = [int(each // 1) * _BILLION + int(each % 1 * 1e9) for each in times]
    block = None if ns is None else _words(*divmod(ns[0], _BILLION), *divmod(ns[1], _BILLION))[0]
    if isinstance(path, int):
        _checked(_unix.set_times_at(path, None, block, 0))
    elif dir_fd is None and follow_symlinks:
        _call(_system.set_times, "utime", path, block)
    else:
        flags = _AT_NOFOLLOW * (not follow_symlinks)
        _call_at(_unix.set_times_at, "utime", dir_fd, path, block, flags)


def statvfs(path: Any) -> Any:
    block, fields = _words(*[0] * 11)
    _call(_linux.statvfs, "statvfs", path, block)
    return statvfs_result([field % 2**64 for field in fields])


# Descriptors.


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: Any = None) -> int:
    if dir_fd is not None:
        return _call_at(_unix.open_at, "open", dir_fd, path, flags, mode)
    name = _name("open", path)
    if (place := _files.place_of(name)) is None:
        return _checked(_retried(_linux.open, name, flags, mode), fspath(path))
    if flags & (O_ACCMODE | O_CREAT) or (data := _files.contents(place)) is None:
        raise _failure(_EROFS if flags & (O_ACCMODE | O_CREAT) else _ENOENT, fspath(path))
    descriptor = _checked(_linux.memory_file())
    while data:
        data = data[write(descriptor, data) :]
    lseek(descriptor, 0, 0)
    return descriptor


def close(fd: int) -> None:
    _checked(_linux.close(fd))


def closerange(fd_low: int, fd_high: int, /) -> None:
    for descriptor in range(max(fd_low, 0), fd_high):
        _linux.close(descriptor)


def _as_bytes(data: Any) -> Any:
    if isinstance(data, str) or data is None:
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return data


def read(fd: int, length: int, /) -> bytes:
    if length < 0:
        raise _failure(_EINVAL)
    block = _system.block(length)
    return memoryview(block)[: _checked(_retried(_system.read, fd, block, length))].tobytes()


def pread(fd: int, length: int, offset: int, /) -> bytes:
    block = _system.block(length)
    return memoryview(block)[: _checked(_retried(_linux.pread, fd, block, offset))].tobytes()


def write(fd: int, data: Any, /) -> int:
    return _checked(_retried(_system.write, fd, _as_bytes(data)))


def readv(fd: int, buffers: Any, /) -> int:
    views = [_calls.bytes_view(buffer) for buffer in buffers]
    left = data = memoryview(read(fd, sum(map(len, views))))
    for view in views:
        view[: len(left)], left = left[: len(view)], left[len(view) :]
    return len(data)


def writev(fd: int, buffers: Any, /) -> int:
    return write(fd, b"".join(buffers))


def pwrite(fd: int, data: Any, offset: int, /) -> int:
    return _checked(_retried(_linux.pwrite, fd, _as_bytes(data), offset))


def lseek(fd: int, position: int, whence: int, /) -> int:
    return _checked(_linux.lseek(fd, position, whence))


def fchmod(fd: int, mode: int) -> None:
    _checked(_linux.fchmod(fd, mode))


def ftruncate(fd: int, length: int, /) -> None:
    _checked(_retried(_linux.ftruncate, fd, length))


def fsync(fd: Any) -> None:
    _checked(_retried(_system.sync, _calls.descriptor_of(fd)))


def fdatasync(fd: Any) -> None:
    _checked(_retried(_linux.fdatasync, _calls.descriptor_of(fd)))


def pipe2(flags: int, /) -> tuple[int, int]:
    block, ends = _words(0, 0)
    _checked(_linux.pipe(block, flags))
    return ends[0], ends[1]


def pipe() -> tuple[int, int]:
    return pipe2(_NAMES["O_CLOEXEC"])


def openpty() -> tuple[int, int]:
    block, ends = _words(0, 0)
    _checked(_linux.openpty(block))
    return ends[0], ends[1]


def _control(fd: int, command: int, number: int = 0) -> int:
    return _checked(_linux.fcntl(fd, command, number, None))


def dup(fd: int, /) -> int:
    return _control(fd, _F_DUPFD_CLOEXEC)


def dup2(fd: int, fd2: int, inheritable: bool = True) -> int:
    return _checked(_linux.dup2(fd, fd2, inheritable))


def get_inheritable(fd: int, /) -> bool:
    return not _control(fd, _F_GETFD) & 1


def set_inheritable(fd: int, inheritable: bool, /) -> None:
    _control(fd, _F_SETFD, not inheritable)


def get_blocking(fd: int, /) -> bool:
    return not _control(fd, _F_GETFL) & O_NONBLOCK


def set_blocking(fd: int, blocking: bool, /) -> None:
    flags = _control(fd, _F_GETFL) & ~O_NONBLOCK
    _control(fd, _F_SETFL, flags if blocking else flags | O_NONBLOCK)


def isatty(fd: int, /) -> bool:
    return bool(_system.is_terminal(fd))


def device_encoding(fd: int) -> str | None:
    return "UTF-8" if isatty(fd) else None


def get_terminal_size(fd: int = 1, /) -> Any:
    block = _system.block(8)
    _checked(_linux.ioctl(fd, 0x5413, 0, block))
    lines, columns = memoryview(block).cast("H")[:2]
    return terminal_size((columns, lines))


# Processes.

getpid, getppid, umask = _system.process_id, _system.parent_id, _system.umask
if sys.platform != "win32":
    getuid, getgid = _system.user_id, _system.group_id
cpu_count, strerror, _exit = _system.cpu_count, _streams.error_text, _system.exit
_AT_FORK: dict[str, list[Any]] = {"before": [], "after_in_parent": [], "after_in_child": []}


def urandom(size: int, /) -> bytes:
    if size < 0:
        raise ValueError("negative argument not allowed")
    block = _system.block(size)
    _checked(_system.random(block))
    return bytes(block)


def uname() -> Any:
    return uname_result([_linux.uname(index) for index in range(5)])


def times() -> Any:
    return times_result([_unix.time_used(index) / sysconf("SC_CLK_TCK") for index in range(5)])


def register_at_fork(**functions: Any) -> None:
    for moment, function in functions.items():
        if not callable(function):
            raise TypeError(f"'{moment}' must be callable, not {type(function).__name__}")
        _AT_FORK[moment].append(function)


def fork() -> int:
    for function in _AT_FORK["before"][::-1]:
        function()
    child = _linux.fork()
    for function in _AT_FORK["after_in_parent" if child else "after_in_child"]:
        function()
    return _checked(child)


def _packed(*lists: Any) -> bytes:
    return b"".join([_encoded(text) + b"\0" for each in lists for text in each or ()])


def execve(path: Any, argv: Any, env: Any) -> None:
    if not argv:
        raise ValueError("execv() arg 2 must not be empty")
    variables = None if env is None else [_encoded(k) + b"=" + _encoded(v) for k, v in env.items()]
    counts = _words(1, len(argv), -1 if variables is None else len(variables))[0]
    _checked(_linux.exec(_packed([path], argv, variables), counts), fspath(path))


def execv(path: Any, argv: Any, /) -> None:
    execve(path, argv, None)


def system(command: Any) -> int:
    return int(_linux.system(_encoded(command)))


def kill(pid: int, signal: int, /) -> None:
    _checked(_linux.kill(pid, signal))


def killpg(pgid: int, signal: int, /) -> None:
    kill(-pgid, signal)


def abort() -> None:
    kill(getpid(), 6)


def waitpid(pid: int, options: int, /) -> tuple[int, int]:
    block, status = _words(0)
    return _checked(_retried(_linux.waitpid, pid, options, block)), status[0]


def wait() -> tuple[int, int]:
    return waitpid(-1, 0)


def setsid() -> None:
    _checked(_linux.setsid())


def getsid(pid: int, /) -> int:
    return _checked(_linux.getsid(pid))


def getpgid(pid: int) -> int:
    return _checked(_linux.getpgid(pid))


def getpgrp() -> int:
    return getpgid(0)


def setpgid(pid: int, pgrp: int, /) -> None:
    _checked(_linux.setpgid(pid, pgrp))


def setuid(uid: int, /) -> None:
    _checked(_linux.setuid(uid))


def setgid(gid: int, /) -> None:
    _checked(_linux.setgid(gid))


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WIFSTOPPED(status: int) -> bool:
    return status & 0xFF == 0x7F


def WIFCONTINUED(status: int) -> bool:
    return status == 0xFFFF


def WIFSIGNALED(status: int) -> bool:
    return 0 < status & 0x7F < 0x7F


def WCOREDUMP(status: int, /) -> bool:
    return bool(status & 0x80)


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


def WTERMSIG(status: int) -> int:
    return status & 0x7F


WSTOPSIG = WEXITSTATUS


def waitstatus_to_exitcode(status: int) -> int:
    if WIFSTOPPED(status):
        raise ValueError(f"process stopped by delivery of signal {WSTOPSIG(status)}")
    return WEXITSTATUS(status) if WIFEXITED(status) else -WTERMSIG(status)


__all__ = [name for name in _NAMES if not name.startswith("_") and name != "sys"]
if sys.platform != "linux":
    for _lacking in {*__all__} - {*_linux.NAMES}:
        if callable(_NAMES[_lacking]):
            del _NAMES[_lacking]
    __all__, _have_functions = _linux.NAMES, ["HAVE_FTRUNCATE", "HAVE_LSTAT"]
