"""Files that are compressed as gzip compresses them."""

# ruff: noqa: F401

import zlib
from typing import Literal, overload

from _builtins.bytes import as_bytes
from _builtins.checks import raise_type_error, raise_value_error
from _builtins.text_files import TextIO
from _gzip.files import READ, WRITE, GzipFile
from _gzip.format import BadGzipFile, Input, Medium, header, trailer
from _gzip.members import Reader
from _intrinsics import Auto, has_attribute, same_type
from _io.layered import LayeredText


def compress[D](data: D, compresslevel: int = 9, *, mtime: float | None = None) -> bytes:
    given = as_bytes(data)
    if mtime == 0:
        return zlib.compress(given, compresslevel, 16 + zlib.MAX_WBITS)
    body = zlib.compress(given, compresslevel, -zlib.MAX_WBITS)
    return b"".join(
        (header(b"", compresslevel, mtime), body, trailer(zlib.crc32(given), len(given)))
    )


def decompress[D](data: D) -> bytes:
    return Reader(Input(Medium(), bytes(as_bytes(data))), False).read_all(b"")


def _binary[P](filename: P, mode: str, level: int) -> GzipFile:
    if isinstance(filename, (str, bytes)) or has_attribute(filename, "__fspath__"):
        return GzipFile(filename, mode, level)
    elif has_attribute(filename, "read") or has_attribute(filename, "write"):
        return GzipFile(None, mode, level, filename)
    else:
        raise_type_error("filename must be a str or bytes object, or a file")


def _text[P](
    filename: P,
    mode: str,
    level: int,
    encoding: str | None,
    errors: str | None,
    newline: str | None,
) -> TextIO:
    if "b" in mode:
        raise_value_error(f"Invalid mode: {mode!r}")
    return LayeredText(_binary(filename, mode.replace("t", ""), level), encoding, errors, newline)


def _refuse_text_options(encoding: str | None, errors: str | None, newline: str | None) -> None:
    for name, value in (("encoding", encoding), ("errors", errors), ("newline", newline)):
        if value is not None:
            raise_value_error(f"Argument '{name}' not supported in binary mode")


@overload
def open[P](
    filename: P,
    mode: Literal["r", "rb", "w", "wb", "a", "ab", "x", "xb"] = "rb",
    compresslevel: int = 9,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> GzipFile:
    _refuse_text_options(encoding, errors, newline)
    return _binary(filename, mode, compresslevel)


@overload
def open[P](
    filename: P,
    mode: Literal["rt", "wt", "at", "xt"],
    compresslevel: int = 9,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> TextIO:
    return _text(filename, mode, compresslevel, encoding, errors, newline)


@overload
def open[P, E](
    filename: P,
    mode: str,
    compresslevel: int = 9,
    encoding: E = None,
    errors: str | None = None,
    newline: str | None = None,
) -> Auto:
    if "t" in mode:
        return _text(filename, mode, compresslevel, encoding, errors, newline)
    _refuse_text_options(encoding, errors, newline)
    if same_type(encoding, str):
        raise_value_error(f"Invalid mode: {mode!r}")
    else:
        return _binary(filename, mode, compresslevel)
