"""`sys.stdin`, `stdout` and `stderr`, which are the compiled program's own streams."""

from __future__ import annotations

import sys
from typing import Any

import _postc_streams as native

_LINE_BUFFERING = 1
_WRITE_THROUGH = 2
# What a write gives, when it is not the system's fault.
_CLOSED = 1
_SURROGATE = 2


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, native.error_text(-result))
    return result


class _Stream:
    def __init__(self, number: int) -> None:
        self._number = number
        self.name = ("<stdin>", "<stdout>", "<stderr>")[number]

    @property
    def closed(self) -> bool:
        return bool(native.descriptor(self._number) < 0)

    def _require(self, is_able: bool = True, verb: str = "") -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not is_able:
            raise __import__("io").UnsupportedOperation(verb)

    def close(self) -> None:
        _checked(native.close(self._number))

    def fileno(self) -> int:
        self._require()
        return self._number

    def flush(self) -> None:
        self._require()
        _checked(native.flush(self._number))

    def isatty(self) -> bool:
        return bool(native.is_terminal(self.fileno()))

    def readable(self) -> bool:
        return self._number == 0

    def writable(self) -> bool:
        return self._number != 0

    def seekable(self) -> bool:
        return False

    def tell(self, *place: int) -> int:
        self._require(False, "underlying stream is not seekable")
        return 0

    seek = tell

    def readlines(self, hint: int = -1) -> list[Any]:
        lines, size = [], 0
        for line in self:
            lines.append(line)
            size += len(line)
            if 0 < hint <= size:
                break
        return lines

    def writelines(self: Any, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def __iter__(self) -> Any:
        return self

    def __next__(self: Any) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


class BinaryStream(_Stream):
    @property
    def mode(self) -> str:
        return "wb" if self._number else "rb"

    def write(self, data: Any) -> int:
        self._require(self.writable(), "write")
        if isinstance(data, str):
            raise TypeError("a bytes-like object is required, not 'str'")
        data = memoryview(data).tobytes()
        _checked(native.write_binary(self._number, data))
        return len(data)

    def _waiting(self) -> int:
        """How many bytes can be had at once. It is zero only at the end."""
        self._require(self.readable(), "read")
        while not native.available(0):
            try:
                if not _checked(native.fill(0)):
                    break
            except InterruptedError:
                pass
        return int(native.available(0))

    def read1(self, size: int = -1) -> bytes:
        count = self._waiting() if size else 0
        return bytes(native.take(0, count if size < 0 else min(size, count))) if count else b""

    def read(self, size: int | None = -1) -> bytes:
        left = sys.maxsize if size is None or size < 0 else size
        parts = []
        while part := self.read1(left):
            parts.append(part)
            left -= len(part)
        return b"".join(parts)

    def readline(self, size: int | None = -1) -> bytes:
        left = sys.maxsize if size is None or size < 0 else size
        line = b""
        while left > len(line) and not line.endswith(b"\n") and (count := self._waiting()):
            line += native.take(0, min(native.line_size(0) or count, left - len(line)))
        return line

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer).cast("B")
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)


class TextStream(_Stream):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.buffer = BinaryStream(number)
        self.mode = "w" if number else "r"
        self.encoding = "utf-8"
        self.errors = "backslashreplace" if number == 2 else "surrogateescape"
        self.newlines = None

    @property
    def line_buffering(self) -> bool:
        return bool(native.flush_policy(self._number) & _LINE_BUFFERING)

    @property
    def write_through(self) -> bool:
        return bool(native.flush_policy(self._number) & _WRITE_THROUGH)

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        if newline not in (None, "", "\n") or encoding and "é".encode(encoding) != "é".encode():
            raise NotImplementedError("the standard streams stay UTF-8, with plain line ends")
        self.errors = errors or ("strict" if encoding else self.errors)
        policy = native.flush_policy(self._number)
        for bit, wanted in ((_LINE_BUFFERING, line_buffering), (_WRITE_THROUGH, write_through)):
            if wanted is not None:
                policy = policy | bit if wanted else policy & ~bit
        self.flush()
        native.set_flush_policy(self._number, policy)

    def detach(self) -> BinaryStream:
        self.flush()
        return self.buffer

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        data = text.encode("utf-8", self.errors)
        if not self._number or _checked(native.write(self._number, data)) == _CLOSED:
            self._require(False, "not writable")
        return len(text)

    def _read(self, size: int | None, ends_at_line: bool) -> str:
        self._require(self.readable(), "not readable")
        take = self.buffer.readline if ends_at_line else self.buffer.read
        data = take(size)
        # A character may have several bytes. Each turn gets one for each that is still to come.
        while size is not None and size > 0 and not (ends_at_line and data.endswith(b"\n")):
            done = len(__import__("_codecs").utf_8_decode(data, self.errors)[0])
            more = take(size - done)
            if not more:
                break
            data += more
        return data.decode("utf-8", self.errors)

    def read(self, size: int | None = -1) -> str:
        return self._read(size, False)

    def readline(self, size: int | None = -1) -> str:
        return self._read(size, True)

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding='utf-8'>"


def input(prompt: Any = "", /) -> str:
    sys.stderr.flush()
    sys.stdout.write(str(prompt))
    sys.stdout.flush()
    line: str = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


for _number, _name in enumerate(("stdin", "stdout", "stderr")):
    vars(sys)[_name] = vars(sys)[f"__{_name}__"] = TextStream(_number)
