"""Binary files, and what text files share with them."""

from __future__ import annotations

import errno
from io import UnsupportedOperation
from typing import Iterable, NoReturn, Self

from _builtins.words import require_size
from _intrinsics import (
    Auto,
    cold,
    element_type,
    fits,
    has_attribute,
    has_module,
    inline,
    mixin,
    for_linux,
    same_type,
    static_error,
    unlikely,
)
from _runtime.io import (
    Stream,
    stream_available,
    stream_buffer_size,
    stream_close,
    stream_descriptor,
    stream_fill,
    stream_flush_binary,
    stream_is_owned,
    stream_is_terminal,
    stream_line_size,
    stream_peek,
    stream_read,
    stream_seek,
    stream_size_left,
    stream_take,
    stream_tell,
    stream_truncate,
    stream_write_binary,
)
from _runtime.linux import has_patience

from _builtins.bytes import new_bytes
from _builtins.checks import raise_no_memory, raise_unset_attribute, raise_value_error
from _builtins.interrupts import poll, retried
from _builtins.mixins import IteratorMethods
from _builtins.os_errors import checked


def buffered(result: int) -> int:
    """The result of a primitive that may allocate a buffer."""
    if result == -errno.ENOMEM:
        raise_no_memory()
    return checked(result)


@inline
def _count_read(stream: Stream, result: int) -> int:
    """A socket's file waits no longer than the socket would."""
    if for_linux() and has_module("socket"):
        if result == -errno.EAGAIN and has_patience(stream_descriptor(stream)):
            raise TimeoutError("timed out")
    return buffered(result)


def _fill(stream: Stream) -> int:
    return _count_read(stream, retried(lambda: stream_fill(stream)))


def _read(stream: Stream, data: bytes) -> int:
    return _count_read(stream, retried(lambda: stream_read(stream, data)))


def read_once(stream: Stream, size: int) -> bytes:
    """At most `size` bytes: those that are read ahead, or else what one read gives."""
    available = stream_available(stream)
    if available > 0:
        return stream_take(stream, min(size, available))
    data = new_bytes(size)
    count = _read(stream, data) if size > 0 else 0
    return data if count == size else data[:count]


def read_all(stream: Stream) -> bytes:
    pieces = [read_once(stream, stream_available(stream))]
    size = max(stream_size_left(stream), 8192)
    while piece := read_once(stream, size):
        pieces.append(piece)
        size = 65536 if len(piece) == size else 8192
    return pieces[1] if len(pieces) == 2 and not pieces[0] else b"".join(pieces)


def _read_exactly(stream: Stream, size: int, buffer_size: int) -> bytes:
    """Whole multiples of the buffer's size go past it."""
    pieces = list[bytes]()
    while size > 0:
        if stream_available(stream) == 0 and size < buffer_size:
            if _fill(stream) == 0:
                break
        piece = read_once(stream, size if stream_available(stream) else size - size % buffer_size)
        if not piece:
            break
        pieces.append(piece)
        size -= len(piece)
    return pieces[0] if len(pieces) == 1 else b"".join(pieces)


def _read_line(stream: Stream, limit: int, is_buffered: bool) -> bytes:
    """A limit below zero is none."""
    pieces = list[bytes]()
    while limit != 0:
        size = 1
        if is_buffered:
            if stream_available(stream) == 0 and _fill(stream) == 0:
                break
            size = stream_line_size(stream) or stream_available(stream)
        piece = read_once(stream, size if limit < 0 else min(size, limit))
        pieces.append(piece)
        limit -= len(piece)
        if not piece or piece[-1] == 10:
            break
    return b"".join(pieces)


@mixin
class FileMethods:
    @property
    def closed(self) -> bool:
        return stream_descriptor(self._stream) < 0

    @inline
    def _require_open(self, message: str) -> None:
        if unlikely(self.closed):
            raise_value_error(message)

    def close(self) -> None:
        checked(stream_close(self._stream))

    def fileno(self) -> int:
        self._require_open("I/O operation on closed file")
        return stream_descriptor(self._stream)

    def isatty(self) -> bool:
        self._require_open("I/O operation on closed file")
        return stream_is_terminal(self._stream)

    def readable(self) -> bool:
        self._require_open("I/O operation on closed file")
        return self._readable

    def writable(self) -> bool:
        self._require_open("I/O operation on closed file")
        return self._writable

    def seekable(self) -> bool:
        self._require_open("I/O operation on closed file")
        return stream_tell(self._stream) >= 0

    def writelines[T](self, lines: Iterable[T], /) -> None:
        self._require_open("I/O operation on closed file.")
        for line in lines:
            self.write(line)

    def readlines(self, hint: int | None = -1, /) -> Auto:
        self._require_open("I/O operation on closed file.")
        lines = list[element_type(self)]()
        total = 0
        for line in self:
            lines.append(line)
            total += len(line)
            if hint is not None and 0 < hint < total:
                break
        return lines

    def __enter__(self) -> Self:
        self._require_open("I/O operation on closed file.")
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.close()


class BinaryIO(FileMethods, IteratorMethods):
    _name: str
    _mode: str
    _stream: Stream
    _readable: bool
    _writable: bool
    _is_raw: bool  # opened with no buffer
    _odd_name: str | None  # the `repr` of a name that is a descriptor or bytes
    _line: bytes

    def __init__(self, stream: Stream, name: str, mode: str, is_raw: bool) -> None:
        self._is_raw = is_raw
        self._name = name
        self._mode = mode
        self._stream = stream
        self._readable = "r" in mode or "+" in mode
        self._writable = "r" not in mode or "+" in mode

    @property
    def name(self) -> str:
        if self._odd_name is not None:
            raise NotImplementedError(f"this file's name is {self._odd_name}, which is not a str")
        return self._name

    @property
    def mode(self) -> str:
        return self._mode

    def __advance__(self) -> bool:
        self._line = self.readline()
        return len(self._line) != 0

    @inline
    def __current__(self) -> bytes:
        return self._line

    def _shown_name(self) -> str:
        return self._odd_name or repr(self._name)

    def __repr__(self) -> str:
        if self._is_raw:
            if self.closed:
                return "<_io.FileIO [closed]>"
            owns = stream_is_owned(self._stream)
            return f"<_io.FileIO name={self._shown_name()} mode={self.mode!r} closefd={owns}>"
        kind = "Random" if "+" in self._mode else "Reader" if self._readable else "Writer"
        return f"<_io.Buffered{kind} name={self._shown_name()}>"

    @inline
    def _require(self, is_allowed: bool, action: str, method: str) -> None:
        if unlikely(not is_allowed or self.closed):
            self._refuse(is_allowed, action, method)

    @cold
    def _refuse(self, is_allowed: bool, action: str, method: str) -> NoReturn:
        if self._is_raw:
            self._require_open("I/O operation on closed file")
            need = "reading" if action.startswith("read") else "writing"
            raise UnsupportedOperation("File not open for " + need)
        if is_allowed or action == "truncate" and self.closed:
            raise_value_error(method + " closed file")
        raise UnsupportedOperation(action)

    def _require_buffer(self, method: str) -> None:
        if self._is_raw:
            raise_unset_attribute(self, method)

    def read(self, size: int | None = -1, /) -> bytes:
        wanted = -1 if size is None else size
        if wanted < -1 and self._readable and not self._is_raw:
            raise_value_error("read length must be non-negative or -1")
        self._require(self._readable, "read", "read of")
        if wanted < 0:
            return read_all(self._stream)
        if self._is_raw or wanted <= stream_available(self._stream):
            return read_once(self._stream, wanted)
        return _read_exactly(self._stream, wanted, buffered(stream_buffer_size(self._stream)))

    def read1(self, size: int = -1, /) -> bytes:
        self._require_buffer("read1")
        self._require(self._readable, "read1", "read of")
        wanted = buffered(stream_buffer_size(self._stream)) if size < 0 else size
        return read_once(self._stream, wanted)

    def peek(self, size: int = 0, /) -> bytes:
        self._require_buffer("peek")
        self._require(self._readable, "peek", "peek of")
        checked(stream_flush_binary(self._stream))
        if stream_available(self._stream) == 0:
            _fill(self._stream)
        return stream_peek(self._stream, stream_available(self._stream))

    def readinto[B](self, target: B, /) -> int:
        self._require(self._readable, "read", "readinto of")
        if self._is_raw:
            return _copy_into(target, read_once(self._stream, _room_in(target)))
        return self._read_into(target, False)

    def readinto1[B](self, target: B, /) -> int:
        self._require_buffer("readinto1")
        self._require(self._readable, "read1", "readinto of")
        return self._read_into(target, True)

    def _read_into[B](self, target: B, is_once: bool) -> int:
        """What is larger than the buffer goes past it."""
        stream = self._stream
        wanted = _room_in(target)
        if stream_available(stream) >= max(wanted, 1):
            return _copy_into(target, stream_take(stream, wanted))
        data = read_once(stream, stream_available(stream))
        checked(stream_flush_binary(stream))
        while len(data) < wanted:
            if wanted - len(data) <= buffered(stream_buffer_size(stream)):
                if (is_once and data) or _fill(stream) == 0:
                    break
            piece = read_once(stream, wanted - len(data))
            data += piece
            if is_once or not piece:
                break
        return _copy_into(target, data)

    def readline(self, size: int | None = -1, /) -> bytes:
        if size == 0 and (self._is_raw or not self._readable):
            return b""
        self._require(self._readable, "read", "readline of")
        limit = -1 if size is None else size
        if stream_available(self._stream) > 0:
            whole = stream_line_size(self._stream)
            if whole > 0:
                return stream_take(self._stream, whole if limit < 0 else min(whole, limit))
        return _read_line(self._stream, limit, not self._is_raw)

    def write[D](self, data: D, /) -> int:
        if same_type(data, bytes):
            self._require(self._writable, "write", "write to")
            poll()
            buffered(stream_write_binary(self._stream, data, len(data)))
            return len(data)
        elif fits(data, bytes | bytearray | memoryview):
            return self.write(bytes(data))
        elif has_attribute(data, "_as_bytes"):
            return self.write(data._as_bytes())
        else:
            static_error("a binary file is written bytes, not {}", data)

    def flush(self) -> None:
        is_plain = self._is_raw or not self._writable
        self._require_open("I/O operation on closed file." if is_plain else "flush of closed file")
        checked(stream_flush_binary(self._stream))

    def truncate(self, size: int | None = None, /) -> int:
        self._require(self._writable, "truncate", "truncate of")
        checked(stream_flush_binary(self._stream))
        end = self.tell() if size is None else size
        require_size(end)
        checked(stream_truncate(self._stream, end))
        return end

    def tell(self) -> int:
        self._require_open("I/O operation on closed file")
        return checked(stream_tell(self._stream))

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if not self._is_raw and not 0 <= whence <= 4:
            raise_value_error(f"whence value {whence} unsupported")
        self._require(True, "seek", "seek of")
        if not self._is_raw and not self.seekable():
            raise UnsupportedOperation("File or stream is not seekable.")
        require_size(offset)
        return buffered(stream_seek(self._stream, offset, whence))


# These are apart only for their names.


class FileIO(BinaryIO):
    pass


class BufferedReader(BinaryIO):
    pass


class BufferedWriter(BinaryIO):
    pass


class BufferedRandom(BinaryIO):
    pass


def binary_file(stream: Stream, name: str, mode: str, is_raw: bool) -> BinaryIO:
    if is_raw:
        return FileIO(stream, name, mode, True)
    if "+" in mode:
        return BufferedRandom(stream, name, mode, False)
    if "r" in mode:
        return BufferedReader(stream, name, mode, False)
    return BufferedWriter(stream, name, mode, False)


def _room_in[B](target: B) -> int:
    if has_attribute(target, "_overwrite"):
        return target._byte_count()
    elif fits(target, bytearray | memoryview):
        return target.nbytes if isinstance(target, memoryview) else len(target)
    else:
        static_error(
            "only a bytearray, a memoryview or an object of ctypes can be read into, not {}", target
        )


def _copy_into[B](target: B, data: bytes) -> int:
    if has_attribute(target, "_overwrite"):
        target._overwrite(data)
    elif isinstance(target, memoryview):
        target.cast("B")[: len(data)] = data
    else:
        target[: len(data)] = data
    return len(data)
