"""What `compressobj` and `decompressobj` give."""

from __future__ import annotations

from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error
from _runtime import zlib
from _runtime.text import bytes_from_span
from _runtime.zlib import Stream
from _zlib.streams import (
    BUF_ERROR,
    NEED_DICT,
    OK,
    STREAM_END,
    STREAM_ERROR,
    Z_FINISH,
    Z_NO_FLUSH,
    Z_SYNC_FLUSH,
    Output,
    as_c_int,
    copy_of,
    fail,
)


class Compress:
    _stream: Stream

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def compress[D](self, data: D, /) -> bytes:
        given, output = as_bytes(data), Output()
        status = output.pump(self._stream, given._raw(), given._size, Z_NO_FLUSH)
        if status == STREAM_ERROR:
            fail(self._stream, status, "compressing data")
        return output.finish()

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        if mode == Z_NO_FLUSH:
            return b""
        output = Output()
        status = output.pump(self._stream, b""._raw(), 0, as_c_int(mode))
        if status == STREAM_END and mode == Z_FINISH:
            zlib.end(self._stream)
        elif status != OK and status != BUF_ERROR:
            fail(self._stream, status, "flushing")
        return output.finish()

    def copy(self) -> Compress:
        return Compress(copy_of(self._stream))

    def __copy__(self) -> Compress:
        return self.copy()

    def __deepcopy__[M](self, memo: M, /) -> Compress:
        return self.copy()


class Decompress:
    _stream: Stream
    _dictionary: bytes | None
    _unused: bytes
    _tail: bytes
    _has_ended: bool

    def __init__(self, stream: Stream, dictionary: bytes | None) -> None:
        self._stream = stream
        self._dictionary = dictionary
        self._unused = self._tail = b""

    @property
    def unused_data(self) -> bytes:
        return self._unused

    @property
    def unconsumed_tail(self) -> bytes:
        return self._tail

    @property
    def eof(self) -> bool:
        return self._has_ended

    def _set_dictionary(self, dictionary: bytes) -> None:
        status = int(zlib.set_dictionary(self._stream, dictionary._raw(), dictionary._size))
        if status != OK:
            fail(self._stream, status, "setting zdict")

    def _keep(self, rest: bytes, status: int) -> None:
        if status == STREAM_END:
            self._has_ended = True
            self._unused += rest
        # At the end CPython leaves what follows in both, if there was a tail before.
        if status != STREAM_END or self._tail:
            self._tail = rest

    def decompress[D](self, data: D, /, max_length: int = 0) -> bytes:
        if max_length < 0:
            raise_value_error("max_length must be non-negative")
        given, output = as_bytes(data), Output(0, max_length or -1)
        status = output.pump(self._stream, given._raw(), given._size, Z_SYNC_FLUSH)
        dictionary = self._dictionary
        if status == NEED_DICT and dictionary is not None:
            self._set_dictionary(dictionary)
            status = output.pump(self._stream, given._raw(), given._size, Z_SYNC_FLUSH)
        rest = bytes_from_span(given._raw(), output.position, given._size - output.position)
        self._keep(rest, status)
        if status != OK and status != BUF_ERROR and status != STREAM_END:
            fail(self._stream, status, "decompressing data")
        return output.finish()

    def flush(self, length: int = 16384, /) -> bytes:
        if length <= 0:
            raise_value_error("length must be greater than zero")
        given, output = self._tail, Output()
        status = output.pump(self._stream, given._raw(), given._size, Z_FINISH)
        self._keep(given[output.position :], status)
        if status == STREAM_END:
            zlib.end(self._stream)
        return output.finish()

    def copy(self) -> Decompress:
        made = Decompress(copy_of(self._stream), self._dictionary)
        made._unused, made._tail, made._has_ended = self._unused, self._tail, self._has_ended
        return made

    def __copy__(self) -> Decompress:
        return self.copy()

    def __deepcopy__[M](self, memo: M, /) -> Decompress:
        return self.copy()
