"""StringIO and BytesIO.

They derive from the file classes so that a `TextIO` or `BinaryIO` can hold them, and so must
replace every method that uses the stream, which they lack.
"""

from __future__ import annotations

from io import UnsupportedOperation
from typing import Self

from _builtins.bytes import as_bytes
from _builtins.checks import raise_unset_attribute, raise_value_error
from _builtins.files import BinaryIO, _copy_into, _room_in
from _builtins.mixins import hex_digits
from _builtins.text_files import TextIO
from _intrinsics import Word, address, mixin, type_name


@mixin
class _InMemory:
    """Needs `_closed`, `_position` and `_check`."""

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def name(self) -> str:
        raise_unset_attribute(self, "name")

    @property
    def mode(self) -> str:
        raise_unset_attribute(self, "mode")

    def close(self) -> None:
        self._closed = True

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def isatty(self) -> bool:
        self._require_open("I/O operation on closed file.")
        return False

    def readable(self) -> bool:
        self._check()
        return True

    def writable(self) -> bool:
        return self.readable()

    def seekable(self) -> bool:
        return self.readable()

    def tell(self) -> int:
        self._check()
        return self._position

    def __enter__(self) -> Self:
        self._require_open("I/O operation on closed file.")
        return self

    def __repr__(self) -> str:
        return f"<_io.{type_name(self)} object at 0x{hex_digits(address(self), 1)}>"

    def _reach(self, size: int | None, length: int) -> int:
        """Where a read of `size` ends."""
        self._check()
        left = max(length - self._position, 0)
        return self._position + (left if size is None or size < 0 else min(size, left))


class StringIO(_InMemory, TextIO):
    _text: str
    _appended: list[str]  # joined to `_text` only when that is read
    _length: Word
    _position: int
    _closed: bool

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline is not None and newline not in ("", "\n", "\r", "\r\n"):
            raise_value_error(f"illegal newline value: {newline!r}")
        self._newline = newline
        self._text = ""
        self._appended = []
        self.write(initial_value or "")
        self._position = 0

    def _check(self) -> None:
        self._require_open("I/O operation on closed file")

    @property
    def buffer(self) -> BinaryIO:
        raise_unset_attribute(self, "buffer")

    @property
    def encoding(self) -> str:
        raise NotImplementedError("the encoding of a StringIO is None, which is not a str")

    @property
    def errors(self) -> str:
        raise NotImplementedError("the errors of a StringIO are None, which is not a str")

    @property
    def write_through(self) -> bool:
        raise_unset_attribute(self, "write_through")

    @property
    def line_buffering(self) -> bool:
        self._check()
        return False

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        raise_unset_attribute(self, "reconfigure")

    def flush(self) -> None:
        pass

    def getvalue(self) -> str:
        self._check()
        if self._appended:
            self._text += "".join(self._appended)
            self._appended.clear()
        return self._text

    def write(self, text: str, /) -> int:
        self._check()
        newline = self._newline
        written = text
        if newline is None:
            written = text.replace("\r\n", "\n").replace("\r", "\n")
        elif newline.startswith("\r"):
            written = text.replace("\n", newline)
        if not written:
            return 0
        end = self._position + len(written)
        if self._position < self._length:
            old = self.getvalue()
            self._text = old[: self._position] + written + old[end:]
        else:
            self._appended.append(written.rjust(end - self._length, "\0"))
        self._position = end
        self._length = max(self._length, end)
        return len(text)

    def _take_until(self, end: int) -> str:
        text = self.getvalue()[self._position : end]
        self._position = end
        return text

    def read(self, size: int | None = -1, /) -> str:
        return self._take_until(self._reach(size, self._length))

    def readline(self, size: int = -1, /) -> str:
        end = self._reach(size, self._length)
        text = self.getvalue()
        if self._newline == "":
            for at in range(self._position, end):
                if text[at] == "\n" or text[at] == "\r":
                    return self._take_until(at + (2 if text.startswith("\r\n", at, end) else 1))
            return self._take_until(end)
        ending = self._newline or "\n"
        at = text.find(ending, self._position, end)
        return self._take_until(end if at < 0 else at + len(ending))

    def seek(self, position: int, whence: int = 0, /) -> int:
        self._check()
        if not 0 <= whence <= 2:
            raise_value_error(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if whence == 0 and position < 0:
            raise_value_error(f"Negative seek position {position}")
        if whence != 0 and position != 0:
            raise OSError("Can't do nonzero cur-relative seeks")
        if whence != 1:
            self._position = position if whence == 0 else self._length
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        self._check()
        end = self._position if size is None else size
        if end < 0:
            raise_value_error(f"Negative size value {end}")
        self._text = self.getvalue()[:end]
        self._length = len(self._text)
        return end


class BytesIO(_InMemory, BinaryIO):
    _data: bytearray
    _position: int
    _closed: bool

    def __init__[D](self, initial_bytes: D = None) -> None:
        self._data = bytearray() if initial_bytes is None else bytearray(as_bytes(initial_bytes))

    def _check(self) -> None:
        self._require_open("I/O operation on closed file.")

    def flush(self) -> None:
        self._check()

    def getvalue(self) -> bytes:
        self._check()
        return bytes(self._data)

    def getbuffer(self) -> memoryview:
        self._check()
        return memoryview(self._data)

    def write[D](self, data: D, /) -> int:
        self._check()
        written = as_bytes(data)
        if len(written) == 0:
            return 0
        if self._position > len(self._data):
            self._data.extend(bytes(self._position - len(self._data)))
        end = self._position + len(written)
        self._data[self._position : end] = written
        self._position = end
        return len(written)

    def _take_until(self, end: int) -> bytes:
        data = bytes(self._data[self._position : end])
        self._position = end
        return data

    def read(self, size: int | None = -1, /) -> bytes:
        return self._take_until(self._reach(size, len(self._data)))

    def read1(self, size: int = -1, /) -> bytes:
        return self.read(size)

    def peek(self, size: int = 0, /) -> bytes:
        raise_unset_attribute(self, "peek")

    def readinto[B](self, target: B, /) -> int:
        return _copy_into(target, self.read(_room_in(target)))

    def readinto1[B](self, target: B, /) -> int:
        return self.readinto(target)

    def readline(self, size: int | None = -1, /) -> bytes:
        end = self._reach(size, len(self._data))
        at = self._data.find(b"\n", self._position, end)
        return self._take_until(end if at < 0 else at + 1)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._check()
        if whence == 0 and offset < 0:
            raise_value_error(f"negative seek value {offset}")
        if not 0 <= whence <= 2:
            raise_value_error(f"invalid whence ({whence}, should be 0, 1 or 2)")
        origin = 0 if whence == 0 else self._position if whence == 1 else len(self._data)
        self._position = max(origin + offset, 0)
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        self._check()
        end = self._position if size is None else size
        if end < 0:
            raise_value_error(f"negative size value {end}")
        self._data[end:] = b""
        return end
