"""Driving one of zlib's streams, and gathering what it makes."""

from __future__ import annotations

from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.bytes import new_bytes
from _builtins.checks import raise_no_memory, raise_overflow_error, raise_value_error
from _builtins.interrupts import poll
from _intrinsics import Word, cold, raw_convert
from _runtime import zlib
from _runtime.text import span_copy
from _runtime.zlib import Stream
from postyp import Int32, UInt8

OK = 0
STREAM_END = 1
NEED_DICT = 2
STREAM_ERROR = -2
DATA_ERROR = -3
MEM_ERROR = -4
BUF_ERROR = -5

Z_NO_FLUSH = 0
Z_SYNC_FLUSH = 2
Z_FINISH = 4


class error(Exception):
    pass


def as_c_int(value: int) -> Int32:
    if not -(2**31) <= value < 2**31:
        raise_overflow_error("Python int too large to convert to C int")
    return raw_convert(value, Int32)


@cold
def fail(stream: Stream, status: int, doing: str) -> NoReturn:
    if status == MEM_ERROR:
        raise_no_memory()
    reason = zlib.message(stream)
    if reason is None and status == BUF_ERROR:
        reason = "incomplete or truncated stream"
    elif reason is None and status == STREAM_ERROR:
        reason = "inconsistent stream state"
    elif reason is None and status == DATA_ERROR:
        reason = "invalid input data"
    raise error(
        "Error " + str(status) + " while " + doing + ("" if reason is None else ": " + reason)
    )


def require_begun(status: int, problem: str) -> None:
    if status == MEM_ERROR:
        raise_no_memory()
    if status != OK:
        raise_value_error(problem)


def copy_of(original: Stream) -> Stream:
    made = zlib.new_stream()
    require_begun(zlib.begin_copy(made, original), "Inconsistent stream state")
    return made


def _block_size(number: int) -> int:
    """CPython's. What level 0 makes depends on the room that it is given."""
    return (
        1
        << b"\x0f\x10\x12\x14\x16\x17\x18\x18\x19\x19\x19\x19\x1a\x1a\x1b\x1b\x1c"[min(number, 16)]
    )


class Output:
    """Blocks that zlib fills in turn."""

    size: Word
    # Of the input, as of the last `pump`.
    position: Word
    _limit: int
    _full: list[Buffer[UInt8]]
    _block: Buffer[UInt8]
    _used: Word

    def __init__(self, start: int = 0, limit: int = -1) -> None:
        self.position = start
        self._limit = limit
        self._full = []
        self._block = self._new_block()

    def _new_block(self) -> Buffer[UInt8]:
        size = _block_size(len(self._full))
        return Buffer[UInt8].allocate(
            size if self._limit < 0 else min(size, self._limit - self.size)
        )

    def pump(self, stream: Stream, data: Buffer[UInt8], end: int, flush: Int32) -> int:
        """Until the stream ends, fails or wants more input, or the limit is reached."""
        while True:
            room = self._block._capacity - self._used
            status = int(
                zlib.run(stream, data, self.position, end, self._block, self._used, room, flush)
            )
            self.position += stream.taken
            self._used += stream.made
            self.size += stream.made
            if status != OK and status != BUF_ERROR or self.size == self._limit:
                return status
            if stream.made == room:
                poll()
                self._full.append(self._block)
                self._block, self._used = self._new_block(), 0
            elif self.position == end or status == BUF_ERROR:
                return status

    def finish(self) -> bytes:
        made = new_bytes(self.size)
        at = 0
        for block in self._full:
            span_copy(made._raw(), at, block, 0, block._capacity)
            at += block._capacity
        span_copy(made._raw(), at, self._block, 0, self._used)
        return made
