# postc: slow
"""Zstandard. A large vendored library, with threads of its own."""

import zlib
from typing import Any

import zstd


def main() -> None:
    for data in [b"a", "größe 大小".encode() * 50, bytes(range(256)) * 4000]:
        packed: bytes = zstd.compress(data, 3, 1)
        print(len(packed), zlib.crc32(packed), zstd.decompress(packed) == data, zstd.check(packed))
    large = b"0123456789" * 500_000
    print(zstd.decompress(zstd.compress(large, 1, 2)) == large, zstd.version(), zstd.ZSTD_version())
    bad_inputs: list[Any] = [b"not a frame", 5]
    for bad in bad_inputs:
        try:
            zstd.decompress(bad)
        except (zstd.Error, TypeError) as error:
            print(type(error).__name__, error)
    try:
        zstd.compress(b"x", 99)
    except zstd.Error as error:
        print(error)
