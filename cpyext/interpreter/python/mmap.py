"""`mmap`. Each method reads its arguments first, since that may run code that closes the map."""

from __future__ import annotations

import posix as _posix
import sys as _sys
from typing import Any

import _postc_mappings as _native
from _postc import calls as _calls
from _postc.calls import checked as _checked

ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
MAP_SHARED, MAP_PRIVATE, MAP_ANON, MAP_ANONYMOUS = 1, 2, 0x20, 0x20
PAGESIZE = ALLOCATIONGRANULARITY = _native.page_size()
error = OSError
_calls.declare(
    _calls.names_of(__name__),
    "",
    "MAP_DENYWRITE=2048 MAP_EXECUTABLE=0x1000 MAP_POPULATE=0x8000 MAP_STACK=0x20000 MADV_NORMAL=0 "
    "MADV_RANDOM=1 MADV_SEQUENTIAL=2 MADV_WILLNEED=3 MADV_DONTNEED=4 MADV_REMOVE=9 "
    "MADV_DONTFORK=10 MADV_DOFORK=11 MADV_HWPOISON=100 MADV_MERGEABLE=12 MADV_UNMERGEABLE=13 "
    "MADV_HUGEPAGE=14 MADV_NOHUGEPAGE=15 MADV_DONTDUMP=16 MADV_DODUMP=17 MADV_FREE=8",
)
_BOTH = PROT_READ | PROT_WRITE
# The flags and protection of each kind of access.
_MODES = {
    ACCESS_READ: (MAP_SHARED, PROT_READ),
    ACCESS_WRITE: (MAP_SHARED, _BOTH),
    ACCESS_COPY: (MAP_PRIVATE, _BOTH),
}
_size = _calls.c_size


def _length_in(fileno: int, length: int, offset: int) -> int:
    """All that is left of a regular file, if no length is given."""
    status = _posix.fstat(fileno)
    if status.st_mode & _posix._FORMAT != _posix._FILE:
        return length
    if length == 0 and status.st_size == 0:
        raise ValueError("cannot mmap an empty file")
    if length == 0 and offset >= status.st_size:
        raise ValueError("mmap offset is greater than file size")
    if offset + length > status.st_size:
        raise ValueError("mmap length is greater than file size")
    return length or status.st_size - offset


class mmap(_native.Region, _calls.Unpicklable):
    _descriptor = -1
    _address: int
    _size: int
    _at: int

    def __new__(
        cls,
        fileno: int,
        length: int,
        flags: int = MAP_SHARED,
        prot: int = _BOTH,
        access: int = ACCESS_DEFAULT,
        offset: int = 0,
    ) -> Any:
        fileno, length, offset = _calls.c_int(fileno), _size(length), _size(offset)
        if length < 0 or offset < 0:
            raise OverflowError(
                f"memory mapped {'length' if length < 0 else 'offset'} must be positive"
            )
        if access != ACCESS_DEFAULT and (flags, prot) != (MAP_SHARED, _BOTH):
            raise ValueError("mmap can't specify both access and flags, prot.")
        if access != ACCESS_DEFAULT and access not in _MODES:
            raise ValueError("mmap invalid access parameter.")
        flags, prot = _MODES.get(access, (flags, prot))
        if access == ACCESS_DEFAULT and prot & _BOTH != _BOTH:
            access = ACCESS_WRITE if prot & PROT_WRITE else ACCESS_READ
        self = super().__new__(cls)
        if fileno != -1:
            length, self._descriptor = _length_in(fileno, length, offset), _posix.dup(fileno)
        flags |= MAP_ANONYMOUS * (fileno == -1)
        self._address = _checked(_native.map(length, prot, flags, fileno, offset))
        self._size, self._is_writable = length, access != ACCESS_READ
        self._at, self._access, self._offset, self._flags = 0, access, offset, flags
        return self

    @property
    def closed(self) -> bool:
        return not self._address

    def __del__(self, _close: Any = _posix.close) -> None:
        if self._descriptor >= 0:
            descriptor, self._descriptor = self._descriptor, -1
            _close(descriptor)

    def close(self) -> None:
        if self._exports:
            raise BufferError("cannot close exported pointers exist")
        mmap.__del__(self)
        if address := self._address:
            self._address = 0
            _native.unmap(address, self._size)

    def __len__(self) -> int:
        if not self._address:
            raise ValueError("mmap closed or invalid")
        return self._size

    def __enter__(self) -> mmap:
        len(self)
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()

    def __repr__(self) -> str:
        name = "mmap.mmap" if type(self) is mmap else type(self).__name__
        if self.closed:
            return f"<{name} closed=True>"
        access = "ACCESS_" + ("DEFAULT", "READ", "WRITE", "COPY")[self._access]
        place = f"length={self._size}, pos={self._at}, offset={self._offset}"
        return f"<{name} closed=False, access={access}, {place}>"

    def _load(self, start: int, size: int) -> bytes:
        """The view keeps other threads from unmapping it."""
        with memoryview(self):
            block = _calls.block(max(min(size, self._size - start), 0))
            _native.load(block, self._address + start)
        return bytes(block)

    def _store(self, start: int, data: bytes, problem: str) -> None:
        with self._writable():
            if start + len(data) > self._size:
                raise ValueError(problem)
            _native.store(self._address + start, data)

    def _writable(self) -> memoryview:
        if (view := memoryview(self)).readonly:
            view.release()
            raise TypeError("mmap can't modify a readonly memory map.")
        return view

    def _place(self, key: Any) -> int:
        if not hasattr(key, "__index__"):
            raise TypeError("mmap indices must be integers")
        if not -len(self) <= (at := _calls.index(key)) < len(self):
            raise IndexError("mmap index out of range")
        return at % self._size

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, slice):
            return self._load(self._place(key), 1)[0]
        places = range(*key.indices(len(self)))
        if places.step == 1:
            return self._load(places.start, len(places))
        return b"".join([self._load(at, 1) for at in places])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._writable().release()
        if not isinstance(key, slice):
            at = self._place(key)
            if not hasattr(value, "__index__"):
                raise TypeError("mmap item value must be an int")
            if not 0 <= (byte := _calls.index(value)) < 256:
                raise ValueError("mmap item value must be in range(0, 256)")
            return self._store(at, bytes([byte]), "mmap index out of range")
        data, places = bytes(_calls.bytes_view(value)), range(*key.indices(len(self)))
        if len(data) != len(places):
            raise IndexError("mmap slice assignment is wrong size")
        if places.step == 1:
            return self._store(places.start, data, "data out of range")
        for at, byte in zip(places, data):
            self._store(at, bytes([byte]), "data out of range")

    def __delitem__(self, key: Any) -> None:
        raise TypeError("mmap doesn't support item deletion")

    def __iter__(self) -> Any:
        return (self._load(at, 1) for at in range(len(self)))

    def tell(self) -> int:
        len(self)
        return self._at

    def seek(self, pos: int, whence: int = 0, /) -> None:
        if _calls.c_int(whence) not in (0, 1, 2):
            raise ValueError("unknown seek type")
        if not 0 <= (at := _size(pos) + (0, self._at, len(self))[whence]) <= len(self):
            raise ValueError("seek out of range")
        self._at = at

    def read(self, n: int | None = None, /) -> bytes:
        data = self._load(self._at, len(self) if n is None or _size(n) < 0 else _size(n))
        self._at += len(data)
        return data

    def read_byte(self) -> int:
        if not (data := self.read(1)):
            raise ValueError("read byte out of range")
        return data[0]

    def readline(self) -> bytes:
        end = self.find(b"\n")
        return self.read(None if end < 0 else end + 1 - self._at)

    def write(self, bytes: Any, /) -> int:
        data = _calls.bytes_view(bytes).tobytes()
        self._store(self._at, data, "data out of range")
        self._at += len(data)
        return len(data)

    def write_byte(self, byte: int, /) -> None:
        if not 0 <= (value := _calls.index(byte)) < 256:
            raise OverflowError("unsigned byte integer is out of range")
        self._store(self._at, bytes([value]), "write byte out of range")
        self._at += 1

    def _search(self, sub: Any, start: Any, end: Any, is_last: bool) -> int:
        start, end, _ = slice(self._at if start is None else start, end).indices(len(self))
        sought = _calls.bytes_view(sub)
        with memoryview(self):
            if (size := min(end, self._size) - start) < 0:
                return -1
            found: int = _native.search(self._address + start, size, sought, is_last)
        return found if found < 0 else start + found

    def find(self, sub: Any, start: Any = None, end: Any = None, /) -> int:
        return self._search(sub, start, end, False)

    def rfind(self, sub: Any, start: Any = None, end: Any = None, /) -> int:
        return self._search(sub, start, end, True)

    def move(self, dest: int, src: int, count: int, /) -> None:
        dest, src, count = _size(dest), _size(src), _size(count)
        problem = "source, destination, or count out of range"
        self._writable().release()
        if min(dest, src, count) < 0 or src + count > len(self):
            raise ValueError(problem)
        self._store(dest, self._load(src, count), problem)

    def size(self) -> int:
        len(self)
        return _posix.fstat(self._descriptor).st_size

    def flush(self, offset: int = 0, size: int | None = None, /) -> None:
        offset, size = _size(offset), len(self) if size is None else _size(size)
        if offset < 0 or size < 0 or offset + size > len(self):
            raise ValueError("flush values out of range")
        if self._access not in (ACCESS_READ, ACCESS_COPY):
            _checked(_native.sync(self._address + offset, size))

    def madvise(self, option: int, start: int = 0, length: int | None = None, /) -> None:
        option, start = _calls.c_int(option), _size(start)
        length = len(self) if length is None else _size(length)
        if not 0 <= start < len(self):
            raise ValueError("madvise start out of bounds")
        if length < 0:
            raise ValueError("madvise length invalid")
        if start + length > _sys.maxsize:
            raise OverflowError("madvise length too large")
        _checked(_native.advise(self._address + start, min(length, self._size - start), option))

    def resize(self, newsize: int, /) -> None:
        size = _size(newsize)
        len(self)
        if self._exports:
            raise BufferError("mmap can't resize with extant buffers exported.")
        if self._access not in (ACCESS_WRITE, ACCESS_DEFAULT):
            raise TypeError("mmap can't resize a readonly or copy-on-write memory map.")
        if size < 0:
            raise ValueError("new size out of range")
        if self._descriptor >= 0:
            _posix.ftruncate(self._descriptor, self._offset + size)
        self._address, self._size = _checked(_native.remap(self._address, self._size, size)), size
