"""Reading a file's members as one stream of bytes, and writing one member."""

from __future__ import annotations

from zlib import DEFLATED, MAX_WBITS, compressobj, crc32

from _gzip.format import Input, Medium, raise_truncated, trailer
from _runtime import zlib
from _runtime.zlib import Stream
from _zlib.objects import Compress
from _zlib.streams import BUF_ERROR, OK, STREAM_END, Z_SYNC_FLUSH, Output, fail, require_begun

# As CPython does. What level 0 makes depends on the pieces that it is given.
_WRITE_BUFFER_SIZE = 32768


class Reader:
    mtime: int | None
    _input: Input
    _shows_checksums: bool
    # Of the member that is being read.
    _stream: Stream | None
    _has_ended: bool
    _crc: int
    _size: int

    def __init__(self, source: Input, shows_checksums: bool) -> None:
        self._input = source
        self._shows_checksums = shows_checksums

    def rewind(self) -> None:
        self._input.medium.rewind()
        self._input = Input(self._input.medium, b"")
        self._stream, self._has_ended = None, False

    def _member(self) -> Stream | None:
        if self._has_ended:
            self._input.skip_trailer(self._crc, self._size, self._shows_checksums)
            self._stream, self._has_ended = None, False
        if self._stream is None:
            mtime = self._input.skip_header()
            if mtime is not None:
                stream = zlib.new_stream()
                require_begun(
                    zlib.begin_inflate(stream, -MAX_WBITS), "Invalid initialization option"
                )
                self._stream, self.mtime, self._crc, self._size = stream, mtime, 0, 0
        return self._stream

    def read(self, most: int) -> bytes:
        """Empty only at the end. `most` is positive, or -1 for no limit."""
        source = self._input
        while (stream := self._member()) is not None:
            has_more = source.has_more()
            output = Output(source.position, most)
            status = output.pump(stream, source.data._raw(), len(source.data), Z_SYNC_FLUSH)
            source.position = output.position
            self._has_ended = status == STREAM_END
            if status != OK and status != BUF_ERROR and status != STREAM_END:
                fail(stream, status, "decompressing data")
            if output.size != 0:
                data = output.finish()
                self._crc, self._size = crc32(data, self._crc), self._size + len(data)
                return data
            if not has_more and not self._has_ended:
                raise_truncated()
        return b""

    def read_all(self, first: bytes) -> bytes:
        pieces = [first] if first else []
        while piece := self.read(-1):
            pieces.append(piece)
        return pieces[0] if len(pieces) == 1 else b"".join(pieces)


class Writer:
    _medium: Medium
    _compressor: Compress
    _pending: bytearray
    _crc: int
    _size: int

    def __init__(self, medium: Medium, level: int) -> None:
        self._medium = medium
        self._compressor = compressobj(level, DEFLATED, -MAX_WBITS)
        self._pending = bytearray()

    def write(self, data: bytes | bytearray) -> None:
        if len(self._pending) + len(data) > _WRITE_BUFFER_SIZE:
            self.drain()
        if len(data) > _WRITE_BUFFER_SIZE:
            self._compress(data)
        else:
            self._pending += data

    def _compress(self, data: bytes | bytearray) -> None:
        self._medium.write(self._compressor.compress(data))
        self._crc, self._size = crc32(data, self._crc), self._size + len(data)

    def drain(self) -> None:
        if self._pending:
            self._compress(self._pending)
            self._pending.clear()

    def flush(self, mode: int) -> None:
        self.drain()
        self._medium.write(self._compressor.flush(mode))
        self._medium.flush()

    def finish(self) -> None:
        self.drain()
        self._medium.write(self._compressor.flush())
        self._medium.write(trailer(self._crc, self._size))
