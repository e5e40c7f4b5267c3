"""Files in memory. `_pyio`'s read a line a byte at a time, and count a `StringIO` in bytes."""

from __future__ import annotations

import _pyio
from typing import Any

from _postc.calls import c_size


def _limit(size: Any) -> int:
    if size is not None and not hasattr(size, "__index__"):
        raise TypeError(f"argument should be integer or None, not '{type(size).__name__}'")
    return -1 if size is None else c_size(size)


class BytesIO(_pyio.BytesIO):
    def readline(self, size: Any = -1, /) -> bytes:
        size = _limit(size)
        end = self._buffer.find(b"\n", self._pos, None if size < 0 else self._pos + size)
        return _pyio.BytesIO.read(self, size if end < 0 else end + 1 - self._pos)


class StringIO(_pyio.TextIOBase):
    """What is written at the end waits in `_added` until something reads."""

    line_buffering = False
    _is_closed = False

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        for name, given in (("initial_value", initial_value), ("newline", newline)):
            if given is not None and not isinstance(given, str):
                raise TypeError(f"{name} must be str or None, not {type(given).__name__}")
        if newline not in (None, "", "\n", "\r", "\r\n"):
            raise ValueError(f"illegal newline value: {newline!r}")
        self._newline, self._is_closed = newline, False
        self._decoder = None if newline else _pyio.IncrementalNewlineDecoder(None, newline is None)
        self._text, self._size, self._at = "", 0, 0
        self._added: list[str] = []
        StringIO.write(self, initial_value or "")
        self._at = 0

    @property
    def closed(self) -> bool:
        return self._is_closed

    @property
    def newlines(self) -> Any:
        StringIO.readable(self)
        return self._decoder and self._decoder.newlines

    def close(self) -> None:
        self._is_closed, self._text, self._added = True, "", []

    def readable(self) -> bool:
        if self._is_closed:
            raise ValueError("I/O operation on closed file")
        return True

    writable = seekable = readable

    def getvalue(self) -> str:
        StringIO.readable(self)
        if added := self._added:
            self._text, self._added = "".join([self._text, *added]), []
        return self._text

    def write(self, s: str, /) -> int:
        if not isinstance(s, str):
            raise TypeError(f"string argument expected, got '{type(s).__name__}'")
        StringIO.readable(self)
        text = s
        if self._newline != "\n":
            decoder, newline = self._decoder, self._newline or ""
            text = decoder.decode(s, True) if decoder else s.replace("\n", newline)
        start, end = self._at, self._at + len(text)
        if start == self._size:
            self._added.append(text)
        elif text:
            whole = StringIO.getvalue(self)
            self._text = whole[:start].ljust(start, "\0") + text + whole[end:]
        self._at = end
        if text and end > self._size:
            self._size = end
        return len(s)

    def read(self, size: Any = -1, /) -> str:
        size = _limit(size)
        text = StringIO.getvalue(self)[self._at : None if size < 0 else self._at + size]
        self._at += len(text)
        return text

    def readline(self, size: Any = -1, /) -> str:
        size, text, start = _limit(size), StringIO.getvalue(self), self._at
        stop, newline = len(text) if size < 0 else start + size, self._newline or "\n"
        if (found := text.find(newline, start, stop)) >= 0:
            stop = found + len(newline)
        if self._newline == "" and (found := text.find("\r", start, stop)) >= 0:
            stop = found + 1 + text.startswith("\n", found + 1, stop)
        self._at += len(line := text[start:stop])
        return line

    def tell(self) -> int:
        StringIO.readable(self)
        return self._at

    def seek(self, pos: int, whence: int = 0, /) -> int:
        pos = c_size(pos)
        StringIO.readable(self)
        if c_size(whence) not in (0, 1, 2):
            raise ValueError(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if pos < 0 and whence == 0:
            raise ValueError(f"Negative seek position {pos}")
        if pos != 0 and whence != 0:
            raise OSError("Can't do nonzero cur-relative seeks")
        self._at = (pos, self._at, self._size)[whence]
        return self._at

    def truncate(self, pos: Any = None, /) -> int:
        if (size := self._at if pos is None else _limit(pos)) < 0:
            raise ValueError(f"Negative size value {size}")
        self._text = StringIO.getvalue(self)[:size]
        self._size = len(self._text)
        return size

    def flush(self) -> None:
        """Nothing is held back."""

    def __getstate__(self) -> Any:
        StringIO.getvalue(self)
        return {**vars(self), "_added": []}


for _kind in (BytesIO, StringIO):
    _kind.__module__ = "_io"
