"""The header and the trailer of a member, from RFC 1952, and the files that they are kept in."""

from __future__ import annotations

import struct
import time
from typing import NoReturn

from _intrinsics import cold, has_attribute, type_name

_HAS_CHECKSUM = 2
_HAS_EXTRA = 4
_HAS_NAME = 8
_HAS_COMMENT = 16
_READ_SIZE = 128 * 1024


class BadGzipFile(OSError):
    pass


@cold
def raise_truncated() -> NoReturn:
    raise EOFError("Compressed file ended before the end-of-stream marker was reached")


def header(name: bytes, level: int, mtime: float | None) -> bytes:
    seconds = int(time.time() if mtime is None else mtime)
    if not 0 <= seconds <= 0xFFFFFFFF:
        raise struct.error("'L' format requires 0 <= number <= 4294967295")
    effort = 2 if level == 9 else 4 if level == 1 else 0
    fixed = bytes((0x1F, 0x8B, 8, _HAS_NAME if name else 0)) + seconds.to_bytes(4, "little")
    return fixed + bytes((effort, 255)) + (name + b"\0" if name else b"")


def trailer(crc: int, size: int) -> bytes:
    return crc.to_bytes(4, "little") + (size & 0xFFFFFFFF).to_bytes(4, "little")


class Medium:
    """Where the compressed bytes are. This one has none."""

    def read(self, size: int) -> bytes:
        return b""

    def write(self, data: bytes) -> None:
        pass

    def flush(self) -> None:
        pass

    def rewind(self) -> None:
        pass

    def fileno(self) -> int:
        return -1

    def describe(self) -> str:
        return ""


class FileMedium[F](Medium):
    """It may have only the methods that the program's use of it needs."""

    _file: F

    def __init__(self, file: F) -> None:
        self._file = file

    def _lack(self, name: str) -> NoReturn:
        raise AttributeError(f"'{type_name(self._file)}' object has no attribute '{name}'")

    def read(self, size: int) -> bytes:
        return bytes(self._file.read(size)) if has_attribute(F, "read") else self._lack("read")

    def write(self, data: bytes) -> None:
        if has_attribute(F, "write"):
            self._file.write(data)
        else:
            self._lack("write")

    def flush(self) -> None:
        if has_attribute(F, "flush"):
            self._file.flush()
        else:
            self._lack("flush")

    def rewind(self) -> None:
        if has_attribute(F, "seek"):
            self._file.seek(0)
        else:
            self._lack("seek")

    def fileno(self) -> int:
        return self._file.fileno() if has_attribute(F, "fileno") else self._lack("fileno")

    def describe(self) -> str:
        return repr(self._file)


class Input:
    """Compressed bytes: `data` from `position` on, and then the medium's."""

    medium: Medium
    data: bytes
    position: int

    def __init__(self, medium: Medium, data: bytes) -> None:
        self.medium = medium
        self.data = data

    def has_more(self) -> bool:
        if self.position == len(self.data):
            self.data, self.position = self.medium.read(_READ_SIZE), 0
        return self.position < len(self.data)

    def _take(self, size: int) -> bytes:
        taken = b""
        while len(taken) < size and self.has_more():
            piece = self.data[self.position : self.position + size - len(taken)]
            self.position += len(piece)
            taken += piece
        return taken

    def number(self, size: int) -> int:
        return int.from_bytes(self._exactly(size), "little")

    def _exactly(self, size: int) -> bytes:
        taken = self._take(size)
        if len(taken) < size:
            raise_truncated()
        return taken

    def skip_header(self) -> int | None:
        """Gives the member's time, or `None` if there are no more."""
        magic = self._take(2)
        if not magic:
            return None
        if magic != b"\x1f\x8b":
            raise BadGzipFile(f"Not a gzipped file ({magic!r})")
        fixed = self._exactly(8)
        if fixed[0] != 8:
            raise BadGzipFile("Unknown compression method")
        if fixed[1] & _HAS_EXTRA:
            self._exactly(self.number(2))
        for flag in (_HAS_NAME, _HAS_COMMENT):
            while fixed[1] & flag and self._take(1) > b"\0":
                pass
        if fixed[1] & _HAS_CHECKSUM:
            self._exactly(2)
        return int.from_bytes(fixed[2:6], "little")

    def skip_trailer(self, crc: int, size: int, shows_values: bool) -> None:
        """And the zeros that may pad the file."""
        stored_crc, stored_size = self.number(4), self.number(4)
        if stored_crc != crc:
            values = f" {hex(stored_crc)} != {hex(crc)}" if shows_values else ""
            raise BadGzipFile("CRC check failed" + values)
        if stored_size != size & 0xFFFFFFFF:
            raise BadGzipFile("Incorrect length of data produced")
        while self.has_more() and self.data[self.position] == 0:
            self.position += 1
