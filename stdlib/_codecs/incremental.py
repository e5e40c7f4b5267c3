"""Encoding and decoding a piece at a time, alone and on a file."""

from __future__ import annotations

from typing import Iterable, Self

from _builtins.bytes import as_bytes
from _builtins.codecs import _codec_name
from _builtins.mixins import IteratorMethods
from _builtins.text_decoding import TextDecoder
from _intrinsics import Auto, blank, mixin

_LINE_BLOCK = 72
_LONGEST_BLOCK = 8000


class IncrementalEncoder:
    errors: str
    _encoding: str
    _has_begun: bool

    def __new__(encoding: str, errors: str) -> IncrementalEncoder:
        made = blank(IncrementalEncoder)
        made._encoding, made.errors = encoding, errors
        return made

    def encode(self, input: str, final: bool = False) -> bytes:
        data = input.encode(self._encoding, self.errors)
        # Only the first piece has a byte order mark.
        data = data[len("".encode(self._encoding)) :] if self._has_begun else data
        self._has_begun = True
        return data

    def reset(self) -> None:
        self._has_begun = False


class IncrementalDecoder:
    errors: str
    _decoder: TextDecoder

    def __new__(encoding: str, errors: str) -> IncrementalDecoder:
        made = blank(IncrementalDecoder)
        made._decoder, made.errors = TextDecoder(_codec_name(encoding), errors, "\n"), errors
        return made

    def decode[B](self, input: B, final: bool = False) -> str:
        self._decoder.errors = self.errors
        return self._decoder.feed(bytes(as_bytes(input)), final)

    def reset(self) -> None:
        self._decoder.reset(True)


@mixin
class _OnStream:
    @property
    def name(self) -> Auto:
        return self.stream.name

    @property
    def closed(self) -> bool:
        return self.stream.closed

    def fileno(self) -> int:
        return self.stream.fileno()

    def tell(self) -> int:
        return self.stream.tell()

    def flush(self) -> None:
        self.stream.flush()

    def close(self) -> None:
        self.stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__[Ts](self, *details: Ts) -> None:
        self.stream.close()


class StreamWriter[F](_OnStream):
    stream: F
    _encoder: IncrementalEncoder

    def __init__(self, stream: F, encoding: str, errors: str) -> None:
        self.stream, self._encoder = stream, IncrementalEncoder(encoding, errors)

    def write(self, object: str) -> None:
        self.stream.write(self._encoder.encode(object))

    def writelines(self, list: Iterable[str]) -> None:
        self.write("".join(list))

    def reset(self) -> None:
        self._encoder.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        if offset == 0 and whence == 0:
            self.reset()


class StreamReader[F](_OnStream, IteratorMethods):
    """A line ends wherever `splitlines` would end one."""

    stream: F
    _decoder: IncrementalDecoder
    _waiting: str
    _line: str

    def __init__(self, stream: F, encoding: str, errors: str) -> None:
        self.stream, self._decoder, self._waiting = stream, IncrementalDecoder(encoding, errors), ""

    def _fill(self, size: int) -> bool:
        data = self.stream.read() if size < 0 else self.stream.read(size)
        self._waiting += self._decoder.decode(data)
        return len(data) > 0

    def _take(self, count: int) -> str:
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken

    def read(self, size: int = -1, chars: int = -1) -> str:
        wanted = size if chars < 0 else chars
        while (wanted < 0 or len(self._waiting) < wanted) and self._fill(size):
            pass
        return self._take(len(self._waiting) if wanted < 0 else wanted)

    def _first_line(self) -> str:
        return "".join(self._waiting.splitlines(True)[:1])

    def readline(self, size: None = None, keepends: bool = True) -> str:
        block = _LINE_BLOCK
        while True:
            line = self._first_line()
            has_end = len(line) > 0 and line.splitlines()[0] != line
            if has_end and (len(line) < len(self._waiting) or line[-1] != "\r"):
                break
            if not self._fill(1 if has_end else block):
                break
            block *= 2 if block < _LONGEST_BLOCK else 1
        self._take(len(line))
        return line if keepends else "".join(line.splitlines())

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        return self.read().splitlines(keepends)

    def reset(self) -> None:
        self._decoder.reset()
        self._waiting = ""

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reset()

    def __advance__(self) -> bool:
        self._line = self.readline()
        return len(self._line) > 0

    def __current__(self) -> str:
        return self._line


class StreamReaderWriter[F](StreamReader[F]):
    encoding: str
    errors: str
    writer: StreamWriter[F]

    def __init__(self, stream: F, encoding: str, errors: str) -> None:
        super().__init__(stream, encoding, errors)
        self.encoding, self.errors, self.writer = (
            encoding,
            errors,
            StreamWriter(stream, encoding, errors),
        )

    def write(self, data: str) -> None:
        self.writer.write(data)

    def writelines(self, list: Iterable[str]) -> None:
        self.writer.writelines(list)

    def seek(self, offset: int, whence: int = 0) -> None:
        self.writer.seek(offset, whence)
        self.reset()
