"""GzipFile. It derives from `BinaryIO`, and so must replace every method that uses the stream."""

from __future__ import annotations

import errno
from io import UnsupportedOperation
from os.path import basename
from typing import Self

from _builtins.bytes import as_bytes
from _builtins.checks import raise_value_error
from _builtins.files import BinaryIO, _copy_into, _room_in
from _builtins.mixins import hex_digits
from _builtins.opening import _access, _open_binary, path_text
from _gzip.format import FileMedium, Input, Medium, header
from _gzip.members import Reader, Writer
from _intrinsics import address, has_attribute
from _zlib.streams import Z_SYNC_FLUSH

READ = 1
WRITE = 2
_BUFFER_SIZE = 8192


def _text_attribute[F](file: F, is_name: bool, default: str) -> str:
    """A file object's `name` or `mode`, which may be missing or no str."""
    try:
        if has_attribute(file, "name") and is_name:
            return file.name if isinstance(file.name, str) else default
        if has_attribute(file, "mode") and not is_name:
            mode = file.mode
            return mode if isinstance(mode, str) else default
    except (AttributeError, NotImplementedError):
        pass
    return default


def _stored_name(path: str) -> bytes:
    try:
        return basename(path).encode("latin-1").removesuffix(b".gz")
    except UnicodeEncodeError:
        return b""


class GzipFile(BinaryIO):
    _medium: Medium | None
    _owned: BinaryIO | None
    _reader: Reader | None
    _writer: Writer | None
    _ahead: bytes
    _used: int  # of that
    _position: int

    def __init__[P, F](
        self,
        filename: P = None,
        mode: str | None = None,
        compresslevel: int = 9,
        fileobj: F = None,
        mtime: float | None = None,
    ) -> None:
        self._name, self._ahead = "" if filename is None else path_text(filename), b""
        if mode and ("t" in mode or "U" in mode):
            raise_value_error(f"Invalid mode: {mode!r}")
        if mode and "b" not in mode:
            mode += "b"
        if fileobj is not None:
            medium: Medium = FileMedium(fileobj)
            if filename is None:
                self._name = _text_attribute(fileobj, True, "")
            if mode is None:
                mode = _text_attribute(fileobj, False, "rb")
        elif filename is None:
            raise TypeError("expected str, bytes or os.PathLike object, not NoneType")
        else:
            owned = _open_binary(BinaryIO, self._name, _access(mode or "rb"), -1, True)
            self._owned, medium = owned, FileMedium(owned)
            if mode is None:
                mode = "rb"
        if mode.startswith("r"):
            self._reader = Reader(Input(medium, b""), True)
        elif mode.startswith(("w", "a", "x")):
            self._writer = Writer(medium, compresslevel)
            medium.write(header(_stored_name(self._name), compresslevel, mtime))
        else:
            raise_value_error(f"Invalid mode: {mode!r}")
        self._readable, self._writable = self._reader is not None, self._writer is not None
        self._medium = medium

    @property
    def mode(self) -> int:
        return READ if self._readable else WRITE

    @property
    def mtime(self) -> int | None:
        reader = self._reader
        if reader is None:
            raise AttributeError("'_WriteBufferStream' object has no attribute '_last_mtime'")
        return reader.mtime

    @property
    def closed(self) -> bool:
        return self._medium is None

    def _open_medium(self) -> Medium:
        medium = self._medium
        if medium is None:
            raise_value_error("I/O operation on closed file")
        return medium

    def __repr__(self) -> str:
        medium = self._medium
        shown = "on" if medium is None else medium.describe()[1:-1]
        return f"<gzip {shown} 0x{hex_digits(address(self), 1)}>"

    def __enter__(self) -> Self:
        self._require_open("I/O operation on closed file.")
        return self

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        writer, owned = self._writer, self._owned
        if self._medium is None:
            return
        try:
            if writer is not None:
                writer.finish()
        finally:
            self._medium = self._writer = self._owned = None
            if owned is not None:
                owned.close()

    def fileno(self) -> int:
        return self._open_medium().fileno()

    def isatty(self) -> bool:
        self._require_open("I/O operation on closed file.")
        return False

    def readable(self) -> bool:
        return self._readable

    def writable(self) -> bool:
        return self._writable

    def seekable(self) -> bool:
        return True

    def truncate(self, size: int | None = None, /) -> int:
        raise UnsupportedOperation("truncate")

    def write[D](self, data: D, /) -> int:
        self._open_medium()
        writer, given = self._writer, as_bytes(data)
        if writer is None:
            raise OSError(errno.EBADF, "write() on read-only GzipFile object")
        writer.write(given)
        self._position += len(given)
        return len(given)

    def flush(self, zlib_mode: int = Z_SYNC_FLUSH) -> None:
        self._open_medium()
        if self._writer is not None:
            self._writer.flush(zlib_mode)

    def _source(self, method: str) -> Reader:
        self._open_medium()
        reader = self._reader
        if reader is None:
            raise OSError(errno.EBADF, method + "() on write-only GzipFile object")
        return reader

    def _available(self, reader: Reader, wanted: int = _BUFFER_SIZE) -> int:
        """Reads ahead if nothing is left."""
        if self._used == len(self._ahead):
            self._ahead, self._used = reader.read(wanted), 0
        return len(self._ahead) - self._used

    def _take(self, size: int) -> bytes:
        data = self._ahead[self._used : self._used + size]
        self._used += len(data)
        self._position += len(data)
        return data

    def read(self, size: int | None = -1) -> bytes:
        reader = self._source("read")
        if size is None or size == -1:
            first = self._take(len(self._ahead))
            data = reader.read_all(first)
            self._position += len(data) - len(first)
            return data
        if size < 0:
            raise_value_error("read length must be non-negative or -1")
        pieces = list[bytes]()
        while size > 0 and self._available(reader, max(size - size % _BUFFER_SIZE, _BUFFER_SIZE)):
            pieces.append(self._take(size))
            size -= len(pieces[-1])
        return pieces[0] if len(pieces) == 1 else b"".join(pieces)

    def read1(self, size: int = -1) -> bytes:
        reader, wanted = self._source("read1"), _BUFFER_SIZE if size < 0 else size
        return self._take(min(wanted, self._available(reader, wanted))) if wanted else b""

    def peek(self, n: int) -> bytes:
        self._available(self._source("peek"))
        return self._ahead[self._used :]

    def readinto[B](self, target: B, /) -> int:
        return _copy_into(target, self.read(_room_in(target)))

    def readinto1[B](self, target: B, /) -> int:
        return _copy_into(target, self.read1(_room_in(target)))

    def readline(self, size: int | None = -1) -> bytes:
        self._open_medium()
        reader, limit, line = self._reader, -1 if size is None else size, b""
        if reader is None:
            raise UnsupportedOperation("read")
        pieces = list[bytes]()
        while limit != 0 and self._available(reader):
            end = self._ahead.find(b"\n", self._used) + 1
            wanted = (end or len(self._ahead)) - self._used
            line = self._take(wanted if limit < 0 else min(wanted, limit))
            limit -= len(line)
            if end != 0 and not pieces:
                return line
            pieces.append(line)
            if end != 0:
                break
        return b"".join(pieces)

    def rewind(self) -> None:
        if not self._readable:
            raise OSError("Can't rewind in write mode")
        self.seek(0)

    def tell(self) -> int:
        return self.seek(0, 1)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._open_medium()
        target = offset + (self._position if whence == 1 else 0)
        reader, writer = self._reader, self._writer
        if writer is not None:
            if whence != 0 and whence != 1:
                raise_value_error("Seek from end not supported")
            writer.drain()
            if target < self._position:
                raise OSError("Negative seek in write mode")
            while self._position < target:
                self.write(bytes(min(target - self._position, 4 * _BUFFER_SIZE)))
        elif reader is not None:
            if not 0 <= whence <= 2:
                raise_value_error(f"whence value {whence} unsupported")
            if whence == 2:
                self._skip_to(reader, -1)
                target += self._position
            if target < self._position - self._used:
                reader.rewind()
                self._ahead, self._used, self._position = b"", 0, 0
            elif target < self._position:
                self._used, self._position = self._used - (self._position - target), target
            self._skip_to(reader, max(target, 0))
        return self._position

    def _skip_to(self, reader: Reader, target: int) -> None:
        """-1 is the end."""
        while self._position != target and self._available(reader):
            self._take(len(self._ahead) if target < 0 else target - self._position)
