"""Text files. They read ahead as CPython does, since a write lands after what was read ahead."""

from __future__ import annotations

from io import UnsupportedOperation

from _intrinsics import inline, named, unlikely
from _runtime.io import (
    FLUSH_LINES,
    WRITE_SURROGATE,
    WRITE_THROUGH,
    Stream,
    stream_flush,
    stream_flush_policy,
    stream_set_escapes,
    stream_set_flush_policy,
    stream_standard,
    stream_tell,
    stream_write,
    stream_write_text,
)
from _runtime.text import span_find, span_find_either
from _system import LINE_END

from _builtins.checks import raise_value_error
from _builtins.codecs import encode
from _builtins.files import BinaryIO, FileMethods, read_all, read_once
from _builtins.interrupts import poll
from _builtins.mixins import IteratorMethods
from _builtins.os_errors import checked
from _builtins.text_decoding import TextDecoder, codec_of

_CHUNK_SIZE = 8192


@named("TextIOWrapper")
class TextIO(FileMethods, IteratorMethods):
    _buffer: BinaryIO
    _mode: str
    _encoding: str
    _stream: Stream
    _readable: bool
    _writable: bool
    _line: str
    _newline: str | None
    _decoder: TextDecoder
    _is_utf8: bool
    _writes_mark: bool
    _ahead: str  # decoded
    _used: int  # bytes of that which the program has had
    _has_returns: bool  # in it
    _bytes_per_character: float
    _is_iterating: bool
    _knows_position: bool  # or `tell` gives the end of what was read ahead

    def __init__(
        self, buffer: BinaryIO, mode: str, encoding: str, errors: str, newline: str | None
    ) -> None:
        self._buffer = buffer
        self._mode = mode
        self._stream = buffer._stream
        self._readable = buffer._readable
        self._writable = buffer._writable
        self._newline = newline
        self._ahead = ""
        self._set_encoding(encoding, errors)

    def _set_encoding(self, encoding: str, errors: str) -> None:
        self._decoder = TextDecoder(codec_of(encoding), errors, self._newline)
        self._encoding = encoding
        self._is_utf8 = self._decoder.codec == "utf-8"
        if self._decoder.is_marked:
            position = stream_tell(self._stream)
            self._writes_mark = position == 0 or position < 0 and self._is_utf8
        else:
            self._writes_mark = False

    @property
    def buffer(self) -> BinaryIO:
        return self._buffer

    @property
    def name(self) -> str:
        return self._buffer.name

    @property
    def mode(self) -> str:
        return self._mode

    @property
    def encoding(self) -> str:
        return self._encoding

    @property
    def errors(self) -> str:
        return self._decoder.errors

    def __advance__(self) -> bool:
        self._is_iterating = True
        self._line = self.readline()
        self._is_iterating = len(self._line) != 0
        return self._is_iterating

    @inline
    def __current__(self) -> str:
        return self._line

    def __repr__(self) -> str:
        name = self._buffer._shown_name()
        return f"<_io.TextIOWrapper name={name} mode={self._mode!r} encoding={self._encoding!r}>"

    @property
    def line_buffering(self) -> bool:
        return stream_flush_policy(self._stream) & FLUSH_LINES != 0

    @property
    def write_through(self) -> bool:
        return stream_flush_policy(self._stream) & WRITE_THROUGH != 0

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        is_recoded = encoding is not None or errors is not None
        if is_recoded and self._ahead:
            raise UnsupportedOperation(
                "It is not possible to set the encoding or newline of stream after the first read"
            )
        self.flush()
        wanted = errors or ("strict" if encoding else self._decoder.errors)
        if self._stream is stream_standard(1):
            # `print` does not come through this object.
            escapes = wanted == "surrogateescape"
            if codec_of(encoding or "utf-8") != "utf-8" or not (escapes or wanted == "strict"):
                raise UnsupportedOperation(
                    "standard output is UTF-8, strict or with surrogateescape"
                )
            stream_set_escapes(self._stream, escapes)
        if is_recoded:
            self._set_encoding(encoding or self._encoding, wanted)
        by_lines = self.line_buffering if line_buffering is None else line_buffering
        through = self.write_through if write_through is None else write_through
        stream_set_flush_policy(self._stream, FLUSH_LINES * by_lines | WRITE_THROUGH * through)

    def _begin_reading(self) -> None:
        self._require_open("I/O operation on closed file.")
        if not self._readable:
            raise UnsupportedOperation("not readable")

    def _forget_ahead(self, is_at_start: bool) -> None:
        self._ahead = ""
        self._used = 0
        self._knows_position = False
        self._decoder.reset(is_at_start)

    def _fetch(self, size: int) -> bytes:
        if self._writable:
            checked(stream_flush(self._stream))
        return read_once(self._stream, size)

    def _fetch_all(self) -> bytes:
        if self._writable:
            checked(stream_flush(self._stream))
        return read_all(self._stream)

    def _read_ahead(self, characters: int) -> bool:
        """Replaces the text that is ahead. False at the end of the file."""
        size = max(int(max(self._bytes_per_character, 1.0) * characters), _CHUNK_SIZE)
        piece = self._fetch(size)
        text = self._decoder.feed(piece, not piece)
        self._ahead = text
        self._used = 0
        self._has_returns = "\r" in text
        self._bytes_per_character = len(piece) / len(text) if text else 0.0
        self._knows_position = not self._is_iterating
        return len(piece) != 0 or len(text) != 0

    @inline
    def _take_until(self, end: int) -> str:
        text = self._ahead._slice(self._used, end)
        self._used = end
        return text

    def _reach(self, count: int, end: int) -> int:
        """Where `count` characters end, if that is before `end`."""
        text = self._ahead
        at = self._used
        if text._size == text._length or count >= end - at:
            return at + min(count, end - at)
        while count > 0 and at < end:
            at = text._after(at)
            count -= 1
        return at

    def _line_end(self) -> int:
        """Where the line ends in the text that is ahead, or -1."""
        text = self._ahead
        newline = self._newline
        if newline == "" and self._has_returns:
            at = span_find_either(text._raw(), self._used, text._size, 10, 13)
            if at == text._size:
                return -1
            return at + (2 if text._byte(at) == 13 and text._byte(at + 1) == 10 else 1)
        ending = newline or "\n"
        at = span_find(text._raw(), self._used, text._size, ending._raw(), ending._size)
        return -1 if at < 0 else at + ending._size

    def read(self, size: int | None = -1, /) -> str:
        self._begin_reading()
        if size is None or size < 0:
            rest = self._decoder.feed(self._fetch_all(), True)
            first = self._take_until(self._ahead._size)
            self._forget_ahead(self._decoder.mark_is_next)
            return first + rest if first else rest
        text = self._take_until(self._reach(size, self._ahead._size))
        while len(text) < size and self._read_ahead(size - len(text)):
            text += self._take_until(self._reach(size - len(text), self._ahead._size))
        return text

    def readline(self, size: int = -1, /) -> str:
        self._begin_reading()
        end = self._line_end()
        if unlikely(end < 0 or size >= 0):
            return self._gather_line(size)
        return self._take_until(end)

    def _gather_line(self, limit: int) -> str:
        line = ""
        while True:
            if self._used == self._ahead._size:
                if not self._read_ahead(0):
                    self._knows_position = False
                    return line
                continue
            end = self._line_end()
            stop = self._ahead._size if end < 0 else end
            line += self._take_until(stop if limit < 0 else self._reach(limit - len(line), stop))
            if end >= 0 or len(line) == limit:
                return line

    def write(self, text: str, /) -> int:
        self._require_open("I/O operation on closed file.")
        if not self._writable:
            raise UnsupportedOperation("not writable")
        poll()
        written = text
        newline = self._newline
        if newline is None:
            newline = LINE_END
        if newline.startswith("\r"):
            written = written.replace("\n", newline)
        if unlikely(self._writes_mark):
            self._writes_mark = False
            self._write_encoded("\ufeff" + written)
        elif (
            not self._is_utf8
            or checked(stream_write_text(self._stream, written)) == WRITE_SURROGATE
        ):
            self._write_encoded(written)
        if self._readable:
            self._forget_ahead(True)
        return len(text)

    def _write_encoded(self, text: str) -> None:
        data = encode(text, self._decoder.codec, self._decoder.errors)
        checked(stream_write(self._stream, data, len(data)))

    def flush(self) -> None:
        self._require_open("I/O operation on closed file.")
        self._is_iterating = False
        checked(stream_flush(self._stream))

    def truncate(self, size: int | None = None, /) -> int:
        self.flush()
        return self._buffer.truncate(size)

    def _require_seekable(self) -> None:
        self._require_open("I/O operation on closed file.")
        if not self.seekable():
            raise UnsupportedOperation("underlying stream is not seekable")

    def tell(self) -> int:
        self._require_seekable()
        if self._is_iterating:
            raise OSError("telling position disabled by next() call")
        self.flush()
        position = self._buffer.tell()
        if self._knows_position:
            return position - len(self._decoder.source) + self._decoder.offset_of(self._used)
        return position

    def seek(self, position: int, whence: int = 0, /) -> int:
        self._require_seekable()
        if not 0 <= whence <= 2:
            raise_value_error(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence != 0 and position != 0:
            origin = "cur" if whence == 1 else "end"
            raise UnsupportedOperation(f"can't do nonzero {origin}-relative seeks")
        if position < 0:
            raise_value_error(f"negative seek position {position}")
        target = self.tell() if whence == 1 else position
        self.flush()
        reached = self._buffer.seek(target, 2 if whence == 2 else 0)
        self._forget_ahead(reached == 0 or whence == 2)
        self._writes_mark = self._decoder.is_marked and reached == 0
        return reached
