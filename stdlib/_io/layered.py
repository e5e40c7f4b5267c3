"""Text over a binary file that has no stream of its own, such as a `GzipFile`."""

from __future__ import annotations

from io import UnsupportedOperation

from _builtins.checks import raise_value_error
from _builtins.codecs import encode
from _builtins.files import BinaryIO
from _builtins.text_decoding import TextDecoder, codec_of
from _builtins.text_files import TextIO
from _intrinsics import named
from _system import LINE_END

# CPython gathers this much before it writes.
_CHUNK_SIZE = 8192


@named("TextIOWrapper")
class LayeredText(TextIO):
    """It must replace every method that uses the stream."""

    _pending: bytearray

    def __init__(
        self, buffer: BinaryIO, encoding: str | None, errors: str | None, newline: str | None
    ) -> None:
        if newline is not None and newline not in ("", "\n", "\r", "\r\n"):
            raise_value_error("illegal newline value: " + newline)
        self._buffer, self._newline = buffer, newline
        self._readable, self._writable = buffer._readable, buffer._writable
        self._encoding = "UTF-8" if encoding is None or encoding == "locale" else encoding
        self._decoder = TextDecoder(codec_of(self._encoding), errors or "strict", newline)
        self._writes_mark = self._decoder.is_marked
        self._ahead, self._mode, self._pending = "", "", bytearray()

    @property
    def closed(self) -> bool:
        return self._buffer.closed

    @property
    def mode(self) -> str:
        raise AttributeError("'_io.TextIOWrapper' object has no attribute 'mode'")

    @property
    def line_buffering(self) -> bool:
        return False

    @property
    def write_through(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper name={self.name!r} encoding={self._encoding!r}>"

    def __del__(self) -> None:
        self.close()

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        raise NotImplementedError("postc cannot reconfigure a compressed file")

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self._buffer.close()

    def fileno(self) -> int:
        return self._buffer.fileno()

    def isatty(self) -> bool:
        return self._buffer.isatty()

    def readable(self) -> bool:
        return self._readable

    def writable(self) -> bool:
        return self._writable

    def seekable(self) -> bool:
        return self._buffer.seekable()

    def _fetch(self, size: int) -> bytes:
        return self._buffer.read1(size)

    def _fetch_all(self) -> bytes:
        return self._buffer.read()

    def write(self, text: str, /) -> int:
        self._require_open("I/O operation on closed file.")
        if not self._writable:
            raise UnsupportedOperation("not writable")
        newline = LINE_END if self._newline is None else self._newline
        written = text.replace("\n", newline) if newline.startswith("\r") else text
        if self._writes_mark:
            written, self._writes_mark = "\ufeff" + written, False
        data = encode(written, self._decoder.codec, self._decoder.errors)
        if len(self._pending) + len(data) > _CHUNK_SIZE:
            self._drain()
        self._pending += data
        if len(self._pending) >= _CHUNK_SIZE:
            self._drain()
        return len(text)

    def _drain(self) -> None:
        if self._pending:
            data = bytes(self._pending)
            self._pending.clear()
            self._buffer.write(data)

    def flush(self) -> None:
        self._require_open("I/O operation on closed file.")
        self._is_iterating = False
        self._drain()
        self._buffer.flush()
