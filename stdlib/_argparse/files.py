"""Arguments that name files."""

from __future__ import annotations

import sys
from typing import BinaryIO, Literal, TextIO, overload

from _argparse.actions import ArgumentTypeError
from _builtins.opening import _access, _open_binary, _open_text
from _intrinsics import blank, same_type

type _BinaryMode = Literal[
    "rb", "wb", "ab", "xb", "br", "bw", "rb+", "wb+", "ab+", "r+b", "w+b", "a+b"
]


class FileType[F]:
    _mode: str
    _bufsize: int
    _encoding: str | None
    _errors: str | None

    @overload
    def __new__(mode: _BinaryMode, bufsize: int = -1) -> FileType[BinaryIO]:
        return FileType[BinaryIO]._of(mode, bufsize, None, None)

    @overload
    def __new__(
        mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> FileType[TextIO]:
        if "b" in mode:
            raise NotImplementedError("postc needs a binary mode of FileType to be a constant")
        return FileType[TextIO]._of(mode, bufsize, encoding, errors)

    @staticmethod
    def _of(mode: str, bufsize: int, encoding: str | None, errors: str | None) -> FileType[F]:
        made = blank(FileType[F])
        made._mode, made._bufsize, made._encoding, made._errors = mode, bufsize, encoding, errors
        return made

    def __call__(self, string: str) -> F:
        mode = self._mode
        if string == "-":
            stream = sys.stdin if "r" in mode else sys.stdout
            return stream if same_type(F, TextIO) else stream.buffer
        try:
            if same_type(F, TextIO):
                return _open_text(
                    TextIO, string, mode, self._bufsize, self._encoding, self._errors, None, True
                )
            else:
                return _open_binary(BinaryIO, string, _access(mode), self._bufsize, True)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{string}': {error}") from error

    def __repr__(self) -> str:
        shown = [repr(self._mode)] + [str(self._bufsize)] * (self._bufsize != -1)
        for name, value in [("encoding", self._encoding), ("errors", self._errors)]:
            if value is not None:
                shown.append(f"{name}={value!r}")
        return f"FileType({', '.join(shown)})"
