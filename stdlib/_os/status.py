"""What the system knows about a file."""

from __future__ import annotations

from _builtins.buffer import Buffer
from _builtins.indexing import checked_index
from _builtins.os_errors import checked
from _intrinsics import Word, Auto, static_error
from _os.names import fspath, require, system_name
from _runtime.os import STAT_FIELDS, os_stat, os_stat_descriptor
from _system import WINDOWS

# The kinds of file, as `kind_of` gives them.
MISSING = 0
FIFO = 0o010000
CHARACTER_DEVICE = 0o020000
DIRECTORY = 0o040000
BLOCK_DEVICE = 0o060000
REGULAR = 0o100000
LINK = 0o120000
SOCKET = 0o140000


class stat_result:
    st_mode: int
    st_ino: int
    st_dev: int
    st_nlink: int
    st_uid: int
    st_gid: int
    st_size: int
    _fields: Buffer[Word]

    def __init__(self, fields: Buffer[Word]) -> None:
        self.st_mode = fields.get(0)
        self.st_ino = fields.get(1)
        self.st_dev = fields.get(2)
        self.st_nlink = fields.get(3)
        self.st_uid = fields.get(4)
        self.st_gid = fields.get(5)
        self.st_size = fields.get(6)
        self._fields = fields

    def _seconds(self, at: int) -> float:
        return self._fields.get(at) + 1e-9 * self._fields.get(at + 1)

    def _nanoseconds(self, at: int) -> int:
        return self._fields.get(at) * 1_000_000_000 + self._fields.get(at + 1)

    @property
    def st_atime(self) -> float:
        return self._seconds(7)

    @property
    def st_mtime(self) -> float:
        return self._seconds(9)

    @property
    def st_ctime(self) -> float:
        return self._seconds(11)

    @property
    def st_atime_ns(self) -> int:
        return self._nanoseconds(7)

    @property
    def st_mtime_ns(self) -> int:
        return self._nanoseconds(9)

    @property
    def st_ctime_ns(self) -> int:
        return self._nanoseconds(11)

    def _posix_field(self, at: int) -> int:
        if WINDOWS:
            static_error("Windows has no `st_blksize`, `st_blocks` or `st_rdev`")
        else:
            return self._fields.get(at)

    @property
    def st_blksize(self) -> int:
        return self._posix_field(13)

    @property
    def st_blocks(self) -> int:
        return self._posix_field(14)

    @property
    def st_rdev(self) -> int:
        return self._posix_field(15)

    def _items(self) -> list[int]:
        return [self._fields.get(at) for at in (0, 1, 2, 3, 4, 5, 6, 7, 9, 11)]

    def __len__(self) -> int:
        return 10

    def __getitem__(self, index: int) -> int:
        return self._items()[checked_index(index, 10, "tuple index out of range")]

    def __iter__(self) -> Auto:
        return iter(self._items())

    def __eq__(self, other: stat_result) -> bool:
        return self._items() == other._items()

    def __hash__(self) -> int:
        return hash(tuple(self._items()))

    def __repr__(self) -> str:
        names = "mode ino dev nlink uid gid size atime mtime ctime".split()
        shown = [f"st_{name}={value}" for name, value in zip(names, self._items())]
        return "os.stat_result(" + ", ".join(shown) + ")"


def stat[P](path: P, *, follow_symlinks: bool = True) -> stat_result:
    if isinstance(path, int):
        return fstat(path)
    else:
        fields = Buffer[Word].allocate(STAT_FIELDS)
        require(os_stat(system_name(path), follow_symlinks, fields), path)
        return stat_result(fields)


def lstat[P](path: P) -> stat_result:
    return stat(path, follow_symlinks=False)


def fstat(fd: int) -> stat_result:
    fields = Buffer[Word].allocate(STAT_FIELDS)
    checked(os_stat_descriptor(fd, fields))
    return stat_result(fields)


def kind_or_error[P](path: P, follow_links: bool) -> int:
    """The kind of a file, or a negated error number."""
    if "\0" in fspath(path):
        return MISSING
    fields = Buffer[Word].allocate(STAT_FIELDS)
    result = os_stat(system_name(path), follow_links, fields)
    return result if result < 0 else fields.get(0) & 0o170000


def kind_of[P](path: P, follow_links: bool = True) -> int:
    return max(kind_or_error(path, follow_links), MISSING)
