"""`zlib`."""

from __future__ import annotations

from _thread import allocate_lock as _allocate_lock
from typing import Any

import _postc_zlib as _native
from _postc import calls as _calls
from _postc.calls import bytes_view as _bytes_view
from _postc.calls import c_int as _c_int
from _postc.calls import c_size as _size
from _postc_binascii import crc32  # noqa: F401

DEFLATED, DEF_MEM_LEVEL, MAX_WBITS, DEF_BUF_SIZE = 8, 8, 15, 16384
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)
ZLIB_VERSION = ZLIB_RUNTIME_VERSION = _native.version()
__version__ = "1.0"

_OK, _END, _NEEDS_DICTIONARY, _MISUSED, _DAMAGED, _NO_MEMORY, _STUCK = 0, 1, 2, -2, -3, -4, -5
_REASONS = {
    _STUCK: "incomplete or truncated stream",
    _MISUSED: "inconsistent stream state",
    _DAMAGED: "invalid input data",
}
_LARGEST_PIECE = 1 << 22


class error(Exception):
    pass


def adler32(data: Any, value: int = 1, /) -> int:
    return int(_native.adler32(_calls.index(value) & 0xFFFFFFFF, _bytes_view(data)))


class _Stream(_calls.Unpicklable):
    def __new__(cls, *args: Any, **options: Any) -> Any:
        raise TypeError(f"cannot create 'zlib.{cls.__name__}' instances")

    def _start(self, begin: Any, *args: Any) -> int:
        self._stream, self._lock, self._is_over = _native.new(), _allocate_lock(), False
        self._dictionary: Any = None
        if (status := begin(self._stream, *args)) == _NO_MEMORY:
            raise MemoryError
        return int(status)

    def _failure(self, status: int, doing: str) -> error:
        reason = _native.message(self._stream) or _REASONS.get(status)
        return error(f"Error {status} {doing}" + (f": {reason}" if reason else ""))

    def _run(self, data: Any, flush: int, limit: int = -1) -> tuple[int, bytes, bytes]:
        """Gives the status, at most `limit` bytes of output, and the input that is left."""
        view = _bytes_view(data)
        given, at, pieces, size = _calls.filled(view), 0, [], DEF_BUF_SIZE
        with self._lock:
            while True:
                room = size if limit < 0 else min(size, limit)
                output = _calls.block(room)
                status = _native.run(self._stream, given, at, len(view), output, room, flush)
                made = _native.made(self._stream)
                at, limit = at + _native.taken(self._stream), limit - made
                pieces.append(memoryview(output)[:made])
                if status == _NEEDS_DICTIONARY and self._dictionary is not None:
                    self._set_dictionary(self._dictionary)
                elif made < room or limit == 0 or status not in (_OK, _STUCK):
                    return status, b"".join(pieces), bytes(view[at:])
                size = min(2 * size, _LARGEST_PIECE)

    def _set_dictionary(self, data: Any) -> None:
        if status := _native.set_dictionary(self._stream, _bytes_view(data)):
            raise self._failure(status, "while setting zdict")

    def _begin_inflating(self, wbits: int, zdict: Any) -> None:
        if self._start(_native.begin_inflate, _c_int(wbits)):
            raise ValueError("Invalid initialization option")
        if zdict != b"":
            try:
                memoryview(zdict).release()
            except TypeError:
                raise TypeError("zdict argument must support the buffer protocol") from None
            self._dictionary = zdict
            if wbits < 0:
                self._set_dictionary(zdict)

    def _end(self) -> None:
        _native.end(self._stream)
        self._is_over = True


class _Copyable(_Stream):
    def copy(self) -> Any:
        other = object.__new__(type(self))
        with self._lock:
            if self._is_over or other._start(_native.begin_copy, self._stream):
                raise ValueError("Inconsistent stream state")
            other.__dict__ = {**vars(self), "_stream": other._stream, "_lock": other._lock}
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self.copy()


class _Compress(_Copyable):
    def compress(self, data: Any, /) -> bytes:
        status, output, _ = self._run(data, Z_NO_FLUSH)
        if status == _MISUSED:
            raise self._failure(status, "while compressing data")
        return output

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        if _c_int(mode) == Z_NO_FLUSH:
            return b""
        status, output, _ = self._run(b"", mode)
        if status == _END and mode == Z_FINISH:
            self._end()
        elif status not in (_OK, _STUCK):
            raise self._failure(status, "while flushing")
        return output


class _Decompress(_Copyable):
    unused_data = unconsumed_tail = b""
    eof = False

    def _inflate(self, data: Any, flush: int, limit: int) -> tuple[int, bytes]:
        status, output, self.unconsumed_tail = self._run(data, flush, limit)
        if status == _END:
            self.unused_data += self.unconsumed_tail
            self.unconsumed_tail, self.eof = b"", True
        return status, output

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        if (limit := _size(max_length)) < 0:
            raise ValueError("max_length must be non-negative")
        status, output = self._inflate(data, Z_SYNC_FLUSH, limit or -1)
        if status not in (_OK, _END, _STUCK):
            raise self._failure(status, "while decompressing data")
        return output

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if _size(length) <= 0:
            raise ValueError("length must be greater than zero")
        status, output = self._inflate(self.unconsumed_tail, Z_FINISH, -1)
        if status == _END:
            self._end()
        return output


class _ZlibDecompressor(_Stream):
    unused_data = _left = b""
    eof, needs_input = False, True

    def __new__(cls, wbits: int = MAX_WBITS, zdict: Any = b"") -> Any:
        self = object.__new__(cls)
        self._begin_inflating(wbits, zdict)
        return self

    def decompress(self, data: Any, max_length: int = -1) -> bytes:
        if self.eof:
            raise EOFError("End of stream already reached")
        limit = _size(max_length)
        status, output, self._left = self._run(self._left + _bytes_view(data), Z_SYNC_FLUSH, limit)
        if status not in (_OK, _END, _STUCK):
            raise self._failure(status, "while decompressing data")
        if status == _END:
            self.eof, self.unused_data = True, self._left
        self.needs_input = not (self.eof or self._left or len(output) == limit)
        return output


_Compress.__name__ = _Compress.__qualname__ = "Compress"
_Decompress.__name__ = _Decompress.__qualname__ = "Decompress"


def compressobj(
    level: int = Z_DEFAULT_COMPRESSION,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: Any = None,
) -> _Compress:
    made: _Compress = object.__new__(_Compress)
    if made._start(_native.begin_deflate, *map(_c_int, (level, method, wbits, memLevel, strategy))):
        raise ValueError("Invalid initialization option")
    if zdict is not None and _native.set_dictionary(made._stream, _bytes_view(zdict)):
        raise ValueError("Invalid dictionary")
    return made


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = b"") -> _Decompress:
    made: _Decompress = object.__new__(_Decompress)
    made._begin_inflating(wbits, zdict)
    return made


def compress(data: Any, /, level: int = Z_DEFAULT_COMPRESSION, wbits: int = MAX_WBITS) -> bytes:
    stream: _Stream = object.__new__(_Stream)
    if stream._start(_native.begin_deflate, _c_int(level), DEFLATED, _c_int(wbits), 8, 0):
        raise error("Bad compression level")
    return stream._run(data, Z_FINISH)[1]


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if _size(bufsize) < 0:
        raise ValueError("bufsize must be non-negative")
    stream: _Stream = object.__new__(_Stream)
    if status := stream._start(_native.begin_inflate, _c_int(wbits)):
        raise stream._failure(status, "while preparing to decompress data")
    status, output, _ = stream._run(data, Z_FINISH)
    if status != _END:
        raise stream._failure(status, "while decompressing data")
    return output
