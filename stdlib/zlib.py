"""The checksums of zlib. Compression is not supported."""

from _intrinsics import Word
from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes

compress = __intrinsic__("unsupported")
compressobj = __intrinsic__("unsupported")
decompress = __intrinsic__("unsupported")
decompressobj = __intrinsic__("unsupported")


def _crc_table() -> Buffer[Word]:
    table = Buffer[Word].allocate(256)
    for byte in range(256):
        remainder = byte
        for _ in range(8):
            remainder = remainder >> 1 ^ (0xEDB88320 if remainder & 1 else 0)
        table.set(byte, remainder)
    return table


_CRC_TABLE = _crc_table()


def crc32[D](data: D, value: int = 0, /) -> int:
    table = _CRC_TABLE
    crc = ~value & 0xFFFFFFFF
    for byte in as_bytes(data):
        crc = table.get((crc ^ byte) & 0xFF) ^ crc >> 8
    return crc ^ 0xFFFFFFFF


def adler32[D](data: D, value: int = 1, /) -> int:
    low = (value & 0xFFFF) % 65521
    high = (value >> 16 & 0xFFFF) % 65521
    for byte in as_bytes(data):
        low += byte
        high += low
        if high >= 1 << 48:
            low %= 65521
            high %= 65521
    return high % 65521 << 16 | low % 65521
