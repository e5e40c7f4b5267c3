"""The codecs of `str.encode`, by name, in pieces and on files; and a few that are not of text."""

from __future__ import annotations

from base64 import decodebytes, encodebytes
from binascii import hexlify, unhexlify
from builtins import open as open_file
from typing import BinaryIO, Iterator, Literal, overload

from _builtins.bytes import as_bytes
from _builtins.codecs import _codec_name
from _builtins.opening import _access, _open_binary
from _codecs.escapes import escaped, unescaped
from _codecs.incremental import IncrementalDecoder as IncrementalDecoder
from _codecs.incremental import IncrementalEncoder as IncrementalEncoder
from _codecs.incremental import StreamReader as StreamReader
from _codecs.incremental import StreamReaderWriter as StreamReaderWriter
from _codecs.incremental import StreamWriter as StreamWriter
from _intrinsics import Auto, blank
from _runtime.numbers import is_big_endian

BOM_UTF8 = b"\xef\xbb\xbf"
BOM_UTF16_LE = b"\xff\xfe"
BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32_LE = b"\xff\xfe\0\0"
BOM_UTF32_BE = b"\0\0\xfe\xff"
BOM_UTF16 = BOM_UTF16_BE if is_big_endian() else BOM_UTF16_LE
BOM_UTF32 = BOM_UTF32_BE if is_big_endian() else BOM_UTF32_LE
BOM = BOM_UTF16
BOM_LE = BOM_UTF16_LE
BOM_BE = BOM_UTF16_BE
BOM32_LE = BOM_UTF16_LE
BOM32_BE = BOM_UTF16_BE
BOM64_LE = BOM_UTF32_LE
BOM64_BE = BOM_UTF32_BE

type _Hex = Literal["hex", "hex_codec"]
type _Base64 = Literal["base64", "base64_codec", "base_64"]
type _Rot13 = Literal["rot13", "rot_13", "rot-13"]
type _Escape = Literal["unicode_escape", "unicode-escape"]


def _rotated(text: str) -> str:
    def turned(letter: str) -> str:
        first = ord("a") if "a" <= letter <= "z" else ord("A") if "A" <= letter <= "Z" else 0
        return chr(first + (ord(letter) - first + 13) % 26) if first else letter

    return "".join([turned(letter) for letter in text])


@overload
def encode[B](obj: B, encoding: _Hex, errors: str = "strict") -> bytes:
    return hexlify(obj)


@overload
def encode[B](obj: B, encoding: _Base64, errors: str = "strict") -> bytes:
    return encodebytes(obj)


@overload
def encode(obj: str, encoding: _Rot13, errors: str = "strict") -> str:
    return _rotated(obj)


@overload
def encode(obj: str, encoding: _Escape, errors: str = "strict") -> bytes:
    return escaped(obj)


@overload
def encode(obj: str, encoding: str = "utf-8", errors: str = "strict") -> bytes:
    return obj.encode(encoding, errors)


@overload
def decode[B](obj: B, encoding: _Hex, errors: str = "strict") -> bytes:
    return unhexlify(obj)


@overload
def decode[B](obj: B, encoding: _Base64, errors: str = "strict") -> bytes:
    return decodebytes(obj)


@overload
def decode(obj: str, encoding: _Rot13, errors: str = "strict") -> str:
    return _rotated(obj)


@overload
def decode[B](obj: B, encoding: _Escape, errors: str = "strict") -> str:
    return unescaped(obj.encode() if isinstance(obj, str) else bytes(as_bytes(obj)), errors)


@overload
def decode[B](obj: B, encoding: str = "utf-8", errors: str = "strict") -> str:
    _codec_name(encoding)
    return as_bytes(obj).decode(encoding, errors)


class CodecInfo:
    name: str

    def __new__(encoding: str) -> CodecInfo:
        made, codec = blank(CodecInfo), _codec_name(encoding)
        made.name = "iso8859-1" if codec == "latin-1" else "cp1252" if codec == "charmap" else codec
        return made

    def encode(self, input: str, errors: str = "strict") -> tuple[bytes, int]:
        return input.encode(self.name, errors), len(input)

    def decode[B](self, input: B, errors: str = "strict") -> tuple[str, int]:
        data = as_bytes(input)
        return data.decode(self.name, errors), len(data)

    def incrementalencoder(self, errors: str = "strict") -> IncrementalEncoder:
        return IncrementalEncoder(self.name, errors)

    def incrementaldecoder(self, errors: str = "strict") -> IncrementalDecoder:
        return IncrementalDecoder(self.name, errors)

    def streamreader[F](self, stream: F, errors: str = "strict") -> StreamReader[F]:
        return StreamReader(stream, self.name, errors)

    def streamwriter[F](self, stream: F, errors: str = "strict") -> StreamWriter[F]:
        return StreamWriter(stream, self.name, errors)


def lookup(encoding: str, /) -> CodecInfo:
    return CodecInfo(encoding)


def getencoder(encoding: str) -> Auto:
    return lookup(encoding).encode


def getdecoder(encoding: str) -> Auto:
    return lookup(encoding).decode


def getincrementalencoder(encoding: str) -> Auto:
    return lookup(encoding).incrementalencoder


def getincrementaldecoder(encoding: str) -> Auto:
    return lookup(encoding).incrementaldecoder


def getreader(encoding: str) -> Auto:
    return lookup(encoding).streamreader


def getwriter(encoding: str) -> Auto:
    return lookup(encoding).streamwriter


def iterencode[I](iterator: I, encoding: str, errors: str = "strict") -> Iterator[bytes]:
    encoder = lookup(encoding).incrementalencoder(errors)
    for piece in iterator:
        if data := encoder.encode(piece):
            yield data
    if data := encoder.encode("", True):
        yield data


def iterdecode[I](iterator: I, encoding: str, errors: str = "strict") -> Iterator[str]:
    decoder = lookup(encoding).incrementaldecoder(errors)
    for piece in iterator:
        if text := decoder.decode(piece):
            yield text
    if text := decoder.decode(b"", True):
        yield text


@overload
def open[P](
    filename: P, mode: str = "r", encoding: None = None, errors: str = "strict", buffering: int = -1
) -> Auto:
    return open_file(filename, mode, buffering)


@overload
def open[P](
    filename: P, mode: str = "r", encoding: str = "", errors: str = "strict", buffering: int = -1
) -> Auto:
    _codec_name(encoding)
    file = _open_binary(BinaryIO, filename, _access(mode), buffering, True)
    return StreamReaderWriter(file, encoding, errors)
