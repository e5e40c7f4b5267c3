"""Open files. A text file decodes straight from its stream's buffer, so positions are exact."""

from __future__ import annotations

import errno
from io import UnsupportedOperation
from typing import Iterable, Self

from _intrinsics import Auto, element_type, fits, inline, mixin, same_type, static_error, unlikely
from _runtime.io import (
    FLUSH_ALWAYS,
    FLUSH_LINES,
    FLUSH_NEVER,
    WRITE_SURROGATE,
    Stream,
    stream_available,
    stream_byte,
    stream_close,
    stream_descriptor,
    stream_fill,
    stream_find_line_end,
    stream_flush,
    stream_flush_policy,
    stream_is_terminal,
    stream_seek,
    stream_set_escapes,
    stream_set_flush_policy,
    stream_standard,
    stream_take_bytes,
    stream_take_text,
    stream_tell,
    stream_truncate,
    stream_write,
    stream_write_text,
)

from _runtime.numbers import is_big_endian
from _system import LINE_END

from _builtins.checks import raise_no_memory, raise_value_error
from _builtins.interrupts import check_interrupt
from _builtins.mixins import IteratorMethods
from _builtins.os_errors import checked


def _fill(stream: Stream) -> int:
    result = stream_fill(stream)
    if result == -errno.EINTR:
        check_interrupt()
    if result == -errno.ENOMEM:
        raise_no_memory()
    return checked(result)


def _look_ahead(stream: Stream, size: int) -> int:
    """Buffers `size` bytes, or all if it is negative. Returns how many of them exist."""
    while size < 0 or stream_available(stream) < size:
        if _fill(stream) == 0:
            return stream_available(stream)
    return size


def _line_size(stream: Stream, limit: int, universal: bool) -> int:
    """Buffers a line, or `limit` bytes of it, and returns its size."""
    scanned = 0
    while True:
        at = stream_find_line_end(stream, scanned, universal)
        if at >= 0:
            size = at + 1
            if stream_byte(stream, at) == 13 and _look_ahead(stream, at + 2) == at + 2:
                if stream_byte(stream, size) == 10:
                    size += 1
            return size if limit < 0 else min(size, limit)
        scanned = stream_available(stream)
        if 0 <= limit <= scanned:
            return limit
        if _fill(stream) == 0:
            return scanned


@mixin
class _FileMethods:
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

    def truncate(self, size: int | None = None, /) -> int:
        self._require_open("truncate of closed file")
        if not self._writable:
            raise UnsupportedOperation("truncate")
        end = self.tell() if size is None else size
        checked(stream_truncate(self._stream, end))
        return end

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

    def __advance__(self) -> bool:
        self._line = self.readline()
        return len(self._line) != 0

    def __enter__(self) -> Self:
        self._require_open("I/O operation on closed file.")
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.close()


class BinaryIO(_FileMethods, IteratorMethods):
    name: str
    mode: str
    _stream: Stream
    _readable: bool
    _writable: bool
    _line: bytes

    def __init__(self, stream: Stream, name: str, mode: str) -> None:
        self.name = name
        self.mode = mode
        self._stream = stream
        self._readable = "r" in mode or "+" in mode
        self._writable = "r" not in mode or "+" in mode

    @inline
    def __current__(self) -> bytes:
        return self._line

    def __repr__(self) -> str:
        kind = "Random" if "+" in self.mode else "Reader" if self._readable else "Writer"
        return f"<_io.Buffered{kind} name={self.name!r}>"

    def _begin_reading(self, closed_message: str) -> None:
        if not self._readable:
            raise UnsupportedOperation("read")
        self._require_open(closed_message)

    def read(self, size: int | None = -1, /) -> bytes:
        wanted = -1 if size is None else size
        if wanted < -1:
            raise_value_error("read length must be non-negative or -1")
        self._begin_reading("read of closed file")
        return stream_take_bytes(self._stream, _look_ahead(self._stream, wanted))

    def read1(self, size: int = -1, /) -> bytes:
        self._begin_reading("read of closed file")
        if size != 0:
            _look_ahead(self._stream, 1)
        available = stream_available(self._stream)
        return stream_take_bytes(self._stream, available if size < 0 else min(size, available))

    def peek(self, size: int = 0, /) -> bytes:
        self._begin_reading("peek of closed file")
        _look_ahead(self._stream, 1)
        offsets = range(stream_available(self._stream))
        return bytes([stream_byte(self._stream, offset) for offset in offsets])

    def readinto(self, target: bytearray | memoryview, /) -> int:
        self._begin_reading("readinto of closed file")
        data = self.read(len(target))
        target[: len(data)] = data
        return len(data)

    def readinto1(self, target: bytearray | memoryview, /) -> int:
        self._begin_reading("readinto of closed file")
        data = self.read1(len(target))
        target[: len(data)] = data
        return len(data)

    def readline(self, size: int | None = -1, /) -> bytes:
        if size == 0 and not self._readable:
            return b""
        self._begin_reading("readline of closed file")
        limit = -1 if size is None else size
        return stream_take_bytes(self._stream, _line_size(self._stream, limit, False))

    def write[D](self, data: D, /) -> int:
        if same_type(data, bytes):
            if not self._writable:
                raise UnsupportedOperation("write")
            self._require_open("write to closed file")
            checked(stream_write(self._stream, data, len(data)))
            return len(data)
        elif fits(data, bytes | bytearray | memoryview):
            return self.write(bytes(data))
        else:
            static_error("a binary file is written bytes, not {}", data)

    def flush(self) -> None:
        self._require_open(
            "flush of closed file" if self._writable else "I/O operation on closed file."
        )
        checked(stream_flush(self._stream))

    def tell(self) -> int:
        self._require_open("I/O operation on closed file")
        return checked(stream_tell(self._stream))

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if not 0 <= whence <= 4:
            raise_value_error(f"whence value {whence} unsupported")
        self._require_open("seek of closed file")
        if not self.seekable():
            raise UnsupportedOperation("File or stream is not seekable.")
        return checked(stream_seek(self._stream, offset, whence))


class TextIO(_FileMethods, IteratorMethods):
    buffer: BinaryIO
    name: str
    mode: str
    encoding: str
    errors: str
    _stream: Stream
    _readable: bool
    _writable: bool
    _line: str
    _newline: str | None
    _codec: str  # the encoding, with its byte order and without its mark
    _is_utf8: bool
    _width: int  # bytes in a code unit
    _big_endian: bool
    _marked: bool  # the file starts with a byte order mark
    _mark_is_next: bool

    def __init__(
        self, buffer: BinaryIO, mode: str, encoding: str, errors: str, newline: str | None
    ) -> None:
        self.buffer = buffer
        self.name = buffer.name
        self.mode = mode
        self.errors = errors
        self._stream = buffer._stream
        self._readable = buffer._readable
        self._writable = buffer._writable
        self._newline = newline
        self._set_encoding(encoding)

    def _set_encoding(self, encoding: str) -> None:
        name = _squeezed(encoding)
        self.encoding = encoding
        self._is_utf8 = name == "utf8" or name == "utf8sig"
        self._width = 2 if name.startswith("utf16") else 4 if name.startswith("utf32") else 1
        self._marked = name == "utf8sig" or name == "utf16" or name == "utf32"
        self._mark_is_next = self._marked and stream_tell(self._stream) <= 0
        self._codec = "utf-8" if self._is_utf8 else encoding
        if self._width > 1:
            self._set_byte_order(is_big_endian() if self._marked else name.endswith("be"))

    def _set_byte_order(self, big_endian: bool) -> None:
        self._big_endian = big_endian
        self._codec = f"utf-{self._width * 8}-{'be' if big_endian else 'le'}"

    @inline
    def __current__(self) -> str:
        return self._line

    def __repr__(self) -> str:
        return (
            f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding={self.encoding!r}>"
        )

    @property
    def line_buffering(self) -> bool:
        return stream_flush_policy(self._stream) == FLUSH_LINES

    @property
    def write_through(self) -> bool:
        return stream_flush_policy(self._stream) == FLUSH_ALWAYS

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        self.flush()
        if self._stream is stream_standard(1):
            # `print` does not come through this object.
            wanted = errors or ("strict" if encoding else self.errors)
            escapes = wanted == "surrogateescape"
            if _squeezed(encoding or "utf8") != "utf8" or not (escapes or wanted == "strict"):
                raise UnsupportedOperation(
                    "standard output is UTF-8, strict or with surrogateescape"
                )
            stream_set_escapes(self._stream, escapes)
        if encoding is not None:
            require_encoding(encoding)
            self._set_encoding(encoding)
            self.errors = "strict"
        if errors is not None:
            self.errors = errors
        if write_through:
            stream_set_flush_policy(self._stream, FLUSH_ALWAYS)
        elif line_buffering is not None:
            stream_set_flush_policy(self._stream, FLUSH_LINES if line_buffering else FLUSH_NEVER)

    def _begin_reading(self) -> None:
        self._require_open("I/O operation on closed file.")
        if not self._readable:
            raise UnsupportedOperation("not readable")
        if unlikely(self._mark_is_next):
            self._skip_mark()

    def _skip_mark(self) -> None:
        self._mark_is_next = False
        if self._width == 1:
            if self._unit(0) == 0xEF and self._unit(1) == 0xBB and self._unit(2) == 0xBF:
                stream_take_bytes(self._stream, 3)
        elif self._unit(0) >= 0:
            if self._unit(0) != 0xFEFF:
                self._set_byte_order(not self._big_endian)
            if self._unit(0) != 0xFEFF:
                raise UnicodeError(f"UTF-{self._width * 8} stream does not start with BOM")
            stream_take_bytes(self._stream, self._width)

    def _unit(self, offset: int) -> int:
        """The code unit that is `offset` bytes ahead, or -1 past the end."""
        end = offset + self._width
        if _look_ahead(self._stream, end) < end:
            return -1
        unit = 0
        for index in range(self._width):
            at = offset + index if self._big_endian else end - 1 - index
            unit = unit << 8 | stream_byte(self._stream, at)
        return unit

    def _character_end(self, offset: int, unit: int) -> int:
        end = offset + self._width
        if self._is_utf8 and unit >= 0xC0:
            longest = offset + (2 if unit < 0xE0 else 3 if unit < 0xF0 else 4)
            while end < longest and self._unit(end) >> 6 == 2:
                end += 1
        elif self._width == 2 and unit >> 10 == 0x36 and self._unit(end) >> 10 == 0x37:
            end += 2
        return end

    def _span(self, limit: int, one_line: bool) -> int:
        """Buffers `limit` characters, or a line if that is shorter, and returns their size."""
        newline = self._newline
        universal = newline is None or newline == ""
        offset = 0
        count = 0
        while count != limit:
            unit = self._unit(offset)
            if unit < 0:
                return stream_available(self._stream)
            offset = self._character_end(offset, unit)
            count += 1
            ends_line = False
            if unit == 10:
                ends_line = universal or newline == "\n"
            elif unit == 13:
                ends_line = universal or newline == "\r"
                # Translated, the pair is one character. Otherwise only a line keeps it together.
                kept_together = one_line and count != limit and (universal or newline == "\r\n")
                if (newline is None or kept_together) and self._unit(offset) == 10:
                    offset += self._width
                    ends_line = True
            if one_line and ends_line:
                break
        return offset

    def _take(self, size: int) -> str:
        text = stream_take_text(self._stream, size) if self._is_utf8 else None
        if text is None:
            text = stream_take_bytes(self._stream, size).decode(self._codec, self.errors)
        if self._newline is None and "\r" in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
        return text

    def read(self, size: int | None = -1, /) -> str:
        self._begin_reading()
        if size is None or size < 0:
            return self._take(_look_ahead(self._stream, -1))
        return self._take(self._span(size, False))

    def readline(self, size: int = -1, /) -> str:
        self._begin_reading()
        newline = self._newline
        if size < 0 and self._width == 1:
            if newline is None or newline == "":
                return self._take(_line_size(self._stream, -1, True))
            if newline == "\n":
                return self._take(_line_size(self._stream, -1, False))
        return self._take(self._span(size, True))

    def write(self, text: str, /) -> int:
        self._require_open("I/O operation on closed file.")
        if not self._writable:
            raise UnsupportedOperation("not writable")
        written = text
        newline = self._newline
        if newline is None:
            newline = LINE_END
        if newline.startswith("\r"):
            written = written.replace("\n", newline)
        if unlikely(self._mark_is_next):
            self._mark_is_next = False
            written = "\ufeff" + written
        if (
            not self._is_utf8
            or checked(stream_write_text(self._stream, written)) == WRITE_SURROGATE
        ):
            self.buffer.write(written.encode(self._codec, self.errors))
        return len(text)

    def flush(self) -> None:
        self._require_open("I/O operation on closed file.")
        self.buffer.flush()

    def _require_seekable(self) -> None:
        self._require_open("I/O operation on closed file.")
        if not self.seekable():
            raise UnsupportedOperation("underlying stream is not seekable")

    def tell(self) -> int:
        self._require_seekable()
        return self.buffer.tell()

    def seek(self, position: int, whence: int = 0, /) -> int:
        self._require_seekable()
        if not 0 <= whence <= 2:
            raise_value_error(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence != 0 and position != 0:
            origin = "cur" if whence == 1 else "end"
            raise UnsupportedOperation(f"can't do nonzero {origin}-relative seeks")
        if position < 0:
            raise_value_error(f"negative seek position {position}")
        reached = self.buffer.seek(position, whence)
        self._mark_is_next = self._marked and reached == 0
        return reached


def _squeezed(encoding: str) -> str:
    return encoding.lower().replace("-", "").replace("_", "")


def require_encoding(encoding: str) -> None:
    """Raises LookupError for an encoding that is not known."""
    if _squeezed(encoding) not in ("utf8", "utf8sig"):
        "a".encode(encoding)
