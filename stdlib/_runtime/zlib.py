"""Primitives over zlib. runtime/include/post_zlib.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, external, primitive
from postyp import Int32, UInt8, UInt32


@external("post_zlib_type")
class Stream:
    taken: Word
    made: Word


@primitive("post_zlib_crc32", engine="zlib")
def crc32(crc: UInt32, data: Buffer[UInt8], size: Word) -> UInt32: ...


@primitive("post_zlib_adler32", engine="zlib")
def adler32(adler: UInt32, data: Buffer[UInt8], size: Word) -> UInt32: ...


@primitive("post_zlib_version", effect="allocates", engine="zlib")
def version() -> str: ...


@primitive("post_zlib_new", effect="allocates", engine="zlib")
def new_stream() -> Stream: ...


@primitive("post_zlib_begin_deflate", engine="zlib")
def begin_deflate(
    stream: Stream, level: Int32, method: Int32, window: Int32, memory: Int32, strategy: Int32
) -> Int32: ...


@primitive("post_zlib_begin_inflate", engine="zlib")
def begin_inflate(stream: Stream, window: Int32) -> Int32: ...


@primitive("post_zlib_begin_copy", engine="zlib")
def begin_copy(stream: Stream, original: Stream) -> Int32: ...


@primitive("post_zlib_set_dictionary", engine="zlib")
def set_dictionary(stream: Stream, data: Buffer[UInt8], size: Word) -> Int32: ...


@primitive("post_zlib_run", engine="zlib")
def run(
    stream: Stream,
    data: Buffer[UInt8],
    start: Word,
    end: Word,
    output: Buffer[UInt8],
    at: Word,
    room: Word,
    flush: Int32,
) -> Int32: ...


@primitive("post_zlib_end", engine="zlib")
def end(stream: Stream) -> None: ...


@primitive("post_zlib_message", engine="zlib")
def message(stream: Stream) -> str | None: ...
