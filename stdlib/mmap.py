"""Files and devices in memory, on Linux."""

from __future__ import annotations

from os import fstat
from stat import S_ISREG
from typing import Iterator, Self

from _builtins.bytes import as_bytes, new_bytes
from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _builtins.os_errors import OSError as error  # noqa: F401
from _builtins.os_errors import checked
from _builtins.words import as_word
from _intrinsics import Word, inline, load_raw, raw_convert, store_raw, unlikely
from _os.calls import c_int
from _os.descriptors import dup, ftruncate
from _runtime import linux
from _runtime.io import file_close
from postyp import UInt8

ACCESS_DEFAULT = 0
ACCESS_READ = 1
ACCESS_WRITE = 2
ACCESS_COPY = 3
PROT_READ = 1
PROT_WRITE = 2
PROT_EXEC = 4
MAP_SHARED = 1
MAP_PRIVATE = 2
MAP_ANON = 0x20
MAP_ANONYMOUS = 0x20
MAP_DENYWRITE = 0x800
MAP_EXECUTABLE = 0x1000
MAP_POPULATE = 0x8000
MAP_STACK = 0x20000
MADV_NORMAL = 0
MADV_RANDOM = 1
MADV_SEQUENTIAL = 2
MADV_WILLNEED = 3
MADV_DONTNEED = 4
MADV_FREE = 8
MADV_REMOVE = 9
MADV_DONTFORK = 10
MADV_DOFORK = 11
MADV_HUGEPAGE = 14
MADV_NOHUGEPAGE = 15
PAGESIZE = linux.page_size()
ALLOCATIONGRANULARITY = linux.page_size()

_BOTH = PROT_READ | PROT_WRITE
_ACCESS_NAMES = ["ACCESS_DEFAULT", "ACCESS_READ", "ACCESS_WRITE", "ACCESS_COPY"]


def _fitting_length(fileno: int, length: int, offset: int) -> int:
    status = fstat(fileno)
    if not S_ISREG(status.st_mode):
        return length
    if length == 0 and status.st_size == 0:
        raise_value_error("cannot mmap an empty file")
    if length == 0 and offset >= status.st_size:
        raise_value_error("mmap offset is greater than file size")
    if offset + length > status.st_size:
        raise_value_error("mmap length is greater than file size")
    return length or status.st_size - offset


class _Lease:
    """While one lives, the pages stay where they are."""

    _map: mmap

    def __init__(self, pages: mmap) -> None:
        self._map = pages
        pages._leases += 1

    def __del__(self) -> None:
        self._map._leases -= 1


class mmap:
    _is_mapped = True  # so `struct` copies only the bytes that it needs
    _address: Word  # zero once it is closed
    _length: Word
    _position: Word
    _offset: int
    _fd: int
    _access: int
    _leases: int

    def __init__(
        self,
        fileno: int,
        length: int,
        flags: int = MAP_SHARED,
        prot: int = _BOTH,
        access: int = ACCESS_DEFAULT,
        offset: int = 0,
    ) -> None:
        if length < 0:
            raise_overflow_error("memory mapped length must be positive")
        if offset < 0:
            raise_overflow_error("memory mapped offset must be positive")
        if access != ACCESS_DEFAULT and (flags != MAP_SHARED or prot != _BOTH):
            raise_value_error("mmap can't specify both access and flags, prot.")
        if not ACCESS_DEFAULT <= access <= ACCESS_COPY:
            raise_value_error("mmap invalid access parameter.")
        if access != ACCESS_DEFAULT:
            flags = MAP_PRIVATE if access == ACCESS_COPY else MAP_SHARED
            prot = PROT_READ if access == ACCESS_READ else _BOTH
        elif prot & _BOTH != _BOTH:
            access = ACCESS_WRITE if prot & PROT_WRITE else ACCESS_READ
        if fileno == -1:
            flags |= MAP_ANONYMOUS
        else:
            length = _fitting_length(fileno, length, offset)
        size, start = as_word(length), as_word(offset)
        self._fd, self._length, self._offset, self._access = -1, size, offset, access
        self._address = checked(linux.mmap(size, c_int(prot), c_int(flags), c_int(fileno), start))
        self._fd = -1 if fileno == -1 else dup(fileno)

    @property
    def closed(self) -> bool:
        return self._address == 0

    def _export(self) -> tuple[int, int, _Lease]:
        """For `from_buffer` of `ctypes`."""
        size = self._size()
        if self._access == ACCESS_READ:
            raise_type_error("underlying buffer is not writable")
        return self._address, size, _Lease(self)

    def close(self) -> None:
        if self._leases > 0:
            raise BufferError("cannot close exported pointers exist")
        address, self._address = self._address, 0
        if address != 0:
            linux.munmap(address, self._length)
            if self._fd >= 0:
                file_close(self._fd)

    def __del__(self) -> None:
        if self._leases == 0:
            self.close()

    def __enter__(self) -> Self:
        self._size()
        return self

    def __exit__[K, E, T](self, kind: K, raised: E, trace: T) -> None:
        self.close()

    @inline
    def _size(self) -> int:
        if unlikely(self._address == 0):
            raise_value_error("mmap closed or invalid")
        return self._length

    @inline
    def _writable_size(self) -> int:
        size = self._size()
        if unlikely(self._access == ACCESS_READ):
            raise_type_error("mmap can't modify a readonly memory map.")
        return size

    def _load(self, start: int, size: int) -> bytes:
        data = new_bytes(size)
        linux.load(data, self._address + start)
        return data

    def _as_bytes(self) -> bytes:
        return self._load(0, self._size())

    def __len__(self) -> int:
        return self._size()

    @inline
    def _place(self, index: int, size: int) -> int:
        if unlikely(not -size <= index < size):
            raise IndexError("mmap index out of range")
        return index + size if index < 0 else index

    def __getitem__(self, index: int) -> int:
        return raw_convert(load_raw(UInt8, self._address, self._place(index, self._size())), int)

    def __setitem__(self, index: int, value: int) -> None:
        place = self._place(index, self._writable_size())
        if not 0 <= value <= 255:
            raise_value_error("mmap item value must be in range(0, 256)")
        store_raw(self._address, place, raw_convert(value, UInt8))

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> bytes:
        places = range(self._size())[start:stop:step]
        if places.step == 1:
            return self._load(places.start, len(places))
        return bytes([self[at] for at in places])

    def __setslice__[D](
        self, start: int | None, stop: int | None, step: int | None, value: D
    ) -> None:
        data = bytes(as_bytes(value))
        places = range(self._writable_size())[start:stop:step]
        if len(data) != len(places):
            raise IndexError("mmap slice assignment is wrong size")
        if places.step == 1:
            linux.store(self._address + places.start, data)
        else:
            for at, byte in zip(places, data):
                self[at] = byte

    def __iter__(self) -> Iterator[bytes]:
        at = 0
        while at < self._size():
            yield self._load(at, 1)
            at += 1

    def _left(self) -> int:
        return max(self._size() - self._position, 0)

    def read(self, n: int | None = None, /) -> bytes:
        size = self._left() if n is None or n < 0 else min(n, self._left())
        self._position += size
        return self._load(self._position - size, size)

    def read_byte(self) -> int:
        if self._left() == 0:
            raise_value_error("read byte out of range")
        self._position += 1
        return self[self._position - 1]

    def readline(self) -> bytes:
        end = self.find(b"\n")
        return self.read(-1 if end < 0 else end + 1 - self._position)

    def write[D](self, data: D, /) -> int:
        written = bytes(as_bytes(data))
        if self._position + len(written) > self._writable_size():
            raise_value_error("data out of range")
        linux.store(self._address + self._position, written)
        self._position += len(written)
        return len(written)

    def write_byte(self, byte: int, /) -> None:
        if not 0 <= byte <= 255:
            limit = "less than minimum" if byte < 0 else "greater than maximum"
            raise_overflow_error("unsigned byte integer is " + limit)
        if self._position >= self._writable_size():
            raise_value_error("write byte out of range")
        self[self._position] = byte
        self._position += 1

    def _search(self, sub: bytes, start: int | None, end: int | None, is_last: bool) -> int:
        span = range(self._size())[self._position if start is None else start : end]
        if span.stop - span.start < len(sub):
            return -1
        at = linux.search(self._address + span.start, len(span), sub, is_last)
        return at if at < 0 else span.start + at

    def find[D](self, sub: D, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(bytes(as_bytes(sub)), start, end, False)

    def rfind[D](self, sub: D, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(bytes(as_bytes(sub)), start, end, True)

    def tell(self) -> int:
        self._size()
        return self._position

    def seek(self, pos: int, whence: int = 0, /) -> None:
        size = self._size()
        if not 0 <= whence <= 2:
            raise_value_error("unknown seek type")
        place = pos + (0 if whence == 0 else self._position if whence == 1 else size)
        if not 0 <= place <= size:
            raise_value_error("seek out of range")
        self._position = place

    def size(self) -> int:
        self._size()
        return fstat(self._fd).st_size

    def move(self, dest: int, src: int, count: int, /) -> None:
        if max(dest, src) + count > self._writable_size() or min(dest, src, count) < 0:
            raise_value_error("source, destination, or count out of range")
        linux.store(self._address + dest, self._load(src, count))

    def resize(self, newsize: int, /) -> None:
        self._size()
        if self._leases > 0:
            raise BufferError("mmap can't resize with extant buffers exported.")
        if self._access not in (ACCESS_DEFAULT, ACCESS_WRITE):
            raise_type_error("mmap can't resize a readonly or copy-on-write memory map.")
        if newsize < 0:
            raise_value_error("new size out of range")
        if self._fd >= 0:
            ftruncate(self._fd, self._offset + newsize)
        size = self._size()
        self._address = checked(linux.mremap(self._address, size, as_word(newsize)))
        self._length = newsize

    def flush(self, offset: int = 0, size: int | None = None, /) -> None:
        count = self._size() if size is None else size
        if offset + count > self._size() or min(offset, count) < 0:
            raise_value_error("flush values out of range")
        if self._access not in (ACCESS_READ, ACCESS_COPY):
            checked(linux.msync(self._address + offset, count))

    def madvise(self, option: int, start: int = 0, length: int | None = None, /) -> None:
        if not 0 <= start < self._size():
            raise_value_error("madvise start out of bounds")
        if length is not None and length < 0:
            raise_value_error("madvise length invalid")
        size = self._length - start if length is None else min(length, self._length - start)
        checked(linux.madvise(self._address + start, size, c_int(option)))

    def __repr__(self) -> str:
        if self.closed:
            return "<mmap.mmap closed=True>"
        state = f"length={self._length}, pos={self._position}, offset={self._offset}"
        return f"<mmap.mmap closed=False, access={_ACCESS_NAMES[self._access]}, {state}>"
