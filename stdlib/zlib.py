"""Compression, by zlib itself."""

# ruff: noqa: F401

from _builtins.bytes import as_bytes
from _builtins.checks import raise_no_memory, raise_value_error
from _runtime import zlib as _core
from _zlib.checksums import adler32, crc32
from _zlib.objects import Compress as _Compress
from _zlib.objects import Decompress as _Decompress
from _zlib.streams import (
    MEM_ERROR,
    OK,
    STREAM_END,
    Z_FINISH,
    Z_NO_FLUSH,
    Z_SYNC_FLUSH,
    Output,
    as_c_int,
    error,
    fail,
    require_begun,
)

DEFLATED = 8
DEF_BUF_SIZE = 16384
DEF_MEM_LEVEL = 8
MAX_WBITS = 15
Z_DEFAULT_COMPRESSION = -1
Z_NO_COMPRESSION = 0
Z_BEST_SPEED = 1
Z_BEST_COMPRESSION = 9
Z_DEFAULT_STRATEGY = 0
Z_FILTERED = 1
Z_HUFFMAN_ONLY = 2
Z_RLE = 3
Z_FIXED = 4
Z_PARTIAL_FLUSH = 1
Z_FULL_FLUSH = 3
Z_BLOCK = 5
Z_TREES = 6
ZLIB_VERSION = _core.version()
ZLIB_RUNTIME_VERSION = _core.version()


def compress[D](data: D, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    given, stream = as_bytes(data), _core.new_stream()
    status = _core.begin_deflate(
        stream, as_c_int(level), DEFLATED, as_c_int(wbits), DEF_MEM_LEVEL, 0
    )
    if status == MEM_ERROR:
        raise_no_memory()
    if status != OK:
        raise error("Bad compression level")
    output = Output()
    output.pump(stream, given._raw(), given._size, Z_FINISH)
    return output.finish()


def decompress[D](data: D, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if bufsize < 0:
        raise_value_error("bufsize must be non-negative")
    given, stream = as_bytes(data), _core.new_stream()
    status = int(_core.begin_inflate(stream, as_c_int(wbits)))
    if status != OK:
        fail(stream, status, "preparing to decompress data")
    output = Output()
    status = output.pump(stream, given._raw(), given._size, Z_FINISH)
    if status != STREAM_END:
        fail(stream, status, "decompressing data")
    return output.finish()


def compressobj[Z](
    level: int = -1,
    method: int = DEFLATED,
    wbits: int = MAX_WBITS,
    memLevel: int = DEF_MEM_LEVEL,
    strategy: int = Z_DEFAULT_STRATEGY,
    zdict: Z = None,
) -> _Compress:
    stream = _core.new_stream()
    status = _core.begin_deflate(
        stream,
        as_c_int(level),
        as_c_int(method),
        as_c_int(wbits),
        as_c_int(memLevel),
        as_c_int(strategy),
    )
    require_begun(status, "Invalid initialization option")
    if zdict is not None:
        given = as_bytes(zdict)
        require_begun(_core.set_dictionary(stream, given._raw(), given._size), "Invalid dictionary")
    return _Compress(stream)


def decompressobj[Z](wbits: int = MAX_WBITS, zdict: Z = None) -> _Decompress:
    stream = _core.new_stream()
    require_begun(_core.begin_inflate(stream, as_c_int(wbits)), "Invalid initialization option")
    dictionary = None if zdict is None else bytes(as_bytes(zdict))
    made = _Decompress(stream, dictionary)
    if dictionary is not None and wbits < 0:
        made._set_dictionary(dictionary)
    return made
