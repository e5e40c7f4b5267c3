"""CRC-32 and Adler-32."""

from _builtins.bytes import as_bytes
from _intrinsics import low_bits
from _runtime import zlib
from postyp import UInt32


def crc32[D](data: D, value: int = 0, /) -> int:
    given = as_bytes(data)
    return int(zlib.crc32(low_bits(value, UInt32), given._raw(), given._size))


def adler32[D](data: D, value: int = 1, /) -> int:
    given = as_bytes(data)
    return int(zlib.adler32(low_bits(value, UInt32), given._raw(), given._size))
